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
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Self

from rummy5000.pocket.device import Device
from rummy5000.stored_logs import Conflict, Json, Loaded, LogInfo, Receipt, new_id

# Of the records. To raise it, migrate them in web/pocket/workers/store.js and in `backup`.
FORMAT = 1

encode = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(frozen=True)
class RuleSet:
    id: str
    name: str
    rules: Json
    updated_at: float


def event_records(log_id: str, after: int, events: Sequence[Json]) -> dict[str, str]:
    numbered = enumerate(events, after + 1)
    return {f"event/{log_id}/{version:08}": encode(event) for version, event in numbered}


def info_record(info: LogInfo) -> dict[str, str]:
    return {f"log/{info.id}": encode(asdict(info))}


class DeviceLogs:
    """A `LogStore` for one visitor, who belongs to every log."""

    def __init__(self, device: Device, infos: Iterable[LogInfo]) -> None:
        self._device = device
        self._infos = {info.id: info for info in infos}
        # Not stored: a page repeats a command only to the worker that it first sent it to.
        self._receipts: dict[tuple[str, str], Receipt] = {}
        self._writing = asyncio.Lock()

    async def create(
        self,
        kind: str,
        owner: str,
        events: Sequence[Json] = (),
        *,
        summary: Json | None = None,
        finished: bool = False,
        short_code: bool = False,
        join: Iterable[str] = (),
        log_id: str | None = None,
    ) -> LogInfo:
        log_id, now = log_id or new_id(), time.time()
        info = LogInfo(log_id, kind, owner, None, len(events), finished, summary or {}, now, now)
        async with self._writing:
            if log_id in self._infos:
                raise Conflict
            await self._save(info, event_records(log_id, 0, events), {})
        return info

    async def append(
        self,
        log_id: str,
        expected: int,
        events: Sequence[Json],
        *,
        command_id: str | None = None,
        summary: Json | None = None,
        snapshot: Json | None = None,
        finished: bool | None = None,
        join: Iterable[str] = (),
        leave: Iterable[str] = (),
    ) -> Receipt:
        async with self._writing:
            if command_id and (first := await self.receipt(log_id, command_id)):
                return first
            info = self._infos.get(log_id)
            if info is None or info.version != expected:
                raise Conflict
            info = replace(
                info,
                version=expected + len(events),
                summary=info.summary if summary is None else summary,
                finished=info.finished if finished is None else finished,
                updated_at=time.time(),
            )
            beside = {f"snapshot/{log_id}": encode([info.version, snapshot])} if snapshot else {}
            await self._save(info, event_records(log_id, expected, events), beside)
            if command_id:
                self._receipts[log_id, command_id] = Receipt(info.version, None, repeated=True)
            return Receipt(info.version, None, repeated=False)

    async def _save(self, info: LogInfo, events: dict[str, str], beside: dict[str, str]) -> None:
        records = info_record(info)

        async def save() -> None:
            await self._device.write(events, records | beside, ())
            # As it will be read back, with lists for tuples.
            self._infos[info.id] = LogInfo(**json.loads(*records.values()))

        # The write goes through even if its page is closed meanwhile, so memory must follow it.
        await asyncio.shield(save())

    async def receipt(self, log_id: str, command_id: str) -> Receipt | None:
        return self._receipts.get((log_id, command_id))

    async def info(self, log_id: str) -> LogInfo | None:
        return self._infos.get(log_id)

    async def load(self, log_id: str) -> Loaded | None:
        info = self._infos.get(log_id)
        if info is None:
            return None
        kept = await self._device.read(f"snapshot/{log_id}")
        after, snapshot = json.loads(*kept.values()) if kept else (0, None)
        return Loaded(info, snapshot, await self.read(log_id, after))

    async def read(self, log_id: str, after: int = 0) -> list[Json]:
        info = self._infos.get(log_id)
        if info is None or info.version <= after:
            return []
        events = list((await self._device.read(f"event/{log_id}/")).values())
        return [
            json.loads(event) for event in events[after : self._infos.get(log_id, info).version]
        ]

    async def wait(self, log_id: str, after: int, timeout: float) -> None:
        """Only the page that is open changes a log, so it has no news to wait for."""
        await asyncio.sleep(timeout)

    async def of_visitor(
        self,
        visitor_id: str,
        kind: str | None = None,
        *,
        finished: bool | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[LogInfo]:
        found = [
            info
            for info in self._infos.values()
            if kind in (None, info.kind) and finished in (None, info.finished)
        ]
        return sorted(found, key=lambda info: -info.updated_at)[offset:][:limit]

    async def delete(self, log_id: str, owner: str) -> bool:
        async with self._writing:
            if log_id not in self._infos:
                return False
            await self._device.write({}, {}, prefixes_of(log_id))
            del self._infos[log_id]
            return True


def prefixes_of(log_id: str) -> list[str]:
    return [f"{kind}/{log_id}" for kind in ("log", "event", "snapshot")]


@dataclass
class Store:
    device: Device
    logs: DeviceLogs
    rule_sets: list[RuleSet]
    """The most recently saved first."""
    name: str | None

    @classmethod
    async def open(cls, device: Device) -> Self:
        logs, sets, names = [
            [json.loads(record) for record in (await device.read(prefix)).values()]
            for prefix in ("log/", "rules/", "name")
        ]
        return cls(
            device,
            DeviceLogs(device, (LogInfo(**info) for info in logs)),
            sorted((RuleSet(**each) for each in sets), key=lambda each: -each.updated_at),
            next(iter(names), None),
        )

    async def rename(self, name: str) -> None:
        await self.device.write({}, {"name": encode(name)}, ())
        self.name = name

    async def save_rules(self, set_id: str, name: str, rules: Json) -> RuleSet:
        saved = RuleSet(set_id, name, rules, time.time())
        await self.device.write({}, {f"rules/{set_id}": encode(asdict(saved))}, ())
        self.rule_sets = [saved, *(each for each in self.rule_sets if each.id != set_id)]
        return saved

    async def delete_rules(self, set_id: str) -> None:
        if any(each.id == set_id for each in self.rule_sets):
            await self.device.write({}, {}, [f"rules/{set_id}"])
            self.rule_sets = [each for each in self.rule_sets if each.id != set_id]
