"""A chart of a match. Needs the `plot` extra."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from rummy5000.arena.match import GameResult, Match
from rummy5000.arena.ranking import Ranking
from rummy5000.arena.report import headline
from rummy5000.arena.standings import Estimate, standings
from rummy5000.bots.ratings import YARDSTICK_RATING

FELT_GREEN = "#17694a"


def save_plot(match: Match, results: Sequence[GameResult], path: Path) -> None:
    """Draw each bot's win rate, and its margin or rating, with their intervals."""
    table = standings(match, results)
    figure = Figure(figsize=(9, 1.7 + 0.55 * len(table)), dpi=150, layout="constrained")
    figure.suptitle(headline(match, results))
    rates = figure.add_subplot(1, 2, 1)
    margins = figure.add_subplot(1, 2, 2, sharey=rates)

    _draw(rates, [standing.win_rate for standing in table], even=1 / match.players, style=".1%")
    rates.set_xlabel("Games won, with 95% interval")
    rates.set_xlim(-0.06, 1.06)
    rates.xaxis.set_major_formatter(PercentFormatter(1))
    rates.set_yticks(range(len(table)), match.names, parse_math=False)
    rates.set_ylim(len(table) - 0.5, -0.7)

    if match.table_size:
        ratings = map(Ranking(match, results).rating, range(len(table)))
        _draw(margins, list(ratings), even=YARDSTICK_RATING, style=".0f")
        margins.set_xlabel("Rating, with 95% interval")
    else:
        _draw(margins, [standing.margin for standing in table], even=0, style="+.1f")
        margins.set_xlabel("Margin in points a round, with 95% interval")
    margins.margins(x=0.1)
    margins.locator_params(axis="x", nbins=6)
    margins.tick_params(labelleft=False)
    figure.savefig(path)


def _draw(axes: Axes, estimates: Sequence[Estimate], even: float, style: str) -> None:
    axes.axvline(even, color="grey", linestyle=":", linewidth=1)
    for row, estimate in enumerate(estimates):
        if estimate.interval is not None:
            axes.hlines(row, *estimate.interval, color=FELT_GREEN, linewidth=5, alpha=0.35)
        axes.plot(estimate.value, row, "o", color=FELT_GREEN)
        axes.annotate(
            f"{estimate.value:{style}}",
            (estimate.value, row),
            xytext=(0, 7),
            textcoords="offset points",
            ha="center",
        )
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.tick_params(left=False)
