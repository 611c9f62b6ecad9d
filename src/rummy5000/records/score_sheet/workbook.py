"""Workbooks: xlsx, xls and ods.

Calamine reads the values. It sets memory aside for every cell up to the farthest, and reports
neither hidden columns nor cells with no usable result, so a zipped workbook is surveyed first.
"""

import io
import re
import zipfile
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, fromstring

from rummy5000.records.score_sheet.grid import MAX_COLUMNS, Grid, not_taken, rows_of, save_again
from rummy5000.records.score_sheet.sheet import SheetError, quoted, tidy
from rummy5000.words import t

MAX_UNPACKED_BYTES = 5_000_000
MAX_CELLS = 2_500_000

_OTHER_FORMATS = {
    "Index/": "Numbers",
    "word/": "Word",
    "ppt/": "PowerPoint",
    "xl/workbook.bin": "xlsb",
}
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass
class _Survey:
    height: int = 0
    width: int = 0
    hidden: set[int] = field(default_factory=set)
    unusable: dict[tuple[int, int], str] = field(default_factory=dict)
    """Errors, and formulas that were never worked out, which must not pass for blanks."""

    def reach(self, height: int, width: int) -> None:
        self.height, self.width = max(self.height, height), max(self.width, width)


def read_workbook(data: bytes) -> list[Grid]:
    try:
        import python_calamine as calamine
    except ImportError:
        raise SheetError(t("This edition reads only CSV. Save the sheet as CSV.")) from None

    try:
        surveys = _survey(data) if data.startswith(b"PK") else {}
        _check_size(sum(survey.height * survey.width for survey in surveys.values()))
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        grids, cells = [], 0
        for about in book.sheets_metadata:
            if about.visible == calamine.SheetVisibleEnum.Visible:
                worksheet = book.get_sheet_by_name(about.name)
                last_row, last_column = worksheet.end or (0, 0)
                _check_size(cells := cells + (last_row + 1) * (last_column + 1))
                values = worksheet.to_python(skip_empty_area=False)
                records = [
                    list(map(_text, row)) if row.count("") < len(row) else [] for row in values
                ]
                grids.append(_grid(about.name, records, surveys.get(about.name, _Survey())))
    except (SheetError, KeyboardInterrupt, SystemExit):
        raise
    except calamine.PasswordError as error:
        raise save_again(t("The workbook has a password.")) from error
    except BaseException as error:
        # Damage fails in zipfile, zlib, XML or calamine, whose panics are not even Exceptions.
        raise save_again(t("The file is damaged, or is no workbook.")) from error
    return grids


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise SheetError(t("The workbook has too many cells for a score sheet."))


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ", "minutes")
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _grid(title: str, records: list[list[str]], survey: _Survey) -> Grid:
    for (row, column), text in survey.unusable.items():
        records.extend([] for _ in range(row + 1 - len(records)))
        records[row].extend([""] * (column + 1 - len(records[row])))
        records[row][column] = text
    return Grid(rows_of(records), title=tidy(title), hidden=frozenset(survey.hidden))


def _survey(data: bytes) -> dict[str, _Survey]:
    parts = _unpack(data)
    for start, name in _OTHER_FORMATS.items():
        if any(part.startswith(start) for part in parts):
            raise not_taken(name)
    if b"spreadsheet" in parts.get("mimetype", b""):
        tables = fromstring(parts["content.xml"]).iter(f"{_TABLE}table")
        return {table.get(f"{_TABLE}name", ""): _survey_ods(table) for table in tables}
    if "xl/workbook.xml" not in parts:
        raise not_taken("OpenDocument Text" if b".text" in parts.get("mimetype", b"") else "zip")
    by_file = {PurePosixPath(name).name: xml for name, xml in parts.items()}
    links = fromstring(by_file["workbook.xml.rels"])
    files = {link.get("Id"): PurePosixPath(link.get("Target", "")).name for link in links}
    surveys = {}
    for sheet in fromstring(by_file["workbook.xml"]).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        surveys[sheet.get("name", "")] = _survey_xlsx(fromstring(by_file.pop(files[link])))
    return surveys


def _unpack(data: bytes) -> dict[str, bytes]:
    parts = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 10**6
            raise SheetError(
                t(
                    "The workbook unpacks to over {limit} MB, too much for a score sheet.",
                    limit=limit,
                )
            )
        for part in archive.infolist():
            # Other methods, and XML entities, can swell far past the size that a part declares.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(part.filename)
            with archive.open(part) as stream:
                parts[part.filename] = stream.read(part.file_size + 1)
            if b"<!ENTITY" in parts[part.filename].replace(b"\0", b""):
                raise SheetError(
                    t("The workbook's part {part} is not plain XML.", part=quoted(part.filename))
                )
    return parts


def _survey_xlsx(worksheet: Element) -> _Survey:
    survey = _Survey()
    for span in worksheet.iterfind(".//{*}col"):
        if span.get("hidden") in ("1", "true"):
            last = min(int(span.attrib["max"]), MAX_COLUMNS)
            survey.hidden.update(range(max(int(span.attrib["min"]) - 1, 0), last))
    row = 0
    for line in worksheet.iterfind(".//{*}row"):
        row, column = int(line.get("r", row + 1)), 0
        for cell in line:
            column += 1
            if place := re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", "").upper()):
                row, column = int(place[2]), 0
                for letter in place[1]:
                    column = 26 * column + ord(letter) - ord("A") + 1
            if len(cell):
                survey.reach(row, column)
                value, formula = cell.findtext("{*}v"), cell.findtext("{*}f")
                unworked = formula is not None and not value and cell.get("t") != "str"
                if unworked or cell.get("t") == "e":
                    survey.unusable[row - 1, column - 1] = value or f"={formula}"
    return survey


def _survey_ods(table: Element) -> _Survey:
    def repeats(element: Element, way: str) -> int:
        return int(element.get(f"{_TABLE}number-{way}-repeated", 1))

    survey = _Survey()
    column = 0
    for span in table.iter(f"{_TABLE}table-column"):
        first, column = column, column + repeats(span, "columns")
        if span.get(f"{_TABLE}visibility") == "collapse":
            survey.hidden.update(range(max(first, 0), min(column, MAX_COLUMNS)))
    row = 0
    for line in table.iter(f"{_TABLE}table-row"):
        row, column = row + repeats(line, "rows"), 0
        for cell in line:
            column += repeats(cell, "columns")
            kinds = [value for key, value in cell.items() if key.endswith("}value-type")]
            if kinds or len(cell):
                survey.reach(row, column)
            if "error" in kinds:
                survey.unusable[row - 1, column - 1] = "".join(cell.itertext())
    return survey
