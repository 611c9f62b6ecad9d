"""Score sheets, read in any layout and written as CSV or xlsx."""

from rummy5000.records.score_sheet.grid import MAX_BYTES
from rummy5000.records.score_sheet.reader import read_sheet
from rummy5000.records.score_sheet.sheet import (
    ScoreSheet,
    SeveralWorksheets,
    SheetError,
    SheetRound,
)
from rummy5000.records.score_sheet.writer import write_csv, write_xlsx

__all__ = [
    "MAX_BYTES",
    "ScoreSheet",
    "SeveralWorksheets",
    "SheetError",
    "SheetRound",
    "read_sheet",
    "write_csv",
    "write_xlsx",
]
