"""Says what each column of a table is."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from rummy5000.engine.players import name_key
from rummy5000.engine.rules import Rules
from rummy5000.records.score_sheet.cells import (
    could_be_name,
    has_digits,
    is_figure,
    rank_of,
    round_number,
    score_of,
    unprotect,
    without_dates,
)
from rummy5000.records.score_sheet.grid import Row
from rummy5000.records.score_sheet.headings import Role, heading_of, heads_games, label_of
from rummy5000.records.score_sheet.layout.bounds import bounds_of
from rummy5000.records.score_sheet.layout.model import Layout
from rummy5000.records.score_sheet.sheet import MAX_PLAYERS, MIN_PLAYERS
from rummy5000.records.score_sheet.writer import DETAILS
from rummy5000.words import Message, t

# A score and a running total for each player, and a few more. Beyond that, it is no score sheet.
_MOST_COMPARED = 3 * MAX_PLAYERS
_ROUNDS_COMPARED = 30


def judge_columns(layout: Layout, rules: Rules) -> None:
    rows = _likely_rounds(layout)
    step = bounds_of(rules, MIN_PLAYERS).step
    layout.choices = dict.fromkeys(_exported_players(layout), Role.PLAYER) | dict(layout.choices)
    for column in sorted({at for row in (layout.header, *layout.body) for at in row.cells}):
        chosen = layout.chosen(layout.column_address(column))
        layout.columns[column] = chosen or _by_itself(layout, column, rows, step)
    unknown = [
        column
        for column in layout.columns_of(Role.NOTE)
        if _is_open(layout, column) and could_be_name(layout.header.cells.get(column, "0"))
    ]
    if len(layout.players) + len(unknown) == MIN_PLAYERS:
        # They can only be players, and reading their scores will show what is wrong with them.
        layout.columns |= dict.fromkeys(unknown, Role.PLAYER)
        layout.questions.clear()
        layout.queries.clear()
    if len(layout.players) <= _MOST_COMPARED:
        _find_running_totals(layout, layout.in_order(rows))
        _set_aside_unusual(layout, rows, step)
        _set_aside_derived(layout, rows)
    _find_dealer(layout, rows)
    _mind_a_game_alongside(layout)


def _exported_players(layout: Layout) -> list[str]:
    """Under our own headings, a column that the last row adds up is a player, however it looks."""
    headings = list(layout.header.cells.items())
    if [text for _, text in headings[: len(DETAILS)]] != DETAILS or not layout.body:
        return []
    *rows, total = layout.body
    return [
        layout.column_address(column)
        for column, text in headings[len(DETAILS) :]
        if could_be_name(text)
        and layout.score(total, column) == sum(layout.score(row, column) or 0 for row in rows)
    ]


def _likely_rounds(layout: Layout) -> list[Row]:
    """The rows with scores, down to the first total that only words and stray figures follow."""
    rows: list[Row] = []
    closed = False
    for row in layout.body:
        texts = list(row.cells.values())
        role = layout.rows.get(row.number) or layout.chosen(layout.row_address(row))
        label = role or next(filter(None, map(label_of, texts[:2])), None)
        closed = closed or (label is Role.TOTAL and bool(rows))
        is_footer = closed and role is None and not has_digits(texts[0])
        is_played = any(map(is_figure, texts[1:])) or (len(texts) == 1 and _is_score(texts[0]))
        if (label in (None, Role.ROUND) and is_played and not is_footer) or (
            label is None and not closed and len(texts) > 1 and any(map(_is_score, texts[:1]))
        ):
            rows.append(row)
    worded = [could_be_name(next(iter(row.cells.values()))) for row in rows]
    if worded.count(False) > 1 and worded == sorted(worded):
        return rows[: worded.count(False)]  # a total and what follows it, in any language
    return rows


def _is_score(text: str) -> bool:
    return is_figure(text) and (score_of(text) or 0) % 5 == 0 and (score_of(text) or 0) > 10


def _by_itself(layout: Layout, column: int, rows: list[Row], step: int) -> Role:
    heading = layout.header.cells.get(column, "")
    texts = [row.cells[column] for row in rows if column in row.cells]
    if known := heading_of(heading):
        if known is Role.COUNTER and texts and all(round_number(text) is None for text in texts):
            return Role.NOTE
        return Role.NOTE if known is Role.TOTAL else known
    if not texts:
        if rows and heading:
            empty = t("it holds no scores, so it is not counted as a player.")
            layout.queries.append(layout.about_column(column, empty))
        return Role.PLAYER if heading and not rows else Role.NOTE
    if _counts(texts, step, is_first=not layout.players, is_headed=bool(heading)):
        return Role.COUNTER
    scores = [text for text in texts if score_of(text) is not None or text[0] == "="]
    has_court_card = any(len(text) < 3 and text not in scores for text in texts)
    if heading and has_court_card and all(map(rank_of, texts)):
        return Role.NOTE if Role.WILD in layout.columns.values() else Role.WILD
    if 2 * len(scores) >= len(texts):
        return Role.PLAYER if heading or any(map(has_digits, scores)) else Role.NOTE
    spoilt = [text for text in texts if re.match(r"[-=#(]?\d|[=#]", without_dates(text))]
    if heading and (scores or (layout.players and 2 * len(spoilt) >= len(texts))):
        layout.ask_column(column, _player_or_not(), Role.NOTE, Role.PLAYER)
    return Role.NOTE


def _player_or_not() -> Message:
    return t("these numbers do not look like a player's scores. What are they?")


def _counts(texts: list[str], step: int, is_first: bool, is_headed: bool) -> bool:
    """Whether the numbers go up or down in ones, as no player's scores do."""
    counted = [text for text in texts if round_number(text) is not None]
    numbers = [round_number(text) or 0 for text in counted]
    # "Dec 31" and "Jan 1" are not one count.
    if 2 * len(numbers) < len(texts) or len({re.split(r"\d", text)[0] for text in counted}) > 1:
        return False
    if len(numbers) == 1:
        return is_first and numbers[0] in ((1,) if is_headed else (0, 1)) and step > 1
    if step == 1 and not (is_first and min(numbers) in (0, 1)):
        return False
    in_ones = sum(abs(later - earlier) == 1 for earlier, later in pairwise(numbers))
    is_shuffled = sorted(numbers) == list(range(min(numbers), min(numbers) + len(numbers)))
    is_small = max(numbers) - min(numbers) <= 3 * len(numbers)
    return (
        is_shuffled
        or (is_small and 2 * in_ones >= len(numbers) - 1 and is_first)
        or (is_small and 3 * in_ones >= 2 * len(numbers))
    )


