"""Turns a game record into text, and saves it."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from rummy5000.records.game_file.record import FORMAT, VERSION, GameRecord, Player, RoundRecord
from rummy5000.records.text import printable

SUFFIX = ".rummy"
CARDS_ON_A_LINE = 13


def write_game(record: GameRecord) -> str:
    """The text of a game file. Reading it gives an equal record."""
    lines = [f"{FORMAT} {VERSION}", "", *_heading(record)]
    for number, round_ in enumerate(record.rounds, start=1):
        lines += ["", f"round {number}", *_round(round_)]
    if record.agreed_finish:
        lines += ["", "finish agreed"]
    return "\n".join(lines) + "\n"


def save_game(record: GameRecord, path: Path) -> None:
    """Replace the file in one step, so that a crash or a full disk leaves the last good copy."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(write_game(record).encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _heading(record: GameRecord) -> Iterator[str]:
    for seat, player in enumerate(record.players):
        yield f"player {seat} {_player(player)}"
    for key, value in record.rules.changes().items():
        yield f"rule {key} {_quoted(value) if key == 'customs' else json.dumps(value)}"
    if record.starting_totals is not None:
        yield f"totals {_spaced(record.starting_totals)}"


def _round(round_: RoundRecord) -> Iterator[str]:
    for seat, player in round_.played_by:
        yield f"played-by {seat} {_player(player)}"
    yield f"dealer {round_.dealer}"
    for start in range(0, len(round_.deck), CARDS_ON_A_LINE):
        yield f"deck {_spaced(round_.deck[start : start + CARDS_ON_A_LINE])}"
    if round_.commitment is not None:
        yield f"salt {round_.commitment.salt}"
        yield f"hash {round_.commitment.hash}"
        yield f"cut {round_.commitment.cut}"
    for move in round_.moves:
        mark = "" if move.mark is None else f" ({move.mark})"
        yield f"{move.seat} {move.move}{mark}"
    if round_.scores is not None:
        yield f"scores {_spaced(round_.scores)}"


def _player(player: Player) -> str:
    return _quoted(player.name) + ("" if player.bot is None else f" bot {_quoted(player.bot)}")


def _spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


def _quoted(text: str) -> str:
    """A JSON string that keeps letters and emoji, and escapes what could break a line."""
    return printable(json.dumps(text, ensure_ascii=False))
