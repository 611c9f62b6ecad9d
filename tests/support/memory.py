"""The application with no socket, thread, process or file, and a clock that the test turns.

`MemoryServer` serves a `Player` as a real server does. Work is done only while a test waits, and
time passes only in `turn`, or when a player waits for a message and nothing else can happen.
"""

import asyncio
import contextlib
import secrets
import zlib
from collections import deque
from random import Random
from types import SimpleNamespace

import httpx
from sqlalchemy import StaticPool, create_engine, event
from starlette.requests import Request as HttpRequest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Close

from rummy5000.app.application import Application
from rummy5000.app.exchange import Request
from rummy5000.app.games.registry import Tables
from rummy5000.app.games.slow_games import keep_waking
from rummy5000.app.host import Host
from rummy5000.server.adapter import framed, with_body
from rummy5000.server.requests.language import language_of
from rummy5000.storage import schema
from rummy5000.storage.database.database import Database
from rummy5000.storage.store import Store

NEW_YEAR = 1_798_804_800.0  # noon UTC on 1 January 2027
COOKIE = "rummy5000"


class TurnedLoop(asyncio.SelectorEventLoop):
    elapsed = 0.0

    def time(self):
        return self.elapsed

    def run_in_executor(self, executor, function, *arguments):
        async def call():
            return function(*arguments)

        return self.create_task(call())

    def step(self):
        self.call_soon(self.stop)
        self.run_forever()

    def run_until(self, done, seconds):
        """Jump from one timer to the next, for at most so long. Says whether it came to be done."""
        end = self.elapsed + seconds
        while True:
            self.step()
            if self._ready:
                continue
            if done():
                return True
            timers = [timer.when() for timer in self._scheduled if not timer.cancelled()]
            if min(timers, default=end + 1) > end:
                self.elapsed = end
                return False
            # A table's clock counts whole milliseconds, so a smaller step might never reach it.
            self.elapsed = max(min(timers), self.elapsed + 0.001)


class MemoryDatabase:
    """SQLite in memory. Each use gives way to other tasks first, as a real wait would."""

    is_shared = False
    insert, upsert = Database.insert, Database.upsert

    def __init__(self):
        self.engine = create_engine("sqlite://", poolclass=StaticPool)
        event.listen(self.engine, "connect", lambda c, _: c.execute("PRAGMA foreign_keys = ON"))
        schema.metadata.create_all(self.engine)

    async def write(self, work, key=""):
        await asyncio.sleep(0)
        with self.engine.begin() as connection:
            return work(connection)

    read = write

    async def write_in_batch(self, work, item, key, then):
        [outcome] = await self.write(lambda connection: work(connection, [item]))
        then(item, outcome)
        return outcome

    async def scrub(self):
        pass


class MemoryStore(Store):
    def __init__(self, clock):
        self.database = MemoryDatabase()
        self._attach(clock)

    def rows_changed(self):
        with self.database.engine.connect() as connection:
            return connection.exec_driver_sql("SELECT total_changes()").scalar()

    def dump(self):
        """Every row as text, with the archives unpacked."""
        with self.database.engine.connect() as connection:
            tables = schema.metadata.sorted_tables
            rows = [row for table in tables for row in connection.execute(table.select())]
        return repr([[zlib.decompress(v) if isinstance(v, bytes) else v for v in r] for r in rows])


class MemoryHost(Host):
    fault = "The test's host ran into a fault."
    think_ms = 5

    def __init__(self, loop, seed, pace, decks):
        self.loop, self.offset, self.pause_scale, self.decks = loop, NEW_YEAR, pace, decks
        self._seeds, self._chances = Random(seed), {}
        self.shared = store = MemoryStore(self.now)
        self.logs, self.people, self.rule_sets = store.logs, store.people, store.rule_sets

    def now(self):
        # Each reading is a little later than the last, as lists are put in order by it.
        self.offset += 1e-6
        return self.offset + self.loop.time()

    def chance(self, subject):
        if subject not in self._chances:
            self._chances[subject] = Random(self._seeds.random())
        return self._chances[subject]

    async def run(self, job, *arguments, lane, seconds):
        return job(*arguments)


