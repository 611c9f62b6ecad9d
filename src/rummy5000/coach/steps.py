"""A turn as a player makes it. A long meld is one step, though the engine makes several moves."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from rummy5000.engine.core.moves import Move
from rummy5000.engine.round import Round
from rummy5000.engine.view import View
from rummy5000.narration.moves import describe_move, meld_list
from rummy5000.protocol.state import Pointers
from rummy5000.words import Text, in_turn, t


class Step(NamedTuple):
    """What a player does in one go. The views are that player's."""

    moves: tuple[Move, ...]
    words: Text  # with no full stop
    before: View
    after: View
    message: Text = ""  # the reason for it, in a hint


def steps_from(start: Round, moves: Sequence[Move]) -> Iterator[Step]:
    """The moves are all by the seat to move."""
    round_, view = start.copy(), start.view(start.to_move)
    while moves:
        step = _first_step(moves, view)
        for move in step:
            round_.play(move)
        after = round_.view(view.seat)
        if len(step) == 1:
            words = describe_move(step[0], view)
        else:
            laid = ((card.card, card.stands_for) for card in after.melds[-1].cards)
            words = t("Meld {cards}", cards=meld_list(laid, view))
        yield Step(step, words, view, after)
        moves, view = moves[len(step) :], after


def _first_step(moves: Sequence[Move], view: View) -> tuple[Move, ...]:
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


def describe_turn(moves: Sequence[Move], round_: Round) -> Text:
    return in_turn(*(t("{move}.", move=step.words) for step in steps_from(round_, moves)))
