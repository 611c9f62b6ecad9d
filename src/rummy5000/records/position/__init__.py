"""A position as text: the form that `print(round_)` writes. docs/analysis.md describes it."""

from rummy5000.records.position.entered import Entered, PositionError
from rummy5000.records.position.reader import MAX_LENGTH, read_position
from rummy5000.records.position.writer import write_position

__all__ = ["MAX_LENGTH", "Entered", "PositionError", "read_position", "write_position"]
