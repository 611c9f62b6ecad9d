"""Lays out the ways in which a game's rows can be read, and weighs each.

A reading says whether the numbers are scores or running totals, and what each row is. Its cost is
how surprising the sheet would be if it were true, as the logarithm of the odds against. A round
costs what it takes to write its scores down, and far more if the rules forbid it. A sum that adds
up costs next to nothing, since the rows above foretold it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf, log
from operator import add, sub
from typing import Any, NamedTuple

from rummy5000.records.pack import Pack
from rummy5000.records.score_sheet.headings import Role
from rummy5000.records.score_sheet.layout.model import Scores
from rummy5000.records.spreadsheets.grid import MAX_ROWS, Row

DECISIVE = 6
"""A reading stands alone if every other costs this much more, which is odds of 400 to 1."""
_IMPOSSIBLE = 2 * DECISIVE
_HOPELESS = 5 * DECISIVE
_MOST_RIVALS = 8


@dataclass
class Entry:
    """A row with numbers where the scores belong."""

    row: Row
    cells: tuple[int | None, ...]
    """None for a blank or a dash."""
    given: Role | None
    """By the person, or by a label such as Total."""
    number: int | None
    odd: bool
    """Whether its label, or its lack of one, is unlike the other rounds'."""
    apart: bool
    """Whether a gap or a ruled line sets it off from the row above."""

    def __post_init__(self) -> None:
        self.written = tuple(cell or 0 for cell in self.cells)

    def slips(self, due: Scores) -> Scores:
        """As a total. A blank beside a label says nothing; with no label, it stands for nought."""
        cells = zip(self.cells, due, strict=True)
        return tuple(0 if cell is None and self.given else (cell or 0) - it for cell, it in cells)


class Reading(NamedTuple):
    """The rows so far. It is a chain back to the first, so that rivals share what they agree on."""

    running: bool
    cost: float
    totals: Scores
    recent: Scores
    """The sum of the rounds since the last total."""
    drift: Scores
    """How far slips have put the written totals out."""
    before: "tuple[Reading, Entry] | None" = None
    role: Role = Role.NAMES
    scores: Scores = ()
    """What the latest row adds or, for a total, what it should say."""
    flawed: bool = False
    """Whether the latest row breaks the rules, or is a sum with a slip in it."""
    played: int = 0
    unsummed: int = 0
    habits: frozenset[str] = frozenset()
    """What the scorer has been seen to do, which is less surprising the second time."""

    def then(self, entry: Entry, role: Role, cost: float, **changes: Any) -> "Reading":
        step: dict[str, Any] = {"scores": (0,) * len(self.totals), "flawed": False} | changes
        return self._replace(before=(self, entry), role=role, cost=self.cost + cost, **step)

    def steps(self) -> "list[tuple[Entry, Reading]]":
        steps, step = [], self
        while step.before:
            steps.append((step.before[1], step))
            step = step.before[0]
        return steps[::-1]


