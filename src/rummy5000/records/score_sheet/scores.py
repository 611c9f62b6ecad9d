"""Reads the names and the rounds that a layout points to, and checks its totals."""

import re
from dataclasses import replace
from itertools import accumulate

from rummy5000.engine.players import name_key
from rummy5000.records.score_sheet.cells import (
    could_be_name,
    is_dash,
    is_figure,
    rank_of,
    round_number,
    unprotect,
)
from rummy5000.records.score_sheet.grid import Row
from rummy5000.records.score_sheet.headings import Role
from rummy5000.records.score_sheet.layout.model import Layout, place
from rummy5000.records.score_sheet.layout.rows import Scores, added, carried
from rummy5000.records.score_sheet.layout.running import gains
from rummy5000.records.score_sheet.sheet import (
    MAX_NAME_LENGTH,
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_SCORE,
    MIN_PLAYERS,
    ScoreSheet,
    SheetError,
    SheetRound,
    quoted,
    tidy,
)
from rummy5000.words import Message, in_turn, listed, t

_NOT_GIVEN = {"", "-", "–", "—", "?", "n/a", "na", "none"}
_MAX_TOTAL = MAX_SCORE * MAX_ROUNDS


def read_scores(layout: Layout) -> ScoreSheet:
    """Raises `SheetError`. What is counted in spite of a doubt joins the layout's queries."""
    rows = _rounds(layout)
    _refuse_repeated_roles(layout)
    names = _names(layout)
    start = _start(layout)
    scores = [_scores(layout, row, _MAX_TOTAL if layout.running else MAX_SCORE) for row in rows]
    _query_blanks(layout, rows)
    if layout.running:
        # Noughts at the top, and the last totals written again at the foot, are no rounds.
        steps = zip(rows, gains(carried(layout, rows)), strict=True)
        kept = [(row, step) for row, step in steps if any(step) or row not in (rows[0], rows[-1])]
        rows, scores = [row for row, _ in kept], [step for _, step in kept]
        for row, step in kept:
            if max(map(abs, step)) > MAX_SCORE:
                _scores(layout, row, MAX_SCORE)
    for total in layout.rows_of(Role.TOTAL, Role.SUBTOTAL):
        _check_total(layout, total, start, list(zip(rows, scores, strict=True)))
    _query_running_totals(layout, rows, start, scores)
    rounds = (
        SheetRound(step, _dealer(layout, row, names), _wild(layout, row))
        for row, step in zip(rows, scores, strict=True)
    )
    return ScoreSheet(names, tuple(rounds), start)


def name_in(layout: Layout, column: int) -> str:
    """As corrected, or else the heading: of "Ann score" beside "Ann total", what they share."""
    corrected = tidy(layout.choices.get(f"name {layout.column_address(column)}", ""))
    own = layout.header.cells.get(column, "")
    beside = layout.header.cells.get(layout.running_of.get(column, column), "")
    shared = " ".join(word for word in own.split() if word in beside.split())
    is_paired = len(own.split()) == len(beside.split()) and shared
    return corrected or unprotect(shared if is_paired else own or beside)


def _names(layout: Layout) -> tuple[str, ...]:
    header, columns = layout.header, dict[str, int]()
    written = [
        layout.choices.get(f"name {layout.column_address(at)}") or header.cells.get(at, "")
        for at in layout.players
    ]
    # As "R1, R2, R3" would be, where the names are missing or were not found.
    are_numbers = len(written) > 1 and all(
        round_number(text) is not None and not could_be_name(text) for text in written
    )
    if len(header.cells) < MIN_PLAYERS or are_numbers or all(map(is_figure, header.cells.values())):
        column, text = min(header.cells.items())
        problem = t(
            "expected the players' names side by side, with their scores below, and found {text}.",
            text=quoted(text),
        )
        raise layout.fault(header, column, problem)
    for column in layout.players:
        name = name_in(layout, column)
        if not name:
            raise _stray(layout, column)
        if len(name) > MAX_NAME_LENGTH:
            problem = t(
                "{name} is too long for a name; the limit is {limit} letters.",
                name=quoted(name),
                limit=MAX_NAME_LENGTH,
            )
        elif name_key(name) in columns:
            first = layout.column_address(columns[name_key(name)])
            in_row = t("{name} is also the name in row {row}.", name=quoted(name), row=first)
            in_column = t(
                "{name} is also the name in column {column}.", name=quoted(name), column=first
            )
            advice = t("Give each player a name of their own.")
            problem = in_turn(in_row if layout.across else in_column, advice)
        elif len(columns) == MAX_PLAYERS:
            problem = t(
                "{name} is one more than {limit} players.", name=quoted(name), limit=MAX_PLAYERS
            )
        else:
            columns[name_key(name)] = column
            continue
        raise layout.fault(header, column, problem)
    if len(columns) < MIN_PLAYERS:
        raise SheetError(
            t(
                "{place} should name at least two players with scores, and has {found}.",
                place=place(layout.row_address(header)),
                found=listed(map(quoted, header.cells.values()), ""),
            )
        )
    return tuple(name_in(layout, column) for column in layout.players)


