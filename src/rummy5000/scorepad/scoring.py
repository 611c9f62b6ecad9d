"""Scores an entry through the engine, and queries one that the rules make impossible."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import gcd

from rummy5000.engine.core.cards import RANKS
from rummy5000.engine.deal import full_deck, wild_ranks
from rummy5000.engine.names import rank_plural
from rummy5000.engine.rules import MIN_PLAYERS, Rules
from rummy5000.engine.rules.house_rules import moot_options
from rummy5000.engine.scoring import card_value, score_round
from rummy5000.scorepad.changes import Entry, Tapped, Totals
from rummy5000.words import Message, t

JOKER = "JK"
LOW_ACE = "low-A"


@dataclass(frozen=True)
class Sum:
    """How one player's cards add up."""

    melded: int
    bonus: int
    penalty: int
    score: int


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


def add_up(entry: Tapped, rules: Rules) -> list[Sum]:
    value = values(entry.wild, rules)
    melded = [sum(value[rank] for rank in cards) for cards in entry.melded]
    # An ace is low only in a run, never in the hand.
    left = [sum(value[rank.removeprefix("low-")] for rank in cards) for cards in entry.left]
    outcomes = score_round(melded, left, entry.went_out, rules)
    return [Sum(points, *outcome) for points, outcome in zip(melded, outcomes, strict=True)]


def scores_of(entry: Entry, rules: Rules) -> tuple[int, ...]:
    if isinstance(entry, Totals):
        return entry.scores
    return tuple(line.score for line in add_up(entry, rules))


def queries(entry: Entry, names: tuple[str, ...], rules: Rules) -> list[Message]:
    """Why this round cannot have happened under these rules; empty if it can."""
    if entry.wild == JOKER and not rules.jokers:
        return [t("The dealer turned up a joker, but these rules have none.")]
    if entry.wild == "2" and not rules.twos:
        return [t("The dealer turned up a 2, but these rules have none.")]
    if isinstance(entry, Tapped):
        return _query_cards(entry, names, rules)
    pack = _pack(rules, len(names), entry.wild)
    found = [
        query
        for name, score in zip(names, entry.scores, strict=True)
        if (query := _query_score(name, score, pack, rules))
    ]
    won = sum(score for score in entry.scores if score > 0)
    lost = -sum(score for score in entry.scores if score < 0)
    if not found and max(won, lost) > pack.worth:
        found.append(
            t(
                "These come to {total}, but all the cards are worth {worth}.",
                total=won if won > pack.worth else -lost,
                worth=pack.worth,
            )
        )
    return found


def _query_cards(entry: Tapped, names: tuple[str, ...], rules: Rules) -> list[Message]:
    held = Counter(map(rank_of, full_deck(rules, len(names))))
    tapped = Counter(
        rank.removeprefix("low-") for cards in (*entry.melded, *entry.left) for rank in cards
    )
    found = [
        _too_many(rank, count, held[rank]) for rank, count in tapped.items() if count > held[rank]
    ]
    if entry.went_out is not None and entry.left[entry.went_out]:
        found.append(t("{name} went out, but has cards left in hand.", name=names[entry.went_out]))
    return found


def _too_many(rank: str, count: int, held: int) -> Message:
    if not held:
        return t("The cards in play have no {ranks}.", ranks=rank_plural(rank))
    return t(
        "That makes {count} {ranks}, but the cards in play have {held}.",
        count=count,
        ranks=rank_plural(rank),
        held=held,
    )


@dataclass(frozen=True)
class _Pack:
    """What the cards in play can add up to."""

    worth: int
    step: int
    sums: int
    """Bit `worth + n` is set if one player can score n."""


def _query_score(name: str, score: int, pack: _Pack, rules: Rules) -> Message | None:
    if score < 0 and not rules.deduct_hand:
        return t(
            "{name} has {score}, but nothing is deducted under these rules.", name=name, score=score
        )
    if abs(score) > pack.worth:
        return t(
            "{name} has {score}, but all the cards together are worth {worth}.",
            name=name,
            score=score,
            worth=pack.worth,
        )
    if pack.step and score % pack.step:
        return t(
            "{name} has {score}, but every card is worth a multiple of {step}.",
            name=name,
            score=score,
            step=pack.step,
        )
    if not pack.sums >> (pack.worth + score) & 1:
        return t("{name} has {score}, but no cards add up to that.", name=name, score=score)
    return None


@lru_cache(maxsize=256)
def _pack(rules: Rules, players: int, wild: str | None) -> _Pack:
    if wild is None:
        # Any rank may have been wild, so allow whatever one of them allows.
        packs = [_pack(rules, players, rank) for rank in ranks_in_play(rules)]
        worth = max(pack.worth for pack in packs)
        sums = 0
        for pack in packs:
            sums |= pack.sums << (worth - pack.worth)
        return _Pack(worth, gcd(*(pack.step for pack in packs)), sums)

    ranks = [rank_of(card) for card in full_deck(rules, players)]
    value = values(wild, rules)
    in_hand = [value[rank] for rank in ranks]
    laid_low = [value[LOW_ACE if rank == "A" else rank] for rank in ranks]
    worth = sum(map(max, in_hand, laid_low))
    sums = 1 << worth
    for usual, low in zip(in_hand, laid_low, strict=True):
        sums |= sums << usual | sums << low | (sums >> usual if rules.deduct_hand else 0)
    return _Pack(worth, gcd(*in_hand, *laid_low), sums)
