"""`rummy5000 score`: checks a score sheet and prints its standings."""

import json
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from rummy5000.cli.report import UserError

if TYPE_CHECKING:
    from rummy5000.records.score_sheet.reader import SheetGame, UnsettledSheet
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
    from rummy5000.cli.sheet_report import account_of
    from rummy5000.scorepad.changes import Refusal
    from rummy5000.scorepad.importing import pad_from, queries_on

    settings = {"names": names, "scores": scores, "encoding": encoding}
    choices = {key: value for key, value in settings.items() if value}
    for setting in role or []:
        place, _, value = setting.partition("=")
        choices[place.strip().upper()] = value.strip().lower()
    reading = _open_sheet(file, worksheet, game, choices, rules)
    try:
        pad = pad_from(reading.settled())
    except Refusal as refusal:
        raise UserError(str(refusal)) from None
    account = account_of(reading.layout)
    doubts, queries = list(map(str, reading.layout.queries)), list(map(str, queries_on(pad)))
    if as_json:
        summary = _summary(pad) | {"queries": doubts + queries, "reading": account}
        print(json.dumps(summary, indent=2))
    else:
        _print_standings(pad, queries)
        print("\nHow the sheet was read:", *account, *doubts, sep="\n  ")


def _open_sheet(
    path: Path, worksheet: str | None, game: int | None, choices: dict[str, str], rules: str | None
) -> "SheetGame":
    from rummy5000.cli.rules_option import named_rules_from
    from rummy5000.records.score_sheet import MAX_BYTES, SheetError, reader
    from rummy5000.records.spreadsheets.formats import read_grids
    from rummy5000.records.text import printable

    name = printable(str(path))
    given = None if rules is None else named_rules_from(rules)
    try:
        with path.open("rb") as stream:
            grids = read_grids(stream.read(MAX_BYTES + 1), choices.get("encoding"))
        grid = reader.choose_grid(grids, worksheet)
        games = reader.read_games(grid, choices, given or reader.rules_of(grid))
        reading = reader.one_game(games, game)
        reading.settled()
    except OSError as error:
        raise UserError(f"cannot read {name}: {error.strerror}") from None
    except reader.UnsettledSheet as error:
        lines = [f"{name}: {error} Settle it with:", *_flags_for(error)]
        raise UserError("\n  ".join(map(printable, lines))) from None
    except SheetError as error:
        raise UserError(f"{name}: {printable(str(error))}") from None
    return reading


def _flags_for(asked: "UnsettledSheet") -> list[str]:
    """A line for each answer: its flag, and the totals that it leads to."""
    from rummy5000.scorepad.importing import outcomes_of

    choice = asked.question.choice
    start = f"--{choice} " if choice.islower() else f"--role {choice}="
    flags = {answer: start + shlex.quote(answer) for answer in asked.question.answers}
    width = max(map(len, flags.values()))
    outcomes = outcomes_of(asked)
    return [
        f"{flag:{width}}  {outcomes.get(answer, '')}".rstrip() for answer, flag in flags.items()
    ]


def _summary(pad: "Scorepad") -> dict[str, Any]:
    return {
        "totals": dict(zip(pad.names, pad.final_totals, strict=True)),
        "rounds": len(pad.counted),
        "rounds_after_win": pad.late,
        "winner": pad.names[pad.win.seat] if pad.win else None,
    }


def _print_standings(pad: "Scorepad", queries: list[str]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE, show_edge=False, pad_edge=False)
    table.add_column("Player", overflow="fold")
    for heading in ("Total", "Best round", "Average"):
        table.add_column(heading, justify="right", no_wrap=True)
    for seat, total in sorted(enumerate(pad.final_totals), key=lambda entry: -entry[1]):
        scores = [line.scores[seat] for line in pad.counted]
        record = (f"{max(scores):,}", f"{round(sum(scores) / len(scores)):,}") if scores else ()
        table.add_row(Text(pad.names[seat]), f"{total:,}", *record)
    Console(highlight=False).print(table, crop=False)

    print(f"\n{_outcome(pad)}")
    if queries:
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
    return won if pad.win.after == played else f"{won} The later rounds are not counted."
