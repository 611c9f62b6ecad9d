"""Says what each row of a table is, once its columns are known."""

import re
from collections.abc import Sequence

from rummy5000.engine.players import name_key
from rummy5000.records.score_sheet.cells import has_digits, is_dash, without_dates
from rummy5000.records.score_sheet.grid import Row
from rummy5000.records.score_sheet.headings import Role, are_occasions, heading_of, label_of
from rummy5000.records.score_sheet.layout.bounds import Bounds
from rummy5000.records.score_sheet.layout.model import MARGIN, Layout
from rummy5000.records.score_sheet.layout.tables import repeats_itself
from rummy5000.records.score_sheet.sheet import quoted
from rummy5000.words import t

Scores = tuple[int, ...]


def judge_rows(layout: Layout, bounds: Bounds) -> None:
    layout.body = [_unpushed(layout, row) for row in layout.body]
    for row in layout.body:
        chosen = layout.chosen(layout.row_address(row)) or layout.rows.get(row.number)
        layout.rows[row.number] = chosen or _by_its_words(layout, row)
    _find_sums(layout, bounds)
    _judge_odd_rounds(layout, bounds)
    _mind_numbers_in_notes(layout, bounds)


def scores_in(layout: Layout, row: Row) -> Scores:
    return tuple(layout.score(row, column) or 0 for column in layout.players)


def added(rows: Sequence[Scores]) -> Scores:
    return tuple(map(sum, zip(*rows, strict=True)))


def carried(layout: Layout, rows: list[Row]) -> list[Scores]:
    """The rows as running totals, after the start. A blank or a dash leaves a total as it was."""
    starts = [scores_in(layout, row) for row in layout.rows_of(Role.START)]
    totals = starts[:1] or [(0,) * len(layout.players)]
    for row in rows:
        cells = zip(layout.players, scores_in(layout, row), totals[-1], strict=True)
        totals.append(
            tuple(old if is_dash(row.cells.get(at, "-")) else new for at, new, old in cells)
        )
    return totals


def _is_open(layout: Layout, row: Row) -> bool:
    return layout.row_address(row) not in layout.choices


def _unpushed(layout: Layout, row: Row) -> Row:
    """With no column for labels, a word such as Total pushes the numbers one to the right."""
    first = min(row.cells)
    last = max(layout.columns_of(Role.RUNNING) + layout.players, default=0)
    is_word = first in layout.players[:1] and not has_digits(row.cells[first])
    overflows = last + 1 not in layout.header.cells and has_digits(row.cells.get(last + 1, ""))
    if is_word and overflows and layout.score(row, first) is None:
        cells = {(MARGIN if at == first else at - 1): text for at, text in row.cells.items()}
        return Row(row.number, cells)
    return row


def _label(layout: Layout, row: Row) -> str:
    """What stands in front of a row's scores, or in place of its number."""
    first, counters = min(layout.players, default=0), layout.columns_of(Role.COUNTER)
    return next((text for at, text in row.cells.items() if at < first or at in counters), "")


def _by_its_words(layout: Layout, row: Row) -> Role:
    players = layout.players
    if (
        row is layout.body[0]
        and repeats_itself(row)
        and layout.counter(row) is None
        and not any(map(is_dash, row.cells.values()))
    ):
        return Role.NOTE
    if layout.counter(row) is None:
        for column, text in row.cells.items():
            is_remark = column in layout.header.cells and column >= min(players, default=0)
            is_counter = layout.columns.get(column) is Role.COUNTER
            if (is_counter or not is_remark) and (label := label_of(text)):
                return label
    texts = [row.cells[column] for column in players if column in row.cells]
    if not texts:
        return Role.NOTE
    if any(layout.score(row, column) is not None for column in players):
        return Role.ROUND
    # Words where scores belong are a round with mistakes, unless they are plainly something else.
    names = {name_key(text) for text in layout.header.cells.values()}
    first = row.cells[min(row.cells)]
    is_sentence = len(row.cells) == 1 and (len(first.split()) > 2 or len(texts) < len(players))
    is_heading = all(name_key(text) in names for text in texts) or heading_of(first) is Role.NOTE
    follows_total = Role.TOTAL in layout.rows.values() and Role.ROUND in layout.rows.values()
    is_plain = is_sentence or is_heading or follows_total or first.startswith("# ")
    return (
        Role.NOTE
        if is_plain and (layout.counter(row) is None or len(row.cells) == 1)
        else Role.ROUND
    )