def _stray(layout: Layout, column: int, row: Row | None = None) -> SheetError:
    """A number outside the players' columns means a missing name, or cells that slid."""
    row = row or next((row for row in layout.body if column in row.cells), layout.header)
    problem = t("{text} has no player's name above it.", text=quoted(row.cells.get(column, "")))
    if layout.across:
        problem = t(
            "{text} has no player's name beside it.", text=quoted(row.cells.get(column, ""))
        )
    elif layout.grid.delimiter == "," and column > max(layout.header.cells):
        problem = in_turn(problem, t("If a score like 1,205 was split in two, write it as 1205."))
    return layout.fault(row, column, problem)


def _refuse_repeated_roles(layout: Layout) -> None:
    for role in (Role.DEALER, Role.WILD):
        for column in layout.columns_of(role)[1:]:
            problem = t("only one column or row can hold the dealer, and only one the wild rank.")
            raise layout.fault(layout.header, column, problem)


def _rounds(layout: Layout) -> list[Row]:
    rows = layout.rows_of(Role.ROUND)
    if len(rows) > MAX_ROUNDS:
        problem = t("a sheet holds at most {limit} rounds.", limit=MAX_ROUNDS)
        raise SheetError(layout.about_row(rows[MAX_ROUNDS], problem))
    seen: dict[int, Row] = {}
    for row in rows:
        number = layout.counter(row)
        if number is not None and (first := seen.setdefault(number, row)) is not row:
            column, address = layout.columns_of(Role.COUNTER)[-1], layout.row_address(first)
            text = quoted(row.cells[column])
            in_row = t("round {text} is also in row {row}.", text=text, row=address)
            in_column = t("round {text} is also in column {column}.", text=text, column=address)
            raise layout.fault(row, column, in_column if layout.across else in_row)
    return layout.in_order(rows)


def _start(layout: Layout) -> Scores | None:
    rows = layout.rows_of(Role.START, Role.ROUND)
    for row in layout.rows_of(Role.START):
        if row is not rows[0]:
            problem = t("a Start row belongs above the first round, and only once.")
            raise layout.fault(row, min(row.cells), problem)
    return next((_scores(layout, row, _MAX_TOTAL) for row in layout.rows_of(Role.START)), None)


def _scores(layout: Layout, row: Row, limit: int) -> Scores:
    for column, text in row.cells.items():
        is_loose = column not in layout.header.cells and layout.columns.get(column) is Role.NOTE
        is_open = layout.column_address(max(column, 0)) not in layout.choices
        if is_loose and is_open and layout.score(row, column) and not is_dash(text):
            raise _stray(layout, column, row)
    return tuple(_score(layout, row, column, limit) for column in layout.players)


def _score(layout: Layout, row: Row, column: int, limit: int) -> int:
    text = row.cells.get(column)
    if text is None:
        return 0
    score = layout.score(row, column)
    if score is None:
        raise layout.fault(row, column, _why_no_number(text))
    if abs(score) > limit:
        problem = t("{text} is past the limit of {limit}.", text=quoted(text), limit=limit)
        raise layout.fault(row, column, problem)
    return score


def _why_no_number(text: str) -> Message:
    if text.startswith("="):
        return t(
            "{text} is a formula with no result. Open it in a spreadsheet and save it again.",
            text=quoted(text),
        )
    if re.fullmatch(r"\W?\d+[.,]\d+", text):
        return t(
            "{text} is not plainly a whole number. Write it in digits alone, like 1205.",
            text=quoted(text),
        )
    return t("{text} is not a number.", text=quoted(text))


