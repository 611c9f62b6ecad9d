"""Whatever it is given, the reader returns a sheet or raises its own error."""

import contextlib
import csv
import io
import zipfile
from dataclasses import replace
from pathlib import Path

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from rummy5000 import Rules
from rummy5000.engine.players import name_key
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.score_sheet import (
    ScoreSheet,
    SheetError,
    SheetRound,
    write_csv,
    write_xlsx,
)
from rummy5000.records.score_sheet.sheet import MAX_NAME_LENGTH, MAX_SCORE
from rummy5000.records.text import tidy
from rummy5000.scorepad.changes import Refusal
from rummy5000.scorepad.importing import pad_from
from support.sheets import read_sheet
from support.swollen_files import zipped

seeded = settings(
    derandomize=True,
    report_multiple_bugs=False,
    database=None,
    phases=[Phase.generate],  # shrinking a sheet takes minutes
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

AWKWARD = [
    *["Round", "Dealer", "Wild", "Total", "Start", "Notes", "#", "Date:", "Ann", "ann", "Bob"],
    *["", "0", "1", "2", "5", "1,205", "1.205", "−5", "(5)", "K", "=A1", "'", '"', "\n", "sep=;"],
]
RULES = NamedRules(Rules())
cells = st.sampled_from(AWKWARD) | st.text(max_size=6)
names = cells.map(tidy).filter(lambda name: 0 < len(name) <= MAX_NAME_LENGTH)


@st.composite
def sheets(draw, names=names):
    players = tuple(draw(st.lists(names, min_size=2, max_size=8, unique_by=name_key)))
    scores = st.tuples(*[st.integers(-MAX_SCORE, MAX_SCORE)] * len(players))
    dealers = st.none() | st.integers(0, len(players) - 1)
    wilds = st.sampled_from([None, "A", "2", "10", "J", "JK"])
    rounds = st.lists(st.builds(SheetRound, scores, dealers, wilds), max_size=4).map(tuple)
    return ScoreSheet(players, draw(rounds), draw(st.none() | scores), RULES)


def check_result_or_refusal(data):
    with contextlib.suppress(SheetError, Refusal):
        sheet = replace(read_sheet(data), rules=RULES)
        assert pad_from(sheet).names == sheet.names
        assert read_sheet_strictly(write_csv(sheet)) == sheet


def read_sheet_strictly(data):
    try:
        return read_sheet(data)
    except SheetError as error:
        raise AssertionError(f"our own export was refused: {error}") from error


def as_text(rows, delimiter):
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


@settings(seeded, max_examples=100)
@given(sheets())
def test_a_csv_export_reads_back_unchanged(sheet):
    assert read_sheet(write_csv(sheet)) == sheet


@settings(seeded, max_examples=12)
@given(sheets())
def test_an_xlsx_export_reads_back_unchanged(sheet):
    assert read_sheet(write_xlsx(sheet)) == sheet


@settings(seeded, max_examples=50)
@given(
    sheets(st.sampled_from(["Ann", "Bob", "Zoë", "Mary Jo", "O’Neil"])),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
    st.sampled_from(["", "Rummy\n", "Christmas, 2024\n\n"]),
)
def test_any_sheet_saved_any_way_reads_the_same(sheet, delimiter, encoding, title):
    def spell(cell):
        return f"{int(cell):,}".replace("-", "–") if cell.lstrip("-").isdigit() else cell

    rows = csv.reader(io.StringIO(write_csv(sheet).decode("utf-8-sig")))
    text = title + as_text([[spell(cell) for cell in row] for row in rows], delimiter)
    assert read_sheet(text.encode(encoding)) == sheet


@settings(seeded, max_examples=150)
@given(st.lists(st.lists(cells, max_size=6), max_size=6), st.sampled_from(",;\t"))
def test_any_grid(rows, delimiter):
    check_result_or_refusal(as_text(rows, delimiter).encode())


@settings(seeded, max_examples=100)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"PK\x03\x04"]), st.binary(max_size=80))
def test_any_bytes(start, rest):
    check_result_or_refusal(start + rest)


@settings(seeded, max_examples=80)
@given(
    st.sampled_from(["christmas.xls", "christmas.xlsx", "christmas.ods"]),
    st.randoms(use_true_random=False),
)
def test_a_workbook_damaged_inside(name, rng):
    """Damage to a zip file itself fails its checksums, and never reaches our parsers."""

    def damaged(data):
        data = bytearray(data)
        for _ in range(3 if data else 0):
            data[rng.randrange(len(data))] = rng.choice(b"\0\xff019-A")
        return bytes(data)

    path = Path(__file__).parents[1] / "fixtures" / "sheets" / name
    if not zipfile.is_zipfile(path):
        check_result_or_refusal(damaged(path.read_bytes()))
        return
    with zipfile.ZipFile(path) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}
    victim = rng.choice([part for part in parts if "sheet" in part or "content" in part])
    check_result_or_refusal(zipped(**parts | {victim: damaged(parts[victim])}))


SAMPLE = ScoreSheet(("Ann", "Bob"), (SheetRound((5, 10), 0, "7"), SheetRound((15, -20))), (1, 2))
EXPORTS = write_csv(SAMPLE), write_xlsx(SAMPLE)


@settings(seeded, max_examples=100)
@given(st.sampled_from([0, 1]), st.floats(0, 1), st.integers(0, 4), st.binary(max_size=4))
def test_a_damaged_export(kind, where, cut, patch):
    data = EXPORTS[kind]
    place = int(where * len(data))
    check_result_or_refusal(data[:place] + patch + data[place + cut :])
