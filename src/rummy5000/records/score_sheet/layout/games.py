"""Cuts a sheet into its games, and lays out each."""

from itertools import pairwise

from rummy5000.engine.players import name_key
from rummy5000.engine.rules import Rules
from rummy5000.records.score_sheet.cells import round_number
from rummy5000.records.score_sheet.grid import Grid, Row
from rummy5000.records.score_sheet.headings import Role, heads_games, label_of, names_a_game
from rummy5000.records.score_sheet.layout.bounds import bounds_of
from rummy5000.records.score_sheet.layout.columns import judge_columns
from rummy5000.records.score_sheet.layout.model import Choices, Layout
from rummy5000.records.score_sheet.layout.rows import added, judge_rows, scores_in
from rummy5000.records.score_sheet.layout.running import judge_running, restarts
from rummy5000.records.score_sheet.layout.tables import find_tables, holds_scores
from rummy5000.records.score_sheet.sheet import MIN_PLAYERS, SheetError
from rummy5000.words import t

MAX_GAMES = 100


def lay_out(grid: Grid, choices: Choices, rules: Rules) -> list[Layout]:
    tables, question = find_tables(grid, choices, rules)
    _check_count(tables)
    games = [game for table in _joined(tables, rules) for game in _cut(table, rules)]
    _check_count(games)
    layouts = []
    for number, game in enumerate(games, start=1):
        prefix = f"{number}:"
        own = {key.removeprefix(prefix): choices[key] for key in choices if key.startswith(prefix)}
        layout = _judged(game, game.body, {**choices, **own}, rules)
        if question:
            layout.questions.insert(0, question)
        layouts.append(layout)
    return layouts


def _check_count(games: list[Layout]) -> None:
    if len(games) > MAX_GAMES:
        raise SheetError(t("The sheet has more than {limit} games.", limit=MAX_GAMES))


def _part(table: Layout, body: list[Row], choices: Choices) -> Layout:
    titles = table.titles if body[:1] == table.body[:1] else []
    return Layout(
        table.grid, table.across, table.header, body, titles, choices, rows={**table.rows}
    )


def _judged(table: Layout, body: list[Row], choices: Choices, rules: Rules) -> Layout:
    layout = _part(table, body, choices)
    judge_columns(layout, rules)
    bounds = bounds_of(rules, len(layout.players))
    judge_rows(layout, bounds)
    if len(layout.players) >= MIN_PLAYERS:
        judge_running(layout, bounds, rules.deduct_hand)
    return layout


def _joined(tables: list[Layout], rules: Rules) -> list[Layout]:
    """Names repeated at the top of a page start no new game, if the rounds count on."""
    joined = tables[:1]
    for before, table in pairwise(tables):
        headings = [list(map(name_key, each.header.cells.values())) for each in (before, table)]
        is_chosen = table.row_address(table.header) in table.choices
        if headings[0] == headings[1] and not is_chosen and not table.across:
            judged = [_judged(each, each.body, each.choices, rules) for each in (before, table)]
            old, new = ([each.counter(row) for row in each.rows_of(Role.ROUND)] for each in judged)
            if old and new and None not in (old[-1], new[0]) and not set(old) & set(new):
                joined[-1].body += [table.header, *table.body]
                continue
        joined.append(table)
    return joined


def _cut(table: Layout, rules: Rules) -> list[Layout]:
    """Several games may stand under one row of names."""
    layout = _judged(table, table.body, table.choices, rules)
    if len(layout.players) < MIN_PLAYERS:
        return [table]
    starts = (
        _recounts(layout)
        or _titled(layout)
        or _fresh_totals(layout)
        or restarts(layout, bounds_of(rules, len(layout.players)))
        or _fresh_runs(layout, rules)
    )
    # Calling a game's first row a round joins the game to the one before.
    starts -= {row.number for row in table.body if table.chosen(table.row_address(row))}
    parts: list[list[Row]] = [[]]
    for row in table.body:
        if row.number in starts:
            parts.append([])
        parts[-1].append(row)
    return [_part(table, body, table.choices) for body in parts]


def _recounts(layout: Layout) -> set[int]:
    """Where the rounds count from the start again, or a column headed Game moves on."""
    rows = [row for row in layout.body if holds_scores(row)]
    for column in layout.columns_of(Role.COUNTER):
        counted = [(row, round_number(row.cells.get(column, ""))) for row in rows]
        counted = [(row, number) for row, number in counted if number is not None]
        first = counted[0][1] if counted else None
        again = {row.number for (_, old), (row, new) in pairwise(counted) if new == first != old}
        if first in (0, 1) and again:
            return again
    for column, heading in layout.header.cells.items():
        if heads_games(heading) and column not in layout.players:
            named = [row for row in layout.rows_of(Role.ROUND) if column in row.cells]
            if len({row.cells[column] for row in named}) < len(named):
                return {b.number for a, b in pairwise(named) if a.cells[column] != b.cells[column]}
    return set()


def _titled(layout: Layout) -> set[int]:
    """Where a line such as "Game 2" stands between rounds."""
    numbers = [row.number for row in layout.rows_of(Role.ROUND)] or [0]
    notes = (row for row in layout.rows_of(Role.NOTE) if numbers[0] < row.number < numbers[-1])
    return {row.number for row in notes if any(map(names_a_game, row.cells.values()))}


def _fresh_totals(layout: Layout) -> set[int]:
    """Where a total is followed by rounds with a total of their own, and nothing adds the two."""
    sums = layout.rows_of(Role.TOTAL, Role.SUBTOTAL)
    rounds = layout.rows_of(Role.ROUND)
    everything = added([scores_in(layout, row) for row in layout.rows_of(Role.START) + rounds])
    if len(sums) > MAX_GAMES or any(scores_in(layout, row) == everything for row in sums):
        return set()
    starts = set()
    for earlier, later in pairwise(sums):
        between = [row for row in rounds if earlier.number < row.number < later.number]
        scores = [scores_in(layout, row) for row in between]
        if between and scores_in(layout, later) in (added(scores), scores[-1]):
            is_final = Role.TOTAL in map(label_of, earlier.cells.values())
            if is_final or between[0].number > earlier.number + 1:
                starts.add(between[0].number)
    return starts


def _fresh_runs(layout: Layout, rules: Rules) -> set[int]:
    """Where rounds with no numbers go on after a gap, though the target has been reached."""
    rounds = layout.rows_of(Role.ROUND)
    starts = set()
    totals = zero = (0,) * len(layout.players)
    is_one_run = not layout.running and not layout.rows_of(Role.SUBTOTAL, Role.TOTAL)
    gaps = sum(later.number > row.number + 1 for row, later in pairwise(rounds))
    for row, later in pairwise(rounds if 2 * gaps < len(rounds) and is_one_run else []):
        totals = added([totals, scores_in(layout, row)])
        is_apart = later.number > row.number + 1 and layout.counter(later) is None
        if is_apart and max(totals, default=0) >= rules.target:
            starts.add(later.number)
            totals = zero
    return starts
