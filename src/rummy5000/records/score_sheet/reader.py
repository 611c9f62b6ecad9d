"""Reads a worksheet: every game on it, how it was read, and what has to be asked first."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile

from rummy5000.engine.errors import RulesError
from rummy5000.engine.players import name_key
from rummy5000.engine.rules import Rules
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.rules_link import read_query
from rummy5000.records.score_sheet.headings import COLUMN_ROLES, ROW_ROLES, Role
from rummy5000.records.score_sheet.layout.games import judged, lay_out
from rummy5000.records.score_sheet.layout.model import Choices, Layout, Question
from rummy5000.records.score_sheet.layout.tables import holds_scores
from rummy5000.records.score_sheet.scores import read_scores
from rummy5000.records.score_sheet.sheet import MAX_ROUNDS, ScoreSheet
from rummy5000.records.score_sheet.writer import DETAILS, FINISHED_EARLY, RESULT, RULES
from rummy5000.records.spreadsheets.grid import Grid, Row, SheetError, column_letters
from rummy5000.records.text import WESTERN, quoted
from rummy5000.words import Text, listed, t

_SETTINGS = {"names": ("top", "side", "each"), "scores": ("rounds", "running")}


class UnsettledSheet(SheetError):
    """`outcomes` has the game as it would be after each answer, where that can be told."""

    def __init__(self, question: Question, outcomes: Mapping[str, ScoreSheet | None]) -> None:
        super().__init__(question.text)
        self.question = question
        self.outcomes = {answer: sheet for answer, sheet in outcomes.items() if sheet}


@dataclass
class SheetGame:
    """One game as it was read. `sheet` is only a guess while there is a question."""

    layout: Layout
    sheet: ScoreSheet | None
    fault: Text | None = None
    asked: UnsettledSheet | None = None

    def settled(self) -> ScoreSheet:
        if self.asked or self.sheet is None:
            raise self.asked or SheetError(self.fault or "")
        return self.sheet


def choose_grid(grids: list[Grid], worksheet: str | None) -> Grid:
    if worksheet is not None:
        for grid in grids:
            if name_key(grid.title) == name_key(worksheet):
                return grid
        raise SheetError(t("The file has no worksheet named {name}.", name=quoted(worksheet)))
    scored = with_scores(grids)
    if len(titles := tuple(grid.title for grid in scored)) > 1:
        names = listed(map(quoted, titles), "")
        text = t("Several worksheets hold scores: {names}. Choose one.", names=names)
        raise UnsettledSheet(Question(text, "worksheet", titles), {})
    return scored[0] if scored else next((grid for grid in grids if grid.rows), Grid())


def with_scores(grids: list[Grid]) -> list[Grid]:
    return [grid for grid in grids if any(map(holds_scores, grid.rows))]


def read_games(grid: Grid, choices: Choices, named: NamedRules | None) -> list[SheetGame]:
    """With no rules, the numbers are judged by the standard ones."""
    footer, rules = dict(_footer(grid)), named.rules if named else Rules()
    grid = replace(grid, rows=[row for row in grid.rows if row not in footer.values()])
    if not grid.rows:
        raise SheetError(t("The sheet is empty."))
    _check_choices(choices)
    choices = {**(_as_exported(grid) if RULES in footer else {}), **choices}

    def read(layout: Layout) -> SheetGame:
        try:
            sheet = read_scores(layout)
        except SheetError as error:
            return SheetGame(layout, None, error.message)
        return SheetGame(layout, replace(sheet, rules=named, stopped=RESULT in footer))

    def outcome(table: Layout, choice: str, answer: str) -> ScoreSheet | None:
        answered = {**table.choices, choice: answer}
        if choice == "names":
            return read(lay_out(grid, answered, rules)[0][1]).sheet
        end = choice if answer == Role.GAME else None
        body = takewhile(lambda row: table.address(row) != end, table.body)
        return read(judged(replace(table, body=list(body), choices=answered), rules)[0]).sheet

    games: list[SheetGame] = []
    for table, layout in lay_out(grid, choices, rules):
        _check_choices(layout.choices, layout.across)
        game = read(layout)
        if games and table.questions:
            game.asked = games[0].asked  # it is about the whole sheet
        elif layout.questions and len(layout.rounds) <= MAX_ROUNDS:
            question = layout.questions[0]
            sheets = {it: outcome(table, question.choice, it) for it in question.answers}
            if game.sheet or any(sheets.values()):  # or else there is a mistake to mend first
                game.asked = UnsettledSheet(question, sheets)
        elif game.sheet:
            game.asked = _spelling(game.sheet, grid.encodings)
        games.append(game)
    return games


def _spelling(sheet: ScoreSheet, encodings: tuple[str, ...]) -> UnsettledSheet | None:
    """Bytes cannot settle an old code page, so the names are shown in each that they could be."""

    def spelt(encoding: str) -> tuple[str, ...]:
        written = (name.encode(encodings[0], "replace") for name in sheet.names)
        return tuple(name.decode(encoding, "replace") for name in written)

    if not encodings or spelt(encodings[0]) == spelt(WESTERN):
        return None
    spellings: dict[tuple[str, ...], str] = {}
    for encoding in sorted(encodings, key=lambda it: it != WESTERN):  # the commonest first
        spellings.setdefault(spelt(encoding), encoding)
    outcomes = {encoding: replace(sheet, names=names) for names, encoding in spellings.items()}
    question = Question(t("Which spelling of the names is right?"), "encoding", tuple(outcomes))
    return UnsettledSheet(question, outcomes)


def one_game(games: list[SheetGame], number: int | None) -> SheetGame:
    if number is None and len(games) > 1:
        text = t("The sheet holds {count} games. Which one?", count=len(games))
        sheets = {str(at): game.sheet for at, game in enumerate(games, start=1)}
        raise UnsettledSheet(Question(text, "game", tuple(sheets)), sheets)
    if number is not None and not 1 <= number <= len(games):
        raise SheetError(t("The sheet has no game {number}.", number=number))
    return games[(number or 1) - 1]


def _footer(grid: Grid) -> Iterator[tuple[str, Row]]:
    """The rows in which an export keeps its rules and its result."""
    for row in grid.rows[-5:]:
        match [text.casefold() for text in row.texts]:
            case [label, query] if label == RULES.casefold() and re.match(r"\w+=", query):
                yield RULES, row
            case words if words == [RESULT.casefold(), FINISHED_EARLY.casefold()]:
                yield RESULT, row


def rules_of(grid: Grid) -> NamedRules | None:
    """The house rules that an export carries."""
    row = dict(_footer(grid)).get(RULES)
    try:
        return read_query(row.texts[-1]) if row else None
    except RulesError as error:
        number = str(row and row.number)
        raise SheetError(t("Row {row}: {reason}", row=number, reason=error.message)) from None


def _as_exported(grid: Grid) -> Choices:
    """Our own export is taken at its word, however its numbers look."""
    header = next((row for row in grid.rows if row.texts[:3] == DETAILS), None)
    total = next((row for row in grid.rows if row.cells.get(0) == "Total"), None)
    if not header or not total:
        return {}
    rounds = [row for row in grid.rows if holds_scores(row) and row.text(0).isdecimal()]
    roles = {column_letters(at): Role.PLAYER for at in header.cells if at and at in total.cells}
    if len({row.cells[0] for row in rounds}) == len(rounds):  # or another game was added
        roles |= {str(row.number): Role.ROUND for row in rounds}
    return {"names": "top", "scores": "rounds", **roles}


def _check_choices(choices: Choices, across: bool | None = None) -> None:
    """Until it is known which way the sheet runs, a place may have any role."""
    for scoped, value in choices.items():
        key = scoped.rpartition(":")[2]
        allowed: tuple[str, ...] = _SETTINGS.get(key, ())
        if re.fullmatch(r"[A-Z]{1,2}|\d{1,7}", key):
            is_column = key.isdigit() == across
            allowed = tuple(Role) if across is None else COLUMN_ROLES if is_column else ROW_ROLES
        if value not in allowed and not key.startswith(("name ", "encoding")):
            place, role = quoted(key), quoted(value)
            raise SheetError(t("{place} cannot be read as {role}.", place=place, role=role))
