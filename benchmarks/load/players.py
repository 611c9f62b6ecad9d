"""People at a table, each on a socket of their own. They play legally, and not well."""

import asyncio
import contextlib
import ipaddress
import itertools
import json
import random
import secrets
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from benchmarks.load.server import PATIENCE_SECONDS, Server
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

Json = dict[str, Any]

NAMES = ("North", "East", "South", "West")
# The most that the rules allow, so that no game ends while it is being measured.
TARGET = 100_000
# How often a play is overlooked, without which no discard could ever be called.
CARELESSNESS = 0.2
# What a player hears who was only slower than another.
LOST_RACE = ("stale", "too_late")

# Only ever written in a header. This range is set aside for benchmarks.
households = map(str, ipaddress.ip_network("198.18.0.0/15").hosts())


@dataclass
class Tally:
    """`waits` are the seconds from sending each command to reading its answer."""

    waits: list[float] = field(default_factory=list)
    moves: int = 0
    faults: Counter[str] = field(default_factory=Counter)


class Player:
    def __init__(self, party: "Party", socket: ClientConnection) -> None:
        self.state: Json = {}
        self._party = party
        self._socket = socket
        self._ids = (f"{secrets.token_hex(4)}-{number}" for number in itertools.count())
        self._changed = asyncio.Event()
        self._replies: asyncio.Queue[Json] = asyncio.Queue()
        self._listening = asyncio.create_task(self._listen())

    async def send(self, kind: str, **keys: Any) -> Json:
        await self._socket.send(json.dumps({"type": kind, "id": next(self._ids), **keys}))
        async with asyncio.timeout(PATIENCE_SECONDS):
            reply = await self._replies.get()
        if reply["type"] == "refused" and reply["code"] not in LOST_RACE:
            raise RuntimeError(f"refused as {reply['code']}")
        return reply

    async def play(self) -> None:
        while not self._party.is_done(self.state):
            self._changed.clear()
            if not await self._act():
                await self._changed.wait()

    def wake(self) -> None:
        self._changed.set()

    async def hang_up(self) -> None:
        self._listening.cancel()
        await self._socket.close()

    async def _listen(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            while True:
                message = json.loads(await self._socket.recv())
                if message["type"] == "state":
                    self.state |= message["state"]
                    self.wake()
                elif message["type"] == "ping":
                    await self._socket.send('{"type": "pong"}')
                elif "id" in message:
                    self._replies.put_nowait(message)
        self._party.tally.faults["socket closed"] += 1

    async def _act(self) -> bool:
        state = self.state
        if not state:
            return False
        if state["you"]["turn"]:
            await self._move()
        elif state["call"] and state["call"]["may_pass"]:
            await self._command(random.choice(("call", "pass")), window=state["at"])
        elif state["cut"] and state["cut"]["yours"]:
            place = random.randrange(1, state["cut"]["cards"])
            await self._command("cut", window=state["at"], place=place)
        elif state["phase"] == "result" and not state["seats"][state["you"]["seat"]]["ready"]:
            await self._command("ready", window=state["at"])
        else:
            return False
        return True

    async def _move(self) -> None:
        at, legal, seat = self.state["at"], self.state["legal"], self.state["you"]["seat"]
        plays = [move for move in legal if not move.startswith(("discard", "steal"))]
        move = random.choice(plays if plays and random.random() > CARELESSNESS else legal)
        # A browser asks what its selected cards can do before it plays them.
        if cards := [word for word in move.split() if word in self.state["hand"]]:
            await self.send("ask", at=at, cards=cards)
        if await self._party.next_beat() and await self._command("move", at=at, moves=[move]):
            self._party.acknowledged.append((at, seat, move))
            self._party.tally.moves += 1

    async def _command(self, kind: str, **keys: Any) -> bool:
        began = time.perf_counter()
        reply = await self.send(kind, **keys)
        self._party.tally.waits.append(time.perf_counter() - began)
        return bool(reply["type"] == "ok")


class Party:
    """The people at one table. `acknowledged` holds each move's position, seat and text."""

    def __init__(self, table: str, cookies: Sequence[str]) -> None:
        self.table = table
        self.cookies = cookies
        self.tally = Tally()
        self.acknowledged: list[tuple[int, int, str]] = []
        self.players: list[Player] = []
        self._stopping = False
        self._last_round: int | None = None
        self._interval = self._due = 0.0

    @classmethod
    async def start(cls, server: Server, bots: Sequence[str] = ()) -> Self:
        """Open a lobby for four, seat people wherever there is no bot, and deal."""
        cookies = [f"rummy5000={secrets.token_hex(32)}" for _ in NAMES[len(bots) :]]
        form = {"name": NAMES[0], "target": TARGET, "bot": list(bots), "speed": "fast"}
        headers = {"Cookie": cookies[0], "X-Forwarded-For": next(households)}
        made = await server.http.post("/friends", data=form, headers=headers)
        party = cls(made.headers["location"].removeprefix("/t/"), cookies)
        await party.sit(server)
        host, *guests = party.players
        for guest, name in zip(guests, NAMES[1:], strict=False):
            await guest.send("join", name=name)
        await host.send("deal")
        return party

    async def sit(self, server: Server) -> Self:
        household = next(households)
        for cookie in self.cookies:
            socket = await connect(
                f"ws://127.0.0.1:{server.port}/t/{self.table}/ws?legal=1",
                additional_headers={"Cookie": cookie, "X-Forwarded-For": household},
                proxy=None,
                ping_interval=None,
                open_timeout=PATIENCE_SECONDS,
            )
            self.players.append(Player(self, socket))
        return self

    async def play(self, interval: float, last_round: int | None = None) -> None:
        """Move every `interval` seconds, until `stop` or the score of `last_round`."""
        self._stopping, self._last_round, self._interval = False, last_round, interval
        self._due = time.monotonic() - random.uniform(0, interval)
        try:
            async with asyncio.TaskGroup() as seats:
                for player in self.players:
                    seats.create_task(player.play())
        except* (RuntimeError, TimeoutError, ConnectionClosed) as faults:
            self.tally.faults.update(str(fault) or "no answer" for fault in faults.exceptions)

    def stop(self) -> None:
        """Commands already sent are still waited for."""
        self._stopping = True
        for player in self.players:
            player.wake()

    async def finish(self) -> None:
        """Agree to end the game on the totals so far."""
        host, *guests = self.players
        await host.send("request_finish")
        (request,) = host.state["requests"]
        for guest in guests:
            await guest.send("vote", request=request["id"], yes=True)

    async def leave(self) -> None:
        await asyncio.gather(*(player.hang_up() for player in self.players))
        self.players = []

    def is_done(self, state: Json) -> bool:
        result = state.get("result")
        return self._stopping or bool(result and result["number"] == self._last_round)

    async def next_beat(self) -> bool:
        """Wait until the next move is due. A slow answer does not put it off."""
        now = time.monotonic()
        self._due = max(self._due + self._interval, now - self._interval)
        await asyncio.sleep(self._due - now)
        return not self._stopping
