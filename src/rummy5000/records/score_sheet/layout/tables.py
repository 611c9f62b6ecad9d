"""Finds the tables on a sheet: which way they run, and where the names of each stand."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from rummy5000.engine.players import name_key
from rummy5000.engine.rules import Rules
from rummy5000.records.score_sheet.cells import (
    could_be_name,
    has_digits,
    is_dash,
    is_figure,
    round_number,
    score_of,
    without_dates,
)
from rummy5000.records.score_sheet.grid import Grid, Row
from rummy5000.records.score_sheet.headings import (
    Role,
    are_occasions,
    heading_of,
    heads_occasions,
    heads_players,
    is_numbered_player,
    label_of,
)
from rummy5000.records.score_sheet.layout.bounds import bounds_of
from rummy5000.records.score_sheet.layout.model import Choices, Layout, Question
from rummy5000.records.score_sheet.sheet import MAX_PLAYERS, MIN_PLAYERS
from rummy5000.words import t

_TITLE = re.compile(
    r"^#.|:|\d{4}|\d[/.-]\d|\b(rummy|scores?|sheet|game|night|played|\w+day)\b|( \S+){3}",
    re.IGNORECASE,
)
_RULED = re.compile(r"[-–—―_=~─━═.+|*:· ]+")


def find_tables(grid: Grid, choices: Choices, rules: Rules) -> tuple[list[Layout], Question | None]:
    rows = [row for row in grid.rows if not _is_ruled(row)]
    side = choices["names"] == "side" if "names" in choices else _names_are_at_side(rows, rules)
    if side:
        tables = []
        for table_rows, titles in _stacked(rows):
            found = _tables(grid, _turned(table_rows), choices, across=True)
            found[0].titles = titles
            tables += found
        return tables or _tables(grid, rows, choices, across=False), None
    question = t("Are the players' names along the top, or down the side?")
    doubt = Question(question, "names", ("top", "side")) if side is None else None
    return _tables(grid, rows, choices, across=False), doubt


def holds_scores(row: Row) -> bool:
    texts = list(row.cells.values())
    figures = sum(map(is_figure, texts))
    # "Dealer:" and the like are captions in a title, with their answers beside them.
    is_caption = re.fullmatch(r"\D+:", texts[0]) and not could_be_name(texts[0])
    return figures > 0 and figures + sum(map(is_dash, texts)) >= MIN_PLAYERS and not is_caption


def _is_ruled(row: Row) -> bool:
    return all(_RULED.fullmatch(text) for text in row.cells.values())


def _names(row: Row) -> list[str]:
    return [text for text in row.cells.values() if could_be_name(text)]


def _first(row: Row) -> str:
    return row.cells[min(row.cells)]


def _side_name(row: Row) -> str | None:
    """The name that a row of scores begins with, perhaps after a seat's number."""
    for text in list(row.cells.values())[:2]:
        if could_be_name(text):
            later = list(row.cells.values())[list(row.cells.values()).index(text) + 1 :]
            has_scores = any(map(is_figure, later)) or any(map(is_dash, later))
            is_title = len(later) == 1 and (not without_dates(later[0]) or len(text.split()) > 2)
            return text if has_scores and not is_title and not _counts_on(later) else None
    return None


def _counts_on(texts: list[str]) -> bool:
    numbers = [number for text in texts if (number := round_number(text)) is not None]
    return len(numbers) > 1 and all(abs(b - a) == 1 for a, b in pairwise(numbers))


