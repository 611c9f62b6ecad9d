"""What the import page shows of a file before anything is saved."""

from typing import Any

from rummy5000.records.score_sheet import SheetError
from rummy5000.records.score_sheet.headings import COLUMN_ROLES, ROW_ROLES, Role
from rummy5000.records.score_sheet.layout.model import Layout
from rummy5000.records.score_sheet.reader import (
    SheetGame,
    UnsettledSheet,
    choose_grid,
    read_games,
    with_scores,
)
from rummy5000.records.score_sheet.scores import name_in
from rummy5000.records.spreadsheets.grid import column_letters
from rummy5000.scorepad.changes import Refusal
from rummy5000.scorepad.importing import Summaries, Upload, link_to_same_game, outcomes_of, pad_from
from rummy5000.words import reason_of, t

Json = dict[str, Any]

_SHOWN_LETTERS = 60


def preview_of(upload: Upload, summaries: Summaries) -> Json:
    """JSON with messages in it. Of several worksheets it shows the first, until one is chosen."""
    preview: Json = {"worksheets": [], "worksheet": None, "rules": None, "games": [], "fault": None}
    try:
        grids = upload.grids()
        titles = [grid.title for grid in with_scores(grids)]
        grid = choose_grid(grids, upload.worksheet or (titles[0] if len(titles) > 1 else None))
        preview |= {"worksheets": titles, "worksheet": grid.title or None}
        rules = upload.rules_for(grid)
        preview["rules"] = {"changes": rules.rules.changes(), "name": rules.name}
        found = read_games(grid, upload.choices, rules)
    except SheetError as error:
        return preview | {"fault": error.message}
    games = [_game(read, number, summaries) for number, read in enumerate(found, start=1)]
    return preview | {"games": games}


def _game(read: SheetGame, number: int, summaries: Summaries) -> Json:
    layout = read.layout
    game: Json = {
        "number": number,
        "names_at": layout.names_at,
        "running": layout.running,
        "players": [
            {"choice": f"{number}:name {layout.address(at)}", "name": name_in(layout, at)}
            for at in layout.players
        ],
        "question": read.asked and _question(read.asked, layout, number),
        "fault": read.fault,
        "queries": list(layout.queries),
        "result": None,
        **_sheet(layout, number),
    }
    if read.sheet is None or read.asked:
        return game
    try:
        pad = pad_from(read.sheet)
    except Refusal as refusal:
        return game | {"fault": reason_of(refusal)}
    game["queries"] += [
        t("Round {number}: {query}", number=at, query=query)
        for at, line in enumerate(pad.lines, start=1)
        for query in line.queries
    ]
    game["result"] = {
        "start": pad.opening.start,
        "rounds": [line.scores for line in pad.lines],
        "counted": len(pad.counted),
        "totals": pad.totals_after(len(pad.counted)),
        "winner": pad.winner,
        "over": pad.over,
        "same_as": link_to_same_game(pad, summaries),
    }
    return game


def _question(asked: UnsettledSheet, layout: Layout, number: int) -> Json:
    outcomes = outcomes_of(asked)
    return {
        "text": asked.question.text,
        "choice": _key(layout, number, asked.question.choice),
        "answers": [{"value": it, "outcome": outcomes.get(it)} for it in asked.question.answers],
    }


def _key(layout: Layout, number: int, choice: str) -> str:
    """Games share a sheet's columns, so a choice there names its game. Rows cut the games."""
    is_shared = choice in ("names", "encoding") or (choice.isdigit() and not layout.across)
    return choice if is_shared else f"{number}:{choice}"


def _sheet(layout: Layout, number: int) -> Json:
    """The game's cells as they lie on the sheet, with the role of each row and column."""
    cells: dict[int, dict[int, str]] = {row.number: dict(row.cells) for row in layout.titles}
    roles = dict.fromkeys(map(str, cells), Role.NOTE)
    roles |= {layout.address(at): role for at, role in layout.columns.items() if at >= 0}
    for row in (layout.header, *layout.body):
        roles[layout.address(row)] = layout.rows.get(row.number, Role.NAMES)
        for at, text in row.cells.items():
            down, along = (at + 1, row.number - 1) if layout.across else (row.number, at)
            cells.setdefault(down, {})[along] = text
    used = sorted({at for row in cells.values() for at in row})

    def line(address: str) -> Json:
        role = roles.get(address)
        offered: tuple[Role, ...] = (
            COLUMN_ROLES if address.isdigit() == layout.across else ROW_ROLES
        )
        if address in (str(row.number) for row in layout.titles):
            offered = () if layout.across else (Role.NAMES, Role.NOTE)
        choice = _key(layout, number, address)
        return {
            "address": address,
            "role": role,
            "roles": offered if role else (),
            "choice": choice,
        }

    return {
        "columns": [line(column_letters(at) if at >= 0 else "") for at in used],
        "rows": [
            line(str(down)) | {"cells": [cells[down].get(at, "")[:_SHOWN_LETTERS] for at in used]}
            for down in sorted(cells)
        ],
    }
