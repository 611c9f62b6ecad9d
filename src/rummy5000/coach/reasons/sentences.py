"""All that the coach can say. `tests/support/sentences.py` checks each against the engine."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rummy5000.engine import names
from rummy5000.engine.names import card_list, card_symbol
from rummy5000.engine.view import MeldView, View
from rummy5000.words import Message, in_turn, listed, t, tn


class Reason(NamedTuple):
    """A review names a mistake by its `kind`, and charges for the same `cards` only once."""

    text: Message
    kind: str = ""
    cards: tuple[str, ...] = ()


JUDGEMENT = Reason(t("No one thing decides it: the expert prefers this on balance."))
ONLY_MOVE = Reason(t("It is the only move you have."))
NO_PICKUP = Reason(t("Nothing in the pile can be taken."))
FLOATING = Reason(t("You are floating, so you cannot take from the pile."))
FLOATS = Reason(t("Playing every card leaves you floating, with none to be caught with."), "floats")
SHUT_OUT = Reason(t("Playing every card would leave you floating, and shut out of the pile."))
CALLER_DISCARDS = Reason(t("Whoever calls has to discard."))
SAFE_WILDS = Reason(t("When the turn is over, no card can steal a wild from that meld."))


def in_words(reasons: Iterable[Reason]) -> Message:
    return in_turn(*(reason.text for reason in reasons))


def _any_of(cards: Iterable[str]) -> Message:
    return listed(map(card_symbol, cards), "or")


def goes_out(view: View) -> Reason:
    if view.rules.going_out_bonus and sum(view.hand_sizes) > len(view.hand):
        text = t("You can go out this turn, and score the cards left in other hands.")
    else:
        text = t("You can go out this turn.")
    return Reason(text, "goes_out")


def behind(own: int, leader: int) -> Reason:
    text = t(
        "Ending the round now would leave you behind: {own} to {leader}, before hands are counted.",
        own=own,
        leader=leader,
    )
    return Reason(text, "plays_on")


def owed(card: str) -> Reason:
    return Reason(t("You must meld the {card} this turn.", card=card_symbol(card)))


def steals(thief: str, worth: int) -> Reason:
    text = t(
        "The {card} steals an opponent’s wild, which is worth {points}.",
        card=card_symbol(thief),
        points=names.points(worth),
    )
    return Reason(text, "steals", (thief,))


def frees(thief: str) -> Reason:
    return Reason(t("The {card} frees a wild of yours to play again.", card=card_symbol(thief)))


def scores(points: int) -> Reason:
    return Reason(t("This scores {points}.", points=names.points(points)))


def scores_more(cards: Sequence[str], points: int) -> Reason:
    text = t(
        "The better turn plays the {cards}, and scores {points} more.",
        cards=card_list(cards),
        points=names.points(points),
    )
    return Reason(text, "scores", tuple(cards))


def pickup_scores(deepest: str, cards: Sequence[str], points: int) -> Reason:
    text = t(
        "Taking the {card} lets you play the {cards}, for {points}.",
        card=card_symbol(deepest),
        cards=card_list(cards),
        points=names.points(points),
    )
    return Reason(text, "scores", tuple(cards))


def gains(cards: Sequence[str], points: int) -> Reason:
    text = t(
        "The pile gives you the {cards}, worth {points} once on the table.",
        cards=card_list(cards),
        points=names.points(points),
    )
    return Reason(text, "gains", tuple(cards))


def idle(card: str) -> Reason:
    return Reason(t("The {card} could not go on the table this turn.", card=card_symbol(card)))


def burden(deepest: str, taken: int) -> Reason:
    text = t(
        "Digging to the {card} brings {count} cards into your hand.",
        card=card_symbol(deepest),
        count=taken,
    )
    return Reason(text)


def draw_odds(good: int, unseen: int) -> Reason:
    text = tn(
        "Of the {unseen} cards you have not seen, {count} is wild or could be played at once.",
        "Of the {unseen} cards you have not seen, {count} are wild or could be played at once.",
        good,
        unseen=unseen,
    )
    return Reason(text)


def holds(cards: Sequence[str]) -> Reason:
    return Reason(t("Hold the {cards} for now.", cards=card_list(cards)), "holds")


def exposes(wild: str, meld: MeldView, thieves: Sequence[str]) -> Reason:
    text = t(
        "On {meld}, the wild {wild} could be stolen with the {cards}.",
        meld=meld.name,
        wild=card_symbol(wild),
        cards=_any_of(thieves),
    )
    return Reason(text, "exposes")


def opens(cards: Sequence[str]) -> Reason:
    return Reason(t("Then the {cards} will have no meld to be laid off on.", cards=_any_of(cards)))


def pairs(card: str, mates: Sequence[str], outs: Sequence[str]) -> Reason:
    text = t(
        "Keeping the {card} with your {mates} lets the {cards} make a meld.",
        card=card_symbol(card),
        mates=card_list(mates),
        cards=_any_of(outs),
    )
    return Reason(text)


def loose(card: str) -> Reason:
    text = t(
        "The {card} pairs with nothing in your hand, and fits no meld.", card=card_symbol(card)
    )
    return Reason(text)


def sheds(card: str, points: int) -> Reason:
    text = t(
        "The {card} is {points} to be caught with.",
        card=card_symbol(card),
        points=names.points(points),
    )
    return Reason(text, "discard")


def threat(cards: int) -> Reason:
    if not cards:
        return Reason(t("An opponent is floating, and may go out at once."))
    return Reason(
        tn("An opponent has only {count} card.", "An opponent has only {count} cards.", cards)
    )


def gives_away(card: str, points: int) -> Reason:
    text = t(
        "Discarding the {card} would put {points} on the pile.",
        card=card_symbol(card),
        points=names.points(points),
    )
    return Reason(text, "discard")


def gives_a_steal(card: str) -> Reason:
    text = t("Whoever picked up the {card} could steal a wild with it.", card=card_symbol(card))
    return Reason(text, "discard")


def gives_a_call(card: str) -> Reason:
    text = t("The {card} fits a meld, so a “Rummy!” could be called on it.", card=card_symbol(card))
    return Reason(text, "discard")


def feeds(card: str, known: Sequence[str]) -> Reason:
    text = t(
        "The {card} makes a meld with the {cards}, which the next player is known to hold.",
        card=card_symbol(card),
        cards=card_list(known),
    )
    return Reason(text, "discard")
