"""A family room as it stands. This is a stored format: add only fields that have defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import TypeAdapter

from rummy5000.app.exchange import NotFound
from rummy5000.engine.rules import Rules
from rummy5000.ports.people import Person
from rummy5000.protocol.refusal import Refusal
from rummy5000.records.rules_entries import NamedRules
from rummy5000.table.model.setup import StoredRules
from rummy5000.words import t

NO_ROOM = t("There is no room of yours here. Ask a member for the room’s link.")


@dataclass(frozen=True)
class Member:
    """Someone who has gone stays on the list, so that their games are still theirs."""

    number: int
    name: str
    visitor: str
    status: Literal["in", "left", "removed"] = "in"


@dataclass(frozen=True)
class Return:
    """A new browser that says it is a member. Both sides see `code`. `time` is in seconds."""

    visitor: str
    member: int
    code: str
    time: float
    # The members who have said yes so far.
    vouched: tuple[int, ...] = ()


@dataclass(frozen=True)
class Room:
    """`key` is the secret in the link. `pads` has, for each scorepad, the member in each seat."""

    name: str
    key: str
    keeper: int
    everyone: tuple[Member, ...]
    numbered: int = 1
    rules: StoredRules = field(default_factory=Rules)
    rules_name: str = ""
    returns: tuple[Return, ...] = ()
    pads: Mapping[str, tuple[int | None, ...]] = field(default_factory=dict)

    @property
    def members(self) -> list[Member]:
        return [member for member in self.everyone if member.status == "in"]

    @property
    def visitors(self) -> frozenset[str]:
        return frozenset(member.visitor for member in self.members)

    @property
    def named_rules(self) -> NamedRules:
        return NamedRules(self.rules, self.rules_name)

    @property
    def mentioned(self) -> set[str]:
        """With those who have gone or are only asking."""
        return {each.visitor for each in self.everyone} | {each.visitor for each in self.returns}

    def id_of(self, person: Person) -> str:
        removed = [member.visitor for member in self.everyone if member.status == "removed"]
        return person.id_in(self.visitors, removed, self.mentioned)

    def known_as(self, visitor: str) -> Member | None:
        """Who this visitor is, or was."""
        return next((member for member in self.everyone if member.visitor == visitor), None)

    def require_member(self, visitor: str) -> Member:
        member = self.known_as(visitor)
        if member is None or member.status != "in":
            raise NotFound(NO_ROOM)
        return member

    def require_keeper(self, visitor: str) -> Member:
        member = self.require_member(visitor)
        if member.number != self.keeper:
            raise Refusal("not_allowed", t("Only the room’s keeper can do that."))
        return member

    def numbered_member(self, number: int) -> Member:
        for member in self.members:
            if member.number == number:
                return member
        raise Refusal("stale", t("That person is no longer a member."))


ROOM = TypeAdapter(Room)


def write_room(room: Room) -> dict[str, Any]:
    stored: dict[str, Any] = ROOM.dump_python(room, mode="json")
    return stored


def read_room(stored: Mapping[str, Any]) -> Room:
    return ROOM.validate_python(stored)
