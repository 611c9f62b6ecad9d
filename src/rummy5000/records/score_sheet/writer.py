"""Writes a sheet that spreadsheets open safely, and that reads back unchanged."""

import csv
import io

from rummy5000.records.rules_link import rules_link
from rummy5000.records.score_sheet.cells import protect
from rummy5000.records.score_sheet.sheet import ScoreSheet

DETAILS = ["Round", "Dealer", "Wild"]
RULES = "Rules"
RESULT = "Result"
FINISHED_EARLY = "Finished early"
AFTER_THE_WIN = "Not counted: these rounds came after the win"


def write_csv(sheet: ScoreSheet) -> bytes:
    text = io.StringIO(newline="")
    csv.writer(text).writerows(_table(sheet))
    # Without the byte order mark, Excel reads accented names as Windows-1252.
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(sheet: ScoreSheet) -> bytes:
    from openpyxl import Workbook  # slow to import, and most sheets are CSV
    from openpyxl.styles import Font

    book = Workbook()
    worksheet = book.worksheets[0]
    worksheet.title = "Scores"
    worksheet.freeze_panes = "A2"
    for row in _table(sheet):
        worksheet.append(row)
    totals = len(sheet.rounds) - sheet.late + (2 if sheet.start is None else 3)
    for cell in (*worksheet[1], *worksheet[totals]):
        cell.font = Font(bold=True)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _table(sheet: ScoreSheet) -> list[list[str | int | None]]:
    names = [protect(name) for name in sheet.names]
    table: list[list[str | int | None]] = [[*DETAILS, *names]]
    if sheet.start is not None:
        table.append(["Start", None, None, *sheet.start])
    for number, round_ in enumerate(sheet.rounds, start=1):
        dealer = None if round_.dealer is None else names[round_.dealer]
        wild = "Joker" if round_.wild == "JK" else round_.wild
        table.append([number, dealer, wild, *round_.scores])
    blanks = [None] * (len(names) + 1)
    end = len(table) - sheet.late
    table.insert(end, ["Total", None, None, *sheet.totals])
    if sheet.late:
        table.insert(end + 1, [AFTER_THE_WIN, None, *blanks])
    if sheet.rules is not None:
        query = rules_link(sheet.rules.rules, sheet.rules.name).partition("?")[2]
        table.append([RULES, query or "preset=standard", *blanks])
    if sheet.stopped:
        table.append([RESULT, FINISHED_EARLY, *blanks])
    return table
