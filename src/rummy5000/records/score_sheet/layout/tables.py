"""Finds the tables on a sheet: which way they run, and where the names of each stand."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from math import inf

from rummy5000.engine.players import name_key
from rummy5000.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from rummy5000.records.score_sheet import cells
from rummy5000.records.score_sheet.headings import Role, are_occasions, heading_of, heads, label_of
from rummy5000.records.score_sheet.layout.columns import judge_columns
from rummy5000.records.score_sheet.layout.gathering import gathered_by_name
from rummy5000.records.score_sheet.layout.model import Choices, Layout, Question
from rummy5000.records.spreadsheets.grid import MAX_COLUMNS, Grid, Row, SheetError
from rummy5000.words import t

MAX_GAMES = 100

_TITLE = re.compile(
    r"^#.|:|\d{4}|\d[/.-]\d|\b(rummy|scores?|sheet|game|night|played|\w+day)\b|( \S+){3}",
    re.IGNORECASE,
)
_TITLES_TRIED = 10
_MONTHS_THAT_ARE_NAMES = {"jan", "mar", "april", "may", "jun", "june", "jul", "july", "august"}
_RULED = re.compile(r"[-–—―_=~─━═.+|*:· ]+")


def find_tables(grid: Grid, choices: Choices, rules: Rules) -> list[Layout]:
    """Lays the sheet out both ways. The one with the better names is taken, and a tie is asked."""
    rows, chosen = [row for row in grid.rows if not _is_ruled(row)], choices.get("names")
    down = [] if chosen == "side" else _tables(grid, rows, choices, "top")
    if chosen in (None, "each") and all(gathered := list(map(gathered_by_name, down))):
        return list(filter(None, gathered))
    games = _stacked(rows) if chosen in (None, "side") else []
    across = (
        replace(table, titles=titles)
        for lines, titles in games
        for table in _tables(grid, _turned(lines), choices, "side")
    )
    if not games or len(games[0][0]) > MAX_COLUMNS:
        return down or _tables(grid, rows, choices, "top")
    first = next(across)
    top, side = _credit(down[0], rules) if down else 0, _credit(first, rules)
    if not down or side > max(top, 1):
        return [first, *across]
    question = t("Are the players' names along the top, or down the side?")
    for table in down if side >= max(top, 1) else ():
        table.questions.append(Question(question, "names", ("top", "side")))
    return down


def _credit(table: Layout, rules: Rules) -> int:
    """How well a table's names read as names, and the labels of its rows as rounds."""
    layout = judge_columns(table, rules)
    headings, running_of = layout.header.cells, layout.running_of
    names = [headings.get(at) or headings.get(running_of.get(at, at), "0") for at in layout.players]
    keys = set(map(name_key, filter(cells.could_be_name, names)))
    if not MIN_PLAYERS <= len(keys) == len(names) <= MAX_PLAYERS:
        return 0
    corner = "" if min(layout.header.cells) in layout.players else layout.header.texts[0]
    if heads("players", corner) or layout.across:
        is_told = heads("players", corner) and layout.across
    else:  # a label that is a player's name is the dealer's
        has_dealers = any(name_key(row.texts[0]) in keys for row in layout.body)
        is_told = bool(heading_of(corner)) or heads("occasions", corner) or has_dealers
    is_calendar = are_occasions(names) and not keys <= _MONTHS_THAT_ARE_NAMES
    is_counted = any(map(layout.counter, layout.body))
    return 2 - is_calendar + 2 * (is_told or is_counted)


def check_game_count(count: int) -> None:
    if count > MAX_GAMES:
        raise SheetError(t("The sheet has more than {limit} games.", limit=MAX_GAMES))


def holds_scores(row: Row) -> bool:
    texts = row.texts
    figures = sum(map(cells.is_figure, texts))
    # "Dealer:" and the like are captions in a title, with their answers beside them.
    is_caption = re.fullmatch(r"\D+:", texts[0]) and not cells.could_be_name(texts[0])
    dashes = sum(map(cells.is_dash, texts))
    return figures > 0 and figures + dashes >= MIN_PLAYERS and not is_caption


def _is_ruled(row: Row) -> bool:
    return all(_RULED.fullmatch(text) for text in row.texts)


def _words(row: Row) -> list[str]:
    return [text for text in row.texts if not cells.is_figure(text)]


def _names(row: Row) -> list[str]:
    return [text for text in row.texts if cells.could_be_name(text)]


def _side_name(row: Row) -> str | None:
    """The name that a row of scores begins with, perhaps after a seat's number."""
    texts = row.texts
    name, *later = texts if cells.could_be_name(texts[0]) or len(texts) == 1 else texts[1:]
    has_scores = any(cells.score_of(it) is not None for it in later) and not cells.counts_on(later)
    is_title = len(later) == 1 and (not cells.without_dates(later[0]) or len(name.split()) > 2)
    return name_key(name) if cells.could_be_name(name) and has_scores and not is_title else None


