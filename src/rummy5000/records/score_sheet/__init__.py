"""Score sheets, read in any layout and written as CSV or xlsx."""

from rummy5000.records.score_sheet.sheet import ScoreSheet, SheetRound
from rummy5000.records.score_sheet.writer import write_csv, write_xlsx
from rummy5000.records.spreadsheets.grid import MAX_BYTES, SheetError

__all__ = ["MAX_BYTES", "ScoreSheet", "SheetError", "SheetRound", "write_csv", "write_xlsx"]
