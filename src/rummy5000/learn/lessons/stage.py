"""The cards for a lesson, chosen so that it plays the same under any house rules."""

from collections.abc import Sequence
from random import Random

from rummy5000.engine.core.cards import RANKS
from rummy5000.engine.deal import deal_count, deal_order, full_deck
from rummy5000.engine.rules import Rules
from rummy5000.engine.scoring import card_value
from rummy5000.learn.lessons.lesson import LEARNER, PARTNER
from rummy5000.learn.lessons.tasks import three

# No house rule can make these bring very few cards, or very many.
_NUMBERS = RANKS[1:10]


class Stage:
    """Casts the ranks, keeping clear of any that are wild in every round.

    Runs are in hearts, and no loose card is a heart or has a set's rank, so none fits a meld.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        numbers = [r for r in _NUMBERS if r not in rules.always_wild and (rules.twos or r != "2")]
        # The wild is the dealer's upcard, which must bring enough cards for any lesson.
        wilds = [rank for rank in numbers if deal_count(f"{rank}S", rules) >= 6]
        runs = [_NUMBERS[low : low + 3] for low in range(len(_NUMBERS) - 2) if rules.runs]
        casts = ((w, run) for w in wilds for run in runs if w not in run and {*run} <= {*numbers})
        self.wild_rank, run = next(casts, (wilds[0], ()))
        self.has_run = bool(run)
        self.wild = f"{self.wild_rank}S"
        # Under that house rule the dealer's last card sets the wild rank, not their first.
        self.extra = [f"{self.wild_rank}C"] if rules.wild_from == "extra_card" else []
        self.courts = [rank for rank in "KQJA" if rank not in rules.always_wild]
        self.richest = self.courts[0] if "A" in rules.always_wild else "A"
        numbers.remove(self.wild_rank)
        self._loose = [
            rank + "CDS"[(place + lap) % 3]
            for lap in range(3)
            for place, rank in enumerate(reversed(numbers))
        ]
        # Three cards whose middle one a wild can stand for: a run, if one can be had.
        self.trio = tuple(f"{rank}H" for rank in run) or three(self.set_aside(numbers[0]))

    def set_aside(self, rank: str) -> str:
        """Keep a rank for a set, and return it."""
        self._loose = [card for card in self._loose if card[:-1] != rank]
        return rank

    def loose(self) -> str:
        return self._loose.pop(0)

    def upcard(self, brings: int) -> str:
        """The lowest loose card that brings at least so many more."""
        enough = (card for card in self._loose if deal_count(card, self.rules) >= brings)
        card = min(enough, key=lambda card: deal_count(card, self.rules))
        self._loose.remove(card)
        return card

    def hand(self, upcard: str, *cards: str) -> list[str]:
        """These cards, and as many loose ones as the upcard still calls for."""
        missing = deal_count(upcard, self.rules) - len(cards)
        return [upcard, *cards, *(self.loose() for _ in range(missing))]

    def points(self, *cards: str) -> int:
        wild_ranks = (self.wild_rank, *self.rules.always_wild)
        return sum(card_value(card, self.rules, wild_ranks) for card in cards)

    def deck(
        self,
        learner: Sequence[str],
        partner: Sequence[str],
        dealer: int,
        stock: Sequence[str],
        pile: str | None = None,
    ) -> tuple[str, ...]:
        """A deck that deals these hands, upcards first. The partner's is filled up at random."""
        hands = {LEARNER: list(learner), PARTNER: list(partner)}
        after = [*self.extra, pile or self.loose(), *stock]
        spare = full_deck(self.rules, len(hands))
        for card in (*learner, *partner, *after):
            spare.remove(card)
        Random(0).shuffle(spare)
        order = deal_order([hands[1 - dealer][0], hands[dealer][0]], dealer, self.rules)
        seats = order[: len(order) - len(self.extra)]
        dealt = [hands[seat].pop(0) if hands[seat] else spare.pop() for seat in seats]
        return (*dealt, *after, *spare)