def _stacked(rows: list[Row]) -> list[tuple[list[Row], list[Row]]]:
    """With the names at the side: each game's rows, and the titles and footnotes round them."""
    games: list[tuple[list[Row], list[Row]]] = [([], [])]
    seen: set[str] = set()
    for before, row in pairwise(rows[:1] + rows):
        name, (table, titles) = _side_name(row), games[-1]
        if not seen:
            is_new = False
        elif name:
            is_close = before.number - table[0].number < len(table) and len(seen) >= MIN_PLAYERS
            is_new = name in seen or (is_close and row.number > before.number + 1)
        else:
            repeats = len(row.cells) > 1 and row.texts[0] == table[0].texts[0]
            is_new = repeats or cells.counts_on(row.texts)
        if is_new:
            seen, table, titles = set(), [], []
            games.append((table, titles))
        if name and not seen:
            # Of the rows above the first player, only the headings and details belong to the table.
            above, wide = table[:-1], len(row.cells) - 1
            titles += [other for other in above if len(other.cells) < wide]
            table[:-1] = [other for other in above if len(other.cells) >= wide]
        seen |= {name} if name else set()
        (titles if len(row.cells) == 1 else table).append(row)
    return [game for game in games if any(map(_side_name, game[0]))]


def _turned(rows: list[Row]) -> list[Row]:
    columns: dict[int, dict[int, str]] = defaultdict(dict)
    for row in rows:
        for column, text in row.cells.items():
            columns[column][row.number - 1] = text
    turned = (Row(column + 1, texts) for column, texts in sorted(columns.items()))
    return [row for row in turned if not _is_ruled(row)]


def _tables(grid: Grid, rows: list[Row], choices: Choices, names_at: str) -> list[Layout]:
    """A table for each row of names."""
    probe = Layout(grid, names_at, grid.rows[0], choices=choices)
    headers: list[Row] = []
    above: list[Row] = []
    for row in rows:
        role = probe.chosen(row)
        if role is Role.NAMES:
            headers.append(row)
            above = []
        elif holds_scores(row) and not (not headers and _is_headed(row)):
            header = _header_among(above)
            if header and (not headers or _starts_table(header, row, headers[-1], rows)):
                headers.append(header)
            above = [] if headers else above[-_TITLES_TRIED:]
        elif role is None:
            above.append(row)
    first_wide = next((row for row in rows if len(row.cells) > 1), probe.header)
    headers = headers or [_header_among(above) or first_wide]
    check_game_count(len(headers))
    tables = []
    for header, end in zip(headers, [*(row.number for row in headers[1:]), inf], strict=True):
        body = [row for row in rows if header.number < row.number < end]
        tables.append(Layout(grid, names_at, _aligned(header, body), body, choices=choices))
    before = [row for row in rows if row.number < headers[0].number]
    if probe.across:
        tables[0].body[:0] = before
        tables[0].rows = dict.fromkeys((row.number for row in before), Role.NOTE)
    else:
        tables[0].titles = before
    return tables


def _is_headed(row: Row) -> bool:
    """Whether a heading such as Round stands beside two names."""
    headings = {heading_of(text) for text in row.texts if not text.endswith(":")}
    known = headings & {Role.COUNTER, Role.DEALER, Role.WILD}
    return bool(known) and len(_words(row)) - len(known) >= MIN_PLAYERS


def _header_among(above: list[Row]) -> Row | None:
    """The names, among the rows above some scores.

    A row is passed over only if it is plainly a title. Otherwise a first round that is full of
    mistakes would be taken for the names, and the real names for a title.
    """
    candidates = [row for row in above if len(_words(row)) >= MIN_PLAYERS]
    candidates = [row for row in candidates if len(_names(row)) >= MIN_PLAYERS] or candidates
    if len(candidates) > 1 and cells.repeat_themselves(candidates[-1].texts):
        candidates.pop()
    if headed := next(filter(_is_headed, candidates), None):
        return headed
    for row, following in pairwise(candidates):
        is_title = any(_TITLE.search(text) for text in row.texts)
        stands_apart = following.number > row.number + 1 or len(following.cells) > len(row.cells)
        if not is_title and (any(map(cells.is_figure, following.texts)) or not stands_apart):
            return row
    return candidates[-1] if candidates else None


def _starts_table(row: Row, scores: Row, header: Row, rows: list[Row]) -> bool:
    names = _names(row)
    is_pushed = len(scores.cells) == len(row.cells) + 1
    scored = (at for at in row.cells if cells.score_of(scores.cells.get(at, "0")) is not None)
    over_scores = names if is_pushed else [at for at in scored if row.cells[at] in names]
    if len(over_scores) < MIN_PLAYERS or cells.repeat_themselves(row.texts):
        return False
    earlier = [other for other in rows if header.number < other.number < row.number]
    if not earlier or set(map(name_key, names)) & set(map(name_key, header.texts)):
        return bool(earlier)
    last = earlier[-1]
    return last.number < row.number - 1 or not holds_scores(last) or bool(label_of(last.texts[0]))


def _aligned(header: Row, body: list[Row]) -> Row:
    """Programs write a counter or a date in front of each row, and no empty heading over it."""
    first, last = min(header.cells), max(header.cells)
    rows = [row for row in body if holds_scores(row) and not label_of(row.texts[0])]
    starts = [row.cells[first] for row in rows if first in row.cells]
    overflow = [row.cells[last + 1] for row in rows if max(row.cells) == last + 1]
    is_named = cells.could_be_name(header.cells[first]) and not any(map(cells.is_figure, starts))
    is_counted = cells.counts_on(starts) and heading_of(header.cells[first]) is not Role.COUNTER
    is_pushed = (
        (is_named or is_counted)
        and 2 * len(overflow) > len(rows)
        # Where the last column is an unheaded note or running total, nothing has been pushed.
        and all(cells.score_of(text) is not None for text in overflow)
        and len(header.cells) == last - first + 1
    )
    return Row(header.number, {at + is_pushed: text for at, text in header.cells.items()})
