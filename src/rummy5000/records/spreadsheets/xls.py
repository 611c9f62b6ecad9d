"""The workbook of Excel 97 to 2003: records ([MS-XLS]) inside a compound file ([MS-CFB])."""

from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from struct import iter_unpack, pack, unpack, unpack_from

from rummy5000.records.spreadsheets.grid import (
    Cells,
    Grid,
    date_styles,
    not_taken,
    number_text,
    save_again,
)
from rummy5000.records.text import tidy
from rummy5000.words import t

# The records that matter here, by their names in the specification.
_BOUND_SHEET, _FILE_PASS, _FORMAT, _XF, _SST = 0x85, 0x2F, 0x41E, 0xE0, 0xFC
_COL_INFO, _NUMBER, _RK, _MUL_RK, _LABEL_SST = 0x7D, 0x203, 0x27E, 0xBD, 0xFD
_LABEL, _BOOL_ERR, _FORMULA, _STRING, _CONTINUE = 0x204, 0x205, 0x06, 0x207, 0x3C
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}
_SMALL_STREAM = 4096
_LOCKED = t("The workbook has a password.")


class _Record:
    """One record, with those that continue it."""

    def __init__(self, kind: int, data: bytes) -> None:
        self.kind, self.data, self.rest = kind, data, list[bytes]()

    def strings(self, start: int, width: int = 2) -> Iterator[str]:
        """Each begins with its length, in `width` bytes."""
        parts, stream = iter(self.rest), BytesIO(self.data[start:])
        while length := stream.read(width) or (stream := BytesIO(next(parts, b""))).read(width):
            letters, flags, pieces = int.from_bytes(length, "little"), stream.read(1)[0], []
            styling = 4 * unpack("<H", stream.read(2))[0] if flags & 8 else 0
            styling += unpack("<I", stream.read(4))[0] if flags & 4 else 0
            while True:
                piece = stream.read(letters << (flags & 1))
                pieces.append(piece if flags & 1 else piece.decode("latin-1").encode("utf-16-le"))
                if not (letters := letters - len(pieces[-1]) // 2):
                    break
                stream = BytesIO(next(parts))
                flags = stream.read(1)[0]  # each part says again how wide its letters are
            while styling := styling - len(stream.read(styling)):
                stream = BytesIO(next(parts))
            yield b"".join(pieces).decode("utf-16-le", errors="replace")


def read_xls(data: bytes) -> Iterator[tuple[Grid, Cells]]:
    stream = _workbook_stream(data)
    sheets, strings, codes, formats = {}, [], {}, []
    for record in _records(stream):
        if record.kind == _FILE_PASS:
            raise save_again(_LOCKED)
        if record.kind == _BOUND_SHEET:
            start, hidden, kind = unpack_from("<IBB", record.data)
            sheets[start] = None if hidden or kind else next(record.strings(6, width=1))
        elif record.kind == _SST:
            strings = list(record.strings(8))
        elif record.kind == _FORMAT:
            codes[unpack_from("<H", record.data)[0]] = next(record.strings(2))
        elif record.kind == _XF:
            formats.append(unpack_from("<H", record.data, 2)[0])
    dates = date_styles(formats, codes)
    for start, end in pairwise([*sorted(sheets), len(stream)]):
        if (title := sheets[start]) is not None:
            grid = Grid(title=tidy(title))
            yield grid, _cells(_records(stream[start:end]), grid, strings, dates)


def _workbook_stream(data: bytes) -> bytes:
    def chain(store: bytes, size: int, table: bytes, sector: int) -> bytes:
        links, sectors = dict(enumerate(iter_unpack("<I", table))), []
        while sector in links:
            sectors.append(store[sector * size : (sector + 1) * size])
            [sector] = links.pop(sector)  # so a chain that loops ends
        return b"".join(sectors)

    size = {9: 512, 12: 4096}[data[30]]
    body = data[size:]
    directory, small_table = unpack_from("<I8xI", data, 48)
    # The header lists the sectors of the table itself, for any file of up to 7 MB.
    table = b"".join(body[at * size : (at + 1) * size] for at in unpack_from("<109I", data, 76))
    entries = list(iter_unpack("<64s52xII4x", chain(body, size, table, directory)))
    for label, start, length in entries:
        name = label.decode("utf-16-le", errors="replace").partition("\0")[0].lower()
        if name == "encryptedpackage":
            raise save_again(_LOCKED)
        if name == "workbook" and length >= _SMALL_STREAM:
            return chain(body, size, table, start)[:length]
        if name == "workbook":
            store = chain(body, size, table, entries[0][1])
            return chain(store, 64, chain(body, size, table, small_table), start)[:length]
    raise not_taken("Excel 95" if "Book".encode("utf-16-le") in data else "Office 97")


def _records(stream: bytes) -> Iterator[_Record]:
    record, at = _Record(-1, b""), 0
    while at + 4 <= len(stream):
        kind, length = unpack_from("<HH", stream, at)
        data, at = stream[at + 4 : at + 4 + length], at + 4 + length
        if kind == _CONTINUE:
            record.rest.append(data)
        else:
            yield record
            record = _Record(kind, data)
    yield record


def _cells(records: Iterator[_Record], grid: Grid, strings: list[str], dates: set[int]) -> Cells:
    formula = None
    for record in records:
        kind, value = record.kind, record.data[6:14]
        row, column, style = unpack_from("<3H", record.data.ljust(6))
        if kind == _COL_INFO and value[2] & 1:
            grid.hide(row, column)  # in this record, the first column and the last
        elif kind in (_RK, _MUL_RK):
            packed = record.data[4 : 10 if kind == _RK else -2]
            for along, (style, number) in enumerate(iter_unpack("<Hi", packed), start=column):
                yield row + 1, along, number_text(_unpacked(number), style in dates)
        elif kind == _NUMBER or (kind == _FORMULA and value[6:] != b"\xff\xff"):
            yield row + 1, column, number_text(unpack("<d", value)[0], style in dates)
        elif kind == _LABEL_SST:
            yield row + 1, column, strings[unpack("<I", value)[0]]
        elif kind == _LABEL:
            yield row + 1, column, next(record.strings(6))
        elif kind == _BOOL_ERR or (kind == _FORMULA and value[0] in (1, 2)):
            code, is_error = (value[2], value[0] == 2) if kind == _FORMULA else value[:2]
            yield row + 1, column, _ERRORS.get(code, "#N/A") if is_error else str(bool(code))
        elif kind == _FORMULA:
            formula = row + 1, column  # its result is text, which a later record holds
        elif kind == _STRING and formula:
            yield *formula, next(record.strings(0))


def _unpacked(number: int) -> float:
    """Thirty bits of a whole number or of a float, and perhaps in hundredths."""
    value: float = number >> 2 if number & 2 else unpack("<d", pack("<4xi", number & ~3))[0]
    return value / 100 if number & 1 else value
