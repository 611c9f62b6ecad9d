"""A file as the import page shows it, and then saves it. On a server this runs in a worker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rummy5000.engine.errors import RulesError
from rummy5000.engine.rules import Rules
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.score_sheet import SheetError
from rummy5000.records.score_sheet.headings import COLUMN_ROLES, ROW_ROLES, Role
from rummy5000.records.score_sheet.layout.model import Choices, Layout, Question
from rummy5000.records.score_sheet.reader import choose_grid, read_games, rules_of, with_scores
from rummy5000.records.score_sheet.scores import name_in
from rummy5000.records.spreadsheets.formats import read_grids
from rummy5000.records.spreadsheets.grid import column_letters
from rummy5000.scorepad.changes import Refusal
from rummy5000.scorepad.importing import outcomes_of, pad_from, queries_on
from rummy5000.scorepad.pad import Scorepad
from rummy5000.words import Message, Text


@dataclass(frozen=True)
class Upload:
    """A file, and what the person has said about it."""

    data: bytes
    worksheet: str | None = None
    choices: Choices = field(default_factory=dict)
    rules: Mapping[str, Any] = field(default_factory=dict)
    rules_name: str = ""
    own_rules: bool = True
    """Whether the rules that an export carries win over `rules`."""


class Line(NamedTuple):
    """A row or a column of the sheet, with the roles that it can be given."""

    address: str
    role: Role | None
    roles: Sequence[Role]


@dataclass
class Game:
    """It has a `pad` once there is no question and no fault."""

    number: int
    layout: Layout
    fault: Text | None
    question: Question | None = None
    outcomes: Mapping[str, Message] = field(default_factory=dict)
    pad: Scorepad | None = None

    @property
    def names(self) -> dict[str, str]:
        """By the address of each player's scores."""
        return {self.layout.address(at): name_in(self.layout, at) for at in self.layout.players}

    @property
    def queries(self) -> list[Message]:
        return self.layout.queries + (queries_on(self.pad) if self.pad else [])

    def key(self, choice: str) -> str:
        """Games share a sheet's columns, so a choice there names its game. Rows cut the games."""
        is_shared = choice in ("names", "encoding") or (choice.isdigit() and not self.layout.across)
        return choice if is_shared else f"{self.number}:{choice}"

    def as_it_lies(self) -> tuple[list[Line], list[tuple[Line, list[str]]]]:
        """The game's columns on the sheet, and its rows with their cells."""
        layout = self.layout
        cells = {row.number: dict(row.cells) for row in layout.titles}
        titles = dict.fromkeys(map(str, cells), Role.NOTE)
        roles = titles | {layout.address(at): it for at, it in layout.columns.items() if at >= 0}
        for row in (layout.header, *layout.body):
            roles[layout.address(row)] = layout.rows.get(row.number, Role.NAMES)
            for at, text in row.cells.items():
                down, along = (at + 1, row.number - 1) if layout.across else (row.number, at)
                cells.setdefault(down, {})[along] = text

        def line(address: str) -> Line:
            offered: Sequence[Role]
            offered = COLUMN_ROLES if address.isdigit() == layout.across else ROW_ROLES
            if address in titles:
                offered = () if layout.across else (Role.NAMES, Role.NOTE)
            return Line(address, roles.get(address), offered if address in roles else ())

        used = sorted({at for row in cells.values() for at in row})
        columns = [line(column_letters(at) if at >= 0 else "") for at in used]
        rows = sorted(cells.items())
        return columns, [(line(str(down)), [row.get(at, "") for at in used]) for down, row in rows]


@dataclass
class Preview:
    """As much as was read before any `fault`, since a worker hands no exception back."""

    worksheets: list[str] = field(default_factory=list)
    rules: NamedRules | None = None
    games: list[Game] = field(default_factory=list)
    fault: Text | None = None


def preview_of(upload: Upload) -> Preview:
    """Of several worksheets it has the first, until one is chosen."""
    preview = Preview()
    try:
        grids = read_grids(upload.data, upload.choices.get("encoding"))
        preview.worksheets = titles = [grid.title for grid in with_scores(grids)]
        grid = choose_grid(grids, upload.worksheet or (titles[0] if len(titles) > 1 else None))
        given = NamedRules(Rules(**upload.rules), upload.rules_name)
        preview.rules = (rules_of(grid) if upload.own_rules else None) or given
        found = read_games(grid, upload.choices, preview.rules)
    except (SheetError, RulesError) as error:
        preview.fault = error.message
        return preview
    for number, read in enumerate(found, start=1):
        preview.games.append(game := Game(number, read.layout, read.fault))
        if read.asked:
            game.question, game.outcomes = read.asked.question, outcomes_of(read.asked)
        elif read.sheet:
            try:
                game.pad = pad_from(read.sheet)
            except Refusal as refusal:
                game.fault = refusal.message
    return preview
