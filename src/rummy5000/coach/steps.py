"""A turn as a player makes it. A long meld is one step, though the engine makes several moves."""

from collections.abc import Sequence
from itertools import takewhile

from rummy5000.engine.core.cards import SUITS
from rummy5000.engine.core.moves import Move
from rummy5000.engine.names import card_symbol, rank_name
from rummy5000.engine.round import Round
from rummy5000.engine.view import TableCard, View
from rummy5000.narration.moves import describe_move
from rummy5000.protocol.state import Pointers
from rummy5000.words import Text, in_turn, listed, t


def first_step(moves: Sequence[Move], view: View) -> tuple[Move, ...]:
    first, *rest = moves
    made = len(view.melds) + 1 if first.kind == "meld" else None
    return (first, *takewhile(lambda move: move.kind == "lay" and move.meld == made, rest))


def pointers(moves: Sequence[Move]) -> Pointers:
    """Where to look for these moves. A meld that they make is not there to be looked at yet."""
    return {
        "cards": [card for move in moves for card in move.cards],
        "melds": [move.meld for move in takewhile(lambda m: m.kind != "meld", moves) if move.meld],
        "depth": moves[0].count or None,
        "stock": moves[0].kind == "draw",
    }


def describe_step(step: Sequence[Move], round_: Round) -> Text:
    """A label, with no full stop, for the step that the seat to move would make next."""
    if len(step) == 1:
        return describe_move(step[0], round_.view(round_.to_move))
    melded = round_.copy()
    for move in step:
        melded.play(move)
    return t("Meld {cards}", cards=listed(map(_melded, melded.view(None).melds[-1].cards)))


def _melded(card: TableCard) -> Text:
    if not card.wild:
        return card_symbol(card.card)
    role = card.stands_for
    named = card_symbol(role) if role[-1] in SUITS else rank_name(role)
    return t("{wild} (as {card})", wild=card_symbol(card.card), card=named)


def describe_turn(moves: Sequence[Move], round_: Round) -> Text:
    round_, sentences = round_.copy(), []
    while moves:
        step = first_step(moves, round_.view(None))
        sentences.append(t("{move}.", move=describe_step(step, round_)))
        for move in step:
            round_.play(move)
        moves = moves[len(step) :]
    return in_turn(*sentences)
