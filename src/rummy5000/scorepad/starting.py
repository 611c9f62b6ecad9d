"""A new scorepad, as the start page asks for it."""

import secrets
from typing import Any

from rummy5000.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from rummy5000.records.score_sheet import ScoreSheet
from rummy5000.records.score_sheet.sheet import MAX_NAME_LENGTH
from rummy5000.scorepad.changes import Names, Record, Seat
from rummy5000.scorepad.checks import checked_names
from rummy5000.scorepad.pad import Scorepad

LIMITS = {"fewest": MIN_PLAYERS, "most": MAX_PLAYERS, "name": MAX_NAME_LENGTH}
MOST_TO_RESUME = 3


class NewPad(Record):
    """With no `dealer`, the first is chosen at random."""

    names: Names
    rules: dict[str, Any] = {}  # noqa: RUF012 - pydantic copies it
    rules_name: str = ""
    dealer: Seat | None = None

    def pad(self) -> Scorepad:
        names = checked_names(self.names)
        dealer = secrets.randbelow(len(names)) if self.dealer is None else self.dealer
        return Scorepad.from_sheet(ScoreSheet(names), self.rules, dealer, self.rules_name)
