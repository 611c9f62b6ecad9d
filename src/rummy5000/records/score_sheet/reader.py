"""Reads the rounds under a sheet's header. A sheet is read whole or refused."""

import re

from rummy5000.records.score_sheet.cells import (
    Heading,
    Label,
    label_of,
    rank_of,
    round_number,
    unprotect,
    whole_number,
)
from rummy5000.records.score_sheet.grid import Grid, Row, read_grids
from rummy5000.records.score_sheet.header import holds_scores, read_header
from rummy5000.records.score_sheet.sheet import (
    MAX_ROUNDS,
    MAX_SCORE,
    ScoreSheet,
    SeveralWorksheets,
    SheetError,
    SheetRound,
    name_key,
    quoted,
)

_NOT_GIVEN = {"", "-", "–", "—", "?", "n/a", "na", "none"}


def read_sheet(data: bytes, worksheet: str | None = None) -> ScoreSheet:
    """Read a CSV or xlsx file's bytes, or raise `SheetError`.

    `worksheet` names the one to read in a workbook where several hold scores.
    """
    return _Reader(_choose(read_grids(data), worksheet)).read()


def _choose(grids: list[Grid], worksheet: str | None) -> Grid:
    if worksheet is not None:
        for grid in grids:
            if name_key(grid.title) == name_key(worksheet):
                return grid
        raise SheetError(f"The file has no worksheet named {quoted(worksheet)}.")
    scored = [grid for grid in grids if any(holds_scores(row) for row in grid.rows)]
    if len(scored) > 1:
        raise SeveralWorksheets([grid.title for grid in scored])
    return scored[0] if scored else next((grid for grid in grids if grid.rows), Grid([]))


