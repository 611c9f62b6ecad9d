"""A worksheet as rows of text, and the limits on what a file may unfold to."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from rummy5000.records.text import tidy
from rummy5000.words import ExplainedError, Text, in_turn, t

MAX_BYTES = 1_000_000
MAX_ROWS = 2000
MAX_COLUMNS = 100
MAX_CELLS = 50_000
"""In a file, and half as many on one worksheet."""
MAX_CELL_LENGTH = 2000

Cells = Iterator[tuple[int, int, str]]
"""A row from 1, a column from 0, and what is written there."""


class SheetError(ExplainedError, ValueError):
    """A sheet that cannot be read. The message says where, and what was found there."""


@dataclass(frozen=True)
class Row:
    number: int
    """Counted from 1, as a spreadsheet shows it."""
    cells: dict[int, str]
    """The cells that hold something, by column from 0 and in that order."""

    @property
    def texts(self) -> list[str]:
        return list(self.cells.values())

    def text(self, column: int) -> str:
        return self.cells.get(column, "")


@dataclass(frozen=True)
class Grid:
    rows: list[Row] = field(default_factory=list)
    title: str = ""
    """A worksheet's name."""
    hidden: set[int] = field(default_factory=set)
    """The columns that a spreadsheet does not show."""
    delimiter: str = ""
    encodings: tuple[str, ...] = ()
    """Where the encoding is in doubt: the one that was used, and then the others."""

    def hide(self, first: int, last: int) -> None:
        self.hidden.update(range(max(first, 0), min(last + 1, MAX_COLUMNS)))


def fill_grids(worksheets: Iterable[tuple[Grid, Cells]]) -> list[Grid]:
    """The grids with their cells in them. One budget serves the whole file."""
    grids, count, letters = [], 0, 0
    for grid, cells in worksheets:
        rows: dict[int, dict[int, str]] = {}
        most = min(count + MAX_CELLS // 2, MAX_CELLS)
        for number, column, written in cells:
            count, letters = count + 1, letters + len(written)
            if count > most or letters > MAX_BYTES:
                raise too_much()
            if text := tidy(written[:MAX_CELL_LENGTH]):
                rows.setdefault(number, {})[column] = text
            if text and column >= MAX_COLUMNS:
                row, limit = str(number), MAX_COLUMNS
                raise SheetError(
                    t("Row {row} has more than {limit} columns.", row=row, limit=limit)
                )
            if len(rows) > MAX_ROWS:
                raise SheetError(t("The sheet has more than {limit} rows.", limit=MAX_ROWS))
        grid.rows.extend(Row(at, dict(sorted(rows[at].items()))) for at in sorted(rows))
        grids.append(grid)
    return grids


def number_text(number: float, is_date: bool = False) -> str:
    """A workbook keeps a date as a count of days, which must not pass for a score."""
    if is_date and 0 <= number < 1_000_000:
        moment = datetime(1899, 12, 30) + timedelta(seconds=round(number * 86_400))
        return format(moment, "%H:%M" if number < 1 else "%Y-%m-%d %H:%M").removesuffix(" 00:00")
    return f"{number:.12g}"


def date_styles(formats: list[int], codes: Mapping[int, str]) -> set[int]:
    """Of a workbook's styles, each with its number format. A format has a code or is built in."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format  # slow to import

    known = {**BUILTIN_FORMATS, **codes}
    dated = {number for number in set(formats) if is_date_format(known.get(number, "")[:100])}
    return {style for style, number in enumerate(formats) if number in dated}


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def too_much() -> SheetError:
    return SheetError(t("The file has too many cells, or too much text, for a score sheet."))


def not_taken(format_name: str) -> SheetError:
    return save_again(t("This file's format is {format}, which is not read.", format=format_name))


def save_again(problem: Text) -> SheetError:
    return SheetError(in_turn(problem, t("Save it as CSV or xlsx.")))