def _query_blanks(layout: Layout, rows: list[Row]) -> None:
    for column in layout.players:
        blank = [row for row in rows if column not in row.cells]
        if len(blank) == 1:
            remark = t("the score is blank, and counts as 0.")
            layout.queries.append(layout.about_cell(blank[0], column, remark))
        elif blank:
            numbers = [at for at, row in enumerate(rows, start=1) if column not in row.cells]
            remark = t("rounds {rounds} are blank, and count as 0.", rounds=listed(numbers))
            layout.queries.append(layout.about_column(column, remark))


def _check_total(
    layout: Layout, total: Row, start: Scores | None, rounds: list[tuple[Row, Scores]]
) -> None:
    """A total covers the rounds above it, those since the last, or all if it heads the sheet."""
    zero = (0,) * len(layout.players)
    sums = layout.rows_of(Role.TOTAL, Role.SUBTOTAL)
    since = max((row.number for row in sums if row.number < total.number), default=0)
    above = [scores for row, scores in rounds if row.number < total.number]
    recent = [scores for row, scores in rounds if since < row.number < total.number]
    whole = added([start or zero, *(above or [scores for _, scores in rounds])])
    part = added([zero, *recent]) if recent else whole
    written = {}
    for seat, column in enumerate(layout.players):
        column = column if column in total.cells else layout.running_of.get(column, column)
        text = total.cells.get(column, "=")
        if layout.score(total, column) is not None or not text.startswith("="):
            written[seat] = column, _score(layout, total, column, 10**15)
    if all(score == part[seat] for seat, (_, score) in written.items()) and since:
        return
    for seat, (column, score) in written.items():
        if score != whole[seat]:
            problem = t(
                "the total says {text}, but the rounds add up to {sum}.",
                text=quoted(total.cells[column]),
                sum=whole[seat],
            )
            raise layout.fault(total, column, problem)


def _query_running_totals(
    layout: Layout, rows: list[Row], start: Scores | None, scores: list[Scores]
) -> None:
    for seat, column in enumerate(layout.players):
        if (beside := layout.running_of.get(column)) is None:
            continue
        totals = list(
            accumulate((step[seat] for step in scores), initial=start[seat] if start else 0)
        )
        written = [layout.score(row, beside) for row in rows]
        if written[:1] == totals[-1:]:
            continue  # the newest round is at the top
        for row, found, total in zip(rows, written, totals[1:], strict=True):
            if found not in (None, total) and not is_dash(row.cells[beside]):
                remark = t(
                    "the total says {text}, but the rounds add up to {sum}.",
                    text=quoted(row.cells[beside]),
                    sum=total,
                )
                layout.queries.append(layout.about_cell(row, beside, remark))
                break


def _dealer(layout: Layout, row: Row, names: tuple[str, ...]) -> int | None:
    for column in layout.columns_of(Role.DEALER):
        text = row.cells.get(column, "")
        wanted = name_key(unprotect(text))
        # By the sheet's own names, which a correction does not change.
        keys = [name_key(name_in(replace(layout, choices={}), at)) for at in layout.players]
        if wanted in keys:
            return keys.index(wanted)
        if wanted in _NOT_GIVEN:
            return None
        by_initials = [seat for seat, key in enumerate(keys) if key.startswith(wanted.rstrip("."))]
        if len(by_initials) == 1:
            return by_initials[0]
        players = listed(names, "")
        several = t(
            "{text} could be more than one player: {players}.", text=quoted(text), players=players
        )
        none = t("{text} is none of the players: {players}.", text=quoted(text), players=players)
        raise layout.fault(row, column, several if by_initials else none)
    return None


def _wild(layout: Layout, row: Row) -> str | None:
    for column in layout.columns_of(Role.WILD):
        text = row.cells.get(column, "")
        if rank_of(text) is None and text.casefold() not in _NOT_GIVEN:
            problem = t("{text} is no rank. Write A, 2 to 10, J, Q, K or Joker.", text=quoted(text))
            raise layout.fault(row, column, problem)
        return rank_of(text)
    return None
