"""What the rules allow a round to be, loosely enough to tell scores from other numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import gcd

from rummy5000.engine.deal import full_deck, wild_ranks
from rummy5000.engine.rules import Rules
from rummy5000.engine.scoring import card_value
from rummy5000.records.score_sheet.sheet import MAX_PLAYERS, MIN_PLAYERS


@dataclass(frozen=True)
class Bounds:
    worth: int
    """The most that all the cards can come to."""
    step: int
    """Every score is a multiple of this."""

    def too_large(self, scores: Sequence[int]) -> bool:
        won = sum(score for score in scores if score > 0)
        return max(won, won - sum(scores)) > self.worth

    def count_too_large(self, rounds: Iterable[Sequence[int]]) -> int:
        return sum(map(self.too_large, rounds))

    def allow(self, scores: Sequence[int]) -> bool:
        return not self.too_large(scores) and not any(score % self.step for score in scores)


@lru_cache(maxsize=64)
def bounds_of(rules: Rules, players: int) -> Bounds:
    # One pack cannot serve five, but the columns that look like players may not all be.
    seats = MIN_PLAYERS if rules.packs == 1 else min(max(players, MIN_PLAYERS), MAX_PLAYERS)
    deck = full_deck(rules, seats)
    packs = [
        [card_value(card, rules, wilds, low_ace=low) for card in deck]
        for wilds in {tuple(wild_ranks(upcard, rules)) for upcard in deck}
        for low in (False, True)
    ]
    return Bounds(max(map(sum, packs)), gcd(*(value for pack in packs for value in pack)) or 1)
