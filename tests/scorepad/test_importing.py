import subprocess
import sys

import pytest

from rummy5000.records.score_sheet import ScoreSheet, SheetRound, write_csv, write_xlsx
from rummy5000.records.spreadsheets.formats import read_grids
from rummy5000.scorepad.changes import Finish
from rummy5000.scorepad.import_preview import Upload, preview_of
from rummy5000.scorepad.importing import export_of
from rummy5000.scorepad.pad import Scorepad

SHEET = ScoreSheet(("Eva", "Eva B"), (SheetRound((50, 50), 1, "7"), SheetRound((-5, 300))), (5, 0))


def game_in(data, **said):
    [game] = preview_of(Upload(data, **said)).games
    return game


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_an_export_comes_back_with_its_rules_and_its_result(write):
    rules = {"target": 2500, "deduct_hand": True, "always_wild": ["2", "3"]}
    pad = Scorepad.from_sheet(SHEET, rules, rules_name="Gran's; =rules").after(Finish(id="end"))
    back = game_in(write(export_of(pad)), rules={"target": 100}).pad
    assert (back.sheet(), back.rules, back.rules_name) == (SHEET, pad.rules, "Gran's; =rules")
    assert (back.stopped, back.winner) == (True, 1)


def test_the_preview_shows_a_turned_sheet_as_it_lies():
    columns, rows = game_in(b"Friday\n,R1,R2\nEva,320,45\nTom,85,510").as_it_lies()
    assert [column.role for column in columns] == ["names", "round", "round"]
    assert [(row.role, *cells) for row, cells in rows] == [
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
        "print(preview_of(Upload(b'A,B\\n5,10')).games[0].pad.totals)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "(5, 10)\n"


def test_a_question_shows_each_spelling_and_no_result():
    data = "Iñaki,Begoña,Raúl\r\n215,40,130\r\n".encode("cp1252")
    game = game_in(data)
    assert str(game.question.text) == "Which spelling of the names is right?"
    assert (str(game.outcomes["cp1252"]), game.pad) == ("Iñaki, Begoña, Raúl", None)
    answered = game_in(data, choices={game.key(game.question.choice): "cp1252"})
    assert answered.pad.names == ("Iñaki", "Begoña", "Raúl")


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_an_exports_total_stops_at_the_win_and_the_later_rounds_are_kept(write):
    rounds = tuple(map(SheetRound, [(400, 20), (125, 300), (230, 600)]))
    pad = Scorepad.from_sheet(ScoreSheet(("Eva", "Tom"), rounds), {"target": 500})
    [grid] = read_grids(write(export_of(pad)))
    assert list(grid.rows[3].cells.values()) == ["Total", "525", "320"]
    back = game_in(write(export_of(pad))).pad
    assert (back.sheet(), back.win) == (pad.sheet(), pad.win)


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
    assert message in str(game_in(text.encode()).fault)
