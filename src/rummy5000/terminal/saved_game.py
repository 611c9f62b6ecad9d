"""A table at the keyboard, and the game file that keeps it."""

from collections.abc import Coroutine, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random, SystemRandom
from typing import Any

from rummy5000 import Move, Round
from rummy5000.protocol import commands
from rummy5000.records.game_file import GameRecord, Replay, save_game
from rummy5000.table.decide import calls, dealing
from rummy5000.table.fold.entries import fold
from rummy5000.table.model.state import Table
from rummy5000.table.ports import Ports
from rummy5000.table.record import game_record
from rummy5000.table.session.local import MemoryLog, run_now, think_inline
from rummy5000.table.session.session import Session
from rummy5000.terminal.restore import entries_of, visitor_in

THINK_MS = 500
_ID = "keyboard"  # nothing is sent twice here, so commands need no ids of their own


class CannotPlay(Exception):
    """The game cannot start, or cannot be saved, for a reason that the user can mend."""


class SavedGame:
    """Every change is written to the file before the method that makes it returns."""

    def __init__(self, start: Replay, path: Path, seed: int | None, dealer: int | None) -> None:
        self.path = path
        self.players = start.record.players
        self._start = start.record
        self._seed = seed
        self._rng = SystemRandom() if seed is None else Random(seed)
        if dealer is None:
            dealer = self._rng.randrange(len(self.players))
        # The clock stands still: people take their time, and the screen makes the bots' pauses.
        # A time limit on thinking would make a seeded game depend on the machine's speed.
        think_ms = THINK_MS if seed is None else None
        ports = Ports(lambda: 0, think_inline, self._rng, pace=0, think_ms=think_ms)
        self._log = MemoryLog(entries_of(start, dealer))
        self._session = Session(fold(self._log.entries), self._log, ports)
        self._session.set_present(self.table.visitors)
        if not start.rounds:
            self._run(self._session.commit(dealing.start))

    @property
    def table(self) -> Table:
        return self._session.table

    @property
    def record(self) -> GameRecord:
        """The rounds that the file came with keep their proofs of the shuffle.

        New ones get none, since the file shows their decks from the start anyway.
        """
        proofs = dict(enumerate(round_.commitment for round_ in self._start.rounds))
        rounds = game_record(self.table, self._log.entries, in_play=True).rounds
        kept = (replace(round_, commitment=proofs.get(n)) for n, round_ in enumerate(rounds))
        return replace(self._start, rounds=tuple(kept))

    @property
    def awaited(self) -> int | None:
        """The person who must move or answer a chance to call; None if the table goes on alone."""
        table = self.table
        if table.phase == "call":
            return next(iter(calls.awaited(table)), None)
        return table.turn if table.turn in table.people else None

    @property
    def round(self) -> Round:
        """The latest round. During a chance to call, it stands as the awaited person meets it."""
        play, seat = self.table.play, self.awaited
        assert play is not None
        return calls.offered_to(play, seat) if play.window and seat is not None else play.round

    @property
    def can_undo(self) -> bool:
        return bool(self.table.play and self.table.play.checkpoints)

    def play(self, seat: int, moves: Sequence[Move]) -> None:
        at, typed = self.table.position, tuple(map(str, moves))
        if self.table.phase == "play":
            self._do(seat, commands.Move(type="move", id=_ID, at=at, moves=typed))
        elif moves[0].kind == "pass":
            self._do(seat, commands.Pass(type="pass", id=_ID, window=at))
        else:
            self._do(seat, commands.Call(type="call", id=_ID, window=at, move=typed[0]))

    def undo(self, seat: int) -> None:
        self._do(seat, commands.Undo(type="undo", id=_ID, at=self.table.position))

    def cut(self, place: int | None) -> None:
        """With no place, the table cuts at random."""
        seat, window = self.table.cutter, self.table.position
        if seat is None or place is None:
            self._run(self._session.fire_due())
        else:
            self._do(seat, commands.Cut(type="cut", id=_ID, window=window, place=place))

    def shuffle(self) -> None:
        """Begin the next round, up to its cut."""
        self._reseed()
        run_now(self._session.commit(dealing.next_round))

    def go_on(self) -> None:
        """Let a bot make one move."""
        self._reseed()
        self._run(self._session.fire_due())

    def settle_calls(self) -> tuple[int, ...]:
        """Give the card to the nearest caller, and return the people who called in vain."""
        told = self.table.happenings
        self.go_on()
        news = self.table.feed[len(self.table.feed) - (self.table.happenings - told) :]
        return tuple(seat for happening in news for seat in happening.beat)

    def _do(self, seat: int, command: commands.Change) -> None:
        self._run(self._session.do(visitor_in(seat), command))

    def _reseed(self) -> None:
        """By the place in the game, so that a resumed game goes as it would have at one sitting."""
        if self._seed is not None:
            self._rng.seed(f"{self._seed} {len(self.table.scores)} {len(self.round.moves)}")

    def _run(self, change: Coroutine[Any, Any, object]) -> None:
        """Make a change, and save it."""
        run_now(change)
        try:
            save_game(self.record, self.path)
        except OSError as error:
            raise CannotPlay(f"cannot save the game to {self.path}: {error.strerror}") from None
