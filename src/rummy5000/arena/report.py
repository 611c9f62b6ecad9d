"""A match's results, for a program and for a reader."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from rummy5000.arena.match import GameResult, Match
from rummy5000.arena.ranking import Ranking
from rummy5000.arena.standings import Estimate, standings
from rummy5000.bots.ratings import YARDSTICK, YARDSTICK_RATING
from rummy5000.engine.names import count
from rummy5000.engine.rules.house_rules import describe_length

FORFEITS_SHOWN = 5


def as_json(match: Match, results: Sequence[GameResult]) -> dict[str, Any]:
    """Holds no timing, so equal matches give equal reports."""
    names, bots = match.names, [asdict(standing) for standing in standings(match, results)]
    if match.table_size:
        ranking = Ranking(match, results)
        bots = [bot | {"rating": asdict(ranking.rating(at))} for at, bot in enumerate(bots)]
    return {
        "games": len(results),
        "players": match.players,
        "seed": match.seed,
        "rules": match.rules.as_dict(),
        "rounds": sum(result.rounds for result in results),
        "max_rounds": match.max_rounds,
        "stopped": sum(result.stopped for result in results),
        "bots": bots,
        "forfeits": [
            {
                "game": result.number + 1,
                "round": result.forfeit.round,
                "bot": names[result.forfeit.entrant],
                "offence": result.forfeit.offence,
                "detail": result.forfeit.detail,
            }
            for result in results
            if result.forfeit
        ],
    }


def as_table(match: Match, results: Sequence[GameResult]) -> Group:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    table.add_column("Bot", overflow="fold")
    rows = _by_rating(match, results) if match.table_size else _as_entered(match, results)
    for heading in next(rows):
        table.add_column(heading, justify="right", no_wrap=True)
    for name, *figures in rows:
        table.add_row(Text(name), *figures)
    return Group(Text(headline(match, results), "bold"), "", table, "")


def _as_entered(match: Match, results: Sequence[GameResult]) -> Iterator[Sequence[str]]:
    yield "Wins", "Win rate", "95% interval", "Points", "Margin", "95% interval"
    for standing in standings(match, results):
        yield (
            standing.name,
            f"{standing.wins:,}",
            f"{standing.win_rate.value:.1%}",
            _interval(standing.win_rate, ".1%"),
            f"{standing.points.value:.1f}",
            f"{standing.margin.value:+.1f}",
            _interval(standing.margin, "+.1f"),
        )


def _by_rating(match: Match, results: Sequence[GameResult]) -> Iterator[Sequence[str]]:
    yield "Rating", "95% interval", "Wins", "Win rate", "Margin"
    ranking, entered = Ranking(match, results), standings(match, results)
    for entrant in ranking.best_first:
        rating, standing = ranking.rating(entrant), entered[entrant]
        yield (
            standing.name,
            f"{rating.value:.0f}",
            "fixed" if entrant == ranking.anchor else _interval(rating, ".0f"),
            f"{standing.wins:,}",
            f"{standing.win_rate.value:.1%}",
            f"{standing.margin.value:+.1f}",
        )


def notes(match: Match, results: Sequence[GameResult]) -> list[str]:
    """The lines that go under the table."""
    key = "Points are for an average round. The margin is the lead over the others' mean."
    if match.table_size:
        key = (
            f"Ratings put {YARDSTICK} at {YARDSTICK_RATING}. "
            "The margin is the lead in an average round over the others at the table."
        )
    return [key, *_cautions(match, results), *_forfeits(match, results)]


def headline(match: Match, results: Sequence[GameResult]) -> str:
    rounds = sum(result.rounds for result in results)
    tables = f" at tables of {match.table_size}" if match.table_size else ""
    return (
        f"{count(len(results), 'game')} {describe_length(match.rules)}{tables} on mirrored deals, "
        f"{count(rounds, 'round')}, seed {match.seed}"
    )


def _interval(estimate: Estimate, style: str) -> str:
    if estimate.interval is None:
        return "too few games"
    low, high = estimate.interval
    return f"{low:{style}} to {high:{style}}"


def _cautions(match: Match, results: Sequence[GameResult]) -> Iterator[str]:
    if match.games % match.players:
        yield f"The last deals were not fully mirrored; play a multiple of {match.players} games."
    if stopped := sum(result.stopped for result in results):
        limit = count(match.max_rounds, "round")
        yield f"{count(stopped, 'game')} had no winner, and stopped at the limit of {limit}."


def _forfeits(match: Match, results: Sequence[GameResult]) -> Iterator[str]:
    for entrant, name in enumerate(match.names):
        own = [
            f"  game {result.number + 1}, round {result.forfeit.round}: {result.forfeit.detail}"
            for result in results
            if result.forfeit and result.forfeit.entrant == entrant
        ]
        if own:
            yield from ("", f"{name} forfeited {count(len(own), 'game')}:", *own[:FORFEITS_SHOWN])
        if len(own) > FORFEITS_SHOWN:
            yield f"  and {len(own) - FORFEITS_SHOWN:,} more, which --json lists"
