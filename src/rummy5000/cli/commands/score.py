"""`rummy5000 score`: checks a score sheet and prints its standings."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rummy5000.cli.report import UserError

if TYPE_CHECKING:
    from rummy5000.records.score_sheet import ScoreSheet
    from rummy5000.scorepad.pad import Scorepad


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A score sheet, as CSV or xlsx.")],
    rules: Annotated[
        str, typer.Option(metavar="PRESET|FILE", help="The house rules, which set the target.")
    ] = "standard",
    worksheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which one, if several hold scores.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Check a score sheet and print its standings."""
    from rummy5000.cli.rules_option import rules_from
    from rummy5000.scorepad.changes import Refusal
    from rummy5000.scorepad.pad import Scorepad

    keys = rules_from(rules).as_dict()
    try:
        pad = Scorepad.from_sheet(_open_sheet(file, worksheet), keys)
    except Refusal as refusal:
        raise UserError(str(refusal)) from None
    if as_json:
        print(json.dumps(_summary(pad), indent=2))
    else:
        _print_standings(pad)


def _open_sheet(path: Path, worksheet: str | None) -> "ScoreSheet":
    from rummy5000.records.score_sheet import MAX_BYTES, SeveralWorksheets, SheetError, read_sheet
    from rummy5000.records.text import printable

    name = printable(str(path))
    try:
        with path.open("rb") as stream:
            return read_sheet(stream.read(MAX_BYTES + 1), worksheet)
    except OSError as error:
        raise UserError(f"cannot read {name}: {error.strerror}") from None
    except SeveralWorksheets as error:
        raise UserError(f"{name}: {error} Give its name with --worksheet.") from None
    except SheetError as error:
        raise UserError(f"{name}: {error}") from None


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
    if pad.win is None:
        return (
            f"No winner yet, after {played} round{'s' * (played != 1)} of the race to {target:,}."
        )
    won = f"{pad.names[pad.win.seat]} won the race to {target:,} in round {pad.win.after}."
    return won if pad.win.after == played else f"{won} The totals are after round {played}."
