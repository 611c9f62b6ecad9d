"""`rummy5000 score`: checks a score sheet and prints its standings."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from rummy5000.cli.report import UserError

if TYPE_CHECKING:
    from rummy5000.records.score_sheet.layout.model import Question
    from rummy5000.records.score_sheet.reader import Reading
    from rummy5000.scorepad.pad import Scorepad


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
    names: Annotated[
        Literal["top", "side"] | None, typer.Option(help="Where the players' names are.")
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
    from rummy5000.records.score_sheet.account import account_of
    from rummy5000.scorepad.changes import Refusal
    from rummy5000.scorepad.importing import pad_from

    choices = {key: str(value) for key, value in (("names", names), ("scores", scores)) if value}
    for setting in role or []:
        place, _, value = setting.partition("=")
        choices[place.strip().upper()] = value.strip().lower()
    reading = _open_sheet(file, worksheet, game, choices, rules)
    try:
        pad = pad_from(reading.settled())
    except Refusal as refusal:
        raise UserError(str(refusal)) from None
    account = list(map(str, account_of(reading.layout)))
    doubts = list(map(str, reading.layout.queries))
    if as_json:
        summary = _summary(pad)
        summary |= {"queries": doubts + summary["queries"], "reading": account}
        print(json.dumps(summary, indent=2))
    else:
        _print_standings(pad)
        print("\nHow the sheet was read:", *account, *doubts, sep="\n  ")


def _open_sheet(
    path: Path, worksheet: str | None, game: int | None, choices: dict[str, str], rules: str | None
) -> "Reading":
    from rummy5000.cli.rules_option import named_rules_from
    from rummy5000.records.score_sheet import MAX_BYTES, SeveralWorksheets, SheetError, reader
    from rummy5000.records.score_sheet.grid import read_grids
    from rummy5000.records.text import printable

    name = printable(str(path))
    given = None if rules is None else named_rules_from(rules)
    try:
        with path.open("rb") as stream:
            grid = reader.choose_grid(read_grids(stream.read(MAX_BYTES + 1)), worksheet)
        games = reader.read_games(grid, choices, given or reader.rules_of(grid))
        reading = reader.one_game(games, game)
        reading.settled()
    except OSError as error:
        raise UserError(f"cannot read {name}: {error.strerror}") from None
    except SeveralWorksheets as error:
        raise UserError(f"{name}: {error} Give its name with --worksheet.") from None
    except reader.UnsettledSheet as error:
        raise UserError(f"{name}: {error} {_flags_for(error.question)}") from None
    except SheetError as error:
        raise UserError(f"{name}: {printable(str(error))}") from None
    return reading


def _flags_for(question: "Question") -> str:
    is_place = not question.choice.islower()
    start = f"--role {question.choice}=" if is_place else f"--{question.choice} "
    flags = [start + answer for answer in question.answers]
    if len(flags) == 1:
        return f"Mend it, or leave it out with {flags[0]}."
    if len(flags) > 3:
        return f"Settle it with a flag from {flags[0]} to {flags[-1]}."
    return f"Settle it with {' or '.join(flags)}."


def _summary(pad: "Scorepad") -> dict[str, Any]:
    return {
        "totals": dict(zip(pad.names, pad.totals, strict=True)),
        "rounds": len(pad.lines),
        "winner": pad.names[pad.win.seat] if pad.win else None,
        "queries": _queries(pad),
    }


def _queries(pad: "Scorepad") -> list[str]:
    return [
        f"Round {number}: {query}"
        for number, line in enumerate(pad.lines, start=1)
        for query in pad.queries(line.entry)
    ]


def _print_standings(pad: "Scorepad") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE, show_edge=False, pad_edge=False)
    table.add_column("Player", overflow="fold")
    for heading in ("Total", "Best round", "Average"):
        table.add_column(heading, justify="right", no_wrap=True)
    for seat, total in sorted(enumerate(pad.totals), key=lambda entry: -entry[1]):
        scores = [line.scores[seat] for line in pad.lines]
        record = (f"{max(scores):,}", f"{sum(scores) / len(scores):,.0f}") if scores else ()
        table.add_row(Text(pad.names[seat]), f"{total:,}", *record)
    Console(highlight=False).print(table, crop=False)

    print(f"\n{_outcome(pad)}")
    if queries := _queries(pad):
        print("\nCounted as written, but impossible by these rules (see --rules):")
        print("\n".join(f"  {query}" for query in queries))


def _outcome(pad: "Scorepad") -> str:
    played, target = len(pad.lines), pad.rules.target
    if pad.stopped:
        result = f"{pad.names[pad.win.seat]} won" if pad.win else "The lead was shared"
        return f"{result} when the game was finished early, after round {played}."
    if pad.win is None:
        return (
            f"No winner yet, after {played} round{'s' * (played != 1)} of the race to {target:,}."
        )
    won = f"{pad.names[pad.win.seat]} won the race to {target:,} in round {pad.win.after}."
    return won if pad.win.after == played else f"{won} The totals are after round {played}."
