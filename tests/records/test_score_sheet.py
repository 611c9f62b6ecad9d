import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from rummy5000 import Rules
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.score_sheet import (
    ScoreSheet,
    SheetError,
    SheetRound,
    write_csv,
    write_xlsx,
)
from rummy5000.records.spreadsheets.formats import read_grids
from support.sheets import read_saved_as, read_sheet

FIXTURES = Path(__file__).parents[1] / "fixtures" / "v1"

CLEAN = """\
Round,Dealer,Wild,Ann,Bob,Zoë
1,Ann,7,1205,-40,315
2,Bob,K,220,1310,0
Total,,,1425,1270,315
"""
SHEET = ScoreSheet(
    ("Ann", "Bob", "Zoë"),
    (SheetRound((1205, -40, 315), 0, "7"), SheetRound((220, 1310, 0), 1, "K")),
)
SEMICOLONS = CLEAN.replace(",", ";")


def read(text):
    return read_sheet(text.encode())


def workbook(**worksheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in worksheets.items():
        worksheet = book.create_sheet(title)
        for row in rows:
            worksheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def rewritten(data, part, change):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, change(content) if name.endswith(part) else content)
    return packed.getvalue()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_every_way_of_saving_gives_the_clean_result(encoding, delimiter, newline):
    text = "Christmas at Gran’s, 2024\n\n" + CLEAN.replace(",", delimiter)
    assert read_saved_as(text.replace("\n", newline), encoding) == SHEET


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + SEMICOLONS,
        "Rummy night,,,,,\nDealer:,Ann,Date:,Friday\n" + CLEAN,
        CLEAN.replace("\n", "\n,,,,,\n\n"),
        CLEAN.replace("Round,Dealer,Wild", "ROUND, dealer ,Wild Card").replace("Total", "TOTALS:"),
        CLEAN.replace("1,Ann,7", "Round 1,ANN,sevens").replace("2,Bob,K", "2nd,b.,k♥"),
        CLEAN.replace("1205", '"1,205"').replace("1425", '"1,425"'),
        SEMICOLONS.replace("1205", "1,205").replace("1310", "1,310"),
        SEMICOLONS.replace("1205", "1.205").replace("220", "220,00"),
        CLEAN.replace("1205", "1\u202f205").replace("220", "+220.0"),
        CLEAN.replace("-40", "−40"),
        CLEAN.replace("-40", "– 40"),
        CLEAN.replace("-40", "(40)"),
        CLEAN.replace("Zoë", "Zoe\u0308"),
        CLEAN.replace("Round", ""),
        CLEAN.replace("Total,", "3,,,,,\n4,,,,,\nTotal,"),
        CLEAN + "Winner,,,Ann\nWe stopped at midnight\n",
        "".join(f",,{line},\n" for line in CLEAN.splitlines()),
        "".join(CLEAN.splitlines(keepends=True)[index] for index in (0, 3, 2, 1)),
        CLEAN.replace("Zoë\n", "Zoë,Notes\n").replace(",0\n", ",0,a misdeal\n"),
    ],
)
def test_a_sheet_as_people_type_it_gives_the_clean_result(text):
    assert read(text) == SHEET


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Bob\n1005,20\n30,40",
        "Ann;Bob\n1,005;20\n30;40",
        "Ann\tBob\n1,005\t20\n30\t40",
        "Christmas, 2024\nAnn;Bob\n1,005;20\n30;40",
        "Friday night, at Gran's\nAnn,Bob\n1005,20\n30,40",
        "Smiths, Leeds\n\nAnn,Bob\n1005,20\n30,40",
        "Ann,Bob\n1005,20\n30,40\nTotal,1035,60",
        "Ann,Bob\n1005,20\n30,40\n1035,60,total",
        ",Ann,Bob\n,1005,20\n,30,40\nTotal,1035,60",
        "Ann,Bob,Total\n1005,20,1025\n30,40,70",
    ],
)
def test_names_and_scores_are_enough(text):
    assert read(text) == ScoreSheet(("Ann", "Bob"), (SheetRound((1005, 20)), SheetRound((30, 40))))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("1310", "13l0"), "Row 3, column E (Bob): “13l0” is not a number"),
        ("Title\n\n" + CLEAN.replace("1310", "x"), "Row 5, column E (Bob): “x”"),
        (CLEAN.replace("220", ""), "Row 4, column D (Ann): the total says “1425”, but"),
        (CLEAN.replace("1270", "1275"), "Row 4, column E (Bob): the total says “1275”, but"),
        (CLEAN.replace("1205", "1.205"), "Row 2, column D (Ann): “1.205” is not plainly"),
        (CLEAN.replace("220", "22.5"), "Row 3, column D (Ann): “22.5” is not plainly"),
        (SEMICOLONS.replace("220", "220.000"), "Row 3, column D (Ann): “220.000”"),
        (CLEAN.replace("1205", "1,205"), "Row 2, column G: “315” has no player's name"),
        (CLEAN.replace("1205", "9999999"), "“9999999” is past the limit of 999,999"),
        (CLEAN.replace("2,Bob", "2,Cy"), "Row 3, column B (Dealer): “Cy” is none of the players"),
        (CLEAN.replace(",K,", ",11,"), "Row 3, column C (Wild): “11” is no rank"),
        (CLEAN.replace("Total,,,1425", "Average,,,710"), "Row 4, column D (Ann): the total"),
        (CLEAN.replace("2,Bob", "1,Bob"), "Row 3: round 1 comes twice. Row 2 has it"),
        (CLEAN.replace("Total,,", "Start,,"), "Row 4: a Start row belongs"),
        ("Ann,Bob\nten,20\n30,40", "Row 2, column A (Ann): “ten” is not a number"),
        ("Ann,Bob\nten,twenty\n30,40", "Row 2, column A (Ann): “ten” is not a number"),
        ("Ann,Bob\n\nten,twenty\n30,40\nx,y", "Row 5, column A"),
        (",Ann,Bob\n55,10,20\n85,30,40", "Row 2, column A: “55” has no player's name"),
        ("10,20\n30,40", "Row 1: expected at least two names"),
        ("R1,R2,\n20,5,Ann\n5,10,Bob", "Row 1: expected at least two names"),
        ("Round,Ann\n1,20", "Row 1: expected at least two names with scores, and found “Round”"),
        ("Ann,Bob\n5,\x1b[2J", "“[2J” is not a number"),
        (" \n,,\n", "The sheet is empty"),
    ],
)
def test_a_fault_is_reported_with_its_place_and_text(text, message):
    with pytest.raises(SheetError) as refusal:
        read(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_awkward_names_come_back_unchanged(write):
    names = ("=SUM(A1)", "'=x", "'Arry", "Total", "Dealer", "007", '@a,"b";c', "-")
    rounds = tuple(SheetRound(tuple(range(-10, 30, 5)), seat, "JK") for seat in range(8))
    sheet = ScoreSheet(names, rounds, start=(100,) * 8, rules=NamedRules(Rules()))
    assert read_sheet(write(sheet)) == sheet


def test_no_exported_name_is_a_formula():
    sheet = ScoreSheet(("=SUM(A1)", "+1+1", "-A1", "@A1"), (SheetRound((5, 5, 5, -5), 0),))
    assert write_csv(sheet).decode("utf-8-sig").splitlines()[:2] == [
        "Round,Dealer,Wild,'=SUM(A1),'+1+1,'-A1,'@A1",
        "1,'=SUM(A1),,5,5,5,-5",
    ]
    worksheet = load_workbook(io.BytesIO(write_xlsx(sheet))).active
    assert {cell.data_type for row in worksheet.rows for cell in row} == {"s", "n"}


def test_a_workbook_with_a_cover_a_title_and_formulas_for_totals():
    rows = [
        ["Christmas"],
        [],
        [None, "Round", "Dealer", "Wild", "Ann", "Bob", "Zoë"],
        [None, 1, "Ann", 7, "1,205", -40, 315.0],
        [None, 2, "Bob", "K", 220, 1310, 0],
        [None, "Total", None, None, "=SUM(E4:E5)", "=SUM(F4:F5)", "=SUM(G4:G5)"],
    ]
    assert read_sheet(workbook(Cover=[["Our games"]], Scores=rows)) == SHEET


def test_a_formula_counts_by_its_saved_result():
    data = workbook(Scores=[["Ann", "Bob"], ["=5+10", 20], ['=""']])
    with pytest.raises(SheetError, match=r"Row 2, column A \(Ann\): “=5\+10” is a formula"):
        read_sheet(data)

    def work_out(xml):
        before, _, after = xml.partition(b"<f>5+10</f>")
        after = b"<v>15</v>" + after[after.index(b"</c>") :]
        return before + b"<f>5+10</f>" + after.replace(b'<c r="A3"', b'<c r="A3" t="str"')

    assert read_sheet(rewritten(data, "sheet1.xml", work_out)).totals == (15, 20)


def test_every_kind_of_cell_in_an_old_excel_workbook():
    [grid] = read_grids((FIXTURES.parent / "sheets" / "kinds-of-cell.xls").read_bytes())
    *long, names, values = (list(row.cells.values()) for row in grid.rows)
    # Strings that run on over several records, in narrow letters and in wide.
    assert long == [[("Rummy " if at % 2 else "Рамми ") * 300 + "abcdef"[at]] for at in range(6)]
    assert names == ["José", "Łukasz"]
    assert values == ["-40", "12.25", "0.100000000001", "True", "#DIV/0!", "2024-12-24"]


def test_one_of_several_worksheets_must_be_chosen():
    data = workbook(May=[["Ann", "Bob"], [5, 10]], June=[["Ann", "Bob"], [15, 20]])
    with pytest.raises(SheetError) as refusal:
        read_sheet(data)
    assert refusal.value.question.answers == ("May", "June")
    assert read_sheet(data, "june").totals == (15, 20)
    with pytest.raises(SheetError, match="no worksheet named “July”"):
        read_sheet(data, "July")


def zipped(name):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(name, "")
    return packed.getvalue()


def with_worksheet(change):
    return rewritten(write_xlsx(SHEET), "sheet1.xml", change)


def with_rows(rows):
    return with_worksheet(lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>"))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"5" * 1_000_001, "over 1 MB"),
        (lambda: b"Round,Ann,Bob\n" + b",5,10\n,10,5\n" * 501, "at most 1,000 rounds"),
        (lambda: b"Ann,Bob\n" + b"5,10\n" * 2001, "more than 2,000 rows"),
        (lambda: b"5," * 101, "more than 100 columns"),
        (lambda: b'Ann,Bob\n"' + b"5" * 200_000, "Row 2 has a cell that never ends"),
        (lambda: with_worksheet(lambda xml: xml + b" " * 5_000_000), "too much text"),
        (lambda: with_worksheet(lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml), "plain XML"),
        (lambda: with_rows(b"<row><c><v>5</v></c></row>" * 70_000), "too many cells"),
        (lambda: write_xlsx(SHEET)[:900], "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "damaged"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "format is PNG, which is not read. Save"),
        (lambda: b"%PDF-1.7\n1,2\n", "format is PDF"),
        (lambda: b"<html><table><tr><td>Ann", "format is HTML"),
        (lambda: zipped("Index/Document.iwa"), "format is Numbers"),
        (lambda: zipped("word/document.xml"), "format is Word"),
        (lambda: bytes(range(200)), "not a spreadsheet"),
    ],
)
def test_files_past_a_limit_or_of_another_kind_are_refused(make, message):
    with pytest.raises(SheetError, match=message):
        read_sheet(make())


@pytest.mark.parametrize("name", ["score-sheet.csv", "score-sheet.xlsx"])
def test_sheets_from_the_first_version_still_open(name):
    assert read_sheet((FIXTURES / name).read_bytes()) == ScoreSheet(
        ("Ann", "=SUM(A1)", "Zoë"),
        (SheetRound((1205, -40, 315), 0, "7"), SheetRound((220, 1310, 0), 1, "JK")),
        start=(3600, 2500, 4000),
    )
