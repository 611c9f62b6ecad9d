"""Says what each column of a table is.

A column of numbers under a name is a player's. It is set aside unasked only if its heading and its
numbers both say that it is something else.
"""

import re
from dataclasses import replace
from itertools import accumulate, pairwise, product

from rummy5000.engine.players import name_key
from rummy5000.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from rummy5000.records.pack import pack_of
from rummy5000.records.score_sheet import cells
from rummy5000.records.score_sheet.headings import Role, heading_of, heads, label_of
from rummy5000.records.score_sheet.layout.model import Layout
from rummy5000.records.spreadsheets.grid import Row
from rummy5000.words import t

# A score and a running total for each player, and a few more. Beyond that, it is no score sheet.
_MOST_COMPARED = 3 * MAX_PLAYERS
_ROUNDS_COMPARED = 30
_UNLIKE_SCORES = t("these numbers do not look like a player's scores. What are they?")


def judge_columns(table: Layout, rules: Rules) -> Layout:
    layout = replace(table)
    rows, asked = _likely_rounds(layout), len(layout.questions)
    step = pack_of(rules, MIN_PLAYERS).step
    for column in sorted({at for row in (layout.header, *layout.body) for at in row.cells}):
        layout.columns[column] = layout.chosen(column) or _by_itself(layout, column, rows, step)
    notes = [at for at in layout.columns_of(Role.NOTE) if not layout.chosen(at)]
    unknown = [at for at in notes if cells.could_be_name(layout.header.cells.get(at, "0"))]
    if len(layout.players) + len(unknown) == MIN_PLAYERS:
        # They can only be players, and reading their scores will show what is wrong with them.
        layout.columns |= dict.fromkeys(unknown, Role.PLAYER)
        del layout.questions[asked:], layout.queries[:]
    if len(layout.players) <= _MOST_COMPARED:
        _find_running_totals(layout, sorted(rows, key=lambda row: layout.counter(row) or 0))
    if len(layout.players) <= 2 * MAX_PLAYERS:
        _doubt_players(layout, rows, step)
    _find_dealer(layout, rows)
    return layout


def _likely_rounds(layout: Layout) -> list[Row]:
    """The rows with scores, but for those that a word marks as a total or what follows one."""
    rows, worded = [], []
    for row in layout.body:
        first, *rest = row.texts
        role = layout.rows.get(row.number) or layout.chosen(row) or label_of(first)
        is_score = cells.is_figure(first) and (cells.score_of(first) or 0) > 10  # and no counter
        if (is_score or any(map(cells.is_figure, rest))) and role in (None, Role.ROUND, Role.GAME):
            rows.append(row)
            worded.append(cells.could_be_name(first))
    is_footer = worded.count(False) > 1 and worded == sorted(worded)
    return rows[: worded.count(False)] if is_footer else rows


def _by_itself(layout: Layout, column: int, rows: list[Row], step: int) -> Role:
    heading = layout.header.text(column)
    texts = [row.cells[column] for row in rows if column in row.cells]
    if known := heading_of(heading):
        counts_nothing = known is Role.COUNTER and set(map(cells.round_number, texts)) == {None}
        return Role.NOTE if counts_nothing or known is Role.TOTAL else known
    if column in layout.grid.hidden and not layout.across and texts:
        layout.query(column, t("it is hidden in the workbook, so it was not counted."))
        return Role.NOTE
    if not texts:
        if rows and heading:
            layout.query(column, t("it holds no scores, so it is not counted as a player."))
        return Role.PLAYER if heading and not rows else Role.NOTE
    if _counts(texts, step, is_first=not layout.players, is_headed=bool(heading)):
        return Role.COUNTER
    if heads("games", heading) and len(set(texts)) < len(texts) and max(map(len, texts)) < 3:
        return Role.NOTE
    scores = [text for text in texts if cells.score_of(text) is not None or text[0] == "="]
    has_court_card = any(len(text) < 3 and text not in scores for text in texts)
    if heading and has_court_card and all(map(cells.rank_of, texts)):
        return Role.NOTE if Role.WILD in layout.columns.values() else Role.WILD
    if 2 * len(scores) >= len(texts):
        return Role.PLAYER if heading or any(map(cells.has_digits, scores)) else Role.NOTE
    spoilt = [text for text in texts if re.match(r"[-=#(]?\d|[=#]", cells.without_dates(text))]
    if heading and (scores or (layout.players and 2 * len(spoilt) >= len(texts))):
        layout.ask(column, _UNLIKE_SCORES, Role.NOTE, Role.PLAYER)
    return Role.NOTE


