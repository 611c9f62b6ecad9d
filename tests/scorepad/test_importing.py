import subprocess
import sys
from dataclasses import replace

import pytest

from rummy5000.records.score_sheet import ScoreSheet, SheetRound, write_csv, write_xlsx
from rummy5000.records.spreadsheets.formats import read_grids
from rummy5000.scorepad.changes import Finish
from rummy5000.scorepad.import_preview import preview_of
from rummy5000.scorepad.importing import Upload, export_of, pad_from, read_upload
from rummy5000.scorepad.pad import Scorepad

SHEET = ScoreSheet(("Eva", "Eva B"), (SheetRound((50, 50), 1, "7"), SheetRound((-5, 300))), (5, 0))


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_an_export_comes_back_with_its_rules_and_its_result(write):
    rules = {"target": 2500, "deduct_hand": True, "always_wild": ["2", "3"]}
    pad = Scorepad.from_sheet(SHEET, rules, rules_name="Gran's; =rules").after(Finish(id="end"))
    [sheet] = read_upload(Upload(write(export_of(pad)), rules={"target": 100}))
    back = pad_from(sheet)
    assert (back.sheet(), back.rules, back.rules_name) == (SHEET, pad.rules, "Gran's; =rules")
    assert (back.stopped, back.winner) == (True, 1)


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("Tom,Eve\n85,320\n510,45", "/known"),
        ("Eva,Tom\n320,85\n45,515", None),
        ("Eva,Tom\n320,85\n45,510\n5,5", None),
    ],
)
def test_a_game_is_known_again_by_its_rounds(text, link):
    summary = {"names": ["Eva", "Tom"], "scores": [[320, 85], [45, 510]], "winner": None}
    [game] = preview_of(Upload(text.encode()), {"/known": summary})["games"]
    assert game["result"]["same_as"] == link


def test_the_preview_shows_a_turned_sheet_as_it_lies():
    [game] = preview_of(Upload(b"Friday\n,R1,R2\nEva,320,45\nTom,85,510"), {})["games"]
    assert [column["role"] for column in game["columns"]] == ["names", "round", "round"]
    assert [(row["role"], *row["cells"]) for row in game["rows"]] == [
        ("note", "Friday", "", ""),
        ("counter", "", "R1", "R2"),
        ("player", "Eva", "320", "45"),
        ("player", "Tom", "85", "510"),
    ]


def test_a_preview_needs_no_server():
    script = (
        "import sys;"
        "sys.modules.update(dict.fromkeys('openpyxl starlette sqlalchemy'.split()));"
        "from rummy5000.scorepad.import_preview import Upload, preview_of;"
        "print(preview_of(Upload(b'A,B\\n5,10'), {})['games'][0]['result']['totals'])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "(5, 10)\n"


def test_a_question_shows_each_spelling_and_no_result():
    upload = Upload("Iñaki,Begoña,Raúl\r\n215,40,130\r\n".encode("cp1252"))
    [game] = preview_of(upload, {})["games"]
    answers = {it["value"]: str(it["outcome"]) for it in game["question"]["answers"]}
    assert answers["cp1252"] == "Iñaki, Begoña, Raúl"
    assert game["result"] is None
    assert str(read_upload(upload).reason) == "Which spelling of the names is right?"
    [sheet] = read_upload(replace(upload, choices={game["question"]["choice"]: "cp1252"}))
    assert sheet.names == ("Iñaki", "Begoña", "Raúl")


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_an_exports_total_stops_at_the_win_and_the_later_rounds_are_kept(write):
    rounds = tuple(map(SheetRound, [(400, 20), (125, 300), (230, 600)]))
    pad = Scorepad.from_sheet(ScoreSheet(("Eva", "Tom"), rounds), {"target": 500})
    [grid] = read_grids(write(export_of(pad)))
    assert list(grid.rows[3].cells.values()) == ["Total", "525", "320"]
    [sheet] = read_upload(Upload(write(export_of(pad))))
    assert (pad_from(sheet).sheet(), pad_from(sheet).win) == (pad.sheet(), pad.win)


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("Ann, ANN", "Two players are called “ANN”"),
        ("A,B,C,D,E,F,G,H,I", "takes 2 to 8 names"),
        (f"Ann,{'b' * 41}", "a name has at most 40 letters"),
    ],
)
def test_names_that_no_scorepad_takes_are_refused(header, message):
    text = header + "\n" + "5," * len(header.split(","))
    [game] = preview_of(Upload(text.encode()), {})["games"]
    assert message in str(game["fault"])
