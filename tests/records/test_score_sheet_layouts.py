"""The ways that families lay a sheet out. Here " / " ends a row, and " // " leaves one empty."""

import io
import zipfile
from pathlib import Path

import pytest

from rummy5000.cli.sheet_report import account_of
from rummy5000.records.score_sheet import SheetError
from rummy5000.records.score_sheet.reader import read_games
from rummy5000.records.spreadsheets.formats import read_grids
from support.sheets import games_in, read_saved_as, read_sheet

SAVED_BY_LIBREOFFICE = Path(__file__).parents[1] / "fixtures" / "sheets"
ROUNDS = [(320, 85), (45, 510), (190, 60)]


def games(text, **choices):
    return games_in(text.replace(" // ", "\n\n").replace(" / ", "\n").encode(), **choices)


def rounds(reading):
    return [round_.scores for round_ in reading.settled().rounds]


@pytest.mark.parametrize(
    "text",
    [
        "Eva,Tom / 320,85 / 365,595 / 555,655 / Total,555,655",
        "Eva,Tom / 0,0 / 320,85 / 365,595 / 555,655",
        "Eva,,Tom, / 320,320,85,85 / 45,365,510,595 / 190,555,60,655",
        "Eva pts;Eva Σ;Tom pts;Tom Σ / 320;320;85;85 / 45;365;510;595 / 190;555;60;655",
        "#,Eva,,Tom, / ,Score,Total,Score,Total / 1,320,320,85,85 / 2,45,365,510,595"
        " / 3,190,555,60,655",
        "#,Eva,Total,Tom,Total / 1,320,320,85,85 / 2,45,365,510,595 / 3,190,555,60,655"
        " / 4,,555,,655 / 5,,555,,655",
        "Eva,Tom / 320,85 / 45,510 / 365,595 / 190,60 / 555,655",
        "Eva,Tom / 320,85 / 365,595 / 555,655 / 555,655 / 555,655 / 555,655",
        "Kör,Eva,Tom / 1,320,85 / ,320,85 / 2,45,510 / ,365,595 / 3,190,60",
        "Ref,Eva,Tom / 708,320,85 / 709,45,510 / 710,190,60",
        "Eva,Tom,Kierros / 190,60,3 / 45,510,2 / 320,85,1",
        "Eva,Tom / 0,320,85 / 1,45,510 / 2,190,60",
        ",R1,R2,R3,Remarks / Eva,320,45,190,tired / Tom,85,510,60,dealt twice",
        "Eva,Tom,Round / 0,0,Start / 320,85,1 / 45,510,2 / 190,60,3 / 555,655,Total",
        "Eva,320,45,190 / Tom,85,510,60",
        "Quién,lun,mar,mié,Suma / Eva,320,45,190,555 / Tom,85,510,60,655",
        ",R1,R2,R3 / Dealer,Eva,Tom,Eva / Wild,7,K,2 / Eva,320,45,190 / Tom,85,510,60",
        "Tag;Eva;Tom / Mo;320*;85 / Di;45;★510 / Mi;190 *;60",
        "Eva,Tom / ===,=== / 320,85 / 45,510 / tea break / 190,60 / ____ / 555,655",
        "Round,Eva,Tom / 1,320,85 / 2,45,510 // Round,Eva,Tom / 3,190,60",
        "Eva,Tom,Gap / 320,85,235 / 45,510,-465 / 190,60,130",
        "Id,Eva,Tom / 17,320,85 / 43,45,510 / 91,190,60",
        "#,Eva,Tom / 1,320,85 / 2,45,510 / 3,190,60 / 4,0,0 / 5,0,0 / Total,555,655",
        "#,Eva,Tom / 1,320,85 / 2,365,595 / 3,555,655 / 4,555,655 / 5,555,655 / 6,555,655",
        "Eva,Tom / 320,85 / 45,510 / 365,595 / 190,60 / 555,655 / 0,0 / 555,655 / 0,0 / 555,655",
        "#,Eva,Total,Tom,Total / 1,320,320,85,85 / 2,45,365,510,595 / 3,190,555,60,655"
        " / 4,0,0,0,0 / 5,0,0,0,0",
        "Round,Player,Score / 1,Eva,320 / 1,Tom,85 / 2,Tom,510 / 2,Eva,45 / 3,eva,190 / 3,Tom,60",
        "#,Player,Score / １,Eva,320 / 1,Tom,85 / 2,Eva,45 / 2,Tom,510 / 3,Eva,190 / 3,Tom,6E+01",
        "1,Eva,320 / 1,Tom,85 / 2,Eva,45 / 2,Tom,510 / 3,Eva,190 / 3,Tom,60",
        "Round,Player,Hand,Score / 1,Eva,0,320 / 1,Tom,20,85 / 2,Eva,20,45 / 2,Tom,0,510"
        " / 3,Eva,0,190 / 3,Tom,45,60",
        ",Eva,Tom / Jan,320,85 / Feb,45,510 / Mar,190,60",
        "Player,R1,R2,R3,Score / Eva,320,45,190,555 / Tom,85,510,60,655",
        "Name,Points / Eva,320 / Tom,85 / Eva,45 / Tom,510 / Eva,190 / Tom,60",
        "Hver,Umferð,Stig / Eva,1,320 / Eva,2,45 / Eva,3,190 / Tom,1,85 / Tom,2,510 / Tom,3,60",
        "Date,Round,Player,Score,Total / 3/1/24,1,Eva,320,320 / ,,Tom,85,85 / ,2,Eva,45,365"
        " / ,,Tom,510,595 / 4/1/24,3,Eva,190,555 / ,,Tom,60,655",
        "Round,Player,Total / 1,Eva,320 / 1,Tom,85 / 2,Eva,365 / 2,Tom,595 / 3,Eva,555 / 3,Tom,655",
        "Id,Round,Player,Score / 1,1,Eva,320 / 2,1,Tom,85 / 3,2,Eva,45 / 4,2,Tom,510 / 5,3,Eva,190"
        " / 6,3,Tom,60 / ,Total,Eva,555 / ,Total,Tom,655",
    ],
)
def test_a_layout_gives_the_same_game_with_no_query(text):
    [reading] = games(text)
    assert (reading.settled().names, rounds(reading)) == (("Eva", "Tom"), ROUNDS)
    assert reading.layout.queries == []


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Eva,Cut,Tom / 320,,85 / 45,,510 / 190,,60", "Column B (Cut): it holds no scores"),
        ("Eva,Tom / 320,85 / 45,510 / 190,60 / Total,555,655 / Wins,10,5", "Row 6: it is no round"),
        ("#,Eva,Tom / 1,320,85 / 2,, / 3,45,510 / 4,190,60", "Row 3: this round has no scores"),
        (
            "Eva,Eva so far,Tom,Tom so far / 320,320,85,85 / 45,375,510,595 / 190,565,60,655",
            "Row 3, column B (Eva so far): the total says “375”, but the rounds add up to 365.",
        ),
    ],
)
def test_what_is_left_out_is_queried(text, query):
    [reading] = games(text)
    assert rounds(reading) == ROUNDS
    [found] = reading.layout.queries
    assert str(found).startswith(query)