def _names_are_at_side(rows: list[Row], rules: Rules) -> bool | None:
    """None if it could be either."""
    named = [row for row in rows if _side_name(row)]
    counts_along = bool(named) and any(
        _counts_on(list(row.cells.values())) for row in rows[: rows.index(named[0])]
    )
    if any(map(holds_scores, rows)) and not counts_along:
        first = next(row for row in rows if holds_scores(row))
        words = [
            row for row in rows[: rows.index(first)] if row not in named and len(row.cells) > 1
        ]
        named = [row for row in named if not words or row.number > words[-1].number]
    side = [_side_name(row) or "" for row in named]
    if len(set(side)) < MIN_PLAYERS or are_occasions(side):
        return False
    above = [row for row in rows if row.number < named[0].number and len(row.cells) > 1]
    figures = {column for row in named for column, text in row.cells.items() if is_figure(text)}
    if not above or counts_along:
        return True
    top_row = next((row for row in reversed(above) if not holds_scores(row)), above[-1])
    top = [text for at, text in top_row.cells.items() if at in figures and could_be_name(text)]
    corner = [text for at, text in top_row.cells.items() if at not in figures]
    over = [top_row.cells.get(at, "") for at in sorted(figures)]
    if not top or are_occasions(top) or _counts_on(over) or not any(over[:2]):
        return not all(map(is_numbered_player, over))
    # Rounds with no name in front, or with a player's name, run down the page.
    unnamed = [row for row in above if row.number > top_row.number and holds_scores(row)]
    if unnamed or set(map(name_key, side)) & set(map(name_key, top)):
        return False
    if len(top) < MIN_PLAYERS or any(map(heads_players, corner)):
        return len(top_row.cells) > MIN_PLAYERS or len(figures) > MIN_PLAYERS or None
    if any(map(heading_of, corner)) or any(map(heads_occasions, corner)):
        return False
    if len(set(side)) < len(side) or len(side) > 2 * MAX_PLAYERS:
        return False
    if len(top) > 2 * MAX_PLAYERS:
        return True
    if any(_counts_on([row.cells.get(at, "") for row in named]) for at in figures):
        return False
    scores = [[score_of(row.cells.get(at, "0")) or 0 for at in figures] for row in named]
    down = bounds_of(rules, len(top)).count_too_large(scores)
    along = bounds_of(rules, len(side)).count_too_large(zip(*scores, strict=True))
    return None if bool(down) == bool(along) else bool(down)


def _stacked(rows: list[Row]) -> list[tuple[list[Row], list[Row]]]:
    """With the names at the side: each game's rows, and the titles and footnotes round them."""
    games: list[tuple[list[Row], list[Row]]] = [([], [])]
    seen: set[str] = set()
    for before, row in pairwise([rows[0], *rows]):
        name = _side_name(row)
        heads = name is None and len(row.cells) > 1 and _is_top_row(row, games[-1][0])
        apart = name and row.number > before.number + 1 and len(seen) >= MIN_PLAYERS
        apart = apart and before.number - games[-1][0][0].number < len(games[-1][0])
        if seen and (heads or apart or (name and name_key(name) in seen)):
            games.append(([], []))
            seen = set()
        if name:
            seen.add(name_key(name))
        if name and not seen - {name_key(name)}:
            # Of the rows above the first player, only the headings and details belong to the table.
            table, titles = games[-1]
            titles += [other for other in table[:-1] if len(other.cells) < len(row.cells) - 1]
            table[:] = [other for other in table if other not in titles]
        games[-1][len(row.cells) == 1].append(row)
    return [game for game in games if game[0]]


def _is_top_row(row: Row, table: list[Row]) -> bool:
    repeats = bool(table) and _first(row) == _first(table[0])
    return repeats or _counts_on(list(row.cells.values()))


def _turned(rows: list[Row]) -> list[Row]:
    columns: dict[int, dict[int, str]] = defaultdict(dict)
    for row in rows:
        for column, text in row.cells.items():
            columns[column][row.number - 1] = text
    turned = (Row(column + 1, cells) for column, cells in sorted(columns.items()))
    return [row for row in turned if not _is_ruled(row)]