def _counts(texts: list[str], step: int, is_first: bool, is_headed: bool) -> bool:
    """Whether the numbers go up or down in ones, as no player's scores do."""
    counted = [text for text in texts if cells.round_number(text) is not None]
    numbers = [cells.round_number(text) or 0 for text in counted]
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
    is_mostly = 3 * in_ones >= 2 * len(numbers) or (is_first and 2 * in_ones >= len(numbers) - 1)
    return is_shuffled or (is_small and is_mostly)


def _find_running_totals(layout: Layout, rows: list[Row]) -> None:
    """Pairs each column of scores with the one that adds it up best."""
    headings = layout.header.cells
    summing = {*layout.players, *(at for at in headings if heading_of(headings[at]) is Role.TOTAL)}
    totals = layout.columns_of(Role.RUNNING)
    totals += [column for column in sorted(summing) if not layout.chosen(column)]
    starts = [row for row in layout.body if Role.START in map(label_of, row.texts)][:1]
    # The oldest rounds are enough to judge by, and may be at either end.
    ends = rows[:_ROUNDS_COMPARED], rows[::-1][:_ROUNDS_COMPARED]
    values = {at: [[layout.score(row, at) for row in end] for end in ends] for at in layout.columns}
    found = []
    for scores, total in product(layout.players, totals[:_MOST_COMPARED]):
        start = sum(layout.score(row, total) or layout.score(row, scores) or 0 for row in starts)
        hinted = _is_hinted(layout, scores, total)
        pairs = zip(values[scores], values[total], strict=True)
        likely = (it for it in pairs if hinted or start or set(it[0][:3]) & set(it[1][:3]))
        fit, count = max((_fit(*end, start) for end in likely), default=(0, 0))
        is_headed = hinted and total in headings and (fit >= 1 / 3 or (rows and not count))
        if total != scores and (is_headed or (fit >= 2 / 3 and count > 1)):
            is_plain = hinted and (fit >= 1 / 2 or not count)
            found.append((is_plain, fit, -abs(total - scores), total, scores))
    unsure = []
    for is_plain, _, _, total, scores in sorted(found, reverse=True):
        is_free = not {total, scores} & {*layout.running_of, *layout.running_of.values()}
        if is_free and (is_plain or len(layout.players) > MIN_PLAYERS):
            unsure += [total] * (not is_plain and layout.columns[total] is Role.PLAYER)
            layout.columns[total], layout.running_of[scores] = Role.RUNNING, total
    # One pair may be chance. Where most players have one, a column left over has mistakes in it.
    spare = [column for column in layout.players if column not in layout.running_of]
    beside = [b for a, b in pairwise(spare) if b == a + 1 and not layout.chosen(b)][::2]
    is_habit = len(layout.running_of) > 1 or len(layout.running_of) > len(unsure)
    for total in beside if is_habit else unsure:
        question = t("these numbers look like a running total. What are they?")
        layout.ask(total, question, Role.RUNNING, Role.PLAYER)


def _is_hinted(layout: Layout, scores: int, total: int) -> bool:
    """Whether the headings pair the two: "Ann" with "Ann total", "Total" or nothing."""
    name, heading = (name_key(layout.header.text(at)) for at in (scores, total))
    if layout.columns[total] is Role.RUNNING:
        return True
    if not name or not heading or heading_of(heading) is Role.TOTAL:
        return abs(total - scores) == 1
    return name in heading and set(re.findall(r"\w+", name)) < set(re.findall(r"\w+", heading))


