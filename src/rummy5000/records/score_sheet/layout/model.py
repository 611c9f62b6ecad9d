"""A layout, as data.

A sheet with the names down the side is turned first. So in this folder a row is always a round or
a sum, a column is always a player or a detail, and only an address tells how the sheet really lies.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rummy5000.records.score_sheet.cells import round_number, score_of
from rummy5000.records.score_sheet.headings import Role
from rummy5000.records.score_sheet.sheet import MAX_NAME_LENGTH
from rummy5000.records.spreadsheets.grid import Grid, Row, SheetError, column_letters
from rummy5000.records.text import quoted
from rummy5000.words import Message, Text, t

Scores = tuple[int, ...]
Choices = Mapping[str, str]
"""What the person has settled: "encoding", "names" and "scores" as the command's flags do, the role
of an address such as "B" or "4", and under "name B" a name. "2:B" holds in game 2 only."""

MARGIN = -1
"""The column of a label that was typed in front of the first score, and pushed the rest along."""


@dataclass(frozen=True)
class Question:
    """No reading stands alone. Giving `choice` one of the `answers` moves the matter on."""

    text: Message
    choice: str
    answers: tuple[str, ...]


@dataclass
class Layout:
    """One game's part of a sheet. A line of it is a `Row`, or the number of a column."""

    grid: Grid
    names_at: str
    """Along the "top", down the "side", or beside "each" score."""
    header: Row
    body: list[Row] = field(default_factory=list)
    titles: list[Row] = field(default_factory=list)
    """Rows of the sheet itself, never turned, that stand outside the table."""
    choices: Choices = field(default_factory=dict)
    rows: dict[int, Role] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.across = self.names_at == "side"
        self.rows, self.questions = dict(self.rows), list(self.questions)
        self.columns: dict[int, Role] = {}
        self.running_of: dict[int, int] = {}  # for a column of scores, its running total's
        self.running = False  # whether the players' own columns hold running totals
        self.start: Scores | None = None
        self.rounds: list[tuple[Row, Scores]] = []  # in the order of play
        self.queries: list[Message] = []

    @property
    def players(self) -> list[int]:
        return self.columns_of(Role.PLAYER)

    def columns_of(self, role: Role) -> list[int]:
        return [column for column, its in self.columns.items() if its is role]

    def rows_of(self, *roles: Role) -> list[Row]:
        return [row for row in self.body if self.rows.get(row.number) in roles]

    def score(self, row: Row, column: int) -> int | None:
        # Spreadsheets save with semicolons in the countries that write 1.205 for 1,205.
        return score_of(row.text(column), self.grid.delimiter == ";")

    def counter(self, row: Row) -> int | None:
        counters = self.columns_of(Role.COUNTER)
        return round_number(row.cells.get(counters[-1], "")) if counters else None

    def address(self, line: Row | int) -> str:
        at = line.number - 1 if isinstance(line, Row) else max(line, 0)
        return column_letters(at) if isinstance(line, Row) == self.across else str(at + 1)

    def chosen(self, line: Row | int) -> Role | None:
        """The role that the person gave it."""
        role = self.choices.get(self.address(line))
        return Role(role) if role else None

    def about(self, line: Row | int, remark: Text, row: Row | None = None) -> Message:
        """A remark with its place in front: a line, or a column's cell in `row`."""
        where = place(self.address(line))
        if row:
            number, letters = sorted((self.address(line), self.address(row)))
            where = t("Row {row}, column {column}", row=number, column=letters)
        if isinstance(line, int) and line in self.header.cells and row is not self.header:
            heading = self.header.cells[line][:MAX_NAME_LENGTH]
            where = t("{place} ({heading})", place=where, heading=heading)
        return t("{place}: {remark}", place=where, remark=remark)

    def about_slip(self, row: Row, column: int, due: int) -> Message:
        text = quoted(row.text(column))
        remark = t("the total says {text}, but the rounds add up to {sum}.", text=text, sum=due)
        return self.about(column, remark, row)

    def fault(self, row: Row, column: int, problem: Text) -> SheetError:
        return SheetError(self.about(column, problem, row))

    def query(self, line: Row | int, remark: Text) -> None:
        self.queries.append(self.about(line, remark))

    def ask(self, line: Row | int, question: Text, *roles: Role) -> None:
        """A column has the first of the roles meanwhile."""
        if isinstance(line, int):
            self.columns[line] = roles[0]
        self.questions.append(Question(self.about(line, question), self.address(line), roles))


def place(address: str) -> Message:
    if address.isdigit():
        return t("Row {row}", row=address)
    return t("Column {column}", column=address)
