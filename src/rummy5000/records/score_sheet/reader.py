"""Reads a score sheet: every game on it with how it was read, or the one game that is certain."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rummy5000.engine.errors import RulesError
from rummy5000.engine.players import name_key
from rummy5000.engine.rules import Rules
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.rules_link import read_query
from rummy5000.records.score_sheet.grid import Grid, Row, read_grids
from rummy5000.records.score_sheet.headings import COLUMN_ROLES, ROW_ROLES
from rummy5000.records.score_sheet.layout.games import lay_out
from rummy5000.records.score_sheet.layout.model import Choices, Layout, Question
from rummy5000.records.score_sheet.layout.tables import holds_scores
from rummy5000.records.score_sheet.scores import read_scores
from rummy5000.records.score_sheet.sheet import (
    ScoreSheet,
    SeveralWorksheets,
    SheetError,
    quoted,
)
from rummy5000.records.score_sheet.writer import FINISHED_EARLY, RESULT, RULES
from rummy5000.words import Text, reason_of, t

_SETTINGS = {"names": ("top", "side"), "scores": ("rounds", "running")}


class UnsettledSheet(SheetError):
    """A sheet with two plausible readings."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


@dataclass(frozen=True)
class Reading:
    """One game as it was read. `sheet` is only a guess while the layout has questions."""

    layout: Layout
    sheet: ScoreSheet | None
    fault: Text | None = None

    def settled(self) -> ScoreSheet:
        if self.layout.questions:
            raise UnsettledSheet(self.layout.questions[0])
        if self.sheet is None:
            raise SheetError(self.fault or "")
        return self.sheet


def read_sheet(data: bytes, worksheet: str | None = None) -> ScoreSheet:
    """Read a file's bytes, or raise `SheetError`.

    `worksheet` names the one to read in a workbook where several hold scores.
    """
    grid = choose_grid(read_grids(data), worksheet)
    return one_game(read_games(grid, {}, rules_of(grid)), None).settled()


def choose_grid(grids: list[Grid], worksheet: str | None) -> Grid:
    if worksheet is not None:
        for grid in grids:
            if name_key(grid.title) == name_key(worksheet):
                return grid
        raise SheetError(t("The file has no worksheet named {name}.", name=quoted(worksheet)))
    scored = with_scores(grids)
    if len(scored) > 1:
        raise SeveralWorksheets([grid.title for grid in scored])
    return scored[0] if scored else next((grid for grid in grids if grid.rows), Grid([]))


def with_scores(grids: list[Grid]) -> list[Grid]:
    return [grid for grid in grids if any(map(holds_scores, grid.rows))]


def read_games(grid: Grid, choices: Choices, rules: NamedRules | None) -> list[Reading]:
    """With no `rules`, the numbers are judged by the standard ones."""
    footer = dict(_footer(grid))
    grid = replace(grid, rows=[row for row in grid.rows if row not in footer.values()])
    if not grid.rows:
        raise SheetError(t("The sheet is empty."))
    _check_choices(choices)
    readings = []
    for layout in lay_out(grid, choices, rules.rules if rules else Rules()):
        try:
            _check_roles(layout)
            sheet = replace(read_scores(layout), rules=rules, stopped=RESULT in footer)
            readings.append(Reading(layout, sheet))
        except SheetError as error:
            readings.append(Reading(layout, None, error.message))
    return readings


def one_game(readings: list[Reading], number: int | None) -> Reading:
    count = len(readings)
    if number is None and count > 1:
        question = t("The sheet holds {count} games. Which one?", count=count)
        raise UnsettledSheet(Question(question, "game", tuple(map(str, range(1, count + 1)))))
    if number is not None and not 1 <= number <= count:
        raise SheetError(t("The sheet has no game {number}.", number=number))
    return readings[(number or 1) - 1]


def _footer(grid: Grid) -> Iterator[tuple[str, Row]]:
    """The rows in which an export keeps its rules and its result."""
    for row in grid.rows[-5:]:
        match [text.casefold() for text in row.cells.values()]:
            case [label, query] if label == RULES.casefold() and re.match(r"\w+=", query):
                yield RULES, row
            case words if words == [RESULT.casefold(), FINISHED_EARLY.casefold()]:
                yield RESULT, row


def rules_of(grid: Grid) -> NamedRules | None:
    """The house rules that an export carries."""
    row = dict(_footer(grid)).get(RULES)
    if row is None:
        return None
    try:
        return read_query(row.cells[max(row.cells)])
    except RulesError as error:
        raise SheetError(
            t("Row {row}: {reason}", row=str(row.number), reason=reason_of(error))
        ) from None


def _check_choices(choices: Choices) -> None:
    for scoped, value in choices.items():
        key = scoped.rpartition(":")[2]
        is_address = re.fullmatch(r"[A-Z]{1,2}|\d{1,7}", key)
        allowed = (*COLUMN_ROLES, *ROW_ROLES) if is_address else _SETTINGS.get(key, ())
        if value not in allowed and not key.startswith("name "):
            raise _no_such_role(key, value)


def _check_roles(layout: Layout) -> None:
    for key, value in layout.choices.items():
        allowed = COLUMN_ROLES if key.isdigit() == layout.across else ROW_ROLES
        if re.fullmatch(r"[A-Z]+|\d+", key) and value not in allowed:
            raise _no_such_role(key, value)


def _no_such_role(key: str, value: str) -> SheetError:
    return SheetError(t("{place} cannot be read as {role}.", place=quoted(key), role=quoted(value)))
