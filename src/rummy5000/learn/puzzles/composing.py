"""Make a puzzle of a position: solve it, name its motives and grade it."""

import math
from functools import reduce

from rummy5000.engine.core import moves
from rummy5000.engine.core.legal import legal_moves
from rummy5000.engine.core.position import PICKUP, Position
from rummy5000.engine.round import Round, position_of
from rummy5000.learn.puzzles.greedy import greedy_turn
from rummy5000.learn.puzzles.puzzle import THEMES, Puzzle, id_of
from rummy5000.learn.puzzles.solver import Solver, TooLargeError, options

MOST_POSITIONS = 1500
DEEP = 3  # cards taken
LEAST_SHORTFALL = 15  # points: missing one low card is an oversight, not a puzzle


def compose(round_: Round, most_positions: int = MOST_POSITIONS) -> Puzzle | None:
    """None unless a turn is about to begin, can use the pile, and is small enough to prove."""
    solver = _solved(start := position_of(round_), most_positions)
    return None if solver is None else _written(round_, start, solver)


def mine(round_: Round) -> Puzzle | None:
    """As `compose`, but only with a motive, and where greed falls short after every pickup."""
    solver = _solved(start := position_of(round_), MOST_POSITIONS)
    if solver is None:
        return None
    greedy = [greedy_turn(start, pickup, solver.goal) for pickup in options(start)]
    if solver.goal == "go_out":
        obvious = any(turn.cards_left == 1 for turn in greedy)
    else:
        end = reduce(Position.after, solver.best_line(start), start)
        best = solver.points(end) - solver.points(start)
        obvious = best - max(turn.points for turn in greedy) < LEAST_SHORTFALL
    if obvious:
        return None
    puzzle = _written(round_, start, solver)
    return puzzle if puzzle.themes else None


def _solved(start: Position, most_positions: int) -> Solver | None:
    if start.phase != PICKUP or not options(start):
        return None
    try:
        return Solver(start, most_positions)
    except TooLargeError:
        return None


def _written(round_: Round, start: Position, solver: Solver) -> Puzzle:
    line = solver.best_line(start)
    end = reduce(Position.after, line, start)
    floats = end.seat != start.seat
    steals = sum(moves.kind_of(move) == moves.STEAL for move in line)
    good_pickups = [pickup for pickup in options(start) if solver.keeps_best(start, pickup)]
    greedy = greedy_turn(start, line[0], solver.goal)
    slip = _first_slip(start.after(line[0]), greedy.plays, solver)
    motives = {
        "deep_pickup": min(map(moves.depth_of, good_pickups)) >= DEEP,
        "steal": steals >= 1,
        "steal_chain": steals >= 2,
        "wild_placement": _lays_wild(start, slip) and _lays_wild(start, line),
        "floating": floats or (solver.goal == "go_out" and greedy.cards_left == 0),
    }
    return Puzzle(
        id=id_of(round_),
        goal=solver.goal,
        themes=tuple(theme for theme in THEMES if motives[theme]),
        rating=_rating(len(line), steals, solver.chance(start)),
        points=solver.points(end) - solver.points(start),
        players=round_.players,
        dealer=round_.dealer,
        deck=round_.deck,
        moves=tuple(str(move) for _, move in round_.moves),
        solution=tuple(map(moves.move_text, line if floats else [*line, _discard(end)])),
    )


def _first_slip(position: Position, plays: list[int], solver: Solver) -> list[int]:
    """The play that first gives up the best turn, if one does."""
    for play in plays:
        if not solver.keeps_best(position, play):
            return [play]
        position = position.after(play)
    return []


def _lays_wild(position: Position, plays: list[int]) -> bool:
    return any(position.terms.is_wild(card) for play in plays for card in moves.cards_of(play))


def _discard(position: Position) -> int:
    """Any would do, so the cheapest."""
    discards = [move for move in legal_moves(position) if moves.kind_of(move) == moves.DISCARD]
    return min(discards, key=lambda move: position.terms.values[moves.card_of(move)])


def _rating(length: int, steals: int, chance: float) -> int:
    """An estimate: a turn is harder the longer it is, and the less luck could find it."""
    return int(round(400 + 70 * length + 80 * steals - 70 * math.log2(chance), -1))
