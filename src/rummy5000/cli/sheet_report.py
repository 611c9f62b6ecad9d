"""A score sheet's standings and how it was read, as `rummy5000 score` prints them."""

import json
import shlex
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from rummy5000.cli.report import UserError, reading
from rummy5000.engine.names import count
from rummy5000.engine.rules.house_rules import describe_length
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.score_sheet import MAX_BYTES, reader
from rummy5000.records.score_sheet.cells import has_digits
from rummy5000.records.score_sheet.headings import Role
from rummy5000.records.score_sheet.layout.model import Choices, Layout, place
from rummy5000.records.spreadsheets.formats import read_grids
from rummy5000.scorepad.importing import outcomes_of, pad_from, queries_on
from rummy5000.scorepad.pad import Scorepad
from rummy5000.words import listed


def open_sheet(
    path: Path, worksheet: str | None, game: int | None, choices: Choices, rules: NamedRules | None
) -> tuple[Scorepad, Layout]:
    with reading(path), path.open("rb") as file:
        grids = read_grids(file.read(MAX_BYTES + 1), choices.get("encoding"))
        try:
            grid = reader.choose_grid(grids, worksheet)
            games = reader.read_games(grid, choices, rules or reader.rules_of(grid))
            chosen = reader.one_game(games, game)
            return pad_from(chosen.settled()), chosen.layout
        except reader.UnsettledSheet as asked:
            raise UserError(f"{path}: {asked} Settle it with:", *_flags_for(asked)) from None


def _flags_for(asked: reader.UnsettledSheet) -> list[str]:
    """A line for each answer: its flag, and the totals that it leads to."""
    choice, outcomes = asked.question.choice, outcomes_of(asked)
    start = f"--{choice} " if choice.islower() else f"--role {choice}="
    flags = {answer: start + shlex.quote(answer) for answer in asked.question.answers}
    width = max(map(len, flags.values()))
    return [f"{flag:{width}}  {outcomes.get(it, '')}".rstrip() for it, flag in flags.items()]


def report(pad: Scorepad, layout: Layout, as_json: bool) -> None:
    account, queries = account_of(layout), queries_on(pad)
    if as_json:
        summary = {
            "totals": dict(zip(pad.names, pad.final_totals, strict=True)),
            "rounds": len(pad.counted),
            "rounds_after_win": pad.late,
            "winner": pad.names[pad.win.seat] if pad.win else None,
            "queries": list(map(str, layout.queries + queries)),
            "reading": account,
        }
        print(json.dumps(summary, indent=2))
        return
    Console(highlight=False).print(_standings(pad), crop=False)
    print(f"\n{_outcome(pad)}")
    if queries:
        heading = "\nCounted as written, but impossible by these rules (see --rules):"
        print(heading, *queries, sep="\n  ")
    print("\nHow the sheet was read:", *account, *layout.queries, sep="\n  ")


def _standings(pad: Scorepad) -> Table:
    table = Table(box=box.SIMPLE, show_edge=False, pad_edge=False)
    table.add_column("Player", overflow="fold")
    for heading in ("Total", "Best round", "Average"):
        table.add_column(heading, justify="right", no_wrap=True)
    for seat, total in sorted(enumerate(pad.final_totals), key=lambda entry: -entry[1]):
        scores = [line.scores[seat] for line in pad.counted]
        record = (f"{max(scores):,}", f"{round(sum(scores) / len(scores)):,}") if scores else ()
        table.add_row(Text(pad.names[seat]), f"{total:,}", *record)
    return table


def _outcome(pad: Scorepad) -> str:
    played, race = len(pad.lines), f"the race {describe_length(pad.rules)}"
    if pad.stopped:
        result = f"{pad.names[pad.win.seat]} won" if pad.win else "The lead was shared"
        return f"{result} when the game was finished early, after round {played}."
    if pad.win is None:
        return f"No winner yet, after {count(played, 'round')} of {race}."
    won = f"{pad.names[pad.win.seat]} won {race} in round {pad.win.after}."
    return won if pad.win.after == played else f"{won} The later rounds are not counted."


def account_of(layout: Layout) -> list[str]:
    """So that no number on the sheet is left out without a word."""
    names = f"{'column' if layout.across else 'row'} {layout.address(layout.header)}"
    account = [
        "Each score has a row of its own, and each name was given a column."
        if layout.names_at == "each"
        else f"The names are in {names}.",
        "Each number is a running total, and a round's score is what it adds."
        if layout.running
        else "Each number is one round's score.",
    ]
    if layout.rounds and layout.rounds[0][0].number > layout.rounds[-1][0].number:
        account.append("The newest round comes first.")
    address = layout.address
    notes = [str(row.number) for row in layout.titles if any(map(has_digits, row.texts))]
    notes += [address(row) for row in layout.rows_of(Role.NOTE) if any(map(has_digits, row.texts))]
    for column in layout.columns_of(Role.NOTE):
        if any(has_digits(row.text(column)) for row, _ in layout.rounds):
            notes.append(address(column))
    for what, addresses in {
        "Round numbers": map(address, layout.columns_of(Role.COUNTER)),
        "Running totals, not added": map(address, layout.columns_of(Role.RUNNING)),
        "Totals brought from elsewhere": map(address, layout.rows_of(Role.START)),
        "Totals, checked and not added": map(address, layout.rows_of(Role.SUBTOTAL, Role.TOTAL)),
        "Notes, whose numbers are not counted": notes,
    }.items():
        if places := list(map(place, addresses)):
            account.append(f"{what}: {listed(places)}.")
    return account
