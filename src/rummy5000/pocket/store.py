"""Logs, rule sets and the player's name, as JSON records on the device.

    log/ID              a `LogInfo`
    event/ID/00000001   one event of that log
    snapshot/ID         its state at some version, which only saves time
    rules/ID            a named set of house rules
    name                what the player last called themselves

All but events and snapshots are also held in memory, since one worker has the store at a time.
"""

import asyncio
import json
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Unpack

from rummy5000.app.games.summary import FORK_OF
from rummy5000.pocket import VISITOR
from rummy5000.pocket.device import Device
from rummy5000.ports.logs import (
    LAST_VERSION,
    BesideFirst,
    BesideLater,
    Json,
    Loaded,
    LogInfo,
    OneOrMore,
    Page,
    new_id,
    several,
)
from rummy5000.ports.people import Person, RuleSet

# Of the records. To raise it, migrate them in web/pocket/workers/store.js and in `backup`.
FORMAT = 1

encode = json.JSONEncoder(separators=(",", ":")).encode


def event_records(log_id: str, after: int, events: Sequence[Json]) -> dict[str, str]:
    numbered = enumerate(events, after + 1)
    return {f"event/{log_id}/{version:08}": encode(event) for version, event in numbered}


def info_record(info: LogInfo) -> dict[str, str]:
    return {f"log/{info.id}": encode(asdict(info))}


class DeviceLogs:
    """A `LogStore` for one visitor, who belongs to every log."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._infos = dict[str, LogInfo]()
        # Not stored: a page repeats a command only to the worker that it first sent it to.
        self._receipts: set[tuple[str, str]] = set()
        self._writing = asyncio.Lock()

    async def load_all(self) -> None:
        records = await self._device.read("log/")
        self._infos = {
            key.removeprefix("log/"): LogInfo(**json.loads(records[key])) for key in records
        }

    async def create(
        self, kind: str, owner: str, events: Sequence[Json] = (), **beside: Unpack[BesideFirst]
    ) -> LogInfo:
        log_id, now = beside.get("log_id") or new_id(), time.time()
        finished, summary = beside.get("finished", False), beside.get("summary", {})
        info = LogInfo(log_id, kind, owner, None, len(events), finished, summary, now, now)
        async with self._writing:
            if log_id not in self._infos:
                await self._save(info, event_records(log_id, 0, events), {})
            return self._infos[log_id]

    async def append(
        self, log_id: str, expected: int, events: Sequence[Json], **beside: Unpack[BesideLater]
    ) -> bool:
        command_id, finished = beside.get("command_id"), beside.get("finished")
        async with self._writing:
            info = self._infos.get(log_id)
            if info is None or info.version != expected or (log_id, command_id) in self._receipts:
                return False
            summary = beside.get("summary", info.summary)
            if FORK_OF in info.summary:
                summary = {**summary, FORK_OF: info.summary[FORK_OF]}
            info = replace(
                info,
                version=expected + len(events),
                summary=summary,
                finished=info.finished if finished is None else finished,
                updated_at=time.time(),
            )
            snapshot = beside.get("snapshot")
            kept = {f"snapshot/{log_id}": encode([info.version, snapshot])} if snapshot else {}
            await self._save(info, event_records(log_id, expected, events), kept)
            if command_id:
                self._receipts.add((log_id, command_id))
            return True

    async def _save(self, info: LogInfo, events: dict[str, str], beside: dict[str, str]) -> None:
        records = info_record(info)

        async def save() -> None:
            await self._device.write(events, records | beside, ())
            # As it will be read back, with lists for tuples.
            self._infos[info.id] = LogInfo(**json.loads(*records.values()))

        # The write goes through even if its page is closed meanwhile, so memory must follow it.
        await asyncio.shield(save())

    async def holds(self, log_id: str, command_id: str) -> bool:
        return (log_id, command_id) in self._receipts

    async def info(self, log_id: str) -> LogInfo | None:
        return self._infos.get(log_id)

    async def load(self, log_id: str) -> Loaded | None:
        info = self._infos.get(log_id)
        if info is None:
            return None
        kept = await self._device.read(f"snapshot/{log_id}")
        after, snapshot = json.loads(*kept.values()) if kept else (0, None)
        return Loaded(info, snapshot, await self.read(log_id, after))

    async def read(self, log_id: str, after: int = 0, until: int = LAST_VERSION) -> list[Json]:
        info = self._infos.get(log_id)
        if info is None or info.version <= after:
            return []
        events = list((await self._device.read(f"event/{log_id}/")).values())
        last = min(until, self._infos.get(log_id, info).version)
        return [json.loads(event) for event in events[after:last]]

    async def wait(self, log_id: str, after: int, timeout: float) -> None:
        """Only the page that is open changes a log, so it has no news to wait for."""
        await asyncio.sleep(timeout)

    async def of_visitor(
        self, visitors: OneOrMore, kind: OneOrMore | None = None, **page: Unpack[Page]
    ) -> list[LogInfo]:
        finished = page.get("finished")
        found = [
            info
            for info in self._infos.values()
            if (kind is None or info.kind in several(kind)) and finished in (None, info.finished)
        ]
        found.sort(key=lambda info: -info.updated_at)
        return found[page.get("offset") :][: page.get("limit")]

    async def count(
        self, visitors: OneOrMore, kind: OneOrMore | None = None, *, finished: bool | None = None
    ) -> int:
        return len(await self.of_visitor(visitors, kind, finished=finished))

    async def is_member(self, log_id: str, visitors: OneOrMore) -> bool:
        return log_id in self._infos

    async def delete(self, log_id: str, owner: OneOrMore) -> bool:
        async with self._writing:
            if log_id not in self._infos:
                return False
            await self._device.write({}, {}, prefixes_of(log_id))
            del self._infos[log_id]
            return True


def prefixes_of(log_id: str) -> list[str]:
    return [f"{kind}/{log_id}" for kind in ("log", "event", "snapshot")]


class Store:
    """The logs, and the one person's name and rule sets."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self.logs = DeviceLogs(device)
        self.name = ""
        self.rule_sets: list[RuleSet] = []

    async def load(self) -> None:
        """At the start, and after the device's records were changed from outside."""
        await self.logs.load_all()
        sets = (RuleSet(**json.loads(each)) for each in (await self.device.read("rules/")).values())
        self.rule_sets = sorted(sets, key=lambda each: -each.updated_at)
        self.name = json.loads((await self.device.read("name")).get("name", '""'))

    async def identify(self, secret: str) -> Person:
        return Person((VISITOR,), VISITOR, self.name)

    async def rename(self, visitor: str, name: str) -> None:
        await self.device.write({}, {"name": encode(name)}, ())
        self.name = name

    async def of_person(self, person: Person) -> list[RuleSet]:
        return self.rule_sets

    async def save(self, person: Person, saved: RuleSet) -> None:
        await self.device.write({}, {f"rules/{saved.id}": encode(asdict(saved))}, ())
        self.rule_sets = [saved, *(each for each in self.rule_sets if each.id != saved.id)]

    async def delete(self, person: Person, set_id: str) -> bool:
        if all(each.id != set_id for each in self.rule_sets):
            return False
        await self.device.write({}, {}, [f"rules/{set_id}"])
        self.rule_sets = [each for each in self.rule_sets if each.id != set_id]
        return True
