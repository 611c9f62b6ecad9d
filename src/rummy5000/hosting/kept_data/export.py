"""All of a visitor's data as a ZIP file, made as it is sent, one game at a time."""

import asyncio
import contextlib
import io
import json
import zipfile
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Any

from rummy5000.hosting import rooms, scorepads, table_logs
from rummy5000.hosting.live.registry import NoTable, Tables
from rummy5000.hosting.scorepads import NoSuchScorepad, Scorepads
from rummy5000.hosting.studied_games import FILE_KIND
from rummy5000.records.game_file import SUFFIX, write_game
from rummy5000.records.score_sheet import write_csv
from rummy5000.room.model import read_room
from rummy5000.scorepad.importing import export_of
from rummy5000.storage import LogInfo, Store
from rummy5000.stored_logs import as_passer_by


class Pipe(io.RawIOBase):
    """It cannot seek, so `zipfile` writes each part once and for all."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def take(self) -> bytes:
        taken, self._written = self._written, bytearray()
        return bytes(taken)


async def zipped(files: AsyncIterator[tuple[str, str | bytes]]) -> AsyncIterator[bytes]:
    pipe = Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        async for name, content in files:
            await asyncio.to_thread(archive.writestr, name, content)
            yield pipe.take()
    yield pipe.take()


async def files_of(
    visitor: str, store: Store, tables: Tables, pads: Scorepads
) -> AsyncIterator[tuple[str, str | bytes]]:
    """A table gives its finished rounds only, since its log holds the hands in play."""
    logs = await store.logs.of_visitor(visitor)
    about = {
        **await store.personal_data.rows(visitor),
        "logs": [listing(log, visitor) for log in logs],
    }
    yield "data.json", await asyncio.to_thread(json.dumps, about, indent=1)
    passed = await store.logs.of_visitor(as_passer_by(visitor))
    for log in {log.id: log for log in logs + passed}.values():
        shared = log.kind == table_logs.KIND and log.summary["friends"]
        if shared and (said := messages_of(visitor, await store.logs.read(log.id))):
            yield f"messages/{stem_of(log)}.json", json.dumps(said, indent=1)
    for log in logs:
        stem = stem_of(log)
        with contextlib.suppress(NoTable, NoSuchScorepad):  # deleted meanwhile
            if log.kind == table_logs.KIND and log.summary["scores"]:
                record, _ = await tables.record(log.id, visitor)
                yield f"games/{stem}{SUFFIX}", await asyncio.to_thread(write_game, record)
            elif log.kind == scorepads.KIND:
                sheet = export_of((await pads.owned(log.id, visitor)).pad)
                yield f"scorepads/{stem}.csv", await asyncio.to_thread(write_csv, sheet)
                changes = await store.logs.read(log.id)
                yield f"scorepads/{stem}.json", await asyncio.to_thread(json.dumps, changes)
            elif log.kind == FILE_KIND:
                for stored in await store.logs.read(log.id):
                    yield f"opened/{stem}{SUFFIX}", stored["text"]


def stem_of(log: LogInfo) -> str:
    return f"{datetime.fromtimestamp(log.created_at, UTC):%Y-%m-%d}-{log.id}"


def messages_of(visitor: str, entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        {"time": entry["time"], "text": event["text"]}
        for entry in entries
        for event in entry["events"]
        if event["type"] == "said" and event["visitor"] == visitor
    ]


def listing(log: LogInfo, visitor: str) -> dict[str, Any]:
    """Other players' ids are not the visitor's to have, nor is a room's link."""
    summary = {key: kept for key, kept in log.summary.items() if key not in ("visitors", "former")}
    if log.kind == rooms.KIND:
        room = read_room(log.summary)
        member = room.known_as(visitor)
        summary = {"your_name": member.name, "status": member.status} if member else {}
        if visitor in room.visitors:
            summary["room"] = room.name
    times = {"created_at": log.created_at, "updated_at": log.updated_at}
    return {"id": log.id, "kind": log.kind, "finished": log.finished, **times, "summary": summary}
