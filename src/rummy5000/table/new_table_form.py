"""A new table as a form asks for it. docs/protocol.md lists the fields."""

import json
import re
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from rummy5000.engine.players import name_key
from rummy5000.engine.rules import MAX_PLAYERS, Rules
from rummy5000.protocol.refusal import Refusal
from rummy5000.protocol.state import Calls, Speed
from rummy5000.records.rules_entries import NamedRules
from rummy5000.table.model.names import HOST, NUMBERED, YOU, clean_name
from rummy5000.table.model.setup import (
    Friends,
    Private,
    Seat,
    Settings,
    Setup,
    choose_rules,
    name_rules,
    seat_bots,
    seat_companions,
)
from rummy5000.words import t

MAX_RULES = 8192
RULES_EXAMPLE = '{"target": 2500}'
MAX_TOTAL = 1_000_000
THOUSANDS = re.compile(r"(?<=\d)[,\s](?=\d{3}\b)")


def ungrouped(typed: object) -> object:
    """A number as people write it: 5,000, or with a typographic minus."""
    if not isinstance(typed, str):
        return typed
    return THOUSANDS.sub("", typed.strip()).replace("−", "-")


Number = Annotated[int, BeforeValidator(ungrouped)]
Total = Annotated[Number, Field(ge=-MAX_TOTAL, le=MAX_TOTAL)]


class NewTableForm(BaseModel):
    name: str = ""
    person: list[str] = Field(default=[], max_length=2 * MAX_PLAYERS)
    bot: list[str] = Field(default=[], max_length=2 * MAX_PLAYERS)
    preset: str = ""
    rules: str = Field(default="", max_length=MAX_RULES)
    rules_name: str = ""
    target: Number | None = None
    calls: Calls | None = None
    speed: Speed = "normal"
    pace: Literal["live", "slow"] = "live"
    dealer: str = ""
    player: list[str] = Field(default=[], max_length=MAX_PLAYERS)
    total: list[Total] = Field(default=[], max_length=MAX_PLAYERS)

    def setup(self, visitor: str, last_name: str | None, *, friends: bool) -> Setup:
        """`last_name` is the one that this visitor gave last time. Raises `Refusal`."""
        carried = self._carried()
        given = self.name.strip() or (carried[0][0] if carried else last_name)
        name = clean_name(given or (HOST if friends else NUMBERED[0] if self.person else YOU))
        if carried and all(name_key(name) != name_key(player) for player, _ in carried):
            carried = ((name, carried[0][1]), *carried[1:])
        people = seat_companions([Seat(name, visitor)], visitor, self.person)
        seats = seat_bots(people, filter(None, self.bot))
        if len(seats) == 1 and not friends:
            reason = t("Choose from 1 to {most} bots to play against.", most=MAX_PLAYERS - 1)
            raise Refusal("malformed", reason)
        return Setup(
            seats=seats,
            kind=Friends() if friends else Private(),
            rules=self._rules(),
            rules_name=name_rules(self.rules_name),
            settings=Settings(
                calls=self.calls or ("race" if friends else "relaxed"),
                speed=self.speed,
                slow=self.pace == "slow",
            ),
            first_dealer=self._first_dealer(len(seats), friends),
            carried=carried,
        )

    def _carried(self) -> tuple[tuple[str, int], ...]:
        if len(self.player) != len(self.total):
            raise Refusal("malformed", t("Each player needs one starting total."))
        named: list[str] = []
        for typed in self.player:
            named.append(clean_name(typed, named))
        return tuple(zip(named, self.total, strict=True))

    def _rules(self) -> Rules:
        try:
            changes = json.loads(self.rules.strip() or "{}")
        except (ValueError, RecursionError):
            changes = None
        if not isinstance(changes, dict):
            reason = t("House rules must be a JSON object, as {example}.", example=RULES_EXAMPLE)
            raise Refusal("malformed", reason)
        if self.target is not None:
            changes["target"] = self.target
        return choose_rules(self.preset, changes)

    def _first_dealer(self, players: int, friends: bool) -> int | None:
        if self.dealer in map(str, range(players)):
            return int(self.dealer)
        if self.dealer not in ("", "random"):
            reason = t("The dealer is a seat from 0 to {last}, or random.", last=players - 1)
            raise Refusal("malformed", reason)
        return None if friends or self.dealer else players - 1


PLAY_NOW = NewTableForm(bot=["medium", "beginner"])


def play_now_by(named: NamedRules) -> NewTableForm:
    rules = json.dumps(named.rules.changes())
    return PLAY_NOW.model_copy(update={"rules": rules, "rules_name": named.name})
