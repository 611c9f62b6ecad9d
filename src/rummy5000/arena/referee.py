"""Plays one game of a match."""

import random
import reprlib
import traceback
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from rummy5000 import IllegalMove, Move, Round
from rummy5000.arena.entrants import BotMaker
from rummy5000.arena.match import Forfeit, GameResult, Match, Offence
from rummy5000.bots import Bot
from rummy5000.engine.outcome import leader
from rummy5000.records.game_file import GameRecord, Player, RoundRecord, write_game
from rummy5000.records.text import printable


class Referee:
    """Deals a game, asks the bots for their moves, and declares the result."""

    def __init__(self, match: Match, number: int) -> None:
        self._match = match
        self._number = number
        self._seating = match.seating(number)
        self._game = match.new_game(number)
        self._game.deal()

    def play(self, makers: Sequence[BotMaker], note_move: Callable[[str], None]) -> GameResult:
        """Play the game out. `note_move` is told each move once it is made."""
        # A bot that draws on the `random` module itself is then repeatable too.
        random.seed(self._match.bot_seed(self._number, -1))
        bots: dict[int, Bot] = {}
        while (seat := self._next_seat()) is not None:
            view = self._round.view(seat)
            try:
                if seat not in bots:
                    make = makers[self._seating[seat]]
                    bots[seat] = make(self._match.bot_seed(self._number, seat))
                move: object = bots[seat].choose(view)
            except BaseException as error:  # Ctrl-C never reaches this process
                return self._forfeit(seat, "raised", _describe(error))
            if not isinstance(move, Move | str):
                return self._forfeit(seat, "illegal", f"chose {reprlib.repr(move)}, not a move")
            try:
                self._round.play(move)
            except IllegalMove as error:
                return self._forfeit(seat, "illegal", f"chose {reprlib.repr(str(move))}: {error}")
            note_move(str(move))
        return self._result(self._game.winner)

    def salvage(self, moves: Iterable[str], offence: Offence, detail: str) -> GameResult:
        """The result of a game whose process was lost after `moves`: the seat to move forfeits."""
        for move in moves:
            self._next_seat()
            self._round.play(move)
        seat = self._next_seat()
        if seat is None:
            return self._result(self._game.winner)
        return self._forfeit(seat, offence, detail)

    @property
    def _round(self) -> Round:
        return self._game.rounds[-1]

    def _next_seat(self) -> int | None:
        """The seat to move, after a new deal if one is due; None when the game is done."""
        game = self._game
        if self._round.over and not game.over and len(game.rounds) < self._match.max_rounds:
            game.deal()
        return self._round.to_move

    def _forfeit(self, offender: int, offence: Offence, detail: str) -> GameResult:
        """The game goes to whoever leads the others, if one does."""
        totals = self._game.totals
        totals[offender] = min(totals) - 1  # out of the running
        entrant, number = self._seating[offender], len(self._game.rounds)
        return self._result(leader(totals), Forfeit(entrant, number, offence, printable(detail)))

    def _result(self, winning_seat: int | None, forfeit: Forfeit | None = None) -> GameResult:
        seats = [self._seating.index(entrant) for entrant in self._match.table(self._number)]
        scores = [round_.scores() for round_ in self._game.rounds if round_.over]
        return GameResult(
            number=self._number,
            winner=None if winning_seat is None else self._seating[winning_seat],
            points=tuple(self._game.totals[seat] for seat in seats),
            rounds=len(scores),
            forfeit=forfeit,
            file=self._file(forfeit) if self._match.keep_files else None,
            scores=tuple(tuple(each[seat] for seat in seats) for each in scores),
        )

    def _file(self, forfeit: Forfeit | None) -> str:
        names, entrants = self._match.names, self._match.entrants
        record = GameRecord(
            players=tuple(Player(names[index], entrants[index].spec) for index in self._seating),
            rules=self._match.rules,
            rounds=tuple(RoundRecord.of(round_) for round_ in self._game.rounds),
        )
        text = write_game(record)
        if forfeit is not None:
            text += f"# seat {self._round.to_move} forfeits: {forfeit.detail}\n"
        return text


def _describe(error: BaseException) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    message = f": {str(error)[:200]}" if str(error) else ""
    where = f"{Path(place.filename).name}, line {place.lineno}"
    return f"raised {type(error).__name__}{message} ({where})"
