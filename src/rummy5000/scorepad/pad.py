"""A scorepad: the game as its log of changes leaves it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, Self

from rummy5000.engine.errors import RulesError
from rummy5000.engine.game import next_dealer, winner_of
from rummy5000.engine.rules import Rules
from rummy5000.engine.rules.house_rules import check_playable
from rummy5000.records.score_sheet import ScoreSheet, SheetRound
from rummy5000.records.score_sheet.sheet import (
    MAX_NAME_LENGTH,
    MAX_PLAYERS,
    MAX_ROUNDS,
    MIN_PLAYERS,
    name_key,
    quoted,
    tidy,
)
from rummy5000.scorepad.changes import (
    MAX_TAPPED,
    Add,
    Change,
    ChangeRules,
    Correct,
    Deal,
    Edit,
    Entry,
    Finish,
    Opening,
    Redo,
    Refusal,
    Remove,
    Rename,
    Tapped,
    Totals,
    Undo,
)
from rummy5000.scorepad.scoring import queries, scores_of

MAX_CHANGES = 2000


@dataclass(frozen=True)
class Line:
    """One round on the pad."""

    id: str
    entry: Entry
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Win:
    seat: int
    after: int
    """How many rounds had been played. A sheet or a correction can leave more on the pad."""


class Scorepad:
    def __init__(self, opening: Opening, changes: Iterable[Change] = ()) -> None:
        self.opening = opening
        self.changes = tuple(changes)
        self._rules = opening.rules
        self.names = opening.names
        self.stopped = False
        self.to_undo: Edit | None = None

        self._undone: list[str] = []
        for change in self.changes:
            if isinstance(change, Undo) and change.change not in self._undone:
                self._undone.append(change.change)
            elif isinstance(change, Redo) and change.change in self._undone:
                self._undone.remove(change.change)

        self._entries: dict[str, Entry] = {
            f"sheet-{number}": entry for number, entry in enumerate(opening.rounds, start=1)
        }
        undone = set(self._undone)
        for change in self.changes:
            if isinstance(change, Edit) and change.id not in undone:
                self._apply(change)
                self.to_undo = change
        self.rules = Rules(**self._rules)
        self.lines = [
            Line(key, entry, scores_of(entry, self.rules)) for key, entry in self._entries.items()
        ]

    @classmethod
    def from_sheet(cls, sheet: ScoreSheet, rules: dict[str, Any], dealer: int = 0) -> Self:
        """`dealer` deals the first round, unless the sheet says who did."""
        names = checked_names(sheet.names)
        check_seat(dealer, names)
        rounds = tuple(Totals.model_validate(vars(round_)) for round_ in sheet.rounds)
        keys = checked_rules(rules, len(names))
        return cls(
            Opening(names=names, rules=keys, dealer=dealer, start=sheet.start, rounds=rounds)
        )

    def _apply(self, edit: Edit) -> None:
        match edit:
            case Add():
                self._entries[edit.id] = edit.entry
                self.stopped = False
            case Correct() if edit.round in self._entries:
                self._entries[edit.round] = edit.entry
            case Remove():
                self._entries.pop(edit.round, None)
            case Rename():
                self.names = edit.names
            case ChangeRules():
                self._rules = edit.rules
            case Finish():
                self.stopped = True

    def after(self, change: Change) -> Self:
        """The pad with one more change, or `Refusal`."""
        pad = type(self)(self.opening, (*self.changes, self._checked(change)))
        if len(pad.lines) > MAX_ROUNDS:
            raise Refusal(f"A scorepad holds {MAX_ROUNDS:,} rounds. Start a new one.")
        return pad

    def _checked(self, change: Change) -> Change:
        """The change as it is to be stored."""
        if len(self.changes) >= MAX_CHANGES:
            raise Refusal(f"A scorepad holds {MAX_CHANGES:,} changes. Start a new one.")
        if isinstance(change, Add | Correct):
            self.check_entry(change.entry)
        match change:
            case Add() if change.id in self._entries:
                raise Refusal("That round is on the scorepad already.")
            case Correct() | Remove() if change.round not in self._entries:
                raise Refusal("That round is no longer on the scorepad.")
            case Deal():
                check_seat(change.dealer, self.names)
            case Rename() if len(change.names) != len(self.names):
                raise Refusal(f"This scorepad has {len(self.names)} players.")
            case Rename():
                return Rename(id=change.id, names=checked_names(change.names))
            case ChangeRules():
                return ChangeRules(id=change.id, rules=checked_rules(change.rules, len(self.names)))
            case Undo() | Redo() if self._edit(change.change) is None:
                raise Refusal("That change was never saved.")
        return change

    def check_entry(self, entry: Entry) -> None:
        by_seat = [entry.scores] if isinstance(entry, Totals) else [entry.melded, entry.left]
        if any(len(column) != len(self.names) for column in by_seat):
            raise Refusal(f"A round needs a score for each of the {len(self.names)} players.")
        if isinstance(entry, Tapped) and sum(map(len, entry.melded + entry.left)) > MAX_TAPPED:
            raise Refusal(f"A round holds at most {MAX_TAPPED} cards.")
        for seat in (entry.dealer, None if isinstance(entry, Totals) else entry.went_out):
            if seat is not None:
                check_seat(seat, self.names)

    def queries(self, entry: Entry) -> list[str]:
        return [] if entry.insisted else queries(entry, self.names, self.rules)

    def _edit(self, change_id: str) -> Edit | None:
        edits = (change for change in self.changes if isinstance(change, Edit))
        return next((edit for edit in edits if edit.id == change_id), None)

    @property
    def to_redo(self) -> Edit | None:
        """What was undone last, unless something new has been done since."""
        undone_since_last_edit: set[str] = set()
        for change in self.changes:
            if isinstance(change, Edit):
                undone_since_last_edit.clear()
            elif isinstance(change, Undo):
                undone_since_last_edit.add(change.change)
        if self._undone and self._undone[-1] in undone_since_last_edit:
            return self._edit(self._undone[-1])
        return None

    @cached_property
    def running_totals(self) -> list[tuple[int, ...]]:
        """The totals at the start, and after each round."""
        start = self.opening.start or (0,) * len(self.names)
        return list(accumulate((line.scores for line in self.lines), _add, initial=start))

    @property
    def totals(self) -> tuple[int, ...]:
        return self.running_totals[-1]

    @property
    def counted(self) -> list[Line]:
        """The rounds of the game itself, which ended when it was won."""
        return self.lines[: self.win.after] if self.win else self.lines

    @cached_property
    def win(self) -> Win | None:
        for played, totals in enumerate(self.running_totals[1:], start=1):
            if (seat := winner_of(totals, self.rules)) is not None:
                return Win(seat, played)
        best = max(self.totals)
        if self.stopped and self.totals.count(best) == 1:
            return Win(self.totals.index(best), len(self.lines))
        return None

    @property
    def winner(self) -> int | None:
        return self.win.seat if self.win else None

    @property
    def over(self) -> bool:
        return self.stopped or self.win is not None

    @cached_property
    def _deal(self) -> Deal | None:
        last = self.lines[-1].id if self.lines else None
        deals = (change for change in reversed(self.changes) if isinstance(change, Deal))
        return next((deal for deal in deals if deal.after == last), None)

    @property
    def dealer(self) -> int:
        """Who deals the round being played now."""
        if self._deal:
            return self._deal.dealer
        dealer = self.opening.dealer
        for line in self.lines:
            dealt = dealer if line.entry.dealer is None else line.entry.dealer
            dealer = next_dealer(dealt, len(self.names))
        return dealer

    @property
    def wild(self) -> str | None:
        return self._deal.wild if self._deal else None

    def sheet(self) -> ScoreSheet:
        rounds = (
            SheetRound(line.scores, line.entry.dealer, line.entry.wild) for line in self.lines
        )
        return ScoreSheet(self.names, tuple(rounds), self.opening.start)


def _add(totals: tuple[int, ...], scores: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(total + score for total, score in zip(totals, scores, strict=True))


def check_seat(seat: int, names: Sequence[str]) -> None:
    if not 0 <= seat < len(names):
        raise Refusal(f"This scorepad has {len(names)} players, and no seat {seat}.")


def checked_rules(keys: dict[str, Any], players: int) -> dict[str, Any]:
    """Every house rule, given those that differ from standard."""
    try:
        rules = Rules(**keys)
        check_playable(rules, players)
    except RulesError as error:
        raise Refusal(str(error)) from None
    return rules.as_dict()


def checked_names(typed: Sequence[str]) -> tuple[str, ...]:
    names = tuple(map(tidy, typed))
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise Refusal(f"A scorepad takes {MIN_PLAYERS} to {MAX_PLAYERS} names.")
    taken = set()
    for name in names:
        if not name:
            raise Refusal("Every player needs a name.")
        if len(name) > MAX_NAME_LENGTH:
            raise Refusal(
                f"{quoted(name)} is too long: a name has at most {MAX_NAME_LENGTH} letters."
            )
        if name_key(name) in taken:
            raise Refusal(f"Two players are called {quoted(name)}. Add an initial to one.")
        taken.add(name_key(name))
    return names
