"""A match's results, for a program and for a reader."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from rummy5000.arena.match import GameResult, Match
from rummy5000.arena.standings import Estimate, standings
from rummy5000.engine.rules.house_rules import describe_length

FORFEITS_SHOWN = 5


def as_json(match: Match, results: Sequence[GameResult]) -> dict[str, Any]:
    """Holds no timing, so equal matches give equal reports."""
    names = match.names
    return {
        "games": len(results),
        "seed": match.seed,
        "rules": match.rules.as_dict(),
        "rounds": sum(result.rounds for result in results),
        "max_rounds": match.max_rounds,
        "stopped": sum(result.stopped for result in results),
        "bots": [asdict(standing) for standing in standings(match, results)],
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
    for heading in ("Wins", "Win rate", "95% interval", "Points", "Margin", "95% interval"):
        table.add_column(heading, justify="right", no_wrap=True)
    for standing in standings(match, results):
        table.add_row(
            Text(standing.name),
            f"{standing.wins:,}",
            f"{standing.win_rate.value:.1%}",
            _interval(standing.win_rate, ".1%"),
            f"{standing.points.value:.1f}",
            f"{standing.margin.value:+.1f}",
            _interval(standing.margin, "+.1f"),
        )
    return Group(Text(headline(match, results), "bold"), "", table, "")


def notes(match: Match, results: Sequence[GameResult]) -> list[str]:
    """The lines that go under the table."""
    key = "Points are for an average round. The margin is the lead over the others' mean."
    return [key, *_cautions(match, results), *_forfeits(match, results)]


def headline(match: Match, results: Sequence[GameResult]) -> str:
    rounds = sum(result.rounds for result in results)
    return (
        f"{_count(len(results), 'game')} {describe_length(match.rules)} on mirrored deals, "
        f"{_count(rounds, 'round')}, seed {match.seed}"
    )


def _interval(estimate: Estimate, style: str) -> str:
    if estimate.interval is None:
        return "too few games"
    low, high = estimate.interval
    return f"{low:{style}} to {high:{style}}"


def _cautions(match: Match, results: Sequence[GameResult]) -> list[str]:
    cautions = []
    bots = len(match.entrants)
    if match.games % bots:
        cautions.append(f"The last deals were not fully mirrored; play a multiple of {bots} games.")
    if stopped := sum(result.stopped for result in results):
        cautions.append(
            f"{_count(stopped, 'game')} had no winner, and stopped at the limit of "
            f"{_count(match.max_rounds, 'round')}."
        )
    return cautions


def _forfeits(match: Match, results: Sequence[GameResult]) -> list[str]:
    lines = []
    for entrant, name in enumerate(match.names):
        own = [
            f"  game {result.number + 1}, round {result.forfeit.round}: {result.forfeit.detail}"
            for result in results
            if result.forfeit and result.forfeit.entrant == entrant
        ]
        if own:
            lines += ["", f"{name} forfeited {_count(len(own), 'game')}:", *own[:FORFEITS_SHOWN]]
        if len(own) > FORFEITS_SHOWN:
            lines.append(f"  and {len(own) - FORFEITS_SHOWN:,} more, which --json lists")
    return lines


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
