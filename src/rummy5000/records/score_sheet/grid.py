"""From a file's bytes to rows of text, whatever saved it."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rummy5000.records.score_sheet.sheet import MAX_ROUNDS, SheetError, tidy
from rummy5000.records.text import decode_text
from rummy5000.words import Text, in_turn, t

MAX_BYTES = 1_000_000
MAX_ROWS = 2 * MAX_ROUNDS
MAX_COLUMNS = 100

# In order of preference, since commas are also found in titles and in 1,205.
_DELIMITERS = "\t;|,"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = {
    b"%PDF": "PDF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"gif8": "GIF",
    b"RIFF": "WebP",
    b"ftyphei": "HEIC",
    b"{\\rtf": "RTF",
    b"<!doctype html": "HTML",
    b"<html": "HTML",
    b"<table": "HTML",
    b"<?xml": "XML",
    b'{"': "JSON",
    b"[{": "JSON",
    b"\x1f\x8b": "gzip",
    b"SQLite format": "SQLite",
}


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
    hidden: frozenset[int] = frozenset()
    """The columns that a spreadsheet does not show."""


def read_grids(data: bytes) -> list[Grid]:
    """One grid for a text file, or one for each visible worksheet."""
    if len(data) > MAX_BYTES:
        limit = MAX_BYTES // 10**6
        raise SheetError(
            t("The file is over {limit} MB, too large for a score sheet.", limit=limit)
        )
    if data.startswith(_WORKBOOKS):
        # Not at the top: the pocket edition reads CSV, and has no workbook library.
        from rummy5000.records.score_sheet.workbook import read_workbook

        return read_workbook(data)
    start = data[:40].lstrip(b"\0\x18\x1c \r\n\xef\xbb\xbf").lower()
    for signature, name in _OTHER_FORMATS.items():
        if start.startswith(signature.lower()):
            raise not_taken(name)
    text = decode_text(data).lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        raise save_again(t("The file is not a spreadsheet."))
    delimiter = _delimiter(text)
    return [Grid(rows_of(_records(text, delimiter)), delimiter)]


def not_taken(format_name: str) -> SheetError:
    return save_again(t("This file's format is {format}, which is not read.", format=format_name))


def save_again(problem: Text) -> SheetError:
    return SheetError(in_turn(problem, t("Save it as CSV or xlsx.")))


def rows_of(records: Iterable[Sequence[str]]) -> list[Row]:
    rows: list[Row] = []
    for number, record in enumerate(records, start=1):
        if not any(record):
            continue
        if "".join(record[MAX_COLUMNS:]).strip():
            raise SheetError(
                t("Row {row} has more than {limit} columns.", row=str(number), limit=MAX_COLUMNS)
            )
        texts = enumerate(tidy(text) if text else "" for text in record[:MAX_COLUMNS])
        if cells := {column: text for column, text in texts if text}:
            rows.append(Row(number, cells))
        if len(rows) > MAX_ROWS:
            raise SheetError(t("The sheet has more than {limit} rows.", limit=MAX_ROWS))
    return rows


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def _delimiter(text: str) -> str:
    # The sniffer gives up on rows of unequal length, such as titles, so it gets one plain row.
    lines = (line[:500].strip() for line in text[:50_000].splitlines())
    rows = [line for line in lines if set(line) & set(_DELIMITERS)] or [","]
    sample = min(rows[len(rows) // 2 :][:3], key=lambda row: len(set(row) & set(_DELIMITERS)))
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    return sniffer.sniff(sample, _DELIMITERS).delimiter


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for record in reader:
            number += 1
            yield record
    except csv.Error as error:
        raise SheetError(t("Row {row} has a cell that never ends.", row=str(number + 1))) from error
