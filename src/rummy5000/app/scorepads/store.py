"""Scorepads in a store. Any server can serve any of them.

The latest used are also held in memory, and checked against the log's version on every use.
Logs are folded on a thread, since the longest allowed would hold up every table for a moment.
"""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cachetools import LRUCache

from rummy5000.app.application import Application, Found, Parts, Service
from rummy5000.app.exchange import NotFound, Request
from rummy5000.app.games.summary import PAD, Summary
from rummy5000.ports.logs import Json, LogInfo, is_id, new_id
from rummy5000.ports.people import Person
from rummy5000.scorepad.changes import Change, Opening, Refusal, read_change
from rummy5000.scorepad.pad import Scorepad
from rummy5000.scorepad.view import Patch, State, patch_of, state_of, summary_of
from rummy5000.words import t

MOST_IN_MEMORY = 32
NO_PAD = t("There is no scorepad of yours here. To follow somebody else’s, ask them to share it.")


@dataclass(frozen=True)
class StoredPad(Found):
    """A handler is given the asker's own, or else the one whose read-only link is the address."""

    id: str
    owner: str
    follow_key: str
    """The secret in the read-only link."""
    pad: Scorepad
    previous: Scorepad | None = None
    """The version that pages most likely have."""

    @classmethod
    async def find(
        cls, app: Application, request: Request, me: Person, parts: Parts
    ) -> "StoredPad":
        return await app[Scorepads].readable(parts["pad_id"], me, parts.get("key", ""))

    @property
    def follow_link(self) -> str:
        return f"/scorepad/{self.id}/follow/{self.follow_key}"

    def link_for(self, person: Person) -> str:
        return f"/scorepad/{self.id}" if self.owner in person.ids else self.follow_link

    def view(self, since: int | None) -> State | Patch:
        """The whole state, or only what a page lacks that has version `since`."""
        if since is None or since > self.pad.version:
            return state_of(self.pad)
        at_hand = (pad for pad in (self.previous, self.pad) if pad and pad.version == since)
        return patch_of(next(at_hand, None) or self.pad.at(since), self.pad)


def read_pad(events: Sequence[Json]) -> Scorepad:
    opening = {key: value for key, value in events[0].items() if key != "follow_key"}
    return Scorepad(Opening.model_validate(opening), map(read_change, events[1:]))


class Scorepads(Service):
    def __init__(self, app: Application) -> None:
        super().__init__(app)
        self._recent = LRUCache[str, StoredPad](MOST_IN_MEMORY)

    async def create(self, owner: str, pad: Scorepad, pad_id: str) -> str:
        """Unless there is one with this id already. Those who came from a table can follow it."""
        opening = pad.opening.model_dump(mode="json") | {"follow_key": new_id()}
        events = [opening, *(change.model_dump(mode="json") for change in pad.changes)]
        summary, join = summary_of(pad), [each for each in pad.opening.visitors if each]
        await self.logs.create(
            PAD, owner, events, summary=summary, finished=pad.closed, join=join, log_id=pad_id
        )
        return pad_id

    async def readable(self, pad_id: str, me: Person, key: str = "") -> StoredPad:
        """Their own, or else one whose read-only link has this key."""
        stored = await self.load(pad_id)
        follows = is_id(key) and secrets.compare_digest(key, stored.follow_key)
        if not (follows if key else stored.owner in me.ids):
            raise NotFound(NO_PAD)
        return stored

    async def change(self, pad_id: str, me: Person, change: Change) -> StoredPad:
        """Check a change and save it. One that was saved before is not saved again."""
        while True:
            stored = await self.readable(pad_id, me)
            if stored.pad.has(change.id):
                return stored
            pad = await asyncio.to_thread(stored.pad.after, change)
            if stored.pad.table and not pad.table:
                await self._close_lobby(stored.pad.table)
            events, summary = [pad.changes[-1].model_dump(mode="json")], summary_of(pad)
            # If another device or server wrote first, the change is checked again against that.
            if await self.logs.append(
                pad_id, 1 + stored.pad.version, events, summary=summary, finished=pad.closed
            ):
                return self._remember(replace(stored, pad=pad, previous=stored.pad))

    async def _close_lobby(self, table_id: str) -> None:
        """A game has one open leg, so it comes back here only from a table that has not dealt."""
        while log := await self.logs.info(table_id):
            if Summary.of(log).status != "lobby":
                raise Refusal(t("The game has gone on online, so this scorepad stays as it is."))
            await self.host.store.tidying.delete(log)

    async def delete(self, stored: StoredPad) -> None:
        await self.logs.delete(stored.id, stored.owner)
        self._recent.pop(stored.id, None)

    async def load(self, pad_id: str) -> StoredPad:
        stored = self._recent.get(pad_id)
        info = await self.logs.info(pad_id)
        if info is None or info.kind != PAD:
            raise NotFound(NO_PAD)
        if stored is None or info.version < 1 + stored.pad.version:  # as after a restored backup
            return self._remember(await self._fold(info))
        stored = replace(stored, owner=info.owner)
        if info.version > 1 + stored.pad.version:
            known = stored.pad
            events = await self.logs.read(pad_id, 1 + known.version)
            changes = (*known.changes, *map(read_change, events))
            if any(change.type == "rewritten" for change in changes[known.version :]):
                return self._remember(await self._fold(info))
            pad = await asyncio.to_thread(Scorepad, known.opening, changes, known)
            stored = replace(stored, pad=pad, previous=known)
        return self._remember(stored)

    async def _fold(self, info: LogInfo) -> StoredPad:
        events = await self.logs.read(info.id)
        if not events:
            raise NotFound(NO_PAD)
        pad = await asyncio.to_thread(read_pad, events)
        return StoredPad(info.id, info.owner, events[0]["follow_key"], pad)

    def _remember(self, stored: StoredPad) -> StoredPad:
        self._recent[stored.id] = stored
        return stored