def _find_sums(layout: Layout, bounds: Bounds) -> None:
    """Rows that add up the rounds before them, under any label or none."""
    rows = layout.rows_of(Role.ROUND)
    # A subtotal may follow even the first round, but only where more follow the later ones.
    sums = _sum_rows(layout, fewest=1)
    if len(sums) < 2 and not (sums and _stands_out(layout, sums[0][0], rows[0])):
        sums = _sum_rows(layout, fewest=2)
    for row, count in sums:
        layout.rows[row.number] = Role.TOTAL if row is rows[-1] else Role.SUBTOTAL
        is_plain = len(sums) > 1 or count > 2 or _stands_out(layout, row, rows[0])
        if not is_plain and not bounds.too_large(scores_in(layout, row)):
            question = t("it is the sum of the rounds before it. Is it a total, or a round?")
            layout.ask_row(row, question, layout.rows[row.number], Role.ROUND)

    # Under running totals, the total is the latest of them written again.
    rounds = layout.rows_of(Role.ROUND)
    for at, row in enumerate(rounds[-3:], start=max(len(rounds) - 3, 0)):
        is_unlike = at > 1 and _is_open(layout, row) and _stands_out(layout, row, rounds[0])
        is_unlike = is_unlike and layout.counter(row) is None
        latest = carried(layout, layout.in_order(rounds[:at]))[-1]
        if is_unlike and scores_in(layout, row) == latest:
            layout.rows[row.number] = Role.TOTAL
            break

    rounds = layout.rows_of(Role.ROUND)
    if len(rounds) > 2 and _is_open(layout, top := rounds[0]) and layout.counter(top) is None:
        rest = [scores_in(layout, row) for row in rounds[1:]]
        is_unlike = _shape(layout, top) != _shape(layout, rounds[1]) or len(rest) > 2
        if is_unlike and any(added(rest)) and scores_in(layout, top) == added(rest):
            layout.rows[top.number] = Role.TOTAL


def _sum_rows(layout: Layout, fewest: int) -> list[tuple[Row, int]]:
    """Each such row, with how many rounds it adds up: all so far, or those since the last sum."""
    found = []
    whole = part = zero = (0,) * len(layout.players)
    played = recent = 0
    for row in layout.rows_of(Role.START, Role.ROUND, Role.SUBTOTAL, Role.TOTAL):
        scores, role = scores_in(layout, row), layout.rows[row.number]
        is_free = role is Role.ROUND and _is_open(layout, row) and layout.counter(row) is None
        sums_all = played >= fewest and scores == whole and (recent > 0 or played > 1)
        sums_some = scores == part and recent > 1
        if is_free and any(scores) and (sums_all or sums_some):
            found.append((row, played if sums_all else recent))
        elif role in (Role.START, Role.ROUND):
            whole, part = added([whole, scores]), added([part, scores])
            played, recent = played + 1, recent + 1
            continue
        part, recent = zero, 0
    return found


def _shape(layout: Layout, row: Row) -> str:
    label = _label(layout, row)
    if layout.counter(row) is not None:
        return "counted"
    return "dated" if has_digits(label) or are_occasions([label]) else "worded" if label else "bare"


def _stands_out(layout: Layout, row: Row, first_round: Row) -> bool:
    """By its label, or by a gap or a ruled line above it where the rounds have none."""
    before = [other for other in layout.body if other.number < row.number]
    is_close = len(before) < 2 or before[-1].number == before[-2].number + 1
    is_apart = bool(before) and row.number > before[-1].number + 1 and is_close
    shape, usual = _shape(layout, row), _shape(layout, first_round)
    # A date is often written only on the day's first round.
    return is_apart or (shape != usual and (shape, usual) != ("bare", "dated"))


