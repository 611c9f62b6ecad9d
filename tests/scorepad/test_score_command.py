import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from support.commands import call_command, run_command

FIXTURES = Path(__file__).parents[1] / "fixtures" / "v1"
SHEET = "Friday\n\nRound;Ann;[b]Zoë\n1;600;45\n2;42;1,000\n3;900;5\n4;0;100\n"


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "friday.csv"
    path.write_bytes(SHEET.encode("cp1252"))
    return path


def test_json_has_the_totals_by_name_and_the_winner():
    result = json.loads(call_command("score", FIXTURES / "score-sheet.xlsx", "--json").stdout)
    assert result["totals"] == {"Ann": 5025, "=SUM(A1)": 3770, "Zoë": 4315}
    assert (result["rounds"], result["winner"]) == (2, "Ann")


def test_the_standings_are_printed_with_the_winner_by_the_rules_given(sheet):
    done = run_command("score", sheet, "--rules", "quick", PYTHONIOENCODING="ascii")
    lines = [" ".join(line.replace("|", " ").split()) for line in done.stdout.splitlines()]
    assert done.returncode == 0
    assert lines[2:4] == ["Ann 1,542 900 514", "[b]Zo? 1,050 1,000 350"]
    assert "Ann won the race to 1,500 in round 3. The later rounds are not counted." in lines
    assert "Round 2: Ann has 42, but every card is worth a multiple of 5." in lines


def test_json_stops_at_the_win(sheet):
    result = json.loads(call_command("score", sheet, "--rules", "quick", "--json").stdout)
    assert result["totals"] == {"Ann": 1542, "[b]Zoë": 1050}
    assert (result["rounds"], result["rounds_after_win"]) == (3, 1)


def test_an_average_just_below_nought_has_no_sign(sheet):
    sheet.write_text("Round,Ann,Bo\n1,90,-6\n2,5,5\n3,40,0\n")
    printed = call_command("score", sheet, "--scores", "rounds").stdout
    assert printed.splitlines()[3].split() == ["Bo", "-1", "5", "0"]


def test_a_doubtful_spelling_is_shown_each_way_with_its_flag(sheet):
    sheet.write_bytes("Round,Łukasz,Bo\n1,205,30\n".encode("cp1250"))
    asked = " ".join(call_command("score", sheet).stderr.split())
    assert "--encoding cp1250 Łukasz, Bo" in asked
    assert "--encoding cp1252 £ukasz, Bo" in asked
    assert "Łukasz" in call_command("score", sheet, "--encoding", "windows-1250").stdout
    assert "“rot13” is no encoding" in call_command("score", sheet, "--encoding", "rot13").stderr


def test_a_wrong_sheet_gets_one_message_and_no_output(sheet):
    sheet.write_text("Ann,Bob\n5,10\n15,ten\n")
    done = run_command("score", sheet.name, "--json", cwd=sheet.parent)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == "rummy5000: friday.csv: Row 3, column B (Bob): “ten” is not a number.\n"


def test_a_missing_file_is_named():
    done = call_command("score", "nowhere.csv")
    assert done.stderr == "rummy5000: cannot read nowhere.csv: No such file or directory\n"


def test_one_of_several_worksheets_is_chosen_by_name(tmp_path):
    book, path = Workbook(), tmp_path / "year.xlsx"
    for title, score in (("May", 5), ("June", 10)):
        worksheet = book.create_sheet(title)
        worksheet.append(["Ann", "Bob"])
        worksheet.append([score, 0])
    book.save(path)
    assert "--worksheet" in call_command("score", path).stderr
    chosen = call_command("score", path, "--worksheet", "june", "--json")
    assert json.loads(chosen.stdout)["totals"] == {"Ann": 10, "Bob": 0}


@pytest.mark.parametrize(
    ("text", "flags", "totals"),
    [
        ("A,B\n20,5\n5,10\n25,15", "--role 4=total", {"A": 25, "B": 15}),
        ("A,B\n120,85\n345,210", "--scores running", {"A": 345, "B": 210}),
        (",A,B\nC,20,5\nD,5,10", "--names side", {"C": 25, "D": 15}),
        ("A,B\n215,40\n5000,455", "--scores rounds", {"A": 5215, "B": 495}),
        ("A,B\n20,5\n\nC,D\n5,10", "--game 2", {"C": 5, "D": 10}),
    ],
)
def test_a_question_names_the_flag_that_settles_it(sheet, text, flags, totals):
    sheet.write_text(text)
    asked = call_command("score", sheet, "--json")
    assert (asked.returncode, asked.stdout) == (1, "")
    assert flags in asked.stderr
    settled = call_command("score", sheet, "--json", *flags.split())
    assert json.loads(settled.stdout)["totals"] == totals


def test_the_command_says_how_it_read_the_sheet_and_takes_its_rules(sheet):
    sheet.write_text("A,B\n900,\n1500,400\nRules,target=1500\n")
    result = json.loads(call_command("score", sheet, "--json").stdout)
    assert (result["totals"], result["winner"]) == ({"A": 1500, "B": 400}, "A")
    assert result["queries"] == ["Row 2, column B (B): the score is blank, and counts as 0."]
    assert result["reading"][1].startswith("Each number is a running total")


def test_a_game_won_on_its_limit_of_rounds_is_not_said_to_have_reached_the_target(sheet):
    sheet.write_text("Round,Ann,Bo\n" + "".join(f"{n},{200 - 15 * n},45\n" for n in range(1, 6)))
    printed = call_command("score", sheet, "--rules", "five-rounds").stdout
    assert "Ann won the race to 5,000 or 5 rounds in round 5." in printed
