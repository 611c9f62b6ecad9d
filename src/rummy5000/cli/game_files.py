"""Opens the game file that a command was given."""

from pathlib import Path

from rummy5000.cli.report import UserError
from rummy5000.records.game_file import GameFileError, Replay, load_game, replay
from rummy5000.records.text import printable


def open_game(path: Path) -> Replay:
    """Read and check the file, turning whatever is wrong with it into a `UserError`."""
    name = printable(str(path))
    try:
        return replay(load_game(path))
    except OSError as error:
        raise UserError(f"cannot read {name}: {error.strerror}") from None
    except GameFileError as error:
        raise UserError(f"{name}: {error}") from None
