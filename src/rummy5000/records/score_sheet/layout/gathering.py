"""A table with a row for each score, such as Round, Player, Score."""

from collections import Counter
from dataclasses import replace

from rummy5000.engine.players import name_key
from rummy5000.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from rummy5000.records.score_sheet import cells
from rummy5000.records.score_sheet.headings import Role, heading_of, heads, label_of
from rummy5000.records.score_sheet.layout.model import Layout
from rummy5000.records.spreadsheets.grid import Row
from rummy5000.records.text import quoted
from rummy5000.words import t


def gathered_by_name(table: Layout) -> Layout | None:
    """The table with a column for each player, or None if it is not of this kind."""
    if any(map(cells.is_figure, table.header.texts)):  # there are no headings
        blank = Row(table.header.number - 1, dict.fromkeys(table.header.cells, ""))
        table = replace(table, header=blank, body=[table.header, *table.body])
    headings, rows = table.header.cells, [row for row in table.body if len(row.cells) > 1]
    names, rounds, scores = [], [], []
    for at, heading in headings.items():
        texts, role = [row.cells[at] for row in rows if at in row.cells], heading_of(heading)
        kinds = dict.fromkeys(map(name_key, texts))
        repeats = len(kinds) < len(texts) or 2 * len(texts) <= len(rows)
        if 5 * sum(map(cells.could_be_name, texts)) >= 4 * len(rows):
            is_named = heads("players", heading) or (role is None and repeats)
            names += [at] * (is_named and MIN_PLAYERS <= len(kinds) < 2 * MAX_PLAYERS)
        elif heads("games", heading) or cells.counts_on(kinds) or list(kinds) == ["1"]:
            rounds += [at] * repeats
        elif role in (None, Role.TOTAL) and 2 * sum(map(cells.is_figure, texts)) > len(texts):
            scores.append(at)
    named = [at for at in names if heads("players", headings[at])]
    is_long = len({row.cells.get(at) for row in rows for at in named or names}) < len(rows)
    scores = (
        [at for at in scores if heads("scores", headings[at]) and (rounds or is_long)]
        or [at for at in scores if named and rounds and not heading_of(headings[at])]
        or scores
    )
    if len(named or names) != 1 or len(scores) != 1 or cells.counts_on(headings.values()):
        return None
    return _gathered(table, rows, rounds, (named or names)[0], scores[0])


def _gathered(table: Layout, rows: list[Row], keys: list[int], names: int, scores: int) -> Layout:
    headings = table.header.cells
    details = keys + [at for at in headings if heading_of(headings[at]) in (Role.DEALER, Role.WILD)]
    header = {to: headings[at] or "#" for to, at in enumerate(details)}
    seats: dict[str, int] = {}
    turns: Counter[object] = Counter()
    rounds: dict[object, Row] = {}
    label: dict[int, str] = {}
    for row in rows:
        name, score = row.text(names), row.text(scores)
        if not score or label_of(name):
            continue
        if table.score(row, scores) is None:
            raise table.fault(row, scores, cells.why_no_number(score))
        if not name:
            raise table.fault(row, scores, t("{text} has no player's name.", text=quoted(score)))
        seat = seats.setdefault(name_key(name), len(header))
        header.setdefault(seat, name)
        found = {to: row.cells[at] for to, at in enumerate(details) if at in row.cells}
        # A round's number is often written only on its first row, or nowhere.
        label |= {to: text for to, text in found.items() if to < len(keys)}
        key = tuple(map(name_key, label.values()))
        turns[key, seat] += 1
        rounds.setdefault((key, turns[key, seat]), Row(row.number, {})).cells.update(
            label | found | {seat: score}
        )
    body = [Row(row.number, dict(sorted(row.cells.items()))) for row in rounds.values()]
    top, grid = Row(table.header.number, header), replace(table.grid, hidden=set())
    return replace(table, grid=grid, names_at="each", header=top, body=body)
