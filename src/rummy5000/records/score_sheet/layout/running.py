"""Tells a sheet of running totals from one with each round's scores."""

from itertools import pairwise
from math import lgamma, log

from rummy5000.records.score_sheet.grid import Row
from rummy5000.records.score_sheet.headings import Role
from rummy5000.records.score_sheet.layout.bounds import Bounds
from rummy5000.records.score_sheet.layout.model import Layout, Question
from rummy5000.records.score_sheet.layout.rows import Scores, added, carried, scores_in
from rummy5000.words import t

# Rounds that rise from first to last for every player, by a chance below this, are not believed.
_LEAST_CHANCE = 1e-4


def judge_running(layout: Layout, bounds: Bounds, deducts: bool) -> None:
    rounds = layout.in_order(layout.rows_of(Role.ROUND))
    verdict = _verdict(layout, rounds, bounds, deducts)
    is_numbered = all(layout.counter(row) is not None for row in rounds)
    if verdict is False and not is_numbered and len(rounds) > 2:
        backwards = _by_the_numbers(carried(layout, rounds[::-1]), bounds, deducts=False)
        layout.newest_first = backwards is True and not _is_summed(layout, rounds)
        verdict = layout.newest_first
    if "scores" in layout.choices:
        verdict = layout.choices["scores"] == "running"
    elif verdict is None:
        question = t("The numbers keep rising. Is each a round's score, or a running total?")
        layout.questions.append(Question(question, "scores", ("rounds", "running")))
    layout.running = bool(verdict)
    layout.newest_first &= layout.running


def restarts(layout: Layout, bounds: Bounds) -> set[int]:
    """Where running totals all drop, as a new game begins under the same names."""
    runs: list[list[Row]] = []
    rounds = layout.rows_of(Role.ROUND)
    for row, (before, after) in zip(rounds, pairwise(carried(layout, rounds)), strict=True):
        if not runs or 2 * sum(after) < sum(before):
            runs.append([])
        runs[-1].append(row)
    if not 1 < len(runs) <= len(layout.body) / 2 or layout.counter(runs[1][0]) is not None:
        return set()
    totals = [carried(layout, run) for run in runs]
    all_rise = all(min(step) >= 0 for each in totals for step in gains(each))
    is_running = all_rise and any(
        len(each) > 3 and _by_the_numbers(each, bounds, deducts=False) for each in totals
    )
    return {run[0].number for run in runs[1:]} if is_running else set()


def gains(totals: list[Scores]) -> list[Scores]:
    return [
        tuple(new - old for old, new in zip(before, after, strict=True))
        for before, after in pairwise(totals)
    ]


def _is_summed(layout: Layout, rounds: list[Row]) -> bool:
    """Whether a total or a subtotal adds the rows up, as nobody does with running totals."""
    rows = layout.rows_of(Role.START) + rounds
    for total in layout.rows_of(Role.TOTAL, Role.SUBTOTAL)[:3]:
        above = [row for row in rows if row.number < total.number] or rows
        if len(above) > 1 and scores_in(layout, total) == added(
            [scores_in(layout, r) for r in above]
        ):
            return True
    return False


def _verdict(layout: Layout, rounds: list[Row], bounds: Bounds, deducts: bool) -> bool | None:
    """True for running totals, and None if it could be either."""
    if not rounds or layout.running_of or _is_summed(layout, rounds):
        return False
    cells = ((row, at) for row in rounds for at in layout.players if at in row.cells)
    if any(layout.score(row, at) is None for row, at in cells):
        return False  # the mistake is reported first
    totals = carried(layout, rounds)
    if len(set(totals)) > 2 and totals[-1] in [
        scores_in(layout, r) for r in layout.rows_of(Role.TOTAL)
    ]:
        return True
    written = [scores_in(layout, row) for row in rounds]
    return _by_the_numbers(
        totals, bounds, deducts or (len(rounds) > 3 and min(map(min, written)) < 0)
    )


def _by_the_numbers(totals: list[Scores], bounds: Bounds, deducts: bool) -> bool | None:
    rows, steps = totals[1:], gains(totals)
    later = steps if any(totals[0]) else steps[1:]
    rise = sum(map(sum, later))
    movement = sum(abs(gain) for step in later for gain in step)
    if 2 * sum(not any(step) for step in later) > len(later) or not movement:
        return False
    against_rounds, against_running = bounds.count_too_large(rows), bounds.count_too_large(steps)

    if rise < movement:  # some number falls, which a total does only where hands are deducted
        falls = sum(min(step) < 0 for step in later)
        mostly_rises = 2 * rise > movement or 4 * falls <= len(later)
        if against_rounds > against_running and mostly_rises and len(rows) > 2:
            return True if deducts and not against_running else None
        # Rounds scatter about as far from each other as from nought. Totals stay close.
        stays_close = _spread(steps) < _spread(rows)
        return None if deducts and stays_close and against_rounds >= against_running else False

    if against_rounds and not against_running:
        return True
    is_slight = 10 * rise < bounds.worth * len(later)  # less than any real round brings
    if len(later) == 1 and (is_slight or against_running):
        return False
    log_chance = -len(rows[0]) * lgamma(len(rows) + 1)
    return True if log_chance < log(_LEAST_CHANCE) and not is_slight else None


def _spread(rows: list[Scores]) -> int:
    return sum(score**2 for row in rows for score in row)