def _is_open(layout: Layout, column: int) -> bool:
    return layout.column_address(column) not in layout.choices


def _find_running_totals(layout: Layout, rows: list[Row]) -> None:
    totals = [
        column
        for column, role in layout.columns.items()
        if role is Role.RUNNING
        or (_is_open(layout, column) and (role is Role.PLAYER or _is_headed_total(layout, column)))
    ][:_MOST_COMPARED]
    starts = [row for row in layout.body if Role.START in map(label_of, row.cells.values())][:1]
    # The oldest rounds are enough to judge by, and may be at either end.
    ends = rows[:_ROUNDS_COMPARED], rows[::-1][:_ROUNDS_COMPARED]
    found = []
    for scores in layout.players:
        for total in set(totals) - {scores}:
            start = sum(layout.score(r, total) or layout.score(r, scores) or 0 for r in starts)
            fit, count = max(
                _fit([(layout.score(r, scores) or 0, layout.score(r, total)) for r in end], start)
                for end in ends
            )
            hinted = _is_hinted(layout, scores, total)
            if (fit >= 2 / 3 and count > 1) or (
                hinted and total in layout.header.cells and (fit >= 1 / 3 or (rows and not count))
            ):
                found.append((fit, hinted, -abs(total - scores), total, scores, count))
    taken: dict[int, tuple[int, bool]] = {}
    for fit, hinted, _, total, scores, count in sorted(found, reverse=True):
        used = {*taken, *(column for column, _ in taken.values())}
        if not {total, scores} & used:
            taken[scores] = (
                total,
                (hinted and (fit >= 1 / 2 or not count)) or (fit == 1 and count > 2),
            )
    for scores, (total, is_plain) in taken.items():
        left = set(layout.players) - {total}
        if len(left) < MIN_PLAYERS and _is_open(layout, total) and not is_plain:
            continue
        if not is_plain and len(taken) == 1 and layout.columns[total] is Role.PLAYER:
            question = t("these numbers look like a running total. What are they?")
            layout.ask_column(total, question, Role.RUNNING, Role.PLAYER)
        layout.columns[total] = Role.RUNNING
        layout.running_of[scores] = total
    # Where every other player has a running total, a column left over is one with mistakes in it.
    spare = [column for column in layout.players if column not in layout.running_of]
    for scores, total in pairwise(spare):
        is_beside = total == scores + 1 and scores not in layout.running_of.values()
        if layout.running_of and is_beside and _is_open(layout, total):
            question = t("these numbers look like a running total. What are they?")
            layout.ask_column(total, question, Role.RUNNING, Role.PLAYER)


def _is_headed_total(layout: Layout, column: int) -> bool:
    return heading_of(layout.header.cells.get(column, "")) is Role.TOTAL


def _is_hinted(layout: Layout, scores: int, total: int) -> bool:
    """Whether the headings pair the two: "Ann" with "Ann total", "Total" or nothing."""
    name, heading = (name_key(layout.header.cells.get(at, "")) for at in (scores, total))
    if layout.columns[total] is Role.RUNNING:
        return True
    if not name or not heading or _is_headed_total(layout, total):
        return abs(total - scores) == 1
    return set(re.findall(r"\w+", name)) < set(re.findall(r"\w+", heading))


