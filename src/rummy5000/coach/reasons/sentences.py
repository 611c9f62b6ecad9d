"""All that the coach can say. `tests/support/sentences.py` checks each against the engine."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from rummy5000.engine import names
from rummy5000.engine.view import View
from rummy5000.words import Message, Text, in_turn, listed, t, tn

_WORDED: dict[str, Callable[[Any], Text]] = {
    "card": names.card_symbol,
    "cards": names.card_list,
    "any_of": lambda cards: listed(map(names.card_symbol, cards), "or"),
    "points": names.points,
}


class Reason(NamedTuple):
    """A review names a mistake by its `kind`, and charges for the same `cards` only once."""

    text: Message
    kind: str = ""
    cards: tuple[str, ...] = ()

    def of(self, **facts: Any) -> "Reason":
        """The sentence with its blanks filled in, each worded as its name calls for."""
        words = {key: _WORDED[key](fact) if key in _WORDED else fact for key, fact in facts.items()}
        is_missable = self.kind in ("steals", "scores", "gains")
        cards = tuple(facts.get("cards") or [facts["card"]]) if is_missable else ()
        return Reason(self.text.filled(**words), self.kind, cards)


JUDGEMENT = Reason(t("No one thing decides it: the expert prefers this on balance."))
ONLY_MOVE = Reason(t("It is the only move you have."))
FLOATS = Reason(t("Playing every card leaves you floating, with none to be caught with."), "floats")
SHUT_OUT = Reason(t("Playing every card would leave you floating, and shut out of the pile."))
CALLER_DISCARDS = Reason(t("Whoever calls has to discard."))
BEHIND = Reason(
    t("Ending the round now would leave you behind: {own} to {leader}, before hands are counted."),
    "plays_on",
)

# Of a pickup.
NO_PICKUP = Reason(t("Nothing in the pile can be taken."))
FLOATING = Reason(t("You are floating, so you cannot take from the pile."))
PICKUP_SCORES = Reason(t("Taking the {card} lets you play the {cards}, for {points}."), "scores")
GAINS = Reason(t("The pile gives you the {cards}, worth {points} once on the table."), "gains")
IDLE = Reason(t("The {card} could not go on the table this turn."))
BURDEN = Reason(t("Digging to the {card} brings {count} cards into your hand."))

# Of a play, or of holding one back.
OWED = Reason(t("You must meld the {card} this turn."))
STEALS = Reason(t("The {card} steals an opponent’s wild, which is worth {points}."), "steals")
FREES = Reason(t("The {card} frees a wild of yours to play again."))
SCORES = Reason(t("This scores {points}."))
SCORES_MORE = Reason(t("The better turn plays the {cards}, and scores {points} more."), "scores")
SAFE_WILDS = Reason(t("When the turn is over, no card can steal a wild from that meld."))
HOLDS = Reason(t("Hold the {cards} for now."), "holds")
EXPOSES = Reason(t("On {meld}, the wild {card} could be stolen with the {any_of}."), "exposes")
OPENS = Reason(t("Then the {any_of} will have no meld to be laid off on."))
PAIRS = Reason(t("Keeping the {card} with your {cards} lets the {any_of} make a meld."))

# Of a discard.
LOOSE = Reason(t("The {card} pairs with nothing in your hand, and fits no meld."))
SHEDS = Reason(t("The {card} is {points} to be caught with."), "discard")
GIVES_AWAY = Reason(t("Discarding the {card} would put {points} on the pile."), "discard")
GIVES_A_STEAL = Reason(t("Whoever picked up the {card} could steal a wild with it."), "discard")
GIVES_A_CALL = Reason(t("The {card} fits a meld, so a “Rummy!” could be called on it."), "discard")
FEEDS = Reason(
    t("The {card} makes a meld with the {cards}, which the next player is known to hold."),
    "discard",
)


def in_words(reasons: Iterable[Reason]) -> Message:
    return in_turn(*(reason.text for reason in reasons))


def goes_out(view: View) -> Reason:
    if view.rules.going_out_bonus and sum(view.hand_sizes) > len(view.hand):
        text = t("You can go out this turn, and score the cards left in other hands.")
    else:
        text = t("You can go out this turn.")
    return Reason(text, "goes_out")


def draw_odds(good: int, unseen: int) -> Reason:
    text = tn(
        "Of the {unseen} cards you have not seen, {count} is wild or could be played at once.",
        "Of the {unseen} cards you have not seen, {count} are wild or could be played at once.",
        good,
        unseen=unseen,
    )
    return Reason(text)


def threat(cards: int) -> Reason:
    if not cards:
        return Reason(t("An opponent is floating, and may go out at once."))
    return Reason(
        tn("An opponent has only {count} card.", "An opponent has only {count} cards.", cards)
    )
