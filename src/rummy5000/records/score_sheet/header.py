"""Finds a sheet's header under any titles, and says what each column holds."""

import re
from dataclasses import dataclass
from itertools import pairwise

from rummy5000.records.score_sheet.cells import (
    Heading,
    heading_of,
    label_of,
    round_number,
    unprotect,
    whole_number,
)
from rummy5000.records.score_sheet.grid import Grid, Row
from rummy5000.records.score_sheet.sheet import (
    MAX_NAME_LENGTH,
    MAX_PLAYERS,
    MIN_PLAYERS,
    SheetError,
    name_key,
    quoted,
)

_TITLE = re.compile(
    r"^#|:|\d{4}|\d[/.-]\d|\b(rummy|scores?|sheet|game|night|played|\w+day)\b|( \S+){3}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Header:
    row: Row
    players: dict[int, str]
    """Each player's name by column, in seat order."""
    columns: dict[Heading, int]
    remarks: set[int]
    """Columns that hold neither scores nor anything else that we keep."""

    def error(self, row: Row, column: int, problem: str) -> SheetError:
        heading = self.players.get(column) or self.row.cells.get(column)
        return cell_error(row, column, problem, heading)


def cell_error(row: Row, column: int, problem: str, heading: str | None = None) -> SheetError:
    under = f" ({heading[:MAX_NAME_LENGTH]})" if heading else ""
    return SheetError(f"Row {row.number}, column {column_letters(column)}{under}: {problem}")


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def holds_scores(row: Row) -> bool:
    return _count_numbers(row) >= MIN_PLAYERS


def read_header(grid: Grid) -> Header:
    row = _find(grid.rows)
    below = [other for other in grid.rows if other.number > row.number]
    players: dict[int, str] = {}
    columns: dict[Heading, int] = {}
    remarks: set[int] = set()
    for column, text in sorted(row.cells.items()):
        heading = heading_of(text)
        if heading is None:
            players[column] = _player(row, column, players)
        elif heading is Heading.REMARK:
            remarks.add(column)
        elif heading in columns:
            first = column_letters(columns[heading])
            raise cell_error(row, column, f"{quoted(text)} repeats the heading of column {first}.")
        else:
            columns[heading] = column
    if len(players) < MIN_PLAYERS:
        found = ", ".join(quoted(text) for text in row.cells.values())
        raise SheetError(f"Row {row.number} should name at least two players, and has {found}.")

    # People leave the corner above the round numbers empty, and programs add an index there.
    for column in range(min(row.cells)):
        if _counts_rows([other.cells[column] for other in below if column in other.cells]):
            columns.setdefault(Heading.ROUND, column)
            remarks.add(column)
    return Header(row, players, columns, remarks - set(columns.values()))


def _find(rows: list[Row]) -> Row:
    if not rows:
        raise SheetError("The sheet is empty.")
    above: list[Row] = []
    for row in rows:
        texts = list(row.cells.values())
        # "Dealer:" and the like are captions in a title, with their answers beside them.
        headings = {heading_of(text) for text in texts if not text.endswith(":")}
        headings -= {None, Heading.REMARK}
        if headings and len(texts) - len(headings) - _count_numbers(row) >= MIN_PLAYERS:
            return row
        if holds_scores(row) and not re.fullmatch(r"\D+:", texts[0]):
            return _last_before_scores(above, row)
        above.append(row)
    return _last_before_scores(above, None)


def _last_before_scores(above: list[Row], scores: Row | None) -> Row:
    """Choose among the rows above the first scores, where no heading such as Round marks one.

    A row is passed over only if it is plainly a title. Otherwise a first round that is full of
    mistakes would be taken for the names, and the real names for a title.
    """
    candidates = [row for row in above if len(row.cells) >= MIN_PLAYERS]
    if not candidates:
        row = above[0] if above else scores
        assert row is not None
        column, text = min(row.cells.items())
        problem = "expected the players' names side by side, with their scores below"
        raise cell_error(row, column, f"{problem}, and found {quoted(text)}.")
    for row, following in pairwise(candidates):
        is_title = any(_TITLE.search(text) for text in row.cells.values())
        stands_apart = following.number > row.number + 1 or len(following.cells) > len(row.cells)
        if not is_title and (_count_numbers(following) or not stands_apart):
            return row
    return candidates[-1]


def _player(row: Row, column: int, earlier: dict[int, str]) -> str:
    name = unprotect(row.cells[column])
    if len(name) > MAX_NAME_LENGTH:
        problem = f"{quoted(name)} is too long for a name; the limit is {MAX_NAME_LENGTH} letters."
        raise cell_error(row, column, problem)
    for other_column, other in earlier.items():
        if name_key(other) == name_key(name):
            problem = f"{quoted(name)} is also the name in column {column_letters(other_column)}."
            raise cell_error(row, column, f"{problem} Give each player a name of their own.")
    if len(earlier) == MAX_PLAYERS:
        raise cell_error(row, column, f"{quoted(name)} is one more than {MAX_PLAYERS} players.")
    return name


def _counts_rows(texts: list[str]) -> bool:
    numbers = [number for text in texts if (number := round_number(text)) is not None]
    if not numbers:
        return any(label_of(text) for text in texts)
    return numbers[0] in (0, 1) and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _count_numbers(row: Row) -> int:
    # Behind an apostrophe, a number is a player's name.
    plain = (text for text in row.cells.values() if not text.startswith("'"))
    return sum(whole_number(text, dots_group=True) is not None for text in plain)
