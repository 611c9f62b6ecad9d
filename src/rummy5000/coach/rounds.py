"""A game as separate rounds, so that each can be replayed or reviewed without the rest."""

from dataclasses import dataclass, replace

from rummy5000.engine.round import Round
from rummy5000.records.game_file import (
    GameFileError,
    GameRecord,
    Replay,
    read_game,
    replay,
    write_game,
)

MOST_ROUNDS = 200  # in a file that a server is asked to keep


def with_scores(game: Replay) -> GameRecord:
    """The game's record, with the scores that a file may leave out."""
    rounds = tuple(
        replace(written, scores=tuple(round_.scores()) if round_.over else None)
        for written, round_ in zip(game.record.rounds, game.rounds, strict=True)
    )
    return replace(game.record, rounds=rounds)


def single_rounds(record: GameRecord) -> list[GameRecord]:
    """A game of one round for each round of a record that has its scores."""
    totals = record.starting_totals or (0,) * len(record.players)
    singles = []
    for written in record.rounds:
        singles.append(GameRecord(record.players, record.rules, (written,), totals))
        if written.scores:
            totals = tuple(map(sum, zip(totals, written.scores, strict=True)))
    return singles


def rewound(round_: Round, moves: int = 0) -> Round:
    """The round as it stood after so many of its moves."""
    earlier = Round(round_.players, round_.dealer, round_.deck, round_.rules, round_.totals)
    for _, move in round_.moves[:moves]:
        earlier.play(move)
    return earlier


@dataclass(frozen=True)
class CheckedFile:
    text: str
    names: list[str]
    rounds: int


def check_file(data: bytes) -> CheckedFile | str:
    """A game file written out afresh with its scores, or why it cannot be studied."""
    try:
        record = read_game(data)
        if len(record.rounds) > MOST_ROUNDS:
            return f"it has {len(record.rounds):,} rounds, and the browser opens {MOST_ROUNDS}"
        record = with_scores(replay(record))
    except GameFileError as error:
        return str(error)
    if not record.rounds:
        return "no round has been dealt in it"
    names = [player.name for player in record.players]
    return CheckedFile(write_game(record), names, len(record.rounds))