def plausible_readings(entries: list[Entry], pack: Pack, kind: str | None) -> list[Reading]:
    """The best first, and those that cost little more. `kind` is "rounds", "running" or open."""
    ways = [] if kind == "running" else [(False, entries, 0)]
    if kind != "rounds":
        # One small rise between two rows is no sign of running totals.
        rise = sum(entries[-1].written) - sum(entries[0].written)
        is_slight = len(entries) == 2 and 0 < 10 * rise < pack.worth
        ways.append((True, entries, 1 + DECISIVE * is_slight))
        if all(entry.number is None for entry in entries):
            ways.append((True, entries[::-1], 10))  # the newest at the top
    zero = (0,) * len(entries[0].cells)
    width = min(max(MAX_ROWS // len(entries), 2), _MOST_RIVALS)
    found: list[Reading] = []
    for running, order, cost in ways:
        rivals = [Reading(running, cost, zero, zero, zero)]
        limit = min((reading.cost for reading in found), default=inf) + DECISIVE
        for entry in order:
            grown = [step for reading in rivals for step in _steps(reading, entry, pack)]
            grown.sort(key=lambda step: step.cost)
            rivals = [it for it in grown[:width] if it.cost < min(limit, grown[0].cost + _HOPELESS)]
        found += rivals
    found.sort(key=lambda reading: reading.cost)
    return [reading for reading in found if reading.cost < found[0].cost + DECISIVE]


def _steps(at: Reading, entry: Entry, pack: Pack) -> Iterator[Reading]:
    """Each thing that the next row could be."""
    written, given = entry.written, entry.given
    plain = sum(_cost_of(score, pack) for score in written)
    if given in (Role.TOTAL, Role.SUBTOTAL):
        yield from _as_sum(at, entry, given, 0, pack)
    elif given is Role.START:
        yield at.then(entry, given, plain, scores=written, totals=written)
    elif given:
        yield _as_round(at, entry, given, 0, pack)
    elif not any(written) or not any(_gains(at, entry)):
        # A template's unused rows show noughts, or the last running totals again.
        yield at.then(entry, Role.TOTAL if entry.odd and any(written) else Role.NOTE, 1)
    elif entry.number is not None:
        yield _as_round(at, entry, Role.ROUND, 0, pack)
    else:
        yield from _unlabelled(at, entry, plain, pack)


def _unlabelled(at: Reading, entry: Entry, plain: float, pack: Pack) -> Iterator[Reading]:
    written, oddity = entry.written, 7 * entry.odd
    below_sum = at.played > 0 and not at.unsummed
    after_win = entry.apart and max(at.totals) >= pack.rules.target
    yield (as_round := _as_round(at, entry, Role.ROUND, oddity + 9 * after_win, pack))
    is_uneven = any(score % pack.step for score in written)
    if entry.odd or at.role is Role.TOTAL or (below_sum and is_uneven):
        yield at.then(entry, Role.NOTE, plain + (0 if entry.odd and below_sum else 7))
    elif below_sum and as_round.flawed:
        yield at.then(entry, Role.NOTE, plain + _IMPOSSIBLE)
    if entry.odd and not any(at.totals):
        yield at.then(entry, Role.START, plain + 7, scores=written, totals=written)
    if not at.played:
        return
    is_expected = entry.apart or entry.odd or "sums" in at.habits
    cost = 1 if is_expected else 6 if at.played < 3 else 4
    may_slip, parts = at.played > 1 and not at.running, 4 if is_expected else 10
    for as_sum in _as_sum(at, entry, Role.SUBTOTAL, cost, pack):
        if not as_sum.flawed or (may_slip and _is_near(written, as_sum.scores, parts)):
            yield as_sum
    falls = at.running and 2 * sum(written) < sum(at.totals)
    if after_win or falls or (below_sum and (entry.apart or at.role is Role.TOTAL)):
        cost = 1 if after_win else 4 if at.role is Role.TOTAL else 8
        yield _as_round(at, entry, Role.GAME, oddity + cost, pack)


def _as_round(at: Reading, entry: Entry, role: Role, prior: float, pack: Pack) -> Reading:
    habits = set()
    if role is Role.GAME:
        zero = (0,) * len(at.totals)
        at = at._replace(totals=zero, recent=zero, drift=zero, played=0, unsummed=0)
    elif at.played and not at.unsummed and (entry.apart or at.role is Role.TOTAL):
        habits.add("reopens")
    scores = _gains(at, entry)
    cost = sum(_cost_of(score, pack) for score in scores)
    if uneven := sum(score % pack.step > 0 for score in entry.written):
        cost += 4 * uneven * ("uneven" not in at.habits)
        habits.add("uneven")
    if scores == at.scores and at.role is Role.ROUND and not at.running:
        cost = 2  # or two rounds alike would pass for a total filled down
    # A hand that is deducted is seldom large. Rules that deduct none may be the wrong rules.
    cost += sum(0.5 - score / (60 * pack.step) for score in scores if score < 0)
    if dips := min(scores) < 0 and not pack.rules.deduct_hand:
        cost += 1 + DECISIVE * ("dips" not in at.habits)
        habits.add("dips")
    too_large = bool(pack.excess(scores))
    return at.then(
        entry,
        role,
        prior + cost + _IMPOSSIBLE * too_large,
        scores=scores,
        totals=tuple(map(add, at.totals, scores)),
        recent=tuple(map(add, at.recent, scores)),
        played=at.played + 1,
        unsummed=at.unsummed + 1,
        habits=at.habits | habits,
        flawed=too_large or (dips and at.running),
    )


def _as_sum(at: Reading, entry: Entry, role: Role, prior: float, pack: Pack) -> Iterator[Reading]:
    """As the sum of all the rounds so far, and as that of the rounds since the last sum."""
    # A slip may be carried on into the later totals, or put right.
    seats = zip(entry.cells, at.totals, at.drift, strict=True)
    whole = tuple(total if cell == total else total + drift for cell, total, drift in seats)
    kinds = [("sums", whole, 0, tuple(map(sub, whole, at.totals)))]
    if 0 < at.unsummed < at.played and not at.running:
        # A second game's total looks the same, and is likelier after a gap or a "Total".
        rarity = 15 if "reopens" in at.habits else 6 if at.unsummed == 1 else 1
        rarity = min(rarity, 5) if "parts" in at.habits else rarity
        kinds.append(("parts", at.recent, rarity, at.drift))
    for habit, due, rarity, drift in kinds:
        slips = entry.slips(due)
        cost = sum(3 + 1.5 * log(1 + abs(slip) / pack.step) for slip in slips if slip)
        yield at.then(
            entry,
            role,
            prior + rarity + cost,
            scores=due,
            recent=(0,) * len(due),
            unsummed=0,
            drift=tuple(map(add, drift, slips)),
            habits=at.habits | {"sums", habit},
            flawed=any(slips),
        )


def _is_near(written: Scores, due: Scores, parts: int) -> bool:
    """As a sum is that was added up wrongly: half of it is right, or all of it within a part."""
    pairs = list(zip(written, due, strict=True))
    is_close = all(abs(score - total) <= abs(total) / parts + 10 for score, total in pairs)
    return is_close or 2 * sum(score == total != 0 for score, total in pairs) >= len(pairs)


def _cost_of(score: int, pack: Pack) -> float:
    """Small scores are commoner than large ones, roughly in inverse proportion."""
    return log(3 * (abs(score) / pack.step + 10))


def _gains(at: Reading, entry: Entry) -> Scores:
    """Among running totals, a blank leaves a total as it was."""
    if not at.running:
        return entry.written
    pairs = zip(entry.cells, at.totals, strict=True)
    return tuple(0 if cell is None else cell - total for cell, total in pairs)
