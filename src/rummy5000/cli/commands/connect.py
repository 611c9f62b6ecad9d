"""`rummy5000 connect`: a bot of your own at a live table."""

import secrets
from typing import Annotated

import typer

from rummy5000.cli.report import UserError
from rummy5000.records.text import printable


def command(
    link: Annotated[str, typer.Argument(metavar="INVITE-LINK", help="From the table's lobby.")],
    bot: Annotated[str, typer.Argument(metavar="BOT", help="A level or module:Class.")],
    name: Annotated[
        str | None, typer.Option(help="Its name at the table.", show_default="the class's")
    ] = None,
) -> None:
    """Seat an arena bot at a live table, if its host agrees."""
    from rummy5000.arena import ArenaError, Entrant
    from rummy5000.arena.guest import Guest

    def say(text: str) -> None:
        print(printable(text), flush=True)

    try:
        entrant = Entrant.parse(bot)
        player = entrant.load()(secrets.randbits(32))
        say(Guest(link, player, name or entrant.source.rpartition(":")[2], say).play())
    except ArenaError as error:
        raise UserError(error) from None
