"""Says what each row of a game is, once its columns are known, or asks."""

import re
from itertools import pairwise
from math import inf
from statistics import median_low

from rummy5000.engine.players import name_key
from rummy5000.records.pack import Pack
from rummy5000.records.score_sheet import cells
from rummy5000.records.score_sheet.headings import Role, are_occasions, heading_of, label_of
from rummy5000.records.score_sheet.layout.model import MARGIN, Layout, Question
from rummy5000.records.score_sheet.layout.readings import Entry, Reading, plausible_readings
from rummy5000.records.spreadsheets.grid import Row
from rummy5000.words import in_turn, t

_SUMS = (Role.SUBTOTAL, Role.TOTAL)
_COUNTED = (Role.START, Role.ROUND, Role.GAME)
_WHICH_KIND = t("Is each number a round's score, or a running total?")


def judge_rows(layout: Layout, pack: Pack) -> set[int]:
    """Returns the rows at which, by every plausible reading, another game begins."""
    layout.body = [_unpushed(layout, row) for row in layout.body]
    for row in layout.body:
        if role := layout.chosen(row) or layout.rows.get(row.number) or _by_its_words(layout, row):
            layout.rows[row.number] = role
    if not (entries := _entries(layout)):
        return set()
    kind = layout.choices.get("scores", "rounds" if layout.running_of else None)
    best, *others = plausible_readings(entries, pack, kind)
    layout.running, roles = best.running, _roles(best)
    layout.rows |= roles
    for entry, step in best.steps():
        if step.role is Role.START:
            layout.start = step.scores
        elif step.role in _COUNTED:
            layout.rounds.append((entry.row, step.scores))
    scored = {it.row.number: it.written != step.totals for it, step in best.steps()}
    _query_notes(layout, pack, scored)
    readings = [best, *(other for other in others if _counted(other) != _counted(best))]
    _ask_about_rivals(layout, readings)
    _ask_about_flaws(layout, best)
    firsts = ({at for at, it in _roles(each).items() if it is Role.GAME} for each in readings)
    return set.intersection(*firsts) - {entries[0].row.number}


def _unpushed(layout: Layout, row: Row) -> Row:
    """With no column for labels, a word such as Total pushes the numbers one to the right."""
    first, beyond = min(row.cells), max(layout.columns_of(Role.RUNNING) + layout.players) + 1
    is_word = first == layout.players[0] and cells.score_of(row.cells[first]) is None
    if is_word and beyond not in layout.header.cells and cells.is_figure(row.text(beyond)):
        moved = {MARGIN if at == first else at - 1: text for at, text in row.cells.items()}
        return Row(row.number, moved)
    return row


def _by_its_words(layout: Layout, row: Row) -> Role | None:
    """None where the numbers must decide."""
    players, is_counted = layout.players, layout.counter(row) is not None
    texts = [row.cells[column] for column in players if column in row.cells]
    for column, text in row.cells.items():
        is_remark = column in layout.header.cells and column >= players[0]
        is_label = layout.columns.get(column) is Role.COUNTER or not (is_remark or is_counted)
        if is_label and label_of(text):
            return label_of(text)
    if any(cells.score_of(text) is not None for text in texts):
        return None
    # Words where scores belong are a round with mistakes, unless they are plainly something else.
    names = {name_key(text) for text in layout.header.texts}
    is_plain = (
        (row is layout.body[0] and cells.repeat_themselves(row.texts))
        or all(name_key(text) in names for text in texts)
        or heading_of(row.texts[0]) is Role.NOTE
        or row.texts[0].startswith("# ")
        or Role.TOTAL in layout.rows.values()
        or layout.columns_of(Role.COUNTER)
    )
    is_note = not texts or len(row.cells) == 1 or (is_plain and not is_counted)
    return Role.NOTE if is_note else Role.ROUND


def _entries(layout: Layout) -> list[Entry]:
    """The rows that hold scores, in the order of play."""

    def label(row: Row) -> str:
        if layout.counter(row) is not None:
            return "number"
        text = next((text for at, text in row.cells.items() if at < players[0]), "")
        # A date is often written only on the day's first round, so it is as good as none.
        return "word" if text and not (cells.has_digits(text) or are_occasions([text])) else ""

    players = layout.players
    rows = [row for row in layout.body if layout.rows.get(row.number) is not Role.NOTE]
    labels = [label(row) for row in rows if row.number not in layout.rows] or [""]
    usual = "number" if "number" in labels else max(dict.fromkeys(labels), key=labels.count)
    gaps = {later.number: later.number - row.number for row, later in pairwise(layout.body)}
    spacing = median_low(gaps.values()) if gaps and layout.names_at != "each" else inf
    entries = []
    for row in rows:
        given = layout.rows.get(row.number)
        # A total may be written in the column of running totals.
        beside = layout.running_of.items() if given in _SUMS else ()
        moved = {at: to for at, to in beside if at not in row.cells}
        scores = tuple(
            None if cells.is_dash(row.text(at)) else layout.score(row, moved.get(at, at))
            for at in players
        )
        apart = gaps.get(row.number, 0) > spacing
        entries.append(Entry(row, scores, given, layout.counter(row), label(row) != usual, apart))

    # A sheet may have been sorted, and its total may stand at the top.
    numbered = [entry for entry in entries if entry.number is not None]
    in_order = iter(sorted(numbered, key=lambda entry: entry.number or 0))
    entries = [entry if entry.number is None else next(in_order) for entry in entries]
    if len(entries) > 1 and _is_total_of(entries[0], entries[1:]):
        entries[0].given = Role.TOTAL
        entries.append(entries.pop(0))
    return entries