def _judge_odd_rounds(layout: Layout, bounds: Bounds) -> None:
    """Rows that are unlike the other rounds, follow the total, or nearly are the total."""
    rounds = layout.rows_of(Role.ROUND)
    sums = [row.number for row in layout.rows_of(Role.TOTAL, Role.SUBTOTAL)]
    end = max(sums) if sums and rounds and max(sums) > rounds[0].number else None
    game = [row for row in rounds if end is None or row.number < end]
    shapes = [_shape(layout, row) for row in game]
    usual = max(shapes, key=shapes.count, default="bare")
    labels = {_label(layout, row) for row in game}
    for row in rounds:
        shape, scores, label = _shape(layout, row), scores_in(layout, row), _label(layout, row)
        is_below = end is not None and row.number > end
        if not _is_open(layout, row) or shape == "counted":
            continue
        is_new_word = shape == "worded" and (usual != shape or (is_below and label not in labels))
        if is_below and (shape != usual or is_new_word or not bounds.allow(scores)):
            if (is_new_word and usual != shape) or any(score % bounds.step for score in scores):
                layout.rows[row.number] = Role.NOTE
            elif (shape, usual) != ("bare", "dated") and (shape != usual or is_new_word):
                question = t("it comes after the total. Is it a round?")
                layout.ask_row(row, question, Role.ROUND, Role.NOTE)
        elif is_new_word and (usual != "bare" or row is rounds[-1] or MARGIN in row.cells):
            question = t(
                "{text} is neither a round's number nor “Total”. What is it?", text=quoted(label)
            )
            other = Role.START if row is rounds[0] else Role.TOTAL
            layout.ask_row(row, question, Role.ROUND, other, Role.NOTE)
        elif usual == "counted" and _interrupts_count(layout, row, rounds):
            question = t("it stands between two rounds whose numbers follow on. Is it a round?")
            layout.ask_row(row, question, Role.ROUND, Role.NOTE)
        elif row is rounds[-1] and _is_nearly_total(layout, row, rounds[:-1], bounds):
            question = t("it is nearly the sum of the rounds before it. Is it a total, or a round?")
            layout.ask_row(row, question, Role.ROUND, Role.NOTE)


def _interrupts_count(layout: Layout, row: Row, rounds: list[Row]) -> bool:
    at = rounds.index(row)
    around = [layout.counter(other) for other in rounds[max(at - 1, 0) : at + 2]]
    match around:
        case [int(before), None, int(after)]:
            return abs(after - before) == 1
    return False


def _is_nearly_total(layout: Layout, row: Row, before: list[Row], bounds: Bounds) -> bool:
    """As a total is that was added up wrongly."""
    if len(before) < 2:
        return False
    scores = scores_in(layout, row)
    pairs = list(zip(scores, added([scores_in(layout, other) for other in before]), strict=True))
    exact = sum(score == total != 0 for score, total in pairs)
    is_near = all(abs(score - total) <= abs(total) / 10 + 2 * bounds.step for score, total in pairs)
    is_odd = len(before) > 2 or bounds.too_large(scores) or _stands_out(layout, row, before[0])
    return is_odd and any(scores) and (is_near or 2 * exact >= len(pairs))


def _unchanged_totals(layout: Layout, row: Row, last_round: Row) -> list[int]:
    totals = layout.columns_of(Role.RUNNING)
    return [at for at in totals if layout.score(row, at) == layout.score(last_round, at)]


def _mind_numbers_in_notes(layout: Layout, bounds: Bounds) -> None:
    """A note may hold what was meant as scores: ask among the rounds, and say so below them."""
    rounds = layout.rows_of(Role.ROUND)
    last_round = rounds[-1].number if rounds else 0
    ends = [row.number for row in layout.rows_of(Role.TOTAL) if row.number > last_round]
    for row in layout.rows_of(Role.NOTE):
        if not _is_open(layout, row) or row.number < layout.header.number:
            continue
        # Formulas go on showing the running totals beside rounds that are not played yet.
        idle = _unchanged_totals(layout, row, rounds[-1]) if rounds else []
        texts = [text for column, text in row.cells.items() if column not in idle]
        is_below = bool(ends) and row.number > ends[0]
        words = re.findall(r"\d+", without_dates(" ".join(texts))[:500])
        figures = [word for word in words if len(word) < 5 and int(word) % bounds.step == 0]
        if any(layout.score(row, column) is not None for column in layout.players):
            reason = t("it comes after the total, so its numbers were not counted.")
            layout.queries.append(layout.about_row(row, reason))
        elif layout.counter(row) is not None and len(words) <= len(layout.columns) - len(
            layout.players
        ):
            if row.number < last_round and len(words) == 1:
                reason = t("this round has no scores, so it was left out.")
                layout.queries.append(layout.about_row(row, reason))
            elif len(figures) > 1:
                layout.ask_row(row, t("it holds numbers that cannot be placed."), Role.NOTE)
        elif figures and not is_below and not texts[0].startswith("# "):
            is_among = row.number < last_round and row.number > rounds[0].number
            said = set(re.findall(r"\w+", name_key(" ".join(texts))))
            names = {name_key(layout.header.cells.get(at, "")) for at in layout.players}
            if is_among or len(figures) > 1 or said & names:
                layout.ask_row(row, t("it holds numbers that cannot be placed."), Role.NOTE)
