"""Reads the names and the rounds that a layout points to, and finds the mistakes in them."""

from itertools import accumulate

from rummy5000.engine.players import name_key
from rummy5000.records.score_sheet import cells
from rummy5000.records.score_sheet.headings import Role
from rummy5000.records.score_sheet.layout.model import MARGIN, Layout, place
from rummy5000.records.score_sheet.sheet import MAX_ROUNDS, MAX_SCORE, ScoreSheet, SheetRound
from rummy5000.records.spreadsheets.grid import Row, SheetError
from rummy5000.records.text import quoted, tidy
from rummy5000.words import in_turn, listed, t

_NOT_GIVEN = {"", "-", "–", "—", "?", "n/a", "na", "none"}


def read_scores(layout: Layout) -> ScoreSheet:
    """Raises `SheetError`. What is counted in spite of a doubt joins the layout's queries."""
    names = _names(layout)
    _check_order(layout)
    for row in layout.rows_of(Role.START):
        _check_cells(layout, row, layout.start or (), MAX_SCORE * MAX_ROUNDS)
    # A dealer goes by the sheet's own names, which a correction does not change.
    keys = [name_key(_name_written(layout, at)) for at in layout.players]
    rounds = []
    for row, scores in layout.rounds:
        _check_cells(layout, row, scores, MAX_SCORE)
        rounds.append(SheetRound(scores, _dealer(layout, row, keys), _wild(layout, row)))
    for seat, column in enumerate(layout.players):
        _query_blanks(layout, column)
        _query_running_total(layout, seat, layout.running_of.get(column, MARGIN))
    return ScoreSheet(names, tuple(rounds), layout.start)


def name_in(layout: Layout, column: int) -> str:
    corrected = tidy(layout.choices.get(f"name {layout.address(column)}", ""))
    return corrected or _name_written(layout, column)


def _name_written(layout: Layout, column: int) -> str:
    """The heading or, of "Ann score" beside "Ann total", what the two share."""
    own = layout.header.text(column)
    beside = layout.header.cells.get(layout.running_of.get(column, column), "")
    shared = " ".join(word for word in own.split() if word in beside.split())
    is_paired = len(own.split()) == len(beside.split()) and shared
    return cells.unprotect(shared if is_paired else own or beside)


def _names(layout: Layout) -> tuple[str, ...]:
    """Whether they will do as names is the scorepad's question."""
    header, names = layout.header, tuple(name_in(layout, column) for column in layout.players)
    # As "R1, R2, R3" would be, where the names are missing or were not found.
    is_counting = all(
        cells.round_number(header.text(at)) is not None and not cells.could_be_name(name)
        for at, name in zip(layout.players, names, strict=True)
    )
    if len(names) < 2 or is_counting or all(map(cells.is_figure, header.texts)):
        found = listed(map(quoted, header.texts[:10]), "")
        problem = t("expected at least two names with scores, and found {text}.", text=found)
        raise SheetError(layout.about(header, problem))
    if "" in names:
        column = layout.players[names.index("")]
        raise _stray(layout, next((it for it in layout.body if column in it.cells), header), column)
    return names


def _stray(layout: Layout, row: Row, column: int) -> SheetError:
    """A number outside the players' columns means a missing name, or cells that slid."""
    problem = t("{text} has no player's name.", text=quoted(row.text(column)))
    if layout.grid.delimiter == "," and column > max(layout.header.cells) and not layout.across:
        problem = in_turn(problem, t("If a score like 1,205 was split in two, write it as 1205."))
    return layout.fault(row, column, problem)


def _check_order(layout: Layout) -> None:
    for column in layout.columns_of(Role.DEALER)[1:] + layout.columns_of(Role.WILD)[1:]:
        problem = t("only one column or row can hold the dealer, and only one the wild rank.")
        raise layout.fault(layout.header, column, problem)
    for row, _ in layout.rounds[MAX_ROUNDS:]:
        problem = t("a sheet holds at most {limit} rounds.", limit=MAX_ROUNDS)
        raise SheetError(layout.about(row, problem))
    seen: dict[int, Row] = {}
    for at, row in enumerate(layout.rows_of(Role.START, Role.ROUND)):
        number = layout.counter(row)
        if at and layout.rows[row.number] is Role.START:
            problem = t("a Start row belongs above the first round, and only once.")
            raise SheetError(layout.about(row, problem))
        if number is not None and (first := seen.setdefault(number, row)) is not row:
            other = place(layout.address(first))
            problem = t(
                "round {number} comes twice. {place} has it too.", number=number, place=other
            )
            raise SheetError(layout.about(row, problem))


def _check_cells(layout: Layout, row: Row, scores: tuple[int, ...], limit: int) -> None:
    for column in row.cells.keys() - layout.header.cells.keys():
        is_loose = layout.columns.get(column) is Role.NOTE and not layout.chosen(column)
        if is_loose and layout.score(row, column):
            raise _stray(layout, row, column)
    for column, score in zip(layout.players, scores, strict=True):
        text = row.text(column)
        if text and layout.score(row, column) is None:
            raise layout.fault(row, column, cells.why_no_number(text))
        if abs(score) > limit:
            problem = t("{text} is past the limit of {limit}.", text=quoted(text), limit=limit)
            raise layout.fault(row, column, problem)


def _query_blanks(layout: Layout, column: int) -> None:
    blank = {at: row for at, (row, _) in enumerate(layout.rounds, 1) if column not in row.cells}
    if len(blank) == 1:
        remark = t("the score is blank, and counts as 0.")
        layout.queries.append(layout.about(column, remark, *blank.values()))
    elif blank:
        layout.query(column, t("rounds {rounds} are blank, and count as 0.", rounds=listed(blank)))


def _query_running_total(layout: Layout, seat: int, column: int) -> None:
    start = layout.start[seat] if layout.start else 0
    _, *totals = accumulate((scores[seat] for _, scores in layout.rounds), initial=start)
    written = [layout.score(row, column) for row, _ in layout.rounds]
    is_newest_first = written[:1] == totals[-1:]
    for (row, _), found, total in zip(layout.rounds, written, totals, strict=True):
        if found and found != total and not is_newest_first:
            layout.queries.append(layout.about_slip(row, column, total))
            return


def _dealer(layout: Layout, row: Row, names: list[str]) -> int | None:
    column = next(iter(layout.columns_of(Role.DEALER)), MARGIN)
    text = row.text(column) if column != MARGIN else ""
    wanted = name_key(cells.unprotect(text))
    if wanted in names or wanted in _NOT_GIVEN:
        return names.index(wanted) if wanted in names else None
    by_initials = [seat for seat, name in enumerate(names) if name.startswith(wanted.rstrip("."))]
    if len(by_initials) != 1:
        several = t("{text} could be more than one player.", text=quoted(text))
        none = t("{text} is none of the players.", text=quoted(text))
        raise layout.fault(row, column, several if by_initials else none)
    return by_initials[0]


def _wild(layout: Layout, row: Row) -> str | None:
    for column in layout.columns_of(Role.WILD):
        text = row.text(column)
        if cells.rank_of(text) is None and text.casefold() not in _NOT_GIVEN:
            problem = t("{text} is no rank. Write A, 2 to 10, J, Q, K or Joker.", text=quoted(text))
            raise layout.fault(row, column, problem)
        return cells.rank_of(text)
    return None
