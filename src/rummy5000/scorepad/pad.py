"""A scorepad: the game as its log of changes leaves it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, Self

from rummy5000.engine.game import next_dealer
from rummy5000.engine.outcome import finish_reached, winner_of
from rummy5000.engine.rules import Rules
from rummy5000.protocol.state import Words
from rummy5000.records.score_sheet import ScoreSheet, SheetRound
from rummy5000.records.score_sheet.sheet import MAX_ROUNDS
from rummy5000.scorepad.changes import Add, Change, Deal, Edit, Entry, Opening, Refusal, Totals
from rummy5000.scorepad.checks import check_entry, check_seat, checked_names, checked_rules
from rummy5000.scorepad.scoring import queries, scores_of
from rummy5000.words import Message, t

MAX_CHANGES = 2000


@dataclass(frozen=True)
class Line:
    """One round on the pad."""

    id: str
    entry: Entry
    scores: tuple[int, ...]
    queries: Sequence[Words]


@dataclass(frozen=True)
class Win:
    seat: int
    after: int
    """How many rounds had been played. A sheet or a correction can leave more on the pad."""


class ScoredAlready(Refusal):
    """Another tab or device saved this round first, as `line`. `scores` are the refused ones."""

    def __init__(self, line: Line, number: int, scores: tuple[int, ...]) -> None:
        super().__init__(t("Round {number} was already saved.", number=number))
        self.line = line
        self.scores = scores


class Scorepad:
    """Never changed once made. `similar` is another version of it, whose sums are reused."""

    def __init__(
        self, opening: Opening, changes: Iterable[Change] = (), similar: "Scorepad | None" = None
    ) -> None:
        self.opening = opening
        self.changes = tuple(changes)
        self.version = len(self.changes)
        self.names = opening.names
        self.rules_name = opening.rules_name
        self.stopped = False
        self.table: str | None = None
        self._rules = opening.rules
        self._entries: dict[str, Entry] = {
            f"sheet-{number}": entry for number, entry in enumerate(opening.rounds, start=1)
        }
        # Deals and added rounds, each under the id of the round that it follows.
        self._deals: dict[str | None, list[Deal]] = {}
        self._added_after: dict[str | None, str] = {}

        self.done, self.undone = _sort_edits(self.changes)
        for edit in self.done:
            self._apply(edit)
        self.rules = Rules(**self._rules)
        self.lines = self._score(similar)

    @classmethod
    def from_sheet(
        cls,
        sheet: ScoreSheet,
        rules: dict[str, Any],
        dealer: int = 0,
        rules_name: str = "",
        from_table: str | None = None,
    ) -> Self:
        """`dealer` deals the first round, unless the sheet says who did."""
        names = checked_names(sheet.names)
        check_seat(dealer, names)
        keys, rules_name = checked_rules(rules, rules_name, len(names))
        opening = Opening(
            names=names,
            rules=keys,
            dealer=dealer,
            start=sheet.start,
            rounds=tuple(Totals.model_validate(vars(round_)) for round_ in sheet.rounds),
            rules_name=rules_name,
            from_table=from_table,
        )
        return cls(opening)

    def _apply(self, edit: Edit) -> None:
        # By `type`, since matching a pydantic class is many times slower.
        match edit.type:
            case "add":
                self._entries[edit.id] = edit.entry
                self._added_after[edit.follows] = edit.id
                self.stopped = False
            case "deal":
                self._deals.setdefault(edit.after, []).append(edit)
            case "correct" if edit.round in self._entries:
                self._entries[edit.round] = edit.entry
            case "remove":
                self._entries.pop(edit.round, None)
            case "rename":
                self.names = edit.names
            case "rules":
                self._rules, self.rules_name = edit.rules, edit.name
            case "finish":
                self.stopped = True
            case "online":
                self.table = edit.table

    def _score(self, similar: "Scorepad | None") -> list[Line]:
        known = {}
        if similar and similar.rules == self.rules:
            renamed = similar.names != self.names  # a query names its player
            known = {line.id: line for line in similar.lines if not (renamed and line.queries)}
        return [
            line
            if (line := known.get(key)) and line.entry is entry
            else Line(key, entry, scores_of(entry, self.rules), self.queries(entry))
            for key, entry in self._entries.items()
        ]

    def at(self, version: int) -> Self:
        """The pad as its first `version` changes left it."""
        return type(self)(self.opening, self.changes[:version], self)

    def after(self, change: Change) -> Self:
        """The pad with one more change, or `Refusal`."""
        pad = type(self)(self.opening, (*self.changes, self._checked(change)), self)
        if len(pad.lines) > MAX_ROUNDS:
            raise Refusal(t("A scorepad holds {most} rounds. Start a new one.", most=MAX_ROUNDS))
        return pad

    def has(self, change_id: str) -> bool:
        return any(change.id == change_id for change in self.changes)

    def _checked(self, change: Change) -> Change:
        """The change as it is to be stored."""
        if self.version >= MAX_CHANGES:
            raise Refusal(t("A scorepad holds {most} changes. Start a new one.", most=MAX_CHANGES))
        if self.table and (change.type != "undo" or change.change != self.done[-1].id):
            raise Refusal(t("This game has moved to an online table. Undo brings it back here."))
        if change.type == "add" or change.type == "correct":
            check_entry(change.entry, self.names)
        match change.type:
            case "add":
                self._check_new(change)
            case "correct" | "remove" if change.round not in self._entries:
                raise Refusal(t("That round is no longer on the scorepad."))
            case "deal":
                check_seat(change.dealer, self.names)
            case "rename" if len(change.names) != len(self.names):
                raise Refusal(t("This scorepad has {count} players.", count=len(self.names)))
            case "rename":
                return change.model_copy(update={"names": checked_names(change.names)})
            case "rules":
                keys, name = checked_rules(change.rules, change.name, len(self.names))
                return change.model_copy(update={"rules": keys, "name": name})
            case "undo" | "redo":
                named = next((it for it in reversed(self.changes) if it.id == change.change), None)
                if not isinstance(named, Edit):
                    raise Refusal(t("That change was never saved."))
                if change.type == "redo" and named.type == "online":
                    raise Refusal(t("That table has been closed. Choose “Carry on online” again."))
        return change

    def _check_new(self, add: Add) -> None:
        if add.id in self._entries:
            raise Refusal(t("That round is on the scorepad already."))
        if add.follows is None:
            return
        ids = ["", *self._entries]
        if add.follows in ids:
            place = ids.index(add.follows)
        elif (rival := self._added_after.get(add.follows)) in self._entries:
            place = ids.index(rival) - 1  # the round that both followed has since been removed
        else:
            return
        if place < len(self.lines):
            raise ScoredAlready(self.lines[place], place + 1, scores_of(add.entry, self.rules))

    def queries(self, entry: Entry) -> list[Message]:
        return [] if entry.insisted else queries(entry, self.names, self.rules)

    @cached_property
    def _columns(self) -> list[tuple[int, ...]]:
        """For each seat, the total that it started from and then its scores."""
        start = self.opening.start or (0,) * len(self.names)
        return list(zip(start, *[line.scores for line in self.lines], strict=True))

    def totals_after(self, played: int) -> tuple[int, ...]:
        return tuple(sum(column[: played + 1]) for column in self._columns)

    @property
    def totals(self) -> tuple[int, ...]:
        """Of every round on the pad, even those after a win."""
        return self.totals_after(len(self.lines))

    @property
    def final_totals(self) -> tuple[int, ...]:
        return self.totals_after(len(self.counted))

    @property
    def late(self) -> int:
        """How many rounds came after the win."""
        return len(self.lines) - len(self.counted)

    @property
    def counted(self) -> list[Line]:
        """The rounds of the game itself, which ended when it was won."""
        return self.lines[: self.win.after] if self.win else self.lines

    @cached_property
    def win(self) -> Win | None:
        # Unless each player's highest total so far would end the game, no round can have.
        highest = [max(accumulate(column)) for column in self._columns]
        if finish_reached(highest, self.rules, len(self.lines)):
            for played, totals in enumerate(zip(*map(accumulate, self._columns), strict=True)):
                if (seat := winner_of(totals, self.rules, played)) is not None:
                    return Win(seat, played)
        seat = winner_of(self.totals, self.rules, len(self.lines), agreed=self.stopped)
        return None if seat is None else Win(seat, len(self.lines))

    @property
    def winner(self) -> int | None:
        return self.win.seat if self.win else None

    @property
    def over(self) -> bool:
        return self.stopped or self.win is not None

    @property
    def closed(self) -> bool:
        """Whether nothing more is to be scored here: the game is over, or has moved online."""
        return self.over or self.table is not None

    def deal_after(
        self, round_id: str | None, before: Deal | None = None
    ) -> tuple[int, str | None]:
        """The dealer and wild rank of the round that follows one, or as they were `before`."""
        deals = self._deals.get(round_id, [])
        if deals := deals[: deals.index(before)] if before else deals:
            return deals[-1].dealer, deals[-1].wild
        # The deal has passed on once for each round since the last whose dealer was noted.
        passes, dealer, reached = 0, self.opening.dealer, False
        for line in reversed(self.lines):
            if reached := reached or line.id == round_id:
                passes += 1
                if line.entry.dealer is not None:
                    dealer = line.entry.dealer
                    break
        for _ in range(passes):
            dealer = next_dealer(dealer, len(self.names))
        return dealer, None

    @cached_property
    def _deal(self) -> tuple[int, str | None]:
        return self.deal_after(self.lines[-1].id if self.lines else None)

    @property
    def dealer(self) -> int:
        """Who deals the round being played now."""
        return self._deal[0]

    @property
    def wild(self) -> str | None:
        return self._deal[1]

    def sheet(self) -> ScoreSheet:
        rounds = (
            SheetRound(line.scores, line.entry.dealer, line.entry.wild) for line in self.lines
        )
        return ScoreSheet(self.names, tuple(rounds), self.opening.start)


def _sort_edits(changes: Iterable[Change]) -> tuple[list[Edit], list[Edit]]:
    """The edits that stand, and those undone since the latest edit. Both have the latest last."""
    edits: dict[str, Edit] = {}
    set_aside: set[str] = set()
    to_redo: dict[str, Edit] = {}
    for change in changes:
        if change.type == "undo":
            if change.change not in set_aside:
                set_aside.add(change.change)
                if edits[change.change].type != "online":  # its table has been closed
                    to_redo[change.change] = edits[change.change]
        elif change.type == "redo":
            set_aside.discard(change.change)
            to_redo.pop(change.change, None)
        elif change.type != "rewritten":
            edits[change.id] = change
            to_redo.clear()
    return [edit for key, edit in edits.items() if key not in set_aside], list(to_redo.values())
