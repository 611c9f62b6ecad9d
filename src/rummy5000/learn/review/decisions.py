"""A seat's moves, grouped into the decisions that it made for itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rummy5000.coach.rounds import rewound
from rummy5000.engine.core.moves import Move
from rummy5000.engine.round import Round
from rummy5000.records.game_file import Mark, Replay

_STANDS_ALONE = ("draw", "take", "rummy", "pass")


@dataclass(frozen=True)
class Decision:
    """A pickup, a call or a pass; or else all the plays and the discard that follow one."""

    at: int  # how many moves of the round came before it
    moves: tuple[Move, ...]


def decisions(round_: Round, marks: Sequence[Mark | None], seat: int) -> Iterator[Decision]:
    """A stand-in's moves and lost races are left out."""
    plays: list[Move] = []
    for at, ((mover, move), mark) in enumerate(zip(round_.moves, marks, strict=True)):
        own = mover == seat and mark is None
        if own and move.kind not in _STANDS_ALONE:
            plays.append(move)
            continue
        if plays:
            yield Decision(at - len(plays), tuple(plays))
            plays = []
        if own:
            yield Decision(at, (move,))
    if plays:
        yield Decision(len(marks) - len(plays), tuple(plays))


def choices(game: Replay, seat: int) -> Iterator[tuple[Round, Decision]]:
    """The decisions that had a choice in them, each with a copy of the round as it then stood."""
    [whole], [marks] = game.rounds, game.marks
    round_, moves = rewound(whole), whole.moves
    for decision in decisions(whole, marks, seat):
        for _, move in moves[len(round_.moves) : decision.at]:
            round_.play(move)
        if len(round_.legal_moves()) > 1 or len(decision.moves) > 1:
            yield round_.copy(), decision
