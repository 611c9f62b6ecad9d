"""A whole game's findings, as `rummy5000 review` prints them."""

import json
import os
from collections.abc import Sequence
from functools import partial
from math import fsum
from operator import itemgetter

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from rummy5000.app.learn.reviewer import JOB_SECONDS, Reviewer
from rummy5000.cli.report import UserError
from rummy5000.coach.rounds import with_scores
from rummy5000.learn.replay.game import numbered_rounds
from rummy5000.learn.review.findings import Findings, Mistake
from rummy5000.protocol.refusal import Busy
from rummy5000.records.game_file import Player, Replay
from rummy5000.records.text import printable
from rummy5000.workers.pool import Pool

COSTLIEST = 3


class Seat:
    """One player's findings, added up. `mistakes` have their rounds, the costliest first."""

    def __init__(self, player: Player, rounds: dict[int, Findings]) -> None:
        found = rounds.values()
        self.player = player
        self.lost = sum(each.lost for each in found)
        self.decisions = sum(each.decisions for each in found)
        lead, cards = round(fsum(f.lead for f in found)), round(fsum(f.luck for f in found))
        self.result = {"lead": lead, "cards": cards, "play": lead - cards}
        self.prizes = {
            "received": sum(each.prizes.received for each in found),
            "expected": round(fsum(each.prizes.expected for each in found), 2),
        }
        self.mistakes = [(number, it) for number, each in rounds.items() for it in each.mistakes]
        self.mistakes.sort(key=lambda each: (-each[1].cost, each[0], each[1].at))


async def review(game: Replay) -> list[Seat]:
    rounds, players = numbered_rounds(with_scores(game)), game.record.players
    found: list[dict[int, Findings]] = [{} for _ in players]
    console, pool = Console(stderr=True), Pool(os.cpu_count() or 1, queue=1, niceness=10)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            task = progress.add_task("Reviewing", total=len(rounds) * len(players))
            reviewer = Reviewer(partial(pool.run, timeout=JOB_SECONDS), pool.size)
            async for number, seat, findings in reviewer.review(rounds, range(len(players))):
                found[seat][number] = findings
                progress.advance(task)
    except Busy as error:
        raise UserError(f"the review could not be finished. {error}") from None
    finally:
        await pool.close()
    return list(map(Seat, players, found))


def print_json(seats: Sequence[Seat]) -> None:
    mistakes = [
        {
            "seat": at,
            "round": number,
            "move": mistake.at + 1,
            "cost": mistake.cost,
            "error": mistake.error,
            "played": [str(move) for move in mistake.played.moves],
            "better": [str(move) for move in mistake.better.moves],
            "kind": mistake.fault,
            "title": str(mistake.title),
            "reason": str(mistake.reason),
        }
        for at, seat in enumerate(seats)
        for number, mistake in seat.mistakes
    ]
    summary = {
        "players": [vars(seat.player) for seat in seats],
        "lost": [seat.lost for seat in seats],
        "decisions": [seat.decisions for seat in seats],
        "luck": [seat.prizes for seat in seats],
        "results": [seat.result for seat in seats],
        "mistakes": sorted(mistakes, key=itemgetter("cost"), reverse=True),
    }
    print(json.dumps(summary, indent=2))


def print_text(seats: Sequence[Seat]) -> None:
    table = Table(box=box.SIMPLE, show_edge=False, pad_edge=False)
    table.add_column("Player", overflow="fold")
    for heading in ("Points given away", "Mistakes", "Lead", "By the cards", "By everyone's play"):
        table.add_column(heading, justify="right")
    for seat in seats:
        table.add_row(
            Text(printable(seat.player.name)),
            f"{seat.lost:,}",
            f"{len(seat.mistakes)} of {seat.decisions}",
            *(f"{points:+,}" for points in seat.result.values()),
        )
    show = Console(highlight=False).print
    show(table)
    show(Text("\nA lead is over the others' average score, in the finished rounds.", "dim"))
    for seat in seats:
        heading = "costliest decisions" if seat.mistakes else "no mistakes found"
        show(Text(f"\n{printable(seat.player.name)}: {heading}", "bold"))
        for number, mistake in seat.mistakes[:COSTLIEST]:
            show(Padding(_told(number, mistake), (1, 0, 0, 2), expand=False))


def _told(number: int, mistake: Mistake) -> Table:
    lines = Table.grid(padding=(0, 2))
    lines.add_column(style="dim", no_wrap=True)
    where = f"{mistake.title} (round {number}, move {mistake.at + 1})"
    lines.add_row(f"-{mistake.cost}", Text(where, "bold"))
    wilds = f"(wild: {' '.join(mistake.wild_ranks) or 'jokers'})"
    lines.add_row("Hand", f"{' '.join(mistake.hand) or 'no cards'}  {wilds}")
    lines.add_row("Played", str(mistake.played.words))
    lines.add_row("Better", str(mistake.better.words))
    lines.add_row("Why", str(mistake.reason))
    return lines
