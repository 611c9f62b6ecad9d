"""A game in play, and the file that keeps it."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from random import Random, SystemRandom

from rummy5000 import Game, Move, Round
from rummy5000.engine.deal import shuffled_deck
from rummy5000.records.game_file import (
    MoveRecord,
    Replay,
    RoundRecord,
    replay,
    save_game,
)

_CAN_BE_UNDONE = ("take", "meld", "lay", "steal")


class CannotPlay(Exception):
    """The game cannot start, or cannot be saved, for a reason that the user can mend."""


class SavedGame:
    """Every change is written to the file before the method that makes it returns."""

    def __init__(self, start: Replay, path: Path, seed: int | None) -> None:
        self.path = path
        self.record = start.record
        self.game = start.game
        if not start.rounds:
            players, rules = start.record.players, start.record.rules
            self.game = Game(len(players), None, rules, seed, start.record.starting_totals)
        self._seed = seed
        # How many moves were on record before each of this turn's commands.
        self._commands: list[int] = []

    @property
    def rounds(self) -> list[Round]:
        return self.game.rounds

    @property
    def round(self) -> Round:
        return self.game.rounds[-1]

    def deal(self) -> None:
        game = self.game
        # A seed goes with the round's number, so a resumed game repeats no deck.
        rng = SystemRandom() if self._seed is None else Random(f"{self._seed} {len(game.rounds)}")
        game.deal(shuffled_deck(game.rules, game.players, game.dealer, rng))
        self.record = replace(self.record, rounds=(*self.record.rounds, RoundRecord.of(self.round)))
        self._save()

    def play(self, moves: Iterable[Move | str]) -> None:
        """Play one command's moves. A refusal of the first changes nothing."""
        before = len(self.round.moves)
        for move in moves:
            self.round.play(move)
        written = self.record.rounds[-1].moves
        self._commands.append(len(written))
        new = (MoveRecord(seat, str(move)) for seat, move in self.round.moves[before:])
        self._write_moves((*written, *new))
        if not self.can_undo:
            self._commands.clear()

    @property
    def can_undo(self) -> bool:
        """A take or a play, while its turn lasts. A draw has shown a card, so it stands."""
        if self.round.over or not self.round.moves:
            return False
        seat, move = self.round.moves[-1]
        return move.kind in _CAN_BE_UNDONE and self.round.view(seat).phase == "play"

    def undo(self) -> None:
        written = self.record.rounds[-1].moves
        self._write_moves(written[: self._commands.pop() if self._commands else -1])
        self.game = replay(self.record).game

    def _write_moves(self, moves: tuple[MoveRecord, ...]) -> None:
        *earlier, current = self.record.rounds
        scores = tuple(self.round.scores()) if self.round.over else None
        current = replace(current, moves=moves, scores=scores)
        self.record = replace(self.record, rounds=(*earlier, current))
        self._save()

    def _save(self) -> None:
        try:
            save_game(self.record, self.path)
        except OSError as error:
            raise CannotPlay(f"cannot save the game to {self.path}: {error.strerror}") from None