def test_one_who_alone_scores_in_a_round_needs_no_noughts_beside():
    assert games("Eva,Tom / 120, / ,85 / 40,")[0].settled().totals == (160, 85)


def test_a_game_alongside_is_not_taken_for_more_players():
    text = "#,Eva,Tom,,#,Uma,Max / 1,320,85,,1,5,90 / 2,45,510,,2,90,5"
    assert [question.choice for question in games(text)[0].layout.questions] == ["G", "F"]
    assert games(text, F="note", G="note")[0].settled().totals == (365, 595)


def test_a_blank_counts_as_nought_with_a_query_and_a_dash_without():
    [reading] = games("Eva,Tom,Uma / 320,–, / 45,510, / 190,60,75")
    assert rounds(reading) == [(320, 0, 0), (45, 510, 0), (190, 60, 75)]
    assert list(map(str, reading.layout.queries)) == [
        "Column C (Uma): rounds 1 and 2 are blank, and count as 0."
    ]


@pytest.mark.parametrize(
    ("text", "choice", "totals"),
    [
        ("Eva,Tom / 320,85 / 45,110 / 365,195", "4", {"total": (365, 195), "round": (730, 390)}),
        ("Eva,Tom / 120,85 / 345,210", "scores", {"rounds": (465, 295), "running": (345, 210)}),
        (",Eva,Tom / Uma,320,85 / Max,45,60", "names", {"top": (365, 145), "side": (405, 105)}),
        ("Eva,Tom / 320,85 / Eva 45 Tom 510 / 5,5", "3", {"note": (325, 90)}),
        (
            "Eva,Tom / 100,50 / 250,120 / 200,300 / 400,350",
            "scores",
            {"rounds": (950, 820), "running": (400, 350)},
        ),
        ("Eva,Tom / 320,85 / 4500,510", "scores", {"rounds": (4820, 595), "running": (4500, 510)}),
        (",Eva,Tom / ,320,85 / ,45,510 / Total,375,595", "4", {"total": (365, 595)}),
        (",Eva,Tom / May,320,85 / June,45,60", "names", {"top": (365, 145), "side": (405, 105)}),
        (",Jan,May / Eva,320,85 / Tom,45,60", "names", {"top": (365, 145), "side": (405, 105)}),
        (
            "Round,Player,Score / 1,Eva,20 / 1,Tom,5 / 2,Eva,5 / 2,Tim,90 / 3,Eva,40 / 3,Tom,10",
            "D",
            {"player": (65, 15, 90)},
        ),
        ("Eva,Tom,Check / 20,5,0 / 5,10,0", "C", {"note": (25, 15), "player": (25, 15, 0)}),
        (
            "Eva,Tom,Uma / 20,5,25 / 5,10,15 / 40,5,45",
            "C",
            {"note": (65, 20), "player": (65, 20, 85)},
        ),
        ("Eva,Tom,Mins / 20,5,12 / 5,10,17", "C", {"note": (25, 15), "player": (25, 15, 29)}),
        (
            "Eva,Tom / 90,5 / 5,90 / 50,50 / 145,155",
            "5",
            {"round": (290, 300), "total": (145, 145)},
        ),
        (
            "#,Eva,Tom / 1,90,5 / 2,5,90 / ,95,85 / 3,5,5",
            "4",
            {"round": (195, 185), "subtotal": (100, 100)},
        ),
    ],
)
def test_two_plausible_readings_are_asked_about_and_each_answer_settles(text, choice, totals):
    [reading] = games(text)
    with pytest.raises(SheetError) as refusal:
        reading.settled()
    question = refusal.value.question
    assert question.choice == choice
    settled = {way: games(text, **{choice: way})[0].settled().totals for way in question.answers}
    assert settled == totals
    assert {way: sheet.totals for way, sheet in refusal.value.outcomes.items()} == totals


