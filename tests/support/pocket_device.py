"""The pocket edition's Python, with a dictionary for a device."""

import asyncio
import json
from contextlib import asynccontextmanager
from itertools import count

from rummy5000.app.application import Application
from rummy5000.app.exchange import Request
from rummy5000.pocket.adapter import PortLine, serve
from rummy5000.pocket.host import PocketHost
from rummy5000.protocol.refusal import NotSaved
from rummy5000.words import language_for

ROOT = "https://host.test/cards/app"
IDS = count()


class MemoryDevice:
    def __init__(self, records=()):
        self.records = dict(records)
        self.full = False

    async def read(self, prefix):
        return {key: self.records[key] for key in sorted(self.records) if key.startswith(prefix)}

    async def write(self, add, put, drop):
        kept = {key: text for key, text in self.records.items() if not key.startswith(tuple(drop))}
        if self.full or add.keys() & kept.keys():
            raise NotSaved("Not saved.")
        self.records = {**kept, **add, **put}

    async def install(self, extra):
        pass

    async def think(self, function, *arguments):
        return function(*arguments)


class Phone:
    @classmethod
    async def open(cls, device=None):
        phone = cls()
        phone.device = device or MemoryDevice()
        phone.host = await PocketHost.open(phone.device)
        phone.host.pause_scale = 0
        phone.app = Application(phone.host)
        return phone

    def request(self, method, address, language="en", **more):
        path, _, query = address.removeprefix(ROOT).partition("?")
        return Request(method, path, query, language_for(language), root=ROOT, **more)

    async def ask(self, method, address, body=b"", **more):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        return await self.app.answer(self.request(method, address, body=body, **more))

    async def json(self, method, address, body=b""):
        return json.loads((await self.ask(method, address, body)).body)

    @asynccontextmanager
    async def line(self, address):
        said = asyncio.Queue()
        line = PortLine(said.put_nowait)
        task = asyncio.create_task(serve(self.app, self.request("LINE", address), line))
        try:
            yield line.heard, said
        finally:
            task.cancel()

    @asynccontextmanager
    async def table(self, link):
        async with self.line(f"{link}/ws") as queues:
            seat = Seat(*queues)
            await seat.receive()
            yield seat


class Seat:
    def __init__(self, heard, said):
        self._heard, self._said = heard, said
        self.state = {}

    async def receive(self):
        message = json.loads(await self._said.get())
        self.state |= message.get("state", {})
        return message

    async def move(self, move):
        while not self.state["you"]["turn"]:
            await self.receive()
        at = self.state["at"]
        return await self.send("move", at=at, moves=[move])

    async def send(self, kind, **keys):
        self._heard.put_nowait(json.dumps({"type": kind, "id": f"{next(IDS)}", **keys}))
        while "id" not in (message := await self.receive()):
            pass
        return message
