"""From a score sheet's file to scorepads, and back. On a server this runs in a worker process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rummy5000.engine.errors import RulesError
from rummy5000.engine.players import name_key
from rummy5000.engine.rules import Rules
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.score_sheet import ScoreSheet, SeveralWorksheets, SheetError
from rummy5000.records.score_sheet.grid import Grid, read_grids
from rummy5000.records.score_sheet.reader import choose_grid, one_game, read_games, rules_of
from rummy5000.scorepad.changes import Finish
from rummy5000.scorepad.pad import Scorepad
from rummy5000.words import Text, reason_of

Summaries = Mapping[str, Mapping[str, Any]]
"""The summaries of a person's scorepads, by their links."""


@dataclass(frozen=True)
class Upload:
    """A file, and what the person has said about it."""

    data: bytes
    worksheet: str | None = None
    choices: Mapping[str, str] = field(default_factory=dict)
    rules: Mapping[str, Any] = field(default_factory=dict)
    rules_name: str = ""
    own_rules: bool = True
    """Whether the rules that an export carries win over `rules`."""

    def rules_for(self, grid: Grid) -> NamedRules:
        try:
            given = NamedRules(Rules(**self.rules), self.rules_name)
        except RulesError as error:
            raise SheetError(reason_of(error)) from None
        return (rules_of(grid) if self.own_rules else None) or given


@dataclass(frozen=True)
class Unread:
    """A refusal as a value, since a worker does not hand exceptions back."""

    reason: Text
    worksheets: tuple[str, ...] = ()


def read_upload(upload: Upload, games: Sequence[int] = ()) -> list[ScoreSheet] | Unread:
    """The games with these numbers, or the only one. Nothing that is still in doubt is read."""
    try:
        grid = choose_grid(read_grids(upload.data), upload.worksheet)
        readings = read_games(grid, upload.choices, upload.rules_for(grid))
        chosen = [one_game(readings, number) for number in sorted(set(games))]
        return [reading.settled() for reading in chosen or [one_game(readings, None)]]
    except SeveralWorksheets as error:
        return Unread(error.message, tuple(error.titles))
    except SheetError as error:
        return Unread(error.message)


def pad_from(sheet: ScoreSheet) -> Scorepad:
    named = sheet.rules or NamedRules(Rules())
    pad = Scorepad.from_sheet(sheet, named.rules.as_dict(), rules_name=named.name)
    return pad.after(Finish(id="sheet-finish")) if sheet.stopped and not pad.over else pad


def export_of(pad: Scorepad) -> ScoreSheet:
    return replace(pad.sheet(), rules=NamedRules(pad.rules, pad.rules_name), stopped=pad.stopped)


def link_to_same_game(pad: Scorepad, summaries: Summaries) -> str | None:
    """A scorepad that has these rounds already, in any order of seats and under any rules."""
    scores = [line.scores for line in pad.lines]
    for link, summary in summaries.items():
        # A summary stops at the winning round, which depends on the target.
        count = len(summary["scores"])
        is_whole = count == len(scores) or summary["winner"] is not None
        # One round is too little to go by, unless the players are the same too.
        same_names = set(map(name_key, summary["names"])) == set(map(name_key, pad.names))
        is_enough = count > 1 or (count == 1 and same_names)
        if is_whole and is_enough and _columns(summary["scores"]) == _columns(scores[:count]):
            return link
    return None


def _columns(scores: Sequence[Sequence[int]]) -> list[tuple[int, ...]]:
    return sorted(zip(*scores, strict=True))
