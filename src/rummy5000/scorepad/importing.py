"""From a score sheet's file to scorepads, and back. On a server this runs in a worker process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rummy5000.engine.errors import RulesError
from rummy5000.engine.players import name_key
from rummy5000.engine.rules import Rules
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.score_sheet import ScoreSheet, SheetError
from rummy5000.records.score_sheet.reader import (
    UnsettledSheet,
    choose_grid,
    one_game,
    read_games,
    rules_of,
)
from rummy5000.records.spreadsheets.formats import read_grids
from rummy5000.records.spreadsheets.grid import Grid
from rummy5000.scorepad.changes import Finish
from rummy5000.scorepad.pad import Scorepad
from rummy5000.words import Message, Text, listed, reason_of, t, tn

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

    def grids(self) -> list[Grid]:
        return read_grids(self.data, self.choices.get("encoding"))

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
        grid = choose_grid(upload.grids(), upload.worksheet)
        found = read_games(grid, upload.choices, upload.rules_for(grid))
        chosen = [one_game(found, number) for number in sorted(set(games))]
        return [game.settled() for game in chosen or [one_game(found, None)]]
    except UnsettledSheet as error:
        asked = error.question
        return Unread(error.message, asked.answers if asked.choice == "worksheet" else ())
    except SheetError as error:
        return Unread(error.message)


def pad_from(sheet: ScoreSheet) -> Scorepad:
    named = sheet.rules or NamedRules(Rules())
    pad = Scorepad.from_sheet(sheet, named.rules.as_dict(), rules_name=named.name)
    return pad.after(Finish(id="sheet-finish")) if sheet.stopped and not pad.over else pad


def outcomes_of(asked: UnsettledSheet) -> dict[str, Message]:
    """What each answer leads to, for a person to know their game by."""
    if asked.question.choice == "encoding":
        return {answer: listed(sheet.names, "") for answer, sheet in asked.outcomes.items()}
    return {answer: _totals_of(sheet) for answer, sheet in asked.outcomes.items()}


def _totals_of(sheet: ScoreSheet) -> Message:
    pairs = zip(sheet.names, sheet.totals, strict=True)
    totals = listed((t("{name} {total}", name=name, total=total) for name, total in pairs), "")
    rounds = len(sheet.rounds)
    return tn(
        "{totals}, after {count} round", "{totals}, after {count} rounds", rounds, totals=totals
    )


def export_of(pad: Scorepad) -> ScoreSheet:
    rules, late = NamedRules(pad.rules, pad.rules_name), len(pad.lines) - len(pad.counted)
    return replace(pad.sheet(), rules=rules, stopped=pad.stopped, late=late)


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
