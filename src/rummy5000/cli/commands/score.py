"""`rummy5000 score`: checks a score sheet and prints its standings."""

from pathlib import Path
from typing import Annotated, Literal

import typer


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A score sheet, as CSV, xlsx, xls or ods.")
    ],
    rules: Annotated[
        str | None,
        typer.Option(
            metavar="PRESET|FILE", help="The house rules. Otherwise an export's own, or standard."
        ),
    ] = None,
    worksheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which one, if several hold scores.")
    ] = None,
    game: Annotated[
        int | None, typer.Option(metavar="N", help="Which game, if the sheet holds several.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="How a CSV file was saved, such as cp1252.")
    ] = None,
    names: Annotated[
        Literal["top", "side", "each"] | None, typer.Option(help="Where the players' names are.")
    ] = None,
    scores: Annotated[
        Literal["rounds", "running"] | None,
        typer.Option(help="Whether a number is a round's score or a running total."),
    ] = None,
    role: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLACE=ROLE",
            help="What a column or a row is, as B=note or 4=total. It may be repeated.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Check a score sheet and print its standings."""
    from rummy5000.cli.inputs import open_rules
    from rummy5000.cli.sheet_report import open_sheet, report

    settings = {"names": names, "scores": scores, "encoding": encoding}
    choices = {key: value for key, value in settings.items() if value}
    for setting in role or []:
        place, _, value = setting.partition("=")
        choices[place.strip().upper()] = value.strip().lower()
    given = None if rules is None else open_rules(rules)
    report(*open_sheet(file, worksheet, game, choices, given), as_json)
