"""`rummy5000 replay`: checks a game file and prints its scores."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rummy5000.records.text import printable

if TYPE_CHECKING:
    from rummy5000.records.game_file import Replay


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A game file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Check a game file, move by move, and print the scores."""
    from rummy5000.cli.inputs import open_game

    game = open_game(file)
    if as_json:
        print(json.dumps(_summary(game), indent=2))
    else:
        _print_scores(game)


def _summary(game: "Replay") -> dict[str, Any]:
    return {
        "players": [vars(player) for player in game.record.players],
        "rules": game.record.rules.as_dict(),
        "starting_totals": game.record.starting_totals,
        "rounds": [
            {
                "dealer": round_.dealer,
                "scores": list(round_.scores()) if round_.over else None,
                "hash_checked": written.commitment is not None,
            }
            for round_, written in zip(game.rounds, game.record.rounds, strict=True)
        ],
        "totals": game.totals,
        "over": game.over,
        "agreed_finish": game.record.agreed_finish,
        "winner": game.winner,
    }


def _print_scores(game: "Replay") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def shown(name: str) -> str:
        return printable(name).encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)

    names = [shown(player.name) for player in game.record.players]
    table = Table(box=box.SIMPLE, show_edge=False, pad_edge=False, show_footer=True)
    table.add_column("Round", "Total", no_wrap=True)
    for name, total in zip(names, game.totals, strict=True):
        footer = f"{total:,}"
        table.add_column(
            Text(name), footer, justify="right", overflow="fold", min_width=len(footer)
        )
    if game.record.starting_totals:
        table.add_row("Start", *(f"{total:,}" for total in game.record.starting_totals))
    for number, round_ in enumerate(game.rounds, start=1):
        if round_.over:
            table.add_row(str(number), *(f"{score:,}" for score in round_.scores()))
    Console(highlight=False).print(table, crop=False)

    print(f"\n{_outcome(game, names)}")
    if checked := sum(written.commitment is not None for written in game.record.rounds):
        print(
            "Decks that match the hash published before the cut: "
            f"{checked} of {len(game.rounds)}.\n"
            "A match shows that a deck was not changed after its hash was made.\n"
            "It does not show that the shuffle was random, or that nobody looked."
        )


def _outcome(game: "Replay", names: list[str]) -> str:
    agreed = "The players agreed to finish. " if game.record.agreed_finish else ""
    if game.winner is not None:
        return f"{agreed}{names[game.winner]} won, with {game.totals[game.winner]:,}."
    if agreed:
        return f"{agreed}The lead was shared."
    if game.rounds and (seat := game.rounds[-1].to_move) is not None:
        return f"Unfinished: round {len(game.rounds)} is in play, with {names[seat]} to move."
    return f"Unfinished: round {len(game.rounds) + 1} is yet to be dealt."
