"""`rummy5000 review`: what each player's decisions cost, and how the cards fell."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A game file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print every finding as JSON.")] = False,
) -> None:
    """Have the coach go through a game: the costliest decisions, and luck apart from skill."""
    import asyncio

    from rummy5000.cli.inputs import open_game
    from rummy5000.cli.review_report import print_json, print_text, review

    seats = asyncio.run(review(open_game(file)))
    (print_json if as_json else print_text)(seats)
