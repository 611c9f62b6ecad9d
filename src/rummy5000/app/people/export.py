"""All of a person's data as a ZIP file, made as it is sent, one game at a time."""

import asyncio
import contextlib
import io
import json
import zipfile
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Any

from rummy5000.app.application import Application
from rummy5000.app.exchange import NotFound
from rummy5000.app.games.registry import Tables
from rummy5000.app.games.summary import PAD, TABLE, Summary
from rummy5000.app.learn.studied_games import FILE_KIND
from rummy5000.app.rooms import store as rooms
from rummy5000.app.rooms.model import read_room
from rummy5000.app.scorepads.store import Scorepads
from rummy5000.ports.logs import LogInfo, mentions
from rummy5000.ports.people import Person
from rummy5000.records.game_file import SUFFIX, write_game
from rummy5000.records.score_sheet import write_csv
from rummy5000.scorepad.importing import export_of

ID_KEYS = ("visitors", "former", "asked", "invited", "reclaimed", "earlier")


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


async def files_of(me: Person, app: Application) -> AsyncIterator[tuple[str, str | bytes]]:
    """A table gives its finished rounds only, since its log holds the hands in play."""
    store = app.host.store
    logs = await store.logs.of_visitor(me.ids)
    about = {**await store.personal_data.rows(me.ids), "logs": [listing(log, me) for log in logs]}
    yield "data.json", await asyncio.to_thread(json.dumps, about, indent=1)
    passed = await store.logs.of_visitor([mentions(each) for each in me.ids])
    for log in {log.id: log for log in logs + passed}.values():
        shared = log.kind == TABLE and Summary.of(log).friends
        if shared and (said := messages_of(me, await store.logs.read(log.id))):
            yield f"messages/{stem_of(log)}.json", json.dumps(said, indent=1)
    for log in logs:
        stem = stem_of(log)
        with contextlib.suppress(NotFound):  # deleted meanwhile
            if log.kind == TABLE and Summary.of(log).scores:
                record = await app[Tables].record(log.id, me)
                yield f"games/{stem}{SUFFIX}", await asyncio.to_thread(write_game, record)
            elif log.kind == PAD:
                pad = (await app[Scorepads].load(log.id)).pad
                yield f"scorepads/{stem}.csv", await asyncio.to_thread(write_csv, export_of(pad))
                changes = [without_ids(each) for each in await store.logs.read(log.id)]
                yield f"scorepads/{stem}.json", await asyncio.to_thread(json.dumps, changes)
            elif log.kind == FILE_KIND:
                for stored in await store.logs.read(log.id):
                    yield f"opened/{stem}{SUFFIX}", stored["text"]


def without_ids(stored: dict[str, Any]) -> dict[str, Any]:
    """Other players' ids are not this person's to have."""
    return {key: value for key, value in stored.items() if key not in ID_KEYS}


def stem_of(log: LogInfo) -> str:
    return f"{datetime.fromtimestamp(log.created_at, UTC):%Y-%m-%d}-{log.id}"


def messages_of(me: Person, entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        {"time": entry["time"], "text": event["text"]}
        for entry in entries
        for event in entry["events"]
        if event["type"] == "said" and event["visitor"] in me.ids
    ]


def listing(log: LogInfo, me: Person) -> dict[str, Any]:
    """A room's link is left out, and so is all but their own part in it."""
    summary = without_ids(log.summary)
    if log.kind == rooms.KIND:
        room = read_room(log.summary)
        member = room.known_as(visitor := room.id_of(me))
        summary = {"your_name": member.name, "status": member.status} if member else {}
        if visitor in room.visitors:
            summary["room"] = room.name
    times = {"created_at": log.created_at, "updated_at": log.updated_at}
    return {"id": log.id, "kind": log.kind, "finished": log.finished, **times, "summary": summary}
