"""One socket's side of a table: what it has been sent, and what it is owed.

States are never queued. The next one is made when the socket can take it, so a client that reads
slowly skips some, and one that has stopped costs the table neither time nor memory.
"""

import asyncio
import time
from collections.abc import Callable

from pydantic_core import to_json

from rummy5000.table.present import prompts
from rummy5000.table.present.scene import Scene
from rummy5000.table.present.sections import Json

MAX_WAITING = 200

# Close codes.
GOING_AWAY = 1001
TRY_AGAIN = 1013
REMOVED = 4403
NOT_FOUND = 4404


def clock() -> int:
    return round(time.time() * 1000)


class Client:
    def __init__(self, visitor: str, scene: Callable[[], Scene], legal: bool) -> None:
        self.visitor = visitor
        self.heard_at = clock()
        self.dropped: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._scene = scene
        self._legal = legal
        self._waiting: list[Json] = []
        self._shown: Scene | None = None
        self._state: Json = {}
        self._owed = asyncio.Event()
        self._owed.set()

    def wake(self) -> None:
        """The scene may have changed."""
        self._owed.set()

    def reply(self, message: Json) -> None:
        """Send this after the state as it is now."""
        if len(self._waiting) >= MAX_WAITING:
            self.drop(TRY_AGAIN)
        else:
            self._waiting.append(message)
            self.wake()

    def mention(self, message: Json) -> None:
        """Send this unless the client is behind. It is not worth losing a socket over."""
        if len(self._waiting) < MAX_WAITING // 2:
            self.reply(message)

    def refuse(self, command_id: str | None, code: str, reason: str) -> None:
        self._shown = None
        self.reply({"type": "refused", "id": command_id, "code": code, "reason": reason})

    def drop(self, close_code: int) -> None:
        if not self.dropped.done():
            self.dropped.set_result(close_code)

    async def next_messages(self) -> list[str]:
        """Wait until something may be owed, and return it."""
        await self._owed.wait()
        self._owed.clear()
        if self.dropped.done():
            return []
        messages, self._waiting = self._waiting, []
        if state := self._state_message():
            messages.insert(0, state)
        return [to_json(message, fallback=str).decode() for message in messages]

    def _state_message(self) -> Json | None:
        scene, shown = self._scene(), self._shown
        if scene is shown:
            return None
        table = scene.table
        seat = table.seat_of(self.visitor)
        state, before = scene.state_for(self.visitor, self._legal), self._state
        self._shown, self._state = scene, state
        if shown is None:
            patch = {**state, "recap": prompts.recap(table, seat)}
        else:
            patch = {
                key: value
                for key, value in state.items()
                if value is not before[key] and value != before[key]
            }
        events = scene.events_for(self.visitor, shown.table.happenings if shown else None)
        if not patch and not events:
            return None
        return {
            "type": "state",
            "full": shown is None,
            "version": table.version,
            "now": clock(),
            "state": patch,
            "events": events,
        }