def _fit(pairs: Sequence[tuple[int, int | None]], start: int) -> tuple[float, int]:
    """How often a total is the one before plus the score, and how many times that was tried."""
    right = tried = 0
    summed = before = start
    for score, total in pairs:
        if total == before and (score == total or not score):
            continue  # nothing scored, or a subtotal
        if total is None:
            if score != summed:
                summed, before = summed + score, before + score
            continue
        if total < before and score >= 0 and total != summed + score:
            tried += 1  # a total that falls counts double against it
        summed += score
        right += total in (summed, before + score)
        tried += 1
        before = total
    return (right / tried if tried else 0.0), tried


def _set_aside_unusual(layout: Layout, rows: list[Row], step: int) -> None:
    """Hidden columns, and those whose numbers no cards add up to while the players' do."""
    values = {
        column: [score for row in rows if (score := layout.score(row, column))]
        for column in layout.players
    }
    odd = {at: sum(1 for score in scores if score % step) for at, scores in values.items()}
    usual = [column for column in values if 2 * odd[column] <= len(values[column])]
    for column, scores in values.items():
        heading = layout.header.cells.get(column)
        if not _is_open(layout, column) or len(layout.players) <= MIN_PLAYERS or not heading:
            continue
        is_aside = column < usual[0] if usual else False
        if column in layout.grid.hidden and not layout.across:
            reason = t("it is hidden in the workbook, so it was not counted.")
        elif heads_games(heading) and len(set(scores)) < len(rows) and max(scores, default=0) < 100:
            layout.columns[column] = Role.NOTE
            continue
        elif column in usual or len(usual) < MIN_PLAYERS or (odd[column] < 2 and not is_aside):
            continue
        elif len(scores) > 2 and (is_aside or all(0 < score <= 13 for score in scores)):
            reason = t("no cards add up to these numbers, so they were not counted.")
        else:
            layout.ask_column(column, _player_or_not(), Role.NOTE, Role.PLAYER)
            layout.columns[column] = Role.NOTE
            continue
        layout.columns[column] = Role.NOTE
        layout.queries.append(layout.about_column(column, reason))


def _set_aside_derived(layout: Layout, rows: list[Row]) -> None:
    """A column at either end that is the sum of the players', or the gap between two."""
    for end in (-1, 0):
        if len(layout.players) <= MIN_PLAYERS or not _is_open(layout, layout.players[end]):
            continue
        column = layout.players[end]
        others = [other for other in layout.players if other != column]
        filled = [row for row in rows if layout.score(row, column) is not None]
        own = [abs(layout.score(row, column) or 0) for row in filled]
        theirs = [[layout.score(row, other) or 0 for other in others] for row in filled]
        if sum(map(bool, own)) < 2 or all(sum(map(bool, scores)) < 2 for scores in theirs):
            continue
        forms = [[sum(scores) for scores in theirs]]
        if len(others) == MIN_PLAYERS and end == -1:
            forms.append([first - second for first, second in theirs])
        forms += [list(accumulate(form)) for form in forms]
        if own in [list(map(abs, form)) for form in forms]:
            layout.columns[column] = Role.NOTE
            if len(filled) > 2:
                reason = t("it is worked out from the players' scores, so it was not counted.")
                layout.queries.append(layout.about_column(column, reason))
            else:
                layout.ask_column(column, _player_or_not(), Role.NOTE, Role.PLAYER)


def _mind_a_game_alongside(layout: Layout) -> None:
    """Rounds that are counted a second time, between the players, may be another game's."""
    for counter in layout.columns_of(Role.COUNTER)[1:2]:
        beyond = [column for column in layout.players if column > counter]
        if MIN_PLAYERS <= len(beyond) <= len(layout.players) - MIN_PLAYERS:
            question = t("it follows a second count of rounds. Is it a player in this game?")
            for column in beyond:
                if _is_open(layout, column):
                    layout.ask_column(column, question, Role.PLAYER, Role.NOTE)


def _find_dealer(layout: Layout, rows: list[Row]) -> None:
    """Under any heading, a column in which the names take turns. A winner's do not."""
    seats = {name_key(layout.header.cells.get(at, "")): i for i, at in enumerate(layout.players)}
    if Role.DEALER in layout.columns.values() or len(rows) <= len(seats):
        return
    for column in layout.columns_of(Role.NOTE):
        if _is_open(layout, column) and not heading_of(layout.header.cells.get(column, "")):
            dealt = [seats.get(name_key(unprotect(row.cells.get(column, "?")))) for row in rows]
            if dealt == [
                ((dealt[0] or 0) + turn) % max(len(seats), 1) for turn in range(len(rows))
            ]:
                layout.columns[column] = Role.DEALER
                return
