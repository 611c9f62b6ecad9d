"""What runs in a supervisor's child process, where the bots are.

Every move also goes to the journal file, which is how the supervisor knows that play goes on, and
whom to blame when it does not.
"""

from pathlib import Path

from rummy5000.arena.entrants import ArenaError, BotMaker
from rummy5000.arena.match import GameResult, Match
from rummy5000.arena.referee import Referee

_makers: list[BotMaker] = []  # a process serves one match


def import_bots(match: Match) -> ArenaError | None:
    """The error is returned, since one that is raised loses its message on the way back."""
    try:
        _makers[:] = [entrant.load() for entrant in match.entrants]
    except ArenaError as error:
        return error
    return None


def play_game(match: Match, number: int, journal_path: Path) -> GameResult:
    with journal_path.open("ab", buffering=0) as journal:

        def note_move(move: str) -> None:
            journal.write(" ".join(move.split()).encode() + b"\n")

        return Referee(match, number).play(_makers, note_move)
