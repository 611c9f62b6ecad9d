"""Moves as whole sentences. A `name` of None is the reader, who is told "You"."""

from collections.abc import Iterable, Sequence
from itertools import starmap

from rummy5000.engine.core.cards import SUITS
from rummy5000.engine.core.moves import Move, shape_of, stands_for
from rummy5000.engine.names import card_list, card_symbol, rank_name
from rummy5000.engine.rules import Rules
from rummy5000.engine.view import Event, View
from rummy5000.words import Message, Text, in_turn, listed, t

# Each kind of move as an order, as done by the reader, and as done by someone else.
_WORDINGS = {
    "draw": (
        t("Draw from the stock"),
        t("You drew from the stock."),
        t("{name} drew from the stock."),
    ),
    "drew": (t("Draw from the stock"), t("You drew the {card}."), t("{name} drew the {card}.")),
    "take": (
        t("Take the {cards} from the pile"),
        t("You took the {cards} from the pile."),
        t("{name} took the {cards} from the pile."),
    ),
    "meld": (t("Meld {cards}"), t("You melded {cards}."), t("{name} melded {cards}.")),
    "lay": (
        t("Lay the {card} on {meld}"),
        t("You laid the {card} on {meld}."),
        t("{name} laid the {card} on {meld}."),
    ),
    "rummy": (
        t("Call “Rummy!” and lay the {card} on {meld}"),
        t("You called “Rummy!” and laid the {card} on {meld}."),
        t("{name} called “Rummy!” and laid the {card} on {meld}."),
    ),
    "steal": (
        t("Steal the {wild} from {meld} with the {card}"),
        t("You stole the {wild} from {meld} with the {card}."),
        t("{name} stole the {wild} from {meld} with the {card}."),
    ),
    "discard": (
        t("Discard the {card}"),
        t("You discarded the {card}."),
        t("{name} discarded the {card}."),
    ),
    "pass": (t("Pass"), t("You passed."), t("{name} passed.")),
}


def describe_move(move: Move, view: View) -> Message:
    """One of a view's legal moves, as something to do. It is a label, with no full stop."""
    brought: Sequence[str] = ()
    if move.kind in ("take", "rummy"):
        brought = view.pile[-max(move.count, 1) :]
    elif move.meld is not None and move.place is not None:
        brought = [view.melds[move.meld - 1].cards[move.place - 1].card]
    return _WORDINGS[move.kind][0].filled(**_named_in(move, brought, view))


def describe_event(event: Event, view: View, name: Text | None) -> Message:
    """A move from a view's history."""
    kind, named = event.move.kind, _named_in(event.move, event.cards, view)
    _, by_you, by_name = _WORDINGS["drew" if kind == "draw" and event.cards else kind]
    return by_you.filled(**named) if name is None else by_name.filled(name=name, **named)


def ending(view: View) -> str | None:
    """What the view's last move led to: "out", "float" or None."""
    last = view.history[-1]
    if view.went_out == last.seat:
        return "out"
    floats = view.floating(last.seat) and not view.over and last.move.kind != "pass"
    return "float" if floats else None


def describe_ending(view: View, name: Text | None) -> Message | None:
    """The sentence for `ending(view)`."""
    match ending(view):
        case "out":
            return t("You went out.") if name is None else t("{name} went out.", name=name)
        case "float":
            return describe_floating(name)
    return None


def describe_floating(name: Text | None) -> Message:
    if name is None:
        return t("You have no cards left, and float.")
    return t("{name} has no cards left, and floats.", name=name)


def describe_last_turns(view: View, names: Sequence[Text], reader: int | None = None) -> Message:
    """Who went out, and who is still to play. `reader` is the seat that is told "you"."""
    assert view.went_out is not None
    waiting = listed(t("you") if seat == reader else names[seat] for seat in view.last_turns)
    if view.went_out == reader:
        return t("You went out. Still to play: {names}.", names=waiting)
    return t("{name} went out. Still to play: {names}.", name=names[view.went_out], names=waiting)


def describe_last_move(view: View, name: Text | None) -> Message:
    """The view's last move, and then its floating or going out."""
    move, end = describe_event(view.history[-1], view, name), describe_ending(view, name)
    return in_turn(move, end) if end else move


def describe_deal(name: Text | None, number: int) -> Message:
    if name is None:
        return t("You dealt round {number}.", number=number)
    return t("{name} dealt round {number}.", name=name, number=number)


def describe_round(number: int, rules: Rules) -> Message:
    """Where a round stands in its game. One past the limit settles a shared lead."""
    if number <= rules.rounds:
        return t("Round {number} of {rounds}.", number=number, rounds=rules.rounds)
    if rules.rounds:
        return t("Round {number}, to break the tie.", number=number)
    return t("Round {number} of a game to {target}.", number=number, target=rules.target)


def _named_in(move: Move, brought: Sequence[str], view: View) -> dict[str, Text]:
    """The cards and the meld that a move's sentence names."""
    kind, cards = move.kind, move.cards
    if kind == "take":
        return {"cards": card_list(brought)}
    if kind == "meld":
        roles = (stands_for(shape_of(move.code), place) for place in range(3))
        return {"cards": meld_list(zip(cards, roles, strict=True), view)}
    if not (shown := cards or brought):
        return {}
    named = {"card": card_symbol(shown[0])}
    if move.meld:
        named["meld"] = _target(move, shown[0], view)
    if kind == "steal":
        named["wild"] = card_symbol(brought[0])
    return named


def _target(move: Move, card: str, view: View) -> Message:
    """The meld that a card goes on. Only a wild has a choice of ends."""
    assert move.meld is not None
    meld = view.melds[move.meld - 1].name
    if not move.end or not view.is_wild(card):
        return meld
    if move.end == "low":
        return t("the low end of {run}", run=meld)
    return t("the high end of {run}", run=meld)


def meld_list(cards: Iterable[tuple[str, str]], view: View) -> Message:
    """Such as "4♥, 7♠ (as 5♥) and 6♥", from each card and what it stands for."""

    def melded(card: str, role: str) -> Text:
        if not view.is_wild(card):
            return card_symbol(card)
        named = card_symbol(role) if role[-1] in SUITS else rank_name(role)
        return t("{wild} (as {card})", wild=card_symbol(card), card=named)

    return listed(starmap(melded, cards))
