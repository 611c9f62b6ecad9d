import subprocess
import sys

import pytest

from rummy5000.records.score_sheet import ScoreSheet, SheetRound, write_csv, write_xlsx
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


def test_a_csv_preview_needs_no_server_or_workbook_library():
    script = (
        "import sys;"
        "absent = 'python_calamine openpyxl starlette sqlalchemy'.split();"
        "sys.modules.update(dict.fromkeys(absent));"
        "from rummy5000.scorepad.import_preview import Upload, preview_of;"
        "print(preview_of(Upload(b'A,B\\n5,10'), {})['games'][0]['result']['totals']);"
        "print(preview_of(Upload(b'PK\\x03\\x04'), {})['fault'])"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed == "(5, 10)\nThis edition reads only CSV. Save the sheet as CSV.\n"