@pytest.mark.parametrize(
    "text",
    [
        "Eva,Tom / 320,85 / 45,510 // Tom,Eva / 60,190 / 5,5",
        "Round,Eva,Tom / 1,320,85 / 2,45,510 / 1,190,60 / 2,5,5",
        "Game,Eva,Tom / 1,320,85 / 1,45,510 / 2,190,60 / 2,5,5",
        "Eva,Tom / 320,85 / 45,510 / Game 2 / 190,60 / 5,5",
        ",Eva,Tom / ,320,85 / ,45,510 / Total,365,595 / ,190,60 / ,5,5 / Total,195,65",
        "Game,Round,Player,Score / 1,1,Eva,320 / 1,1,Tom,85 / 1,2,Eva,45 / 1,2,Tom,510"
        " / 2,1,Eva,190 / 2,1,Tom,60 / 2,2,Eva,5 / 2,2,Tom,5",
        ",1,2 / Eva,320,45 / Tom,85,510 // ,1,2 / Eva,190,5 / Tom,60,5",
    ],
)
def test_games_are_told_apart(text):
    sheets = [reading.settled() for reading in games(text)]
    assert [dict(zip(sheet.names, sheet.totals, strict=True)) for sheet in sheets] == [
        {"Eva": 365, "Tom": 595},
        {"Eva": 195, "Tom": 65},
    ]


