"""The device's tables: making them, finding them, and running the one that a page has open."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Sequence

from rummy5000.engine.view import View
from rummy5000.hosting.live.sockets import Connection
from rummy5000.hosting.table_logs import StoredLog, create_table, load_table
from rummy5000.learn.tutor import TUTOR
from rummy5000.pocket import VISITOR, jobs
from rummy5000.pocket.device import Device
from rummy5000.pocket.exchange import Line, Refused
from rummy5000.pocket.store import Store
from rummy5000.protocol.messages import NOT_FOUND, HintStep
from rummy5000.protocol.refusal import Busy, NotSaved
from rummy5000.records.game_file import GameRecord
from rummy5000.table.decide.turns import SLOW_LEVEL, quick_move
from rummy5000.table.model.events import read_entry
from rummy5000.table.model.setup import Setup
from rummy5000.table.model.state import Table
from rummy5000.table.opening import opening_entries
from rummy5000.table.ports import Ports
from rummy5000.table.record import game_record
from rummy5000.table.session.session import Session
from rummy5000.table.tutor import Adviser
from rummy5000.words import Language, t

NO_TABLE = t("That game is not on this device. It may have been deleted.")
RETRY_SECONDS = 1


class WorkerThinker:
    def __init__(self, device: Device) -> None:
        self._device = device

    async def move(self, level: str, view: View, seed: int) -> str:
        if level == SLOW_LEVEL and len(view.legal_moves) > 1:
            with contextlib.suppress(Busy):  # the shell says that the quick bot stands in
                return await self._device.think(jobs.expert_move, view, seed)
        return quick_move(level, view, seed)

    async def advise(self, hint: Adviser, view: View) -> Sequence[HintStep]:
        return await self._device.think(hint, view)


def device_ports(device: Device) -> Ports:
    return Ports(
        lambda: round(time.time() * 1000),
        WorkerThinker(device),
        secrets.SystemRandom(),
        TUTOR,
    )


class Tables:
    def __init__(self, store: Store, ports: Ports) -> None:
        self._store = store
        self._logs = store.logs
        self._ports = ports

    async def create(self, owner: str, setup: Setup, table_id: str | None = None) -> str:
        entries = opening_entries(owner, setup, self._ports)
        return (await create_table(self._logs, entries, log_id=table_id)).id

    async def delete(self, table_id: str, owner: str) -> None:
        await self._logs.delete(table_id, owner)

    async def remember_name(self, visitor: str, name: str) -> None:
        with contextlib.suppress(NotSaved):
            await self._store.rename(name)

    async def table_for(self, table_id: str, visitor: str) -> tuple[Table, int]:
        loaded = await load_table(self._logs, table_id)
        if loaded is None:
            raise Refused(404, NO_TABLE)
        return loaded[1], loaded[1].seat_of(visitor) or 0

    async def record(self, table_id: str, visitor: str) -> tuple[GameRecord, int]:
        table, seat = await self.table_for(table_id, visitor)
        stored = (await self._logs.read(table_id))[: table.version]
        return game_record(table, map(read_entry, stored)), seat

    async def serve(self, table_id: str, language: Language, line: Line) -> None:
        """Until it is cancelled, as when the page goes."""
        loaded = await load_table(self._logs, table_id)
        if loaded is None:
            return line.send(NOT_FOUND)
        woken, log = asyncio.Event(), StoredLog(self._logs, table_id)
        session = Session(
            loaded[1], log, self._ports, table_id=table_id, lock=asyncio.Lock(), wake=woken.set
        )
        connection = Connection(session, self, VISITOR, language, False, lambda: True)
        connection.line = line
        session.readers.add(connection.reader)
        session.set_present(session.table.visitors)

        async def listen() -> None:
            while True:
                await connection.hear((await line.heard.get()).encode(errors="replace"), True)

        async with asyncio.TaskGroup() as group:
            work = (listen(), keep_time(session, woken))
            tasks = [group.create_task(each) for each in work]
            line.send(await connection.dropped)
            for task in tasks:
                task.cancel()
        return None


async def keep_time(session: Session, woken: asyncio.Event) -> None:
    while True:
        await asyncio.sleep(0)  # a move is answered before the next bot starts to think
        woken.clear()
        if not await session.attend():
            await asyncio.sleep(RETRY_SECONDS)
            continue
        due = session.next_deadline()
        seconds = (due.ends - session.ports.clock()) / 1000 if due else None
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(woken.wait(), seconds)
