"""Scores an entry through the engine, and queries one that the rules make impossible."""

from collections import Counter
from dataclasses import dataclass

from rummy5000.engine.deal import full_deck
from rummy5000.engine.names import rank_plural
from rummy5000.engine.rules import Rules
from rummy5000.engine.scoring import score_round
from rummy5000.records.pack import JOKER, Pack, pack_of, rank_of, values
from rummy5000.scorepad.changes import Entry, Tapped, Totals
from rummy5000.words import Message, t


@dataclass(frozen=True)
class Sum:
    """How one player's cards add up."""

    melded: int
    bonus: int
    penalty: int
    score: int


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
    pack = pack_of(rules, len(names), entry.wild)
    seats = zip(names, entry.scores, strict=True)
    found = [query for name, score in seats if (query := _query_score(name, score, pack))]
    if not found and (total := pack.excess(entry.scores)):
        query = t("These come to {total}, but all the cards are worth {worth}.")
        return [query.filled(total=total, worth=pack.worth)]
    return found


def _query_cards(entry: Tapped, names: tuple[str, ...], rules: Rules) -> list[Message]:
    held = Counter(map(rank_of, full_deck(rules, len(names))))
    tapped = Counter(
        rank.removeprefix("low-") for cards in (*entry.melded, *entry.left) for rank in cards
    )
    found = []
    for rank in tapped - held:
        query = t("That makes {count} {ranks}, but the cards in play have {held}.")
        if not held[rank]:
            query = t("The cards in play have no {ranks}.")
        found.append(query.filled(count=tapped[rank], ranks=rank_plural(rank), held=held[rank]))
    if entry.went_out is not None and entry.left[entry.went_out]:
        found.append(t("{name} went out, but has cards left in hand.", name=names[entry.went_out]))
    return found


def _query_score(name: str, score: int, pack: Pack) -> Message | None:
    if score < 0 and not pack.rules.deduct_hand:
        query = t("{name} has {score}, but nothing is deducted under these rules.")
    elif abs(score) > pack.worth:
        query = t("{name} has {score}, but all the cards together are worth {worth}.")
    elif score % pack.step:
        query = t("{name} has {score}, but every card is worth a multiple of {step}.")
    elif not pack.sums >> (pack.worth + score) & 1:
        query = t("{name} has {score}, but no cards add up to that.")
    else:
        return None
    return query.filled(name=name, score=score, worth=pack.worth, step=pack.step)
