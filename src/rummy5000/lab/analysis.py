"""What the expert makes of a position, and how a round ends when played out quickly."""

from rummy5000.bots.search.playout import play_out
from rummy5000.engine.round import Round, position_of
from rummy5000.engine.view import View
from rummy5000.learn.analysis.ranking import Evaluation, Ranking
from rummy5000.records.position import read_position


def evaluate(view: View | str, playouts: int = 200, seed: int | None = 0) -> list[Evaluation]:
    """The expert's options, best first. A position may be text, as `print(round_)` writes it."""
    if isinstance(view, str):
        view = read_position(view).view
    return Ranking(view, any(view.totals), seed).best_first(playouts)


def playout(round_: Round) -> list[int]:
    """The scores if a quick player finished the round in every seat. The round is unchanged."""
    position = position_of(round_)
    play_out(position)
    return position.scores()
