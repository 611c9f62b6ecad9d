"""Checking a game file that a visitor opens."""

from dataclasses import dataclass

from rummy5000.coach.rounds import with_scores
from rummy5000.records.game_file import GameFileError, read_game, replay, write_game
from rummy5000.words import Message, t

MOST_ROUNDS = 1000
FILES_KEPT = 20


@dataclass(frozen=True)
class CheckedFile:
    text: str
    names: list[str]
    rounds: int


def check_file(data: bytes) -> CheckedFile | Message:
    """A game file written out afresh with its scores, or why it cannot be studied."""
    try:
        record = read_game(data)
        if not record.rounds:
            return t("That file cannot be opened: no round has been dealt in it.")
        if len(record.rounds) > MOST_ROUNDS:
            return t(
                "That file cannot be opened: it has {rounds} rounds, and the browser opens {most}.",
                rounds=len(record.rounds),
                most=MOST_ROUNDS,
            )
        record = with_scores(replay(record))
    except GameFileError as error:
        return t("That file cannot be opened: {cause}", cause=error.message)
    names = [player.name for player in record.players]
    return CheckedFile(write_game(record), names, len(record.rounds))
