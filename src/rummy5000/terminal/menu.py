"""The numbered choices for the person to move."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from rummy5000 import Move, Round, View
from rummy5000.engine.choices import after_moves, ready_melds
from rummy5000.engine.names import card_symbol, count
from rummy5000.engine.view import MeldView
from rummy5000.narration.moves import describe_move
from rummy5000.terminal.screen import Screen, numbered
from rummy5000.terminal.table import sorted_hand

PLAYS_SHOWN = 10
_NOTATION_CARD = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b|JK")


@dataclass(frozen=True)
class Choice:
    """What one number does."""

    moves: tuple[Move, ...]
    label: str


def notation(moves: Sequence[Move]) -> str:
    return _with_symbols(", ".join(map(str, moves)))


def _with_symbols(text: str) -> str:
    return _NOTATION_CARD.sub(lambda card: str(card_symbol(card[0])), text)


def choice_of(round_: Round, moves: Sequence[Move], plain: bool) -> Choice:
    """Labelled as it could be typed, or in words for a screen reader, with what comes of it."""
    seat, first = round_.to_move, moves[0]
    assert seat is not None
    before = round_.view(seat)
    if first.kind in ("draw", "take", "pass"):
        return Choice(tuple(moves), _pickup_label(before, first))

    after = after_moves(round_, moves).view(None)  # a watcher's view gives no card away
    if first.kind == "meld":
        label = _meld_label(after.melds[-1], plain)
    elif plain and len(moves) == 1:
        words = str(describe_move(first, before))
        label = words[0].lower() + words[1:] + (f", m{first.meld}" if first.meld else "")
    else:
        label = notation(moves)
    effects = []
    if first.kind in ("meld", "lay", "rummy"):
        effects.append(f"{after.points[seat] - before.points[seat]:+}")
    elif first.kind == "steal" and not plain:
        effects.append(f"gets {card_symbol(after.history[len(before.history)].cards[0])}")
    if after.went_out == seat:
        effects.append("goes out")
    elif after.floating(seat):
        effects.append("floats")
    return Choice(tuple(moves), f"{label} ({', '.join(effects)})" if effects else label)


def _pickup_label(view: View, move: Move) -> str:
    if move.kind != "take":
        return "draw from the stock" if move.kind == "draw" else "pass"
    deepest = card_symbol(view.pile[-move.count])
    if move.count > 1:
        return f"take {move.count} cards, down to the {deepest}, and play it"
    return f"take the {deepest}{', and play it' * view.top_is_debt}"


def _meld_label(meld: MeldView, plain: bool) -> str:
    sign, comma = (" as ", ", ") if plain else ("=", " ")
    cards = (laid.card + (sign + laid.stands_for) * laid.wild for laid in meld.cards)
    return _with_symbols(f"meld {comma.join(cards)}")


def show_choices(screen: Screen, choices: Sequence[Choice], side_by_side: bool = True) -> None:
    items = [
        numbered(number, screen.prose(choice.label), screen.plain)
        for number, choice in enumerate(choices, start=1)
    ]
    if side_by_side:
        screen.columns(items)
    else:
        screen.show(*items)


def show_menu(screen: Screen, round_: Round, view: View, by_suit: bool, full: bool) -> list[Choice]:
    """Show the choices and return them in order: pickups or plays first, and then discards."""
    listed = [move for move in view.legal_moves if move.kind != "discard"]
    if view.phase == "play":
        listed.sort(key=lambda move: _order_of_play(view, move))
    is_abridged = view.phase == "play" and not full
    options = (
        _at_full_length(round_, listed)[:PLAYS_SHOWN] if is_abridged else [(m,) for m in listed]
    )
    choices = [choice_of(round_, moves, screen.plain) for moves in options]
    screen.show()
    show_choices(screen, choices, side_by_side=view.phase == "play")
    if len(options) < len(listed):
        screen.say(f"Type more to see all {count(len(listed), 'play')}.", "dim", indent=4)

    order = sorted_hand(view, by_suit)
    discards = [move for move in view.legal_moves if move.kind == "discard"]
    discards.sort(key=lambda move: order.index(move.cards[0]))
    _show_discards(screen, view, discards, first=len(choices) + 1)
    return choices + [Choice((move,), notation([move])) for move in discards]


def _order_of_play(view: View, move: Move) -> tuple[bool, int]:
    """What pays a debt comes first; the many ways to spend wilds come last."""
    pays = any(card in view.debts for card in move.cards)
    return not pays, sum(view.is_wild(card) for card in move.cards)


def _at_full_length(round_: Round, moves: list[Move]) -> list[tuple[Move, ...]]:
    """The engine lists four of a kind as four melds of three. People see one meld."""
    ready = [play for play in ready_melds(round_) if not play.floats]

    def whole(move: Move) -> tuple[Move, ...]:
        for play in ready if move.kind == "meld" else ():
            if Counter(move.cards) <= Counter(laid.card for laid in play.picture.cards):
                return play.moves
        return (move,)

    return list(dict.fromkeys(map(whole, moves)))


def _show_discards(screen: Screen, view: View, discards: Sequence[Move], first: int) -> None:
    if not discards:
        return
    items = []
    for number, move in enumerate(discards, start=first):
        card = move.cards[0]
        if screen.plain:
            face = screen.card(card, view.is_wild(card))
        else:
            face = screen.prose(f"{card_symbol(card)}{'*' * view.is_wild(card)}".ljust(4))
        items.append(numbered(number, face, screen.plain))
    lead = "Discard and go out" if len(view.hand) == 1 else "Discard"
    if screen.plain:
        screen.say(f"{lead}. {'; '.join(item.plain for item in items)}.")
    else:
        screen.flow(Text(lead, "bold"), items)
