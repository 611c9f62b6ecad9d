"""Tells a file's format by its first bytes, and reads the plain ones: CSV and its kin."""

import csv
import io

from rummy5000.records.spreadsheets.grid import (
    MAX_BYTES,
    Cells,
    Grid,
    SheetError,
    fill_grids,
    not_taken,
    save_again,
)
from rummy5000.records.spreadsheets.xls import read_xls
from rummy5000.records.spreadsheets.zipped import read_zipped
from rummy5000.records.text import UNICODE, WESTERN, likely_encodings, quoted
from rummy5000.words import t

_CODE_PAGES = (WESTERN, "cp1250", "cp1251", "mac-roman")
# In order of preference, since commas are also found in titles and in 1,205.
_DELIMITERS = "\t;|,"
_WORKBOOKS = {b"PK\x03\x04": read_zipped, b"\xd0\xcf\x11\xe0": read_xls}
_OTHER_FORMATS: dict[str, bytes | tuple[bytes, ...]] = {
    "PDF": b"%pdf",
    "PNG": b"\x89png",
    "JPEG": b"\xff\xd8\xff",
    "GIF": b"gif8",
    "WebP": b"riff",
    "HEIC": b"ftyphei",
    "RTF": b"{\\rtf",
    "HTML": (b"<!doctype html", b"<html", b"<table"),
    "XML": b"<?xml",
    "JSON": (b'{"', b"[{"),
    "gzip": b"\x1f\x8b",
    "SQLite": b"sqlite format",
}


def read_grids(data: bytes, encoding: str | None = None) -> list[Grid]:
    """One grid for a text file, or one for each visible worksheet."""
    if len(data) > MAX_BYTES:
        limit = MAX_BYTES // 10**6
        raise SheetError(
            t("The file is over {limit} MB, too large for a score sheet.", limit=limit)
        )
    if read_workbook := _WORKBOOKS.get(data[:4]):
        try:
            return fill_grids(read_workbook(data))
        except SheetError:
            raise
        except Exception as error:  # damage can show in zipfile, zlib, XML or any look-up
            raise save_again(t("The file is damaged, or is no workbook.")) from error
    start = data[:40].lstrip(b"\0\x18\x1c \r\n\xef\xbb\xbf").lower()
    for name, signature in _OTHER_FORMATS.items():
        if start.startswith(signature):
            raise not_taken(name)
    return _read_text(data, encoding)


def _read_text(data: bytes, encoding: str | None) -> list[Grid]:
    guesses = [encoding] if encoding else likely_encodings(data, UNICODE + _CODE_PAGES)
    try:
        text = data.decode(guesses[0], errors="replace").lstrip("\ufeff").rstrip("\0\x1a")
    except (LookupError, ValueError):
        raise SheetError(t("{name} is no encoding.", name=quoted(guesses[0]))) from None
    if "\0" in text:
        raise save_again(t("The file is not a spreadsheet."))
    is_sure = encoding or guesses[0] in (*UNICODE, WESTERN)
    rivals = () if is_sure else tuple(guess for guess in guesses if guess in _CODE_PAGES)
    grid = Grid(delimiter=_delimiter(text), encodings=rivals)
    return fill_grids([(grid, _cells(text, grid.delimiter))])


def _delimiter(text: str) -> str:
    # The sniffer gives up on rows of unequal length, such as titles, so it gets one plain row.
    lines = (line[:500].strip() for line in text[:50_000].splitlines())
    rows = [line for line in lines if set(line) & set(_DELIMITERS)] or [","]
    sample = min(rows[len(rows) // 2 :][:3], key=lambda row: len(set(row) & set(_DELIMITERS)))
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    return sniffer.sniff(sample, _DELIMITERS).delimiter


def _cells(text: str, delimiter: str) -> Cells:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, record in enumerate(reader, start=1):
            yield from ((number, column, cell) for column, cell in enumerate(record) if cell)
    except csv.Error as error:
        raise SheetError(t("Row {row} has a cell that never ends.", row=str(number + 1))) from error
