"""The chances that a player passed up in their own rounds, as puzzles."""

from collections.abc import Sequence
from dataclasses import replace

from rummy5000.engine.round import Round, hand_of
from rummy5000.engine.rules import STANDARD, Rules
from rummy5000.learn.puzzles.composing import compose
from rummy5000.learn.puzzles.puzzle import OWN, Puzzle

LEAST_MISSED = 50  # points
MOST_POSITIONS = 500  # fewer than the miner's, since someone is waiting
_GOING_OUT = 10_000  # outranks any points


def plays_as_standard(rules: Rules) -> bool:
    """When a game ends makes no difference to a turn."""
    return rules.replace(target=STANDARD.target, rounds=STANDARD.rounds, customs="") == STANDARD


def biggest_miss(played: Round, seat: int) -> Puzzle | None:
    """The seat's turn that fell furthest short. One a round, as a chance missed tends to stay."""
    if not plays_as_standard(played.rules):
        return None
    round_ = Round(played.players, played.dealer, played.deck)
    moves = [str(move) for _, move in played.moves]
    biggest, most = None, LEAST_MISSED - 1
    for at, move in enumerate(moves):
        puzzle = compose(round_, MOST_POSITIONS) if round_.to_move == seat else None
        if puzzle and (missed := _shortfall(puzzle, round_.copy(), seat, moves[at:])) > most:
            biggest, most = replace(puzzle, id=OWN + puzzle.id), missed
        round_.play(move)
    return biggest


def _shortfall(puzzle: Puzzle, round_: Round, seat: int, moves: Sequence[str]) -> int:
    before = round_.view(None).points[seat]
    for move in moves:
        round_.play(move)
        if round_.to_move != seat or not hand_of(round_, seat):
            break
    after = round_.view(None)
    if after.went_out == seat:
        return 0
    return _GOING_OUT if puzzle.goal == "go_out" else puzzle.points - (after.points[seat] - before)