def _tables(grid: Grid, rows: list[Row], choices: Choices, across: bool) -> list[Layout]:
    """A table for each row of names."""
    probe = Layout(grid, across, grid.rows[0], [], choices=choices)
    headers: list[Row] = []
    above: list[Row] = []
    for row in rows:
        role = probe.chosen(probe.row_address(row))
        if role is Role.NAMES:
            headers.append(row)
            above = []
        elif holds_scores(row) and not (not headers and _is_headed(row)):
            header = _header_among(above)
            if header and (not headers or _starts_table(header, row, headers[-1], rows)):
                headers.append(header)
            above = [] if headers else above
        elif role is None:
            above.append(row)
    if not headers:
        headers = [
            _header_among(above) or next((r for r in rows if len(r.cells) > 1), probe.header)
        ]

    tables = [Layout(grid, across, header, [], choices=choices) for header in headers]
    ends = [header.number for header in headers[1:]] + [max(row.number for row in grid.rows) + 999]
    for table, end in zip(tables, ends, strict=True):
        table.body = [row for row in rows if table.header.number < row.number < end]
        _align_header(table)
    before = [row for row in rows if row.number < headers[0].number]
    if across:
        tables[0].body[:0] = before
        tables[0].rows = dict.fromkeys((row.number for row in before), Role.NOTE)
    else:
        tables[0].titles = before
    return tables


def _is_headed(row: Row) -> bool:
    """Whether a heading such as Round stands beside two names."""
    headings = {heading_of(text) for text in row.cells.values() if not text.endswith(":")}
    known = headings & {Role.COUNTER, Role.DEALER, Role.WILD}
    words = [text for text in row.cells.values() if not is_figure(text)]
    return bool(known) and len(words) - len(known) >= MIN_PLAYERS


def _header_among(above: list[Row]) -> Row | None:
    """The names, among the rows above some scores.

    A row is passed over only if it is plainly a title. Otherwise a first round that is full of
    mistakes would be taken for the names, and the real names for a title.
    """
    candidates = [
        row
        for row in above
        if sum(not is_figure(text) for text in row.cells.values()) >= MIN_PLAYERS
    ]
    candidates = [row for row in candidates if len(_names(row)) >= MIN_PLAYERS] or candidates
    if len(candidates) > 1 and repeats_itself(candidates[-1]):
        candidates.pop()
    if headed := next(filter(_is_headed, candidates), None):
        return headed
    for row, following in pairwise(candidates):
        is_title = any(_TITLE.search(text) for text in row.cells.values())
        stands_apart = following.number > row.number + 1 or len(following.cells) > len(row.cells)
        if not is_title and (any(map(is_figure, following.cells.values())) or not stands_apart):
            return row
    return candidates[-1] if candidates else None


def repeats_itself(row: Row) -> bool:
    """As a second row of headings does: Score, Total, Score, Total."""
    counts = Counter(row.cells.values())
    repeated = sum(count for count in counts.values() if count > 1)
    return repeated >= max(len(row.cells) - 1, 2) and not any(map(has_digits, counts))


def _starts_table(row: Row, scores: Row, header: Row, rows: list[Row]) -> bool:
    names = _names(row)
    is_pushed = len(scores.cells) == len(row.cells) + 1
    over_scores = [
        text
        for column, text in row.cells.items()
        if text in names and (is_pushed or score_of(scores.cells.get(column, "0")) is not None)
    ]
    if len(over_scores) < MIN_PLAYERS or repeats_itself(row):
        return False
    earlier = [other for other in rows if header.number < other.number < row.number]
    if not earlier or set(map(name_key, names)) & set(map(name_key, header.cells.values())):
        return bool(earlier)
    last = earlier[-1]
    return last.number < row.number - 1 or not holds_scores(last) or bool(label_of(_first(last)))


def _align_header(table: Layout) -> None:
    """Programs write a counter or a date in front of each row, and no empty heading over it."""
    first, last = min(table.header.cells), max(table.header.cells)
    rows = [row for row in table.body if holds_scores(row) and not label_of(_first(row))]
    starts = [row.cells[first] for row in rows if first in row.cells]
    wider = [row for row in rows if max(row.cells) == last + 1]
    if 2 * len(wider) <= len(rows) or heading_of(table.header.cells[first]) is Role.COUNTER:
        return
    is_named = could_be_name(table.header.cells[first])
    if _counts_on(starts) or (is_named and all(score_of(text) is None for text in starts)):
        # Where the last column is an unheaded note or running total, nothing has been pushed.
        pushed = all(score_of(row.cells[last + 1]) is not None for row in wider)
        if pushed and len(table.header.cells) == last - first + 1:
            cells = {column + 1: text for column, text in table.header.cells.items()}
            table.header = Row(table.header.number, cells)
