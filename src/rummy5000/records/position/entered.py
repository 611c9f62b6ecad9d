"""A position that someone has entered, and the rounds that agree with it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from rummy5000.engine.core.debts import can_finish
from rummy5000.engine.deal import full_deck
from rummy5000.engine.names import card_symbol
from rummy5000.engine.round import Round, position_of
from rummy5000.engine.rules import Rules
from rummy5000.engine.view import Layout, View
from rummy5000.words import ExplainedError, Text, t, tn


class PositionError(ExplainedError, ValueError):
    """Names the `card` at fault, or the `meld` and the `readings` that it could have."""

    def __init__(
        self, reason: Text, card: str | None = None, meld: int = 0, readings: tuple[str, ...] = ()
    ) -> None:
        super().__init__(reason)
        self.card, self.meld, self.readings = card, meld, readings


@dataclass(frozen=True)
class Entered:
    layout: Layout
    private: tuple[str, ...]  # the cards of the seat to move that the others have not seen
    rules: Rules
    totals: tuple[int, ...] | None
    number: int

    @property
    def players(self) -> int:
        return len(self.layout.hand_sizes)

    @property
    def view(self) -> View:
        return self.deal(Random(0)).view(self.layout.to_move)

    def deal(self, rng: Random) -> Round:
        """The round, with the unseen cards shuffled into the other hands and the stock."""
        layout, seat = self.layout, self.layout.to_move
        unseen = list((self._deck() - Counter([*layout.cards, *self.private])).elements())
        rng.shuffle(unseen)
        before = sum(map(layout.hidden, range(seat)))
        deck = [*layout.cards, *unseen[:before], *self.private, *unseen[before:]]
        dealer = (seat - 1) % self.players
        return Round(self.players, dealer, deck, self.rules, self.totals, self.number, layout)

    def check(self) -> None:
        """Raises `PositionError` if no round could stand so."""
        layout, deck = self.layout, self._deck()
        check_cards([*layout.cards, *self.private], deck)
        placed = len(layout.cards) + sum(map(layout.hidden, range(self.players)))
        if placed > deck.total():
            reason = t(
                "That makes {cards} cards, and the deck has {most}.",
                cards=placed,
                most=deck.total(),
            )
            raise PositionError(reason)

        round_ = self.deal(Random(0))
        view = round_.view(layout.to_move)
        if any(map(view.floating, range(self.players))) and self.rules.last_card != "float":
            raise PositionError(t("Nobody floats under these rules, so every hand has a card."))
        if layout.phase == "offer" and not (view.pile and view.calls_allowed and round_.calls()):
            reason = t("There is no “Rummy!” to call: the top of the pile must fit a meld.")
            raise PositionError(reason, view.pile[-1] if view.pile else None)
        if layout.phase in ("play", "discard") and not view.hand:
            raise PositionError(t("After picking up, the hand has a card in it."))
        if layout.debts and not (layout.phase == "play" and can_finish(position_of(round_))):
            raise PositionError(
                t("There is no way to meld {cards}.", cards=view.owed), view.debts[0]
            )

    def _deck(self) -> Counter[str]:
        return Counter(full_deck(self.rules, self.players))


def check_cards(cards: Iterable[str], deck: Counter[str]) -> None:
    for card, times in Counter(cards).items():
        if times > deck[card]:
            raise PositionError(_too_many(card, times, deck[card]), card)


def _too_many(card: str, times: int, most: int) -> Text:
    if not most:
        return t("These rules have no {card} in the deck.", card=card_symbol(card))
    return tn(
        "The {card} is there {times} times, and the deck has only {count}.",
        "The {card} is there {times} times, and the deck has only {count} of them.",
        most,
        card=card_symbol(card),
        times=times,
    )
