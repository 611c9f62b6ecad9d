"""The workbooks that are zipped XML: xlsx and ods."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from rummy5000.records.spreadsheets.grid import (
    MAX_CELLS,
    Cells,
    Grid,
    SheetError,
    date_styles,
    not_taken,
    number_text,
    too_much,
)
from rummy5000.records.text import tidy
from rummy5000.words import t

MAX_UNPACKED_BYTES = 5_000_000
MAX_ELEMENTS = 4 * MAX_CELLS

_OTHER_FORMATS = {"Index": "Numbers", "word": "Word", "ppt": "PowerPoint", "workbook.bin": "xlsb"}
_TRUE = ("1", "true")


class _Package:
    """The XML parts of a zip file, by their names without the folders."""

    def __init__(self, data: bytes) -> None:
        self.archive = zipfile.ZipFile(io.BytesIO(data))
        # An embedded chart has parts with the same names, so the shortest path wins.
        deepest_first = sorted(self.archive.infolist(), key=lambda part: -len(part.filename))
        self.parts = {PurePosixPath(part.filename).name.lower(): part for part in deepest_first}
        self._bytes = self._elements = 0

    def xml(self, name: str) -> Element:
        """Without namespaces: they differ between dialects, and a long one swells every tag."""
        part = self.parts[PurePosixPath(name).name.lower()]
        self._bytes += part.file_size
        if self._bytes > MAX_UNPACKED_BYTES:
            raise too_much()
        # Other methods than these, and XML entities, swell past the size that a part declares.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile(name)
        tree, parser = TreeBuilder(), expat.ParserCreate()

        def start(tag: str, attributes: dict[str, str]) -> None:
            self._elements += 1
            if self._elements > MAX_ELEMENTS:
                raise too_much()
            tree.start(_local(tag), {_local(key): value for key, value in attributes.items()})

        def refuse(*_: object) -> None:
            raise SheetError(t("The workbook is not plain XML."))

        parser.buffer_text, parser.StartDoctypeDeclHandler = True, refuse
        parser.StartElementHandler, parser.EndElementHandler = start, tree.end
        parser.CharacterDataHandler = tree.data
        with self.archive.open(part) as stream:
            parser.Parse(stream.read(part.file_size + 1), True)
        return tree.close()


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def read_zipped(data: bytes) -> Iterator[tuple[Grid, Cells]]:
    package = _Package(data)
    if "workbook.xml" in package.parts:
        return _read_xlsx(package)
    if "content.xml" in package.parts:
        return _read_ods(package.xml("content.xml"))
    names = {name for path in package.archive.namelist() for name in path.split("/")}
    raise not_taken(next((kind for name, kind in _OTHER_FORMATS.items() if name in names), "zip"))


def _read_xlsx(package: _Package) -> Iterator[tuple[Grid, Cells]]:
    worksheets = package.xml("workbook.xml").findall("sheets/sheet")
    shared, styles = (
        package.xml(name) if name in package.parts else Element(name)
        for name in ("sharedstrings.xml", "styles.xml")
    )
    strings = list(map(_rich_text, shared))
    own = styles.findall("numFmts/numFmt[@formatCode]")
    codes = {int(each.attrib["numFmtId"]): each.attrib["formatCode"] for each in own}
    formats = [int(style.get("numFmtId", 0)) for style in styles.findall("cellXfs/xf")]
    dates = set(map(str, date_styles(formats, codes)))
    files = {link.get("Id"): link.get("Target", "") for link in package.xml("workbook.xml.rels")}
    for about in worksheets:
        if about.get("state", "visible") == "visible":
            worksheet = package.xml(files.pop(about.get("id")))
            grid = Grid(title=tidy(about.get("name", "")[:100]))
            for span in worksheet.findall("cols/col"):
                if span.get("hidden") in _TRUE:
                    grid.hide(int(span.attrib["min"]) - 1, int(span.attrib["max"]) - 1)
            yield grid, _xlsx_cells(worksheet, strings, dates)


def _rich_text(string: Element) -> str:
    return "".join(run.text or "" for run in string.findall("t") + string.findall("r/t"))


def _xlsx_cells(worksheet: Element, strings: list[str], dates: set[str]) -> Cells:
    row = 0
    for line in worksheet.findall("sheetData/row"):
        row, column = int(line.get("r", row + 1)), 0
        for cell in line:
            column += 1
            if letters := re.match("[A-Z]{1,3}", cell.get("r", "").upper()):
                column = sum(26**at * (ord(it) - 64) for at, it in enumerate(letters[0][::-1]))
            kind, value, formula = cell.get("t", "n"), cell.findtext("v"), cell.findtext("f")
            if value and kind == "s":
                value = strings[int(value)]
            elif value and kind == "n":
                value = number_text(float(value), cell.get("s") in dates)
            elif value and kind == "b":
                value = str(value in _TRUE)
            elif not value and formula is not None and kind != "str":
                value = f"={formula}"  # never worked out, so it must not pass for a blank
            if value := value or "".join(map(_rich_text, cell.findall("is"))):
                yield row, column - 1, value


def _read_ods(content: Element) -> Iterator[tuple[Grid, Cells]]:
    if content.find("body/spreadsheet") is None:
        raise not_taken("OpenDocument Text")
    styles = content.findall("automatic-styles/style/table-properties[@display='false']/..")
    unseen = {style.get("name") for style in styles}
    for table in content.findall("body/spreadsheet/table"):
        if table.get("style-name", "") not in unseen:
            grid, column = Grid(title=tidy(table.get("name", "")[:100])), 0
            for span in table.iter("table-column"):
                first, column = column, column + _repeats(span, "columns")
                if span.get("visibility") == "collapse":
                    grid.hide(first, column - 1)
            yield grid, _ods_cells(table)


def _ods_cells(table: Element) -> Cells:
    row = 1
    for line in table.iter("table-row"):
        top, row, column = row, row + _repeats(line, "rows"), 0
        for cell in line:
            left, column = column, column + _repeats(cell, "columns")
            if cell.get("value-type") in ("float", "currency", "percentage"):
                text = number_text(float(cell.attrib["value"]))
            else:
                lines = ("".join(paragraph.itertext()) for paragraph in cell.findall("p"))
                text = cell.get("date-value", "").replace("T", " ") or " ".join(lines)
            cell.clear()  # or tables nested in it would be read again at every depth
            for down in range(top, row) if text else ():
                yield from ((down, along, text) for along in range(left, column))


def _repeats(element: Element, way: str) -> int:
    return max(int(element.get(f"number-{way}-repeated", 1)), 1)