class _Reader:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.header = read_header(grid)
        self.names = tuple(self.header.players.values())
        self.start: tuple[int, ...] | None = None
        self.rounds: list[tuple[Row, SheetRound]] = []
        self.total_rows: list[Row] = []
        self.unplayed: Row | None = None

    def read(self) -> ScoreSheet:
        for row in self.grid.rows:
            if row.number > self.header.row.number:
                self.take(row)
        self.refuse_unlabelled_total()
        for row in self.total_rows:
            self.check_total(row)
        return ScoreSheet(self.names, self.rounds_in_order(), self.start)

    def take(self, row: Row) -> None:
        if self.repeats_header(row):
            return
        label, row = self.without_label(row)
        if label is Label.TOTAL:
            self.refuse_strays(row)
            self.total_rows.append(row)
        elif label is Label.START:
            self.take_start(row)
        elif not any(column in row.cells for column in self.header.players):
            # Rounds are often numbered ahead of play. That is a gap only if scores follow.
            if round_number(self.text(row, Heading.ROUND)) is not None:
                self.unplayed = self.unplayed or row
        elif not self.is_footnote(row):
            self.take_round(row)

    def take_start(self, row: Row) -> None:
        if self.start is not None or self.rounds:
            problem = "a Start row belongs above the first round, and only once."
            raise self.header.error(row, self.header.columns.get(Heading.ROUND, 0), problem)
        self.start = self.scores(row, limit=MAX_SCORE * MAX_ROUNDS)

    def take_round(self, row: Row) -> None:
        if self.unplayed is not None:
            raise self.blank(self.unplayed, min(self.header.players))
        if len(self.rounds) == MAX_ROUNDS:
            raise SheetError(f"Row {row.number}: a sheet holds at most {MAX_ROUNDS:,} rounds.")
        number = self.text(row, Heading.ROUND)
        if number and round_number(number) is None:
            problem = f"{quoted(number)} is neither a round's number nor “Total”."
            raise self.header.error(row, self.header.columns[Heading.ROUND], problem)
        self.rounds.append((row, SheetRound(self.scores(row), self.dealer(row), self.wild(row))))

    def repeats_header(self, row: Row) -> bool:
        return all(
            name_key(row.cells.get(column, "")) == name_key(text)
            for column, text in self.header.row.cells.items()
        )

    def without_label(self, row: Row) -> tuple[Label | None, Row]:
        """Take a word like Total off a row, wherever it was put."""
        first = min(self.header.players)
        for column, text in sorted(row.cells.items()):
            label = label_of(text)
            if label is None or (column in self.header.players and column != first):
                continue
            is_numbered = round_number(self.text(row, Heading.ROUND)) is not None
            if is_numbered or (column in self.header.remarks and column > first):
                continue
            cells = {other: cell for other, cell in row.cells.items() if other != column}
            if column == first:
                # With no column for labels, the word pushes the numbers one to the right.
                if max(self.header.players) + 1 not in cells:
                    continue
                cells = {other - 1: cell for other, cell in cells.items()}
            return label, Row(row.number, cells)
        return None, row

    def is_footnote(self, row: Row) -> bool:
        """Words with no score among them, which are marked as a comment or follow the totals."""
        if any(self.number(text) is not None for text in row.cells.values()):
            return False
        follows_totals = bool(self.total_rows and self.rounds)
        first_text = row.cells[min(row.cells)]
        is_sentence = len(row.cells) == 1 and len(first_text.split()) > 2
        return follows_totals or first_text.startswith("# ") or is_sentence

    def text(self, row: Row, heading: Heading) -> str:
        return row.cells.get(self.header.columns.get(heading, -1), "")

    def number(self, text: str) -> int | None:
        # Spreadsheets save with semicolons in the countries that write 1.205 for 1,205.
        return whole_number(text, dots_group=self.grid.delimiter == ";")

    def scores(self, row: Row, limit: int = MAX_SCORE) -> tuple[int, ...]:
        self.refuse_strays(row)
        return tuple(self.score(row, column, limit) for column in self.header.players)

    def score(self, row: Row, column: int, limit: int) -> int:
        text = row.cells.get(column)
        if text is None:
            raise self.blank(row, column)
        score = self.number(text)
        if score is None:
            raise self.header.error(row, column, f"{quoted(text)} {_why_no_number(text)}")
        if abs(score) > limit:
            raise self.header.error(row, column, f"{quoted(text)} is past the limit of {limit:,}.")
        return score

    def blank(self, row: Row, column: int) -> SheetError:
        return self.header.error(row, column, "the score is blank. Write 0 if nothing was scored.")

    def refuse_strays(self, row: Row) -> None:
        """A number outside the players' columns means a missing name, or cells that slid."""
        for column, text in row.cells.items():
            if column not in self.header.row.cells and self.number(text) is not None:
                if column in self.header.remarks or column in self.header.columns.values():
                    continue
                problem = f"{quoted(text)} has no player's name above it."
                if self.grid.delimiter == "," and column > max(self.header.row.cells):
                    problem += " If a score like 1,205 was split in two, write it as 1205."
                raise self.header.error(row, column, problem)

    def dealer(self, row: Row) -> int | None:
        text = self.text(row, Heading.DEALER)
        wanted = name_key(unprotect(text))
        keys = [name_key(name) for name in self.names]
        if wanted in keys:
            return keys.index(wanted)
        if wanted in _NOT_GIVEN:
            return None
        by_initials = [seat for seat, key in enumerate(keys) if key.startswith(wanted.rstrip("."))]
        if len(by_initials) == 1:
            return by_initials[0]
        problem = "could be more than one player" if by_initials else "is none of the players"
        column = self.header.columns[Heading.DEALER]
        raise self.header.error(row, column, f"{quoted(text)} {problem}: {', '.join(self.names)}.")

    def wild(self, row: Row) -> str | None:
        text = self.text(row, Heading.WILD)
        rank = rank_of(text)
        if rank is None and text.casefold() not in _NOT_GIVEN:
            problem = f"{quoted(text)} is no rank. Write A, 2 to 10, J, Q, K or Joker."
            raise self.header.error(row, self.header.columns[Heading.WILD], problem)
        return rank

    def sums(self, rounds: list[tuple[Row, SheetRound]]) -> tuple[int, ...]:
        return ScoreSheet(self.names, tuple(round_ for _, round_ in rounds), self.start).totals

    def check_total(self, row: Row) -> None:
        """A total covers the rounds above it, or all of them if it heads the sheet."""
        above = [entry for entry in self.rounds if entry[0].number < row.number]
        for column, expected in zip(
            self.header.players, self.sums(above or self.rounds), strict=True
        ):
            text = row.cells.get(column, "")
            is_formula = text.startswith("=") and self.number(text) is None
            if text and not is_formula and self.score(row, column, 10**15) != expected:
                problem = f"the total says {quoted(text)}, but the rounds add up to {expected:,}."
                raise self.header.error(row, column, problem)

    def refuse_unlabelled_total(self) -> None:
        """Adding a row of totals as if it were a round would double everybody's score."""
        if self.total_rows or len(self.rounds) < 3:
            return
        *earlier, (row, last) = self.rounds
        if self.text(row, Heading.ROUND) or not any(last.scores):
            return
        stands_apart = row.number > earlier[-1][0].number + 1 or self.text(
            earlier[-1][0], Heading.ROUND
        )
        if last.scores == self.sums(earlier) and (stands_apart or len(earlier) > 2):
            column = min(self.header.players)
            problem = (
                f"{quoted(row.cells[column])} and the rest of this row equal the sums above. "
                "In a Round column, write “Total” or the round's number."
            )
            raise self.header.error(row, column, problem)

    def rounds_in_order(self) -> tuple[SheetRound, ...]:
        """By their numbers if all have one, since a sheet may have been sorted."""
        numbered: dict[int, tuple[Row, SheetRound]] = {}
        for row, round_ in self.rounds:
            text = self.text(row, Heading.ROUND)
            number = round_number(text)
            if number in numbered:
                problem = f"round {quoted(text)} is also in row {numbered[number][0].number}."
                raise self.header.error(row, self.header.columns[Heading.ROUND], problem)
            if number is not None:
                numbered[number] = row, round_
        if len(numbered) == len(self.rounds):
            return tuple(numbered[number][1] for number in sorted(numbered))
        return tuple(round_ for _, round_ in self.rounds)


def _why_no_number(text: str) -> str:
    if text.startswith("="):
        return "is a formula with no result. Open the sheet in a spreadsheet and save it again."
    if re.fullmatch(r"\W?\d+[.,]\d+", text):
        return "is not plainly a whole number. Write it in digits alone, like 1205."
    return "is not a number."