def _is_total_of(top: Entry, rest: list[Entry]) -> bool:
    if top.given or top.number is not None:
        return top.given is Role.TOTAL
    columns = zip(*(entry.written for entry in rest if entry.given not in _SUMS), strict=True)
    is_sum = any(top.written) and top.written == tuple(map(sum, columns))
    return is_sum and sum(any(entry.written) for entry in rest) > (1 if top.odd else 2)


def _roles(reading: Reading) -> dict[int, Role]:
    """A sum that no round follows is the total."""
    roles, is_last = {}, True
    for entry, step in reversed(reading.steps()):
        is_last = is_last and step.role not in _COUNTED
        is_total = step.role is Role.SUBTOTAL and is_last and not entry.given
        roles[entry.row.number] = Role.TOTAL if is_total else step.role
    return roles


def _counted(reading: Reading) -> list[object]:
    return [(step.role, step.scores) for _, step in reading.steps() if step.role in _COUNTED]


def _ask_about_rivals(layout: Layout, readings: list[Reading]) -> None:
    """Asks about each point at which the readings part."""
    if len({reading.running for reading in readings}) > 1:
        layout.questions.append(Question(_WHICH_KIND, "scores", ("rounds", "running")))
    roles = list(map(_roles, readings))
    for entry, _ in readings[0].steps():
        answers = tuple(dict.fromkeys(each[entry.row.number] for each in roles))
        if Role.GAME in answers:
            question = t("does another game begin here?")
        elif set(answers) & set(_SUMS):
            question = t("it is the sum of the rounds before it, or nearly. What is it?")
        else:
            question = t("it is unlike the other rounds. What is it?")
        if len(answers) > 1 and set(answers) & set(_COUNTED):
            layout.ask(entry.row, question, *answers)


def _ask_about_flaws(layout: Layout, reading: Reading) -> None:
    """Even a reading with no rival is asked about, if it breaks the rules or the sheet's sums."""
    # An export may hold a round that was let stand on the scorepad.
    has_details = layout.columns_of(Role.DEALER) and layout.columns_of(Role.WILD)
    is_export = has_details and "sums" in reading.habits
    for entry, step in reading.steps():
        row, role = entry.row, layout.rows[entry.row.number]
        if step.flawed and role in _SUMS:
            seat = next(seat for seat, slip in enumerate(entry.slips(step.scores)) if slip)
            slip = layout.about_slip(row, layout.players[seat], step.scores[seat])
            if layout.chosen(row):
                layout.queries.append(slip)
            elif entry.given:
                layout.questions.append(Question(slip, layout.address(row), (role,)))
            else:
                question = in_turn(slip, t("Is it a total with a slip, or a round?"))
                layout.questions.append(Question(question, layout.address(row), (role, Role.ROUND)))
        elif step.flawed and not ("scores" in layout.choices or layout.chosen(row) or is_export):
            remark = t("these rules allow no such round. Check it, and the house rules.")
            kinds = ("rounds",) if layout.running_of else ("rounds", "running")
            question = in_turn(layout.about(row, remark), *[_WHICH_KIND] * (len(kinds) > 1))
            layout.questions.append(Question(question, "scores", kinds))


def _query_notes(layout: Layout, pack: Pack, scored: dict[int, bool]) -> None:
    """A note may hold what was meant as scores: ask among the rounds, and say so below them.

    `scored` has the rows with numbers in the players' columns, and whether they are no mere repeat.
    """
    played = [row.number for row, _ in layout.rounds] or [0]
    first, last = min(played), max(played)
    end = min((row.number for row in layout.rows_of(Role.TOTAL) if row.number > last), default=inf)
    names = {name_key(layout.header.text(at)) for at in layout.players}
    details = set(layout.header.cells) - set(layout.players) | set(layout.running_of.values())
    for row in layout.rows_of(Role.NOTE):
        if layout.chosen(row) or row.number < layout.header.number:
            continue
        texts = (it for at, it in row.cells.items() if not (at in details and cells.is_figure(it)))
        said = name_key(cells.without_dates(" ".join(texts)[:500]))
        figures = [it for it in map(int, re.findall(r"\d+", said)) if it and it % pack.step == 0]
        is_among = first < row.number < last
        if layout.counter(row) is not None and (row.number in scored or len(figures) < 2):
            if is_among:
                layout.query(row, t("this round has no scores, so it was left out."))
        elif row.number in scored:
            if scored[row.number] and any(layout.score(row, at) for at in layout.players):
                layout.query(row, t("it is no round, so its numbers were not counted."))
        elif figures and row.number < end and not said.startswith("# "):
            names_a_player = names.intersection(re.findall(r"\w+", said))
            if is_among or len(figures) > 1 or names_a_player:
                layout.ask(row, t("it holds numbers that cannot be placed."), Role.NOTE)