class MemorySocket:
    """The application's `Line` at one end, and a client's socket at the other."""

    def __init__(self, loop):
        self._loop, self._in, self._out, self.close_code = loop, asyncio.Queue(), deque(), None
        self.line = SimpleNamespace(
            accept=lambda: asyncio.sleep(0), receive=self._in.get, send=self._post, close=self._end
        )

    async def _post(self, text):
        self._out.append(text)

    async def _end(self, code):
        self.close_code = code

    def send(self, text):
        self._in.put_nowait(text.encode())

    def recv(self, timeout):
        if not (self._out or self._loop.run_until(lambda: self._out or self.close_code, timeout)):
            raise TimeoutError
        if not self._out:
            raise ConnectionClosed(Close(self.close_code, ""), None)
        return self._out.popleft()

    def close(self):
        self._in.put_nowait(None)


class MemoryServer(contextlib.AbstractContextManager):
    url = "http://cards.test"
    at_computer = False

    def __init__(self, seed=0, pace=1.0, decks=()):
        self.loop = TurnedLoop()
        self.host = MemoryHost(self.loop, seed, pace, decks)
        self.transport = httpx.MockTransport(lambda request: self.run(self._answer(request)))
        self.start()

    def __exit__(self, *_):
        self.stop()
        self.loop.close()
        self.host.store.database.engine.dispose()

    def start(self):
        self.application = Application(self.host)
        self._sockets = []

        async def begin():
            self.application.spawn(keep_waking(self.application[Tables]))

        self.run(begin())

    def stop(self):
        self.run(self.application.aclose())
        for task in self._sockets:
            task.cancel()
        self.turn(0)

    def run(self, work):
        """Until it is done, and all that it set off has settled."""
        task = self.loop.create_task(work)
        assert self.loop.run_until(task.done, 600), "it never finished"
        return task.result()

    def turn(self, seconds):
        """Let this much time go by, with all that falls due meanwhile."""
        self.loop.run_until(lambda: False, seconds)

    @contextlib.contextmanager
    def dial(self, path, cookies):
        socket, (path, _, query) = MemorySocket(self.loop), path.partition("?")
        request = Request("LINE", path, query, secret=cookies[COOKIE])

        async def serve():
            if (await self.application.answer(request, socket.line)).status >= 400:
                socket.close_code = socket.close_code or 1006

        self._sockets.append(self.loop.create_task(serve()))
        yield socket
        socket.close()

    async def _answer(self, sent):
        async def receive():
            return {"type": "http.request", "body": sent.read()}

        headers = [(name.lower(), value) for name, value in sent.headers.raw]
        scope = {"type": "http", "method": sent.method, "headers": headers}
        http = HttpRequest(scope | {"query_string": sent.url.query}, receive)
        request = Request(
            sent.method,
            sent.url.path,
            sent.url.query.decode(),
            language_of(http),
            wants_page="text/html" in sent.headers.get("accept", ""),
            base_url=self.url,
            secret=http.cookies.get(COOKIE) or secrets.token_hex(32),
            at_computer=self.at_computer,
        )
        answer = await self.application.answer(await with_body(request, http))
        assert answer.status != 500, f"{sent.method} {sent.url.path} failed"
        body = answer.body + b"".join(
            [part async for part in answer.chunks] if answer.chunks else []
        )
        if answer.events:
            body = "".join([event async for event in framed(answer.events)]).encode()
        secret = secrets.token_hex(32) if answer.forget else request.secret
        headers = {**answer.headers, "Set-Cookie": f"{COOKIE}={secret}; Path=/"}
        return httpx.Response(answer.status, headers=headers, content=body)
