"""Cards, melds and moves in a player's words."""

from collections.abc import Sequence

from rummy5000.engine.core.cards import SUIT_SYMBOLS, SUITS
from rummy5000.engine.core.moves import Move, shape_of, stands_for
from rummy5000.engine.view import Event, MeldView, View

_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
_SYMBOLS = dict(zip(SUITS, SUIT_SYMBOLS, strict=True))

_VERBS = {
    "draw": ("Draw", "drew"),
    "take": ("Take", "took"),
    "meld": ("Meld", "melded"),
    "lay": ("Lay", "laid"),
    "steal": ("Steal", "stole"),
    "discard": ("Discard", "discarded"),
    "rummy": ("Call “Rummy!” and lay", "called “Rummy!” and laid"),
    "pass": ("Pass", "passed"),
}


def rank_name(rank: str) -> str:
    return _RANK_NAMES.get(rank, rank)


def card_name(card: str) -> str:
    """A card as it is spoken: "7 of hearts"."""
    return "joker" if card == "JK" else f"{rank_name(card[:-1])} of {_SUIT_NAMES[card[-1]]}"


def card_symbol(card: str) -> str:
    """A card as it is written: "7♥"."""
    return "joker" if card == "JK" else card[:-1] + _SYMBOLS[card[-1]]


def listed(words: Sequence[str], last: str = "and") -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def meld_name(meld: MeldView) -> str:
    """Such as "the set of 8s", or "the run of hearts"."""
    first = meld.cards[0].stands_for
    if meld.kind == "set":
        return f"the set of {rank_name(first)}s"
    return f"the run of {_SUIT_NAMES[first[-1]]}"


def describe_move(move: Move, view: View) -> str:
    """One of a view's legal moves, as something to do."""
    cards: Sequence[str] = ()
    if move.kind in ("take", "rummy"):
        cards = view.pile[-max(move.count, 1) :]
    elif move.meld is not None and move.place is not None:
        cards = [view.melds[move.meld - 1].cards[move.place - 1].card]
    return _VERBS[move.kind][0] + _details(move, cards, view)


def describe_event(event: Event, view: View, name: str) -> str:
    """A move from a view's history, as a sentence about the player with this name."""
    return f"{name} {_VERBS[event.move.kind][1]}{_details(event.move, event.cards, view)}."


def _details(move: Move, brought: Sequence[str], view: View) -> str:
    own = [card_symbol(card) for card in move.cards]
    other = [card_symbol(card) for card in brought]
    target = "" if move.meld is None else meld_name(view.melds[move.meld - 1])
    match move.kind:
        case "draw":
            return f" the {other[0]}" if other else " from the stock"
        case "take":
            return f" the {listed(other)} from the pile"
        case "meld":
            return " " + listed([_melded(move, place, view) for place in range(3)])
        case "lay" | "rummy":
            [card] = move.cards or brought
            end = f"the {move.end} end of " if move.end and view.is_wild(card) else ""
            return f" the {card_symbol(card)} on {end}{target}"
        case "steal":
            return f" the {other[0]} from {target} with the {own[0]}"
        case "discard":
            return f" the {own[0]}"
    return ""


def _melded(move: Move, place: int, view: View) -> str:
    card = move.cards[place]
    if not view.is_wild(card):
        return card_symbol(card)
    role = stands_for(shape_of(move.code), place)
    return f"{card_symbol(card)} (as {card_symbol(role) if role[-1] in SUITS else rank_name(role)})"