def test_running_totals_that_start_again_are_two_games():
    first, second = games("A,B / 300,90 / 650,400 / 900,800 / 100,50 / 500,450 / 1100,700")
    assert (first.settled().totals, second.settled().totals) == ((900, 800), (1100, 700))


def test_a_name_is_corrected_in_one_game_and_still_deals():
    text = "Dealer,Eva,Tom / Eva,5,10 // Dealer,Eva,Tom / Eva,20,5"
    first, second = (reading.settled() for reading in games(text, **{"2:name B": "Eve"}))
    assert (first.names, second.names) == (("Eva", "Tom"), ("Eve", "Tom"))
    assert second.rounds[0].dealer == 0


@pytest.mark.parametrize("choices", [{"B": "total"}, {"2": "player"}, {"B": "x"}, {"?": "note"}])
def test_a_role_that_a_place_cannot_have_is_refused(choices):
    with pytest.raises(SheetError, match="cannot be read as"):
        games("Eva,Tom / 5,10", **choices)[0].settled()


def test_the_account_names_every_place_whose_numbers_are_not_added():
    [reading] = games("Xmas 2024 / #,Eva,Tom,Notes / 1,320,85,at 9 / 2,45,510, / Total,365,595,")
    assert list(map(str, account_of(reading.layout))) == [
        "The names are in row 2.",
        "Each number is one round's score.",
        "Round numbers: Column A.",
        "Totals, checked and not added: Row 5.",
        "Notes, whose numbers are not counted: Row 1 and Column D.",
    ]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Andrés", "mac_roman"), ("Michał", "cp1250"), ("Ольга", "cp1251"), ("Jürgen", "cp1252")],
)
def test_names_survive_old_encodings(name, encoding):
    assert read_saved_as(f"Round,{name},Tom\n1,20,5\n", encoding).names == (name, "Tom")


def as_strict(data):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w") as target:
        for name in source.namelist():
            xml = source.read(name)
            for part in (b"spreadsheetml/", b"officeDocument/"):
                usual = b"schemas.openxmlformats.org/" + part + b"2006/"
                xml = xml.replace(usual, b"purl.oclc.org/ooxml/" + part)
            target.writestr(name, xml)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("ending", "change"), [("ods", bytes), ("xls", bytes), ("xlsx", bytes), ("xlsx", as_strict)]
)
def test_a_workbook_with_dates_formulas_and_hidden_parts(ending, change):
    [grid] = read_grids(change((SAVED_BY_LIBREOFFICE / f"christmas.{ending}").read_bytes()))
    [reading] = read_games(grid, {}, None)
    assert (reading.sheet.names, reading.settled().totals) == (("José", "Łukasz"), (405, 515))
    assert "Column F (Spare): it is hidden" in str(reading.layout.queries[0])


@pytest.mark.parametrize("ending", ["ods", "xlsx"])
def test_an_error_in_a_cell_is_no_blank(ending):
    with pytest.raises(SheetError, match="“#DIV/0!” is not a number"):
        read_sheet((SAVED_BY_LIBREOFFICE / f"division-by-zero.{ending}").read_bytes())
