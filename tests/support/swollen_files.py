"""Files within our limits on size that ask for gigabytes, or minutes, of whoever reads them."""

import io
import random
import struct
import tempfile
import zipfile
from pathlib import Path

import numpy as np

from rummy5000.bots.evaluation.network import load_network
from rummy5000.pocket.restoring import BadBackup, read_backup
from rummy5000.records.game_file import GameFileError, read_game, replay
from rummy5000.records.position import PositionError, read_position
from rummy5000.records.rules_file import RulesFileError, read_rules
from rummy5000.scorepad.import_preview import Upload, preview_of

LONG = "a" * 1_000_000


def zipped(**parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name if "/" in name else name.replace("_", "."), content)
    return packed.getvalue()


def ods(text, rows=1, columns=1):
    cell = f'<table-cell number-columns-repeated="{columns}"><p>{text}</p></table-cell>'
    table = f'<table><table-row number-rows-repeated="{rows}">{cell}</table-row></table>'
    return zipped(content_xml=f"<a><body><spreadsheet>{table}</spreadsheet></body></a>")


def xlsx(rows, string="", worksheets=1):
    return zipped(
        workbook_xml="<a><sheets>" + '<sheet id="1"/>' * worksheets + "</sheets></a>",
        workbook_xml_rels='<a><link Id="1" Target="one.xml"/></a>',
        sharedStrings_xml=f"<a><si><t>{string}</t></si></a>",
        one_xml=f"<a><sheetData>{rows}</sheetData></a>",
    )


def record(kind, form, *values):
    return struct.pack(f"<HH{form}", kind, struct.calcsize(f"<{form}"), *values)


