"""What a seat gave away in a round, beside what two bots would have: the job for a worker.

Unlike a review, it counts every small loss and plays nothing out, so it is ten times as quick.
"""

from collections.abc import Sequence
from functools import cache

from rummy5000.bots import create_bot
from rummy5000.bots.evaluation.network import trained_network
from rummy5000.bots.memory import recall
from rummy5000.bots.search.planner import Line, plan
from rummy5000.bots.search.turns import WIDTH
from rummy5000.engine.core.moves import DRAW, Move
from rummy5000.engine.round import Round
from rummy5000.engine.view import View
from rummy5000.learn.rating.ladder import Losses
from rummy5000.learn.review.decisions import choices
from rummy5000.records.game_file import GameRecord, replay

_IN_MID_TURN = ("play", "discard")

Choice = tuple[Move, ...]


def losses_in(single: GameRecord, seat: int) -> Losses:
    """`single` is a game of one round."""
    costs = [[0.0, 0.0, 0.0]]
    for round_, decision in choices(replay(single), seat):
        bots = [_choice_of(level, round_.copy(), seat) for level in ("easy", "medium")]
        costs.append(_costs(round_.view(seat), [decision.moves, *bots]))
    return Losses(*(round(sum(column)) for column in zip(*costs, strict=True)))


def _choice_of(level: str, round_: Round, seat: int) -> Choice:
    """A pickup, a call or a pass; or else the rest of the turn."""
    bot, moves = create_bot(level), []
    while (view := round_.view(seat)).phase in _IN_MID_TURN and view.legal_moves:
        moves.append(bot.choose(view))
        round_.play(moves[-1])
    return tuple(moves) or (bot.choose(view),)


def _costs(view: View, made: Sequence[Choice]) -> list[float]:
    """In points, by the expert's network, against the best choice that it finds."""
    outlook = recall(view)
    appraisal = trained_network().appraisal(outlook)

    @cache
    def value(choice: Choice) -> float:
        if [move.code for move in choice] == [DRAW]:
            return appraisal.before_drawing()
        line = Line(outlook.position, [])
        for move in choice:
            line = line.then(move.code)
        return plan(line, appraisal.judge, WIDTH)[0].value

    starts = [()] if view.phase in _IN_MID_TURN else [(move,) for move in view.legal_moves]
    best = max(map(value, [*starts, *made]))
    return [best - value(choice) for choice in made]
