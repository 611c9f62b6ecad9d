"""What the cards in play are worth, and so which scores a round can have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import gcd

from rummy5000.engine.core.cards import RANKS
from rummy5000.engine.deal import full_deck, wild_ranks
from rummy5000.engine.rules import MIN_PLAYERS, Rules
from rummy5000.engine.rules.house_rules import moot_options
from rummy5000.engine.scoring import card_value

JOKER = "JK"
LOW_ACE = "low-A"


def card_of(rank: str) -> str:
    """A card of this rank, for the engine, which has no use for its suit here."""
    return rank if rank == JOKER else f"{rank.removeprefix('low-')}S"


def rank_of(card: str) -> str:
    return card if card == JOKER else card[:-1]


def ranks_in_play(rules: Rules) -> list[str]:
    return list(dict.fromkeys(map(rank_of, full_deck(rules, MIN_PLAYERS))))


@lru_cache(maxsize=256)
def values(wild: str, rules: Rules) -> Mapping[str, int]:
    """What each tapped card scores when the dealer turned up `wild`."""
    wilds = wild_ranks(card_of(wild), rules)
    ever_low = "value_low_ace" not in moot_options(rules)
    return {
        rank: card_value(card_of(rank), rules, wilds, low_ace=ever_low and rank == LOW_ACE)
        for rank in (*RANKS, JOKER, LOW_ACE)
    }


@dataclass(frozen=True)
class Pack:
    rules: Rules
    worth: int
    """The most that all the cards can come to."""
    step: int
    """Every score is a multiple of this."""
    sums: int
    """Bit `worth + n` is set if one player can score n."""

    def excess(self, scores: Sequence[int]) -> int:
        """What a round's scores win in all, or else lose, if the cards are worth less; or 0."""
        won = sum(score for score in scores if score > 0)
        lost = won - sum(scores)
        return won if won > self.worth else -lost if lost > self.worth else 0


@lru_cache(maxsize=256)
def pack_of(rules: Rules, players: int, wild: str | None = None) -> Pack:
    if wild is None:
        # Any rank may have been wild, so allow whatever one of them allows.
        packs = [pack_of(rules, players, rank) for rank in ranks_in_play(rules)]
        worth = max(pack.worth for pack in packs)
        sums = 0
        for pack in packs:
            sums |= pack.sums << (worth - pack.worth)
        return Pack(rules, worth, gcd(*(pack.step for pack in packs)), sums)

    ranks = [rank_of(card) for card in full_deck(rules, players)]
    value = values(wild, rules)
    in_hand = [value[rank] for rank in ranks]
    laid_low = [value[LOW_ACE if rank == "A" else rank] for rank in ranks]
    worth = sum(map(max, in_hand, laid_low))
    sums = 1 << worth
    for usual, low in zip(in_hand, laid_low, strict=True):
        sums |= sums << usual | sums << low | (sums >> usual if rules.deduct_hand else 0)
    return Pack(rules, worth, gcd(*in_hand, *laid_low) or 1, sums)
