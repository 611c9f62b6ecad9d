"""Cuts a sheet into its games, and lays out each."""

from dataclasses import replace
from itertools import pairwise

from rummy5000.engine.players import name_key
from rummy5000.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from rummy5000.records.pack import pack_of
from rummy5000.records.score_sheet.cells import counts_on, has_digits, is_figure, round_number
from rummy5000.records.score_sheet.headings import Role, heads, names_a_game
from rummy5000.records.score_sheet.layout.columns import judge_columns
from rummy5000.records.score_sheet.layout.model import Choices, Layout
from rummy5000.records.score_sheet.layout.rows import judge_rows
from rummy5000.records.score_sheet.layout.tables import check_game_count, find_tables, holds_scores
from rummy5000.records.spreadsheets.grid import Grid, Row


def lay_out(grid: Grid, choices: Choices, rules: Rules) -> list[tuple[Layout, Layout]]:
    """Each game as it was found, from which it can be judged again, and as it was judged."""
    waiting = _joined(find_tables(grid, choices, rules))
    games: list[tuple[Layout, Layout]] = []
    while waiting:
        check_game_count(len(games) + len(waiting))
        prefix = f"{len(games) + 1}:"
        own = {key.removeprefix(prefix): choices[key] for key in choices if key.startswith(prefix)}
        table = replace(waiting.pop(0), choices={**choices, **own})
        layout, starts = judged(table, rules)
        if starts:
            edges = pairwise([0, *sorted(starts), table.body[-1].number + 1])
            bodies = ([it for it in table.body if low <= it.number < high] for low, high in edges)
            parts = [replace(table, body=body, titles=[]) for body in bodies]
            parts[0].titles = table.titles
            waiting[:0] = parts
        else:
            games.append((table, layout))
    return games


def judged(table: Layout, rules: Rules) -> tuple[Layout, set[int]]:
    """The table as one game, and the rows at which it should rather be cut into several."""
    layout = judge_columns(table, rules)
    if not MIN_PLAYERS <= len(layout.players) <= MAX_PLAYERS:
        return layout, set()
    # Calling a game's first row a round joins the game to the one before.
    marked = _recounts(layout) or _titled(layout)
    starts = {it.number for it in table.body[1:] if it.number in marked and not layout.chosen(it)}
    # One pack cannot serve five, but the columns that look like players may not all be.
    seats = MIN_PLAYERS if rules.packs == 1 else len(layout.players)
    return layout, starts or judge_rows(layout, pack_of(rules, seats))


def _joined(tables: list[Layout]) -> list[Layout]:
    """Names repeated at the top of a page start no new game, if the rounds count on."""
    joined = tables[:1]
    for before, table in pairwise(tables):
        old, new = (list(map(name_key, each.header.texts)) for each in (before, table))
        ends = [row for row in before.body if holds_scores(row)][-3:]
        start = next(filter(holds_scores, table.body), Row(0, {}))
        # Scores go in fives, so only a counter goes up by one.
        goes_on = any(
            counts_on([row.text(at), text]) and round_number(text) != 1
            for at, text in list(start.cells.items())[:2]
            for row in ends
        )
        if old == new and goes_on and not table.chosen(table.header) and not table.across:
            joined[-1].body += [table.header, *table.body]
        else:
            joined.append(table)
    return joined


def _recounts(layout: Layout) -> set[int]:
    """Where the rounds count from the start again, or a column headed Game moves on."""
    rows = list(filter(holds_scores, layout.body))
    for column in layout.columns_of(Role.COUNTER):
        counted = [(row, round_number(row.text(column))) for row in rows]
        counted = [(row, number) for row, number in counted if number is not None]
        first = counted[0][1] if counted else None
        again = {row.number for (_, old), (row, new) in pairwise(counted) if new == first != old}
        if first in (0, 1) and again:
            return again
    for column, heading in layout.header.cells.items():
        games = [(row.number, row.text(column)) for row in rows if has_digits(row.text(column))]
        repeats = len({game for _, game in games}) < len(games)
        if repeats and heads("games", heading) and column not in layout.players:
            return {number for (_, old), (number, new) in pairwise(games) if new != old}
    return set()


def _titled(layout: Layout) -> set[int]:
    """Where a line such as "Game 2" stands between rounds."""
    scored = [row.number for row in layout.body if holds_scores(row)] or [0]
    lines = (row for row in layout.body if scored[0] < row.number < scored[-1])
    worded = (row for row in lines if not any(map(is_figure, row.texts)))
    return {row.number for row in worded if any(map(names_a_game, row.texts))}
