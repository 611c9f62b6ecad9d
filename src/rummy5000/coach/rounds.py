"""A game as separate rounds, so that each can be replayed or reviewed without the rest."""

from dataclasses import replace

from rummy5000.engine.round import Round
from rummy5000.records.game_file import GameRecord, Replay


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
    for played, written in enumerate(record.rounds):
        rules = record.rules
        if rules.rounds:  # so that the last round is still played for the game
            rules = rules.replace(rounds=max(1, rules.rounds - played))
        singles.append(GameRecord(record.players, rules, (written,), totals))
        if written.scores:
            totals = tuple(map(sum, zip(totals, written.scores, strict=True)))
    return singles


def rewound(round_: Round, moves: int = 0) -> Round:
    """The round as it stood after so many of its moves."""
    earlier = Round(
        round_.players, round_.dealer, round_.deck, round_.rules, round_.totals, round_.number
    )
    for _, move in round_.moves[:moves]:
        earlier.play(move)
    return earlier
