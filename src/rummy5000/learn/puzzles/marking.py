"""What a puzzle's table says: the task, the answer's next step if it is shown, and the verdict."""

from collections.abc import Sequence
from functools import lru_cache

from rummy5000.coach.rounds import rewound
from rummy5000.coach.steps import pointers, steps_from
from rummy5000.engine.choices import after_moves, moves_meant
from rummy5000.engine.core.moves import Move
from rummy5000.engine.round import Round, position_of
from rummy5000.learn.analysis.links import board_link
from rummy5000.learn.puzzles.composing import MOST_POSITIONS
from rummy5000.learn.puzzles.puzzle import OWN
from rummy5000.learn.puzzles.solver import Solver
from rummy5000.learn.puzzles.themes import THEMES
from rummy5000.protocol.state import PuzzleCard, PuzzleStep, Verdict
from rummy5000.table.model.setup import Challenge
from rummy5000.words import Text, t

TASKS = {
    "go_out": t("Go out this turn, without drawing."),
    "most_points": t("Add the most points to your side, without drawing."),
}


def puzzle_card(puzzle: Challenge, round_: Round, lead_up: int) -> PuzzleCard:
    """`lead_up` counts the round's moves before the puzzle's turn."""
    start = rewound(round_, lead_up)
    seat, now = start.to_move, round_.view(None)
    assert seat is not None
    added = now.points[seat] - start.view(None).points[seat]
    played = tuple(move for _, move in round_.moves[lead_up:])
    ended = now.to_move != seat
    met = now.went_out == seat if puzzle.goal == "go_out" else added == puzzle.points
    return {
        "id": puzzle.id,
        "goal": puzzle.goal,
        "task": TASKS[puzzle.goal],
        "rating": puzzle.rating,
        "link": None if puzzle.id.startswith(OWN) else f"/puzzles/{puzzle.id}",
        "added": added,
        "shown": puzzle.shown,
        "step": _next_step(puzzle, start, played) if puzzle.shown and not ended else None,
        "verdict": _verdict(puzzle, start, played, added, met) if ended else None,
    }


def _next_step(puzzle: Challenge, start: Round, played: Sequence[Move]) -> PuzzleStep | None:
    """None once the player has left the answer."""
    answer = moves_meant(start, puzzle.solution)
    if list(played) != answer[: len(played)]:
        return None
    step, text, *_ = next(steps_from(after_moves(start, played), answer[len(played) :]))
    return {"text": text, "moves": list(map(str, step)), "point": pointers(step)}


def _verdict(
    puzzle: Challenge, start: Round, played: tuple[Move, ...], added: int, met: bool
) -> Verdict:
    solved = met and played[0].kind == "take"
    if puzzle.goal == "go_out":
        text = t("You went out.") if solved else t("There was a way to go out.")
    elif solved:
        text = t("You added {points} points, and no turn adds more.", points=added)
    else:
        text = t(
            "You added {points} points, of a possible {most}.", points=added, most=puzzle.points
        )
    answer = [] if solved else moves_meant(start, puzzle.solution)
    return {
        "solved": solved,
        "text": text,
        "slip": None if solved else _slip(start.to_text(), played),
        "best": [step.words for step in steps_from(start, answer)],
        "analysis": board_link(start.view(start.to_move), played),
        "themes": [THEMES[theme].title for theme in puzzle.themes],
    }


@lru_cache(maxsize=64)
def _slip(start: str, played: tuple[Move, ...]) -> Text:
    """Names the first move after which no best turn was left."""
    round_ = Round.from_text(start)
    solver = Solver(position_of(round_), MOST_POSITIONS)
    for move in played:
        if move.kind == "discard":
            break
        if move.kind in ("draw", "pass") or not solver.keeps_best(position_of(round_), move.code):
            return t("It slipped away here: {move}.", move=next(steps_from(round_, [move])).words)
        round_.play(move)
    return t("You were on the right track, but discarded too soon.")
