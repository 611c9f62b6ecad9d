"""`rummy5000 review`: what each player's decisions cost, and how the cards fell."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rummy5000.cli.report import UserError

if TYPE_CHECKING:
    from rummy5000.cli.review_report import Review
    from rummy5000.records.game_file import GameRecord


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A game file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print every finding as JSON.")] = False,
) -> None:
    """Have the coach go through a game: the costliest decisions, and luck apart from skill."""
    import asyncio

    from rich.console import Console

    from rummy5000.cli.game_files import open_game
    from rummy5000.coach.rounds import with_scores
    from rummy5000.protocol.refusal import Busy

    record = with_scores(open_game(file))
    try:
        review = asyncio.run(_review(record))
    except Busy as error:
        raise UserError(f"the review could not be finished. {error}") from None
    if as_json:
        print(json.dumps(review.as_json(), indent=2))
    else:
        Console(highlight=False).print(*review.as_text(), sep="\n")


async def _review(record: "GameRecord") -> "Review":
    import os

    from rich.console import Console
    from rich.progress import Progress

    from rummy5000.app.learn.reviewer import JOB_SECONDS, Reviewer
    from rummy5000.cli.review_report import Review
    from rummy5000.coach.rounds import single_rounds
    from rummy5000.workers.pool import Pool

    rounds, seats = dict(enumerate(single_rounds(record), start=1)), range(len(record.players))
    review, console = Review(record.players), Console(stderr=True)
    pool = Pool(os.cpu_count() or 1, queue=1, niceness=10)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            task = progress.add_task("Reviewing", total=len(rounds) * len(seats))
            reviewer = Reviewer(partial(pool.run, timeout=JOB_SECONDS), pool.size)
            async for found in reviewer.review(rounds, seats):
                review.add(*found)
                progress.advance(task)
    finally:
        await pool.close()
    return review
