"""Who is asking, and what is kept for them apart from their games."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Protocol

from rummy5000.ports.logs import Json


@dataclass(frozen=True, slots=True)
class Person:
    """Someone with any number of browsers, as met through one of them.

    Each browser has a visitor id, and a seat or a record stays under the id that it was made with.
    So joining two people rewrites nothing, and can be undone. `ids` starts with the one that new
    records are made under. An id opens nothing by itself.
    """

    ids: tuple[str, ...]
    browser: str
    name: str = ""

    @property
    def id(self) -> str:
        return self.ids[0]

    def id_in(self, *groups: Container[str | None]) -> str:
        """The id that they have in the first of these groups that knows them."""
        own = (self.browser, *self.ids)
        return next((each for group in groups for each in own if each in group), self.id)


class PeopleStore(Protocol):
    async def identify(self, secret: str) -> Person: ...

    async def rename(self, visitor: str, name: str) -> None: ...


@dataclass(frozen=True, slots=True)
class RuleSet:
    """`rules` has every key, so that a set keeps its meaning even if a default changes."""

    id: str
    name: str
    rules: Json
    updated_at: float


class RuleSetStore(Protocol):
    async def of_person(self, person: Person) -> list[RuleSet]:
        """The most recently saved first."""

    async def save(self, person: Person, saved: RuleSet) -> None: ...

    async def delete(self, person: Person, set_id: str) -> bool: ...


@dataclass(frozen=True, slots=True)
class Subscription:
    """A browser that gets notifications. By `site` a push service can tell who is sending."""

    endpoint: str
    p256dh: str
    auth: str
    language: str
    site: str
