"""`rummy5000 puzzles`: the puzzles that ship with the game."""

import json
from dataclasses import asdict
from typing import Annotated

import typer


def command(
    as_json: Annotated[
        bool, typer.Option("--json", help="Print every puzzle, with its solution.")
    ] = False,
) -> None:
    """Count the puzzles by theme, or print them all."""
    from rummy5000.learn.puzzles.collection import collection
    from rummy5000.learn.puzzles.puzzle import THEMES

    puzzles = list(collection().values())
    if as_json:
        print(json.dumps({"puzzles": [asdict(puzzle) for puzzle in puzzles]}))
        return
    ratings = [puzzle.rating for puzzle in puzzles]
    print(f"{len(puzzles):,} puzzles, rated {min(ratings):,} to {max(ratings):,}")
    for theme in THEMES:
        print(f"  {theme:<15}{sum(theme in puzzle.themes for puzzle in puzzles):>5,}")
    print("To play them, run `rummy5000` and press Puzzles.")
