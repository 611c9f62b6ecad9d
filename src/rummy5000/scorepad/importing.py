"""Reads an uploaded score sheet, in a worker process."""

from dataclasses import dataclass

from rummy5000.records.score_sheet import ScoreSheet, SeveralWorksheets, SheetError, read_sheet


@dataclass(frozen=True)
class Unread:
    """A refusal as a value, since a worker does not hand exceptions back."""

    reason: str
    worksheets: tuple[str, ...] = ()


def read_upload(data: bytes, worksheet: str | None) -> ScoreSheet | Unread:
    try:
        return read_sheet(data, worksheet)
    except SeveralWorksheets as error:
        return Unread(str(error), tuple(error.titles))
    except SheetError as error:
        return Unread(str(error))