def xls(*worksheets, string=b"a", loops=False):
    start = record(0x809, "16x") + record(0xFC, f"8xHx{len(string)}s", len(string), string)
    at = len(start) + 13 * len(worksheets)
    for worksheet in worksheets:
        start, at = start + record(0x85, "IxxBxc", at, 1, b"S"), at + len(worksheet)
    stream = (start + b"".join(worksheets)).ljust(4096, b"\0")
    # Sector 0 is the directory, 1 to 16 are the table of links, and the stream follows.
    sectors = -(-len(stream) // 512)
    links = [2**32 - 2] * 17 + [*range(18, 17 + sectors), 17 if loops else 2**32 - 2]
    header = struct.pack("<4s26xH16xI24x16I", b"\xd0\xcf\x11\xe0", 9, 0, *range(1, 17))
    entry = struct.pack("<64s52xII4x", "Workbook".encode("utf-16-le"), 17, len(stream))
    table = struct.pack(f"<{len(links)}I", *links)
    return (
        header.ljust(512, b"\xff") + entry.ljust(512, b"\0") + table.ljust(8192, b"\xff") + stream
    )


def number(row, column):
    return record(0x203, "HHxxd", row, column, 5)


def table(header, rows, cell):
    rng = random.Random(0)
    lines = (",".join(str(cell(rng, row, at)) for at in range(len(header))) for row in range(rows))
    return "\n".join([",".join(header), *lines]).encode()


def players(count):
    return [f"N{chr(97 + at % 26)}{chr(97 + at // 26)}" for at in range(count)]


SHEETS = {
    "one cell repeated": lambda: ods("a" * 5000, rows=2000, columns=100),
    "a blank repeated": lambda: ods(" ", rows=10**12, columns=10**12),
    "cells within cells": lambda: ods(
        "<table-row><table-cell><p>" * 50_000 + LONG + "</p></table-cell></table-row>" * 50_000
    ),
    "one string shared": lambda: xlsx('<row><c t="s"><v>0</v></c></row>' * 1900, LONG),
    "one worksheet listed again": lambda: xlsx("<row/>" * 100_000, worksheets=50_000),
    "a long namespace": lambda: xlsx(
        f'<row xmlns="{LONG}">' + "".join(f"<c{at}/>" for at in range(300_000)) + "</row>"
    ),
    "attributes": lambda: xlsx('<row a="" b="" c="" d=""/>' * 190_000),
    "far corners": lambda: xls(*[number(0, 0) + number(65535, 255)] * 8),
    "one string shared, in xls": lambda: xls(
        b"".join(record(0xFD, "HHxxI", at // 30, at % 30, 0) for at in range(60_000)),
        string=b"a" * 60_000,
    ),
    "sectors that loop": lambda: xls(number(0, 0), loops=True),
    "many worksheets": lambda: xls(*[number(0, 0) + number(0, 1)] * 19_000),
    "the most cells": lambda: table(players(24), 1040, lambda rng, *_: 5 * rng.randrange(99)),
    "the most rivals": lambda: table(players(8), 1999, lambda rng, *_: 5 * rng.randrange(2)),
    "sums that nearly fit": lambda: table(players(8), 1999, lambda rng, *_: rng.randrange(-5, 6)),
    "the most columns": lambda: table(players(100), 249, lambda rng, *_: 5 * rng.randrange(99)),
    "words for scores": lambda: table(players(24), 1040, lambda rng, *_: f"w{rng.random():.5}x"),
    "the most names": lambda: table(
        players(24), 1040, lambda rng, row, at: 5 * rng.randrange(99) if at else f"a{row}x"
    ),
    "names again and again": lambda: b"Ann,Bo\n5,10\n" * 1000,
    "long cells": lambda: table(players(2), 240, lambda rng, *_: "1 " * 999),
    "the most games": lambda: b"\n\n".join(
        [table(players(24), 9, lambda rng, *_: 5 * rng.randrange(99))] * 101
    ),
    "games in doubt": lambda: b"\n\n".join(
        [table(players(24), 9, lambda rng, *_: 5 * rng.randrange(99))] * 100
    ),
}

RULES = {
    "one long key": lambda: b"a." * 32_000 + b"a=1",
    "many long keys": lambda: b"".join(b"k%d." % at + b"a." * 49 + b"a=1\n" for at in range(600)),
    "brackets": lambda: b"a=" + b"[" * 64_000,
    "brackets, in JSON": lambda: b'{"a":' + b"[" * 64_000,
    "a long number": lambda: b"target=" + b"9" * 64_000,
}

_GAME = b"rummy5000 game 1\nplayer 0 A\nplayer 1 B\n"
GAMES = {
    "moves": lambda: _GAME + b"round 1\n" + b"0 a\n" * 999_000,
    "cards": lambda: _GAME + b"round 1\n" + (b"deck" + b" AS" * 600 + b"\n") * 2200,
    "rules": lambda: _GAME + b"".join(b"rule r%d 1\n" % at for at in range(270_000)),
    "decks": lambda: (
        _GAME + b"".join(b"round %d\ndeck" % at + b" AS" * 499 + b"\n" for at in range(1, 2600))
    ),
    "rounds": lambda: _GAME + b"".join(b"round %d\n" % at for at in range(1, 300_000)),
    "words": lambda: _GAME + b"round 1\n" + (b"0" + b" ab" * 660 + b"\n") * 2000,
    "quotation marks": lambda: _GAME + b"round 1\n" + ("0" + " “" * 990 + "\n").encode() * 1000,
    "escapes": lambda: _GAME + b"round 1\n" + (b"0" + b' "\\' * 660 + b"\n") * 2000,
    "blank lines": lambda: _GAME + b"\n" * 3_990_000 + b"?",
    "no Unicode": lambda: bytes(range(128, 255)) * 31_000,
}


_SEATS = "wild: 7\nseat 0: 2C\n" + "".join(f"seat {n}: 1, {n}05 points\n" for n in range(1, 8))
POSITIONS = {
    "melds": lambda: _SEATS + "m:2c 2d 2h\n" * 340,
    "long melds": lambda: _SEATS + "m:2c 3c 4c 5c 6c 8c 9c tc jc qc kc 7c=7c\n" * 90,
    "all the cards melded": lambda: (
        _SEATS + "".join(f"m:{r}c {r}d {r}h {r}s\n" for r in "23456899tjqka" * 2)
    ),
    "a meld of wilds": lambda: _SEATS + "m:" + "7c " * 1200,
    "seats": lambda: "wild: 7\n" + "".join(f"seat {n}: 999\n" for n in range(99)),
    "debts": lambda: _SEATS + "seat 0 to move: play, must meld " + "2c " * 1200,
    "colons": lambda: "stock" + ": " * 1990,
}

_BACKUP = b'{"kind":"rummy5000 pocket backup","format":1,"settings":{},"records":'
BACKUPS = {
    "lists": lambda: _BACKUP + b"[" + b"[]," * 16_000_000 + b"0]}",
    "objects": lambda: _BACKUP + b"[" + b'{"":{"":{"":0}}},' * 330_000 + b"0]}",
    "strings": lambda: _BACKUP + b"[" + b'"ab",' * 4_000_000 + b"0]}",
    "depth": lambda: _BACKUP + b"[" * 1_000_000,
}


def weights(count, stored, method=zipfile.ZIP_DEFLATED):
    """Its first array claims `count` numbers, and has `stored` megabytes of them."""
    packed = io.BytesIO()
    header = {"descr": "<f4", "fortran_order": False, "shape": (count,)}
    archive = zipfile.ZipFile(packed, "w", method, compresslevel=1)
    with archive, archive.open("features_version.npy", "w") as part:
        np.lib.format.write_array_header_1_0(part, header)
        for _ in range(stored):
            part.write(bytes(2**20))
    return packed.getvalue()


WEIGHTS = {
    "noughts": lambda: weights(100 * 2**18, 100),
    "a shape with nothing in it": lambda: weights(10**12, 0),
    "another method": lambda: weights(2**18, 1, zipfile.ZIP_BZIP2),
}


def load_weights(data):
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        load_network(Path(file.name))


def sheet_refusal(data):
    preview = preview_of(Upload(data))
    return preview.fault or preview.games[0].fault or preview.games[0].question.text


def refusal_from(read, kind):
    def refusal_of(data):
        try:
            read(data)
        except kind as error:
            return str(error)

    return refusal_of


READERS = {
    "sheets": (sheet_refusal, SHEETS),
    "rules": (refusal_from(read_rules, RulesFileError), RULES),
    "games": (refusal_from(lambda data: replay(read_game(data)), GameFileError), GAMES),
    "positions": (refusal_from(read_position, PositionError), POSITIONS),
    "backups": (refusal_from(read_backup, BadBackup), BACKUPS),
    "weights": (refusal_from(load_weights, ValueError), WEIGHTS),
}
"""For each kind of file: what gives the words of its refusal, and the files by name."""
