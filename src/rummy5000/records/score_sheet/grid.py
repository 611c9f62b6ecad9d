"""From a file's bytes to rows of text, whatever saved it."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from rummy5000.records.score_sheet.cells import whole_number
from rummy5000.records.score_sheet.sheet import MAX_ROUNDS, SheetError, quoted, tidy
from rummy5000.records.text import decode_text

MAX_BYTES = 1_000_000
MAX_UNPACKED_BYTES = 5_000_000
MAX_ROWS = 2 * MAX_ROUNDS
MAX_COLUMNS = 100
# Room for a worksheet's million empty rows, which cost little to pass.
_MAX_WORKBOOK_CELLS = 2_500_000

_DELIMITERS = "\t;,|"
_UNSPLIT_NUMBERS = re.compile(r"\d ?[\t;|] ?\W?\d")
_SAVE_AGAIN = "Save it as CSV or xlsx."


@dataclass(frozen=True)
class Row:
    number: int
    """Counted from 1, as a spreadsheet shows it."""
    cells: dict[int, str]
    """The cells that hold something, by column from 0."""


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    delimiter: str = ""
    title: str = ""
    """A worksheet's name."""


def read_grids(data: bytes) -> list[Grid]:
    """One grid for a text file, or one for each visible worksheet."""
    if len(data) > MAX_BYTES:
        raise SheetError(f"The file is over {MAX_BYTES // 10**6} MB, too large for a score sheet.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_grids(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise SheetError(f"This is an old Excel file, or one with a password. {_SAVE_AGAIN}")
    return [_text_grid(_decode(data))]


def _rows(records: Iterable[Sequence[str]]) -> list[Row]:
    rows: list[Row] = []
    for number, record in enumerate(records, start=1):
        if not any(record):
            continue
        if "".join(record[MAX_COLUMNS:]).strip():
            raise SheetError(f"Row {number} has more than {MAX_COLUMNS} columns.")
        texts = enumerate(tidy(text) if text else "" for text in record[:MAX_COLUMNS])
        if cells := {column: text for column, text in texts if text}:
            rows.append(Row(number, cells))
        if len(rows) > MAX_ROWS:
            raise SheetError(f"The sheet has more than {MAX_ROWS:,} rows.")
    return rows


def _decode(data: bytes) -> str:
    text = decode_text(data).lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text or text.startswith("%PDF"):
        raise SheetError(f"The file is not a spreadsheet. {_SAVE_AGAIN}")
    return text


def _text_grid(text: str) -> Grid:
    # Excel obeys this first line and does not show it as a row.
    if declared := re.match(r'"?sep=([\t;,|])"?[\t;,|]*(\r\n|\r|\n)', text, re.IGNORECASE):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(text, candidate))
    return Grid(_rows(_records(text, delimiter)), delimiter)


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for record in reader:
            number += 1
            yield record
    except csv.Error as error:
        raise SheetError(f"Row {number + 1} has a cell that never ends.") from error


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How well a delimiter splits the top of the file: into numbers first, then into cells.

    `csv.Sniffer` is misled by a title, and by the commas in `1,205;1,310`.
    """
    rows_of_numbers = cells = 0
    for record in islice(_records(text[:50_000], delimiter), 200):
        if len(record) > 1 and not any(_UNSPLIT_NUMBERS.search(cell) for cell in record):
            cells += len(record)
            numbers = (whole_number(cell.strip(), dots_group=True) for cell in record)
            rows_of_numbers += any(number is not None for number in numbers)
    # A tie goes to the earlier delimiter, since commas are also found in titles.
    return rows_of_numbers, 0 if rows_of_numbers else cells


def _workbook_grids(data: bytes) -> list[Grid]:
    try:
        _check_archive(data)
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it drops; we want only the values.
            warnings.filterwarnings("ignore", module="openpyxl")
            return _worksheets(data)
    except SheetError:
        raise
    except Exception as error:
        # A damaged workbook fails in zipfile, zlib, the XML parser or openpyxl, in any way at all.
        raise SheetError(f"The file is damaged, or is no xlsx workbook. {_SAVE_AGAIN}") from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 10**6
            raise SheetError(
                f"The workbook unpacks to over {limit} MB, too much for a score sheet."
            )
        for part in parts:
            # Other methods, and XML entities, can swell far past the size that a part declares.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(part.filename)
            with archive.open(part) as stream:
                content = stream.read(part.file_size + 1)
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise SheetError(f"The workbook's part {quoted(part.filename)} is not plain XML.")


def _worksheets(data: bytes) -> list[Grid]:
    from openpyxl import load_workbook  # slow to import, and most sheets are CSV

    room = _MAX_WORKBOOK_CELLS

    def records(results: Any, formulas: Any) -> Iterator[list[str]]:
        nonlocal room
        # Some programs write a wrong size, and openpyxl would believe it.
        results.reset_dimensions()
        formulas.reset_dimensions()
        for cells, typed in zip(results.rows, formulas.values, strict=True):
            room -= len(cells) + 1
            if room < 0:
                raise SheetError("The workbook has too many cells for a score sheet.")
            yield list(map(_cell_text, cells, typed))

    results = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    formulas = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    return [
        Grid(_rows(records(worksheet, formulas[worksheet.title])), title=tidy(worksheet.title))
        for worksheet in results.worksheets
        if worksheet.sheet_state == "visible"
    ]


def _cell_text(cell: Any, typed: object) -> str:
    if isinstance(cell.value, float):
        return f"{cell.value:.12g}"
    if cell.value is not None:
        return str(cell.value)
    if typed is None or cell.data_type == "str":
        return ""
    # A formula that was never worked out is shown as typed, so that it is not taken for a blank.
    return str(getattr(typed, "text", typed))
