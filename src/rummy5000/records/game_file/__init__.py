"""The game file: a whole game as versioned, readable text. docs/game-file.md gives the format."""

from rummy5000.records.game_file.commitment import commit_to_deck, new_salt
from rummy5000.records.game_file.playback import Replay, replay
from rummy5000.records.game_file.reader import MAX_BYTES, load_game, read_game
from rummy5000.records.game_file.record import (
    Commitment,
    GameFileError,
    GameRecord,
    Mark,
    MoveRecord,
    Player,
    RoundRecord,
)
from rummy5000.records.game_file.writer import SUFFIX, save_game, write_game

__all__ = [
    "MAX_BYTES",
    "SUFFIX",
    "Commitment",
    "GameFileError",
    "GameRecord",
    "Mark",
    "MoveRecord",
    "Player",
    "Replay",
    "RoundRecord",
    "commit_to_deck",
    "load_game",
    "new_salt",
    "read_game",
    "replay",
    "save_game",
    "write_game",
]
