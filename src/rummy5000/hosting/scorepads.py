"""Scorepads in the database. Nothing is held in memory, so any server can serve any of them.

A log is folded on a thread, since the longest allowed would hold up every table for a moment.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass

from rummy5000.scorepad.changes import Change, Opening, read_change
from rummy5000.scorepad.pad import Scorepad
from rummy5000.scorepad.view import summary_of
from rummy5000.storage import Conflict, LogInfo, Logs, keys

KIND = "scorepad"


@dataclass(frozen=True)
class Kept:
    id: str
    owner: str
    follow_key: str
    """The secret in the read-only link."""
    pad: Scorepad


class NoSuchScorepad(LookupError):
    """There is none, or it is somebody else's: a visitor is not told which."""

    def __init__(self) -> None:
        super().__init__(
            "There is no scorepad of yours here. To follow somebody else’s, ask them to share it."
        )


class Scorepads:
    def __init__(self, logs: Logs) -> None:
        self._logs = logs

    async def unfinished(self, visitor_id: str, limit: int) -> list[LogInfo]:
        return await self._logs.of_visitor(visitor_id, KIND, finished=False, limit=limit)

    async def of_visitor(self, visitor_id: str) -> list[LogInfo]:
        return await self._logs.of_visitor(visitor_id, KIND)

    async def create(self, owner: str, pad: Scorepad) -> str:
        opening = pad.opening.model_dump(mode="json") | {"follow_key": keys.new_id()}
        info = await self._logs.create(
            KIND, owner, [opening], summary=summary_of(pad), finished=pad.over
        )
        return info.id

    async def owned(self, pad_id: str, visitor_id: str) -> Kept:
        kept = await self._load(pad_id)
        if kept.owner != visitor_id:
            raise NoSuchScorepad
        return kept

    async def followed(self, pad_id: str, key: str) -> Kept:
        kept = await self._load(pad_id)
        if not (keys.is_id(key) and secrets.compare_digest(key, kept.follow_key)):
            raise NoSuchScorepad
        return kept

    async def change(self, pad_id: str, visitor_id: str, change: Change) -> Scorepad:
        """Check a change and save it. One that was saved before is not saved again."""
        while True:
            kept = await self.owned(pad_id, visitor_id)
            if any(earlier.id == change.id for earlier in kept.pad.changes):
                return kept.pad
            pad = await asyncio.to_thread(kept.pad.after, change)
            try:
                await self._logs.append(
                    pad_id,
                    1 + len(kept.pad.changes),
                    [pad.changes[-1].model_dump(mode="json")],
                    summary=summary_of(pad),
                    finished=pad.over,
                )
            except Conflict:
                continue  # another device or server wrote first, so check against that
            return pad

    async def versions(self, pad_id: str, every: float) -> AsyncIterator[int]:
        """The number of changes: now, after each, and `every` seconds, until the pad is deleted."""
        while info := await self._logs.info(pad_id):
            yield info.version - 1
            await self._logs.wait(pad_id, info.version, every)

    async def delete(self, pad_id: str, visitor_id: str) -> None:
        await self.owned(pad_id, visitor_id)
        await self._logs.delete(pad_id, visitor_id)

    async def _load(self, pad_id: str) -> Kept:
        loaded = await self._logs.load(pad_id)
        if loaded is None or loaded.info.kind != KIND or not loaded.events:
            raise NoSuchScorepad
        opening, *changes = loaded.events
        follow_key = opening.pop("follow_key")
        pad = await asyncio.to_thread(
            Scorepad, Opening.model_validate(opening), map(read_change, changes)
        )
        return Kept(pad_id, loaded.info.owner, follow_key, pad)
