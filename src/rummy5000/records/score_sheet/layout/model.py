"""A layout, as data.

A sheet with the names down the side is turned first. So in this folder a row is always a round or
a sum, a column is always a player or a detail, and only an address tells how the sheet really lies.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rummy5000.records.score_sheet.cells import round_number, score_of
from rummy5000.records.score_sheet.grid import Grid, Row, column_letters
from rummy5000.records.score_sheet.headings import Role
from rummy5000.records.score_sheet.sheet import MAX_NAME_LENGTH, SheetError
from rummy5000.words import Message, Text, t

Choices = Mapping[str, str]
"""What the person has settled: "names" is "top" or "side", "scores" is "rounds" or "running", an
address such as "B" or "4" has a role, and "name B" a player's name. "2:B" holds in game 2 only."""

MARGIN = -1
"""The column of a label that was typed in front of the first score, and pushed the rest along."""


@dataclass(frozen=True)
class Question:
    """Two readings are plausible. Giving `choice` one of the `answers` settles it."""

    text: Message
    choice: str
    answers: tuple[str, ...]


@dataclass
class Layout:
    """One game's part of a sheet."""

    grid: Grid
    across: bool
    header: Row
    body: list[Row]
    titles: list[Row] = field(default_factory=list)
    """Rows of the sheet itself, never turned, that stand outside the table."""
    choices: Choices = field(default_factory=dict)

    columns: dict[int, Role] = field(default_factory=dict)
    rows: dict[int, Role] = field(default_factory=dict)
    running_of: dict[int, int] = field(default_factory=dict)
    """For a column of scores, the column that has its running total."""
    running: bool = False
    """Whether the players' own columns hold running totals."""
    newest_first: bool = False
    questions: list[Question] = field(default_factory=list)
    queries: list[Message] = field(default_factory=list)

    def columns_of(self, role: Role) -> list[int]:
        return sorted(column for column, its in self.columns.items() if its is role)

    def rows_of(self, *roles: Role) -> list[Row]:
        return [row for row in self.body if self.rows.get(row.number) in roles]

    @property
    def players(self) -> list[int]:
        return self.columns_of(Role.PLAYER)

    def score(self, row: Row, column: int) -> int | None:
        # Spreadsheets save with semicolons in the countries that write 1.205 for 1,205.
        text = row.cells.get(column)
        return None if text is None else score_of(text, self.grid.delimiter == ";")

    def counter(self, row: Row) -> int | None:
        counters = self.columns_of(Role.COUNTER)
        return round_number(row.cells.get(counters[-1], "")) if counters else None

    def in_order(self, rows: list[Row]) -> list[Row]:
        """By their numbers if all have one, since a sheet may have been sorted."""
        numbers = [self.counter(row) for row in rows]
        if None not in numbers:
            return sorted(rows, key=lambda row: self.counter(row) or 0)
        return rows[::-1] if self.newest_first else rows

    def row_address(self, row: Row) -> str:
        return column_letters(row.number - 1) if self.across else str(row.number)

    def column_address(self, column: int) -> str:
        return str(column + 1) if self.across else column_letters(column)

    def chosen(self, address: str) -> Role | None:
        return Role(self.choices[address]) if address in self.choices else None

    def about_row(self, row: Row, remark: Text) -> Message:
        return _about(place(self.row_address(row)), remark)

    def about_column(self, column: int, remark: Text) -> Message:
        return _about(self._headed(place(self.column_address(column)), column), remark)

    def about_cell(self, row: Row, column: int, remark: Text) -> Message:
        number, letters = self.row_address(row), self.column_address(max(column, 0))
        if self.across:
            number, letters = letters, number
        cell = t("Row {row}, column {column}", row=number, column=letters)
        return _about(cell if row is self.header else self._headed(cell, column), remark)

    def fault(self, row: Row, column: int, problem: Text) -> SheetError:
        return SheetError(self.about_cell(row, column, problem))

    def ask_row(self, row: Row, question: Text, *roles: Role) -> None:
        self.questions.append(Question(self.about_row(row, question), self.row_address(row), roles))

    def ask_column(self, column: int, question: Text, *roles: Role) -> None:
        address = self.column_address(column)
        self.questions.append(Question(self.about_column(column, question), address, roles))

    def _headed(self, where: Message, column: int) -> Message:
        heading = self.header.cells.get(column, "")[:MAX_NAME_LENGTH]
        return t("{place} ({heading})", place=where, heading=heading) if heading else where


def place(address: str) -> Message:
    if address.isdigit():
        return t("Row {row}", row=address)
    return t("Column {column}", column=address)


def _about(where: Message, remark: Text) -> Message:
    return t("{place}: {remark}", place=where, remark=remark)
