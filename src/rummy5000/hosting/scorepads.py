"""Scorepads in the database. Any server can serve any of them.

The latest used are also held in memory, and checked against the log's version on every use.
Logs are folded on a thread, since the longest allowed would hold up every table for a moment.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace

from rummy5000.scorepad.changes import Change, Opening, read_change
from rummy5000.scorepad.pad import Scorepad
from rummy5000.scorepad.view import Patch, State, patch_of, state_of, summary_of
from rummy5000.stored_logs import Conflict, LogInfo, LogStore, is_id, new_id
from rummy5000.words import ExplainedError, t

KIND = "scorepad"
MOST_IN_MEMORY = 32


@dataclass(frozen=True)
class StoredPad:
    id: str
    owner: str
    follow_key: str
    """The secret in the read-only link."""
    pad: Scorepad
    previous: Scorepad | None = None
    """The version that pages most likely have."""

    def view(self, since: int | None) -> State | Patch:
        """The whole state, or only what a page lacks that has version `since`."""
        if since is None or since > self.pad.version:
            return state_of(self.pad)
        at_hand = (pad for pad in (self.previous, self.pad) if pad and pad.version == since)
        return patch_of(next(at_hand, None) or self.pad.at(since), self.pad)


class NoSuchScorepad(ExplainedError, LookupError):
    """There is none, or it is somebody else's: a visitor is not told which."""

    def __init__(self) -> None:
        super().__init__(
            t(
                "There is no scorepad of yours here. "
                "To follow somebody else’s, ask them to share it."
            )
        )


class Scorepads:
    def __init__(self, logs: LogStore) -> None:
        self._logs = logs
        self._recent: dict[str, StoredPad] = {}

    async def unfinished(self, visitor_id: str, limit: int) -> list[LogInfo]:
        return await self._logs.of_visitor(visitor_id, KIND, finished=False, limit=limit)

    async def create(self, owner: str, pad: Scorepad) -> str:
        opening = pad.opening.model_dump(mode="json") | {"follow_key": new_id()}
        events = [opening, *(change.model_dump(mode="json") for change in pad.changes)]
        info = await self._logs.create(
            KIND, owner, events, summary=summary_of(pad), finished=pad.closed
        )
        return info.id

    async def owned(self, pad_id: str, visitor_id: str) -> StoredPad:
        stored = await self._load(pad_id)
        if stored.owner != visitor_id:
            raise NoSuchScorepad
        return stored

    async def followed(self, pad_id: str, key: str) -> StoredPad:
        stored = await self._load(pad_id)
        if not (is_id(key) and secrets.compare_digest(key, stored.follow_key)):
            raise NoSuchScorepad
        return stored

    async def change(self, pad_id: str, visitor_id: str, change: Change) -> StoredPad:
        """Check a change and save it. One that was saved before is not saved again."""
        while True:
            stored = await self.owned(pad_id, visitor_id)
            if stored.pad.has(change.id):
                return stored
            pad = await asyncio.to_thread(stored.pad.after, change)
            try:
                await self._logs.append(
                    pad_id,
                    1 + stored.pad.version,
                    [pad.changes[-1].model_dump(mode="json")],
                    summary=summary_of(pad),
                    finished=pad.closed,
                )
            except Conflict:
                continue  # another device or server wrote first, so check against that
            return self._remember(replace(stored, pad=pad, previous=stored.pad))

    async def versions(self, pad_id: str, every: float) -> AsyncIterator[int]:
        """The number of changes: now, after each, and `every` seconds, until the pad is deleted."""
        while info := await self._logs.info(pad_id):
            yield info.version - 1
            await self._logs.wait(pad_id, info.version, every)

    async def delete(self, pad_id: str, visitor_id: str) -> None:
        await self.owned(pad_id, visitor_id)
        await self._logs.delete(pad_id, visitor_id)
        self._recent.pop(pad_id, None)

    async def _load(self, pad_id: str) -> StoredPad:
        stored = self._recent.get(pad_id)
        info = await self._logs.info(pad_id)
        if info is None or info.kind != KIND:
            raise NoSuchScorepad
        if stored is None or info.version < 1 + stored.pad.version:  # as after a restored backup
            return self._remember(await self._fold(info))
        stored = replace(stored, owner=info.owner)
        if info.version > 1 + stored.pad.version:
            known = stored.pad
            events = await self._logs.read(pad_id, 1 + known.version)
            changes = (*known.changes, *map(read_change, events))
            pad = await asyncio.to_thread(Scorepad, known.opening, changes, known)
            stored = replace(stored, pad=pad, previous=known)
        return self._remember(stored)

    async def _fold(self, info: LogInfo) -> StoredPad:
        events = await self._logs.read(info.id)
        if not events:
            raise NoSuchScorepad
        opening, *changes = events
        follow_key = opening.pop("follow_key")
        pad = await asyncio.to_thread(
            Scorepad, Opening.model_validate(opening), map(read_change, changes)
        )
        return StoredPad(info.id, info.owner, follow_key, pad)

    def _remember(self, stored: StoredPad) -> StoredPad:
        """The dictionary keeps its order, so its first is the one least recently used."""
        self._recent.pop(stored.id, None)
        self._recent[stored.id] = stored
        if len(self._recent) > MOST_IN_MEMORY:
            del self._recent[next(iter(self._recent))]
        return stored