def _fit(scores: list[int | None], totals: list[int | None], start: int) -> tuple[float, int]:
    """How often a total is the one before plus the score, and how many times that was tried."""
    right = tried = 0
    summed = before = start
    for written, total in zip(scores, totals, strict=True):
        score = written or 0
        if total is None:
            if score != summed:
                summed, before = summed + score, before + score
        elif (total, score) not in ((before, before), (before, 0), (0, 0)):  # a sum, or unused
            # A total that falls counts double against it.
            tried += 1 + (total < before and score >= 0 and total != summed + score)
            summed += score
            right += total in (summed, before + score)
            before = total
    return (right / tried if tried else 0.0), tried


def _doubt_players(layout: Layout, rows: list[Row], step: int) -> None:
    """Asks about each column whose numbers could be something other than a player's scores."""
    values = {at: [layout.score(row, at) or 0 for row in rows] for at in layout.players}
    odd = {
        at: 2 * sum(bool(score % step) for score in scores) > sum(map(bool, scores))
        for at, scores in values.items()
    }
    recount = next(iter(layout.columns_of(Role.COUNTER)[1:]), 0)
    beyond = [column for column in values if column > recount]
    is_settled = False
    for column in reversed(values):
        others = [values[other] for other in layout.players if other != column]
        if column not in layout.header.cells or len(others) < MIN_PLAYERS:
            continue
        follows = not is_settled and _follows_from(values[column], others)
        if layout.chosen(column):
            is_settled |= follows  # of columns that add up, each follows from the rest
            continue
        if twin := _spelt_otherwise(layout, column, rows):
            remark = t(
                "it shares no round with {name}. If they are one player, mend the name.", name=twin
            )
            layout.ask(column, remark, Role.PLAYER)
            continue
        if not any(values[column]) and any(map(any, others)):
            question = t("it never scores. Is it a player?")
        elif odd[column] and list(odd.values()).count(False) >= MIN_PLAYERS and len(rows) > 1:
            question = _UNLIKE_SCORES
        elif follows:
            question = t("these numbers could be worked out from the others. Is it a player?")
        elif column in beyond and MIN_PLAYERS <= len(beyond) <= len(values) - MIN_PLAYERS:
            question = t("it follows a second count of rounds. Is it a player in this game?")
        else:
            continue
        layout.ask(column, question, Role.NOTE, Role.PLAYER)


def _spelt_otherwise(layout: Layout, column: int, rows: list[Row]) -> str | None:
    """Where each score has its name beside it, a slip in one name makes a second player."""
    own = [row for row in rows if column in row.cells]
    for other in layout.players if layout.names_at == "each" else ():
        theirs = [row for row in rows if other in row.cells]
        if len(own) <= len(theirs) and not any(other in row.cells for row in own):
            return layout.header.cells[other]
    return None


def _follows_from(own: list[int], others: list[list[int]]) -> bool:
    """Whether a column is the others' sum, highest or gap, by the round or so far."""
    rounds = [(abs(score), theirs) for score, *theirs in zip(own, *others, strict=True) if score]
    if len(rounds) < 2 or all(sum(map(bool, theirs)) < 2 for _, theirs in rounds):
        return False
    forms = [[sum(theirs) for _, theirs in rounds], [theirs[0] - theirs[1] for _, theirs in rounds]]
    forms += [list(accumulate(form)) for form in forms]
    forms += [[max(theirs) for _, theirs in rounds], [max(it) - min(it) for _, it in rounds]]
    return [score for score, _ in rounds] in [list(map(abs, form)) for form in forms]


def _find_dealer(layout: Layout, rows: list[Row]) -> None:
    """Under any heading, a column in which the names take turns. A winner's do not."""
    names = [name_key(layout.header.text(at)) for at in layout.players]
    for column in layout.columns_of(Role.NOTE) if len(rows) > len(names) > 0 else ():
        dealt = [name_key(cells.unprotect(row.cells.get(column, "?"))) for row in rows]
        is_free = not layout.chosen(column) and not heading_of(layout.header.text(column))
        if is_free and dealt[0] in names and not layout.columns_of(Role.DEALER):
            first = names.index(dealt[0])
            if all(name == names[turn % len(names)] for turn, name in enumerate(dealt, first)):
                layout.columns[column] = Role.DEALER
