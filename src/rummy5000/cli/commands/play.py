"""`rummy5000 play`: a game in the terminal."""

import os
from pathlib import Path
from typing import Annotated

import typer

from rummy5000.cli.report import UserError


def command(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="A saved game to resume.")
    ] = None,
    name: Annotated[
        list[str] | None,
        typer.Option(
            "--name", metavar="NAME", help="A person at this keyboard. Repeat it for each."
        ),
    ] = None,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="LEVEL", help="A bot. Repeat it for each.")
    ] = None,
    rules: Annotated[
        str | None, typer.Option(metavar="PRESET|FILE", help="The house rules.")
    ] = None,
    target: Annotated[int | None, typer.Option(metavar="N", help="The total that wins.")] = None,
    dealer: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|SEAT", help="Who deals first. Seats count from 1.", show_default="random"
        ),
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where to keep a new game.", show_default="data folder"),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Fixes the decks and the bots' moves.")
    ] = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Words and no layout, for a screen reader.")
    ] = False,
) -> None:
    """Play in the terminal, against bots or people who share the keyboard."""
    from rummy5000.cli.inputs import open_game, open_rules
    from rummy5000.terminal.launch import resume, start
    from rummy5000.terminal.saved_game import CannotPlay
    from rummy5000.terminal.setup import Options

    if file and (name or bot or rules or dealer or save or target is not None):
        raise UserError("a saved game has its own players and rules; give FILE or those options")
    if file and not os.path.lexists(file):
        raise UserError(f"there is no file {file}; --save starts a new game in one")
    try:
        if file:
            resume(open_game(file), file, seed, plain)
        else:
            given = open_rules(rules).rules if rules else None
            start(Options(name or [], bot or [], given, target, dealer), save, seed, plain)
    except CannotPlay as error:
        raise UserError(error) from None
