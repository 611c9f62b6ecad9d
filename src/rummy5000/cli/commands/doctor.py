"""`rummy5000 doctor`."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from rummy5000.records.text import printable


def command(
    url: Annotated[
        str, typer.Argument(help="What visitors type, such as https://cards.example.org.")
    ],
    ca_file: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Trust this certificate authority, in place of the usual."
        ),
    ] = None,
) -> None:
    """Check a server's public address from end to end, and say what to change."""
    from rummy5000.cli.doctor import examine

    well = True
    for check, seen, remedy in examine(url, ca_file):
        # Some of it is the far end's own text.
        print(printable(f"{'FAIL' if remedy else 'ok':5}{check}: {seen}"))
        if remedy:
            well = False
            print(textwrap.indent(printable(remedy), " " * 5))
    if not well:
        raise typer.Exit(1)
    print("All is well.")
