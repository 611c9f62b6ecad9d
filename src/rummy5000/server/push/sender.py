"""Empty the outbox. No table waits for this, and any number of servers may do it at once."""

import asyncio
import contextlib
import logging
import math
import time
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from rummy5000.app.exchange import Refused
from rummy5000.app.games import uptime
from rummy5000.app.games.notices import Notice, in_words, is_still_true
from rummy5000.app.games.summary import Summary
from rummy5000.app.games.table_log import load_table
from rummy5000.ports.logs import watched_by
from rummy5000.server.push import services
from rummy5000.storage.errors import StorageError
from rummy5000.storage.outbox import Claimed
from rummy5000.storage.store import Store
from rummy5000.table.model.state import Moment
from rummy5000.table.timing import slow_turn_ends
from rummy5000.words import language_for, t

if TYPE_CHECKING:
    from rummy5000.server.push.posting import Poster

# In seconds. If a server dies while it sends, another attempt is made when its claim runs out.
CLAIM = 2 * services.SECONDS_TO_ANSWER
LOOK_EVERY, LOOK_EVERY_AT_LEAST = 1.0, 0.05
FIRST_WAIT, LONGEST_WAIT = 5.0, 6 * 3600.0
# With waits that double, these span about three days.
MOST_ATTEMPTS = 24
POSTS_AT_ONCE = 32
KEPT_FOR = 7 * 24 * 3600
AWAITING_AN_ANSWER = ("turn", "reminder", "invitation")
GONE = (404, 410)

logger = logging.getLogger(__name__)


def new_poster() -> "Poster":
    """Its libraries and certificates take a fifth of a second, which a start need not wait for."""
    from rummy5000.server.push.posting import Poster

    return Poster()


class Sender:
    """`pace` shortens its waits, as it does a table's."""

    def __init__(self, store: Store, mocks: Sequence[str] | None, pace: float) -> None:
        self._logs = store.logs
        self._outbox = store.outbox
        self._subscriptions = store.subscriptions
        self._mocks = mocks
        self._pace = min(pace, 1)

    async def public_key(self) -> str:
        return services.public_key(await self._subscriptions.server_key(services.new_private_key))

    def check(self, endpoint: str, p256dh: str, auth: str) -> None:
        if not services.is_allowed(endpoint, self._mocks):
            raise Refused(400, t("This server does not know that browser’s push service."))
        if not services.are_keys(p256dh, auth):
            raise Refused(400, t("The browser’s keys for notifications cannot be read."))

    async def run(self) -> None:
        sending: set[asyncio.Task[None]] = set()
        poster = None
        async with contextlib.AsyncExitStack() as closing, asyncio.TaskGroup() as tasks:
            while True:
                claimed: list[Claimed] = []
                with contextlib.suppress(StorageError):
                    room = POSTS_AT_ONCE - len(sending)
                    claimed = await self._outbox.claim(time.time(), room, CLAIM)
                for message in claimed:
                    if poster is None:
                        poster = await asyncio.to_thread(new_poster)
                        closing.push_async_callback(poster.close)
                    sending.add(task := tasks.create_task(self._attempt(poster, message)))
                    task.add_done_callback(sending.discard)
                wait = 0 if claimed else LOOK_EVERY * self._pace
                await asyncio.sleep(max(wait, LOOK_EVERY_AT_LEAST))

    async def _attempt(self, poster: "Poster", message: Claimed) -> None:
        """After any failure the message stays, and is tried again when the claim runs out."""
        try:
            await self._send(poster, message)
        except StorageError:
            pass
        except Exception:
            logger.exception("a notification could not be sent")

    async def _send(self, poster: "Poster", message: Claimed) -> None:
        notice = message.payload
        seconds = await self._true_for(notice, message.visitor_id)
        if message.attempts > MOST_ATTEMPTS or seconds <= 0:
            return await self._outbox.remove(message)
        devices = await self._subscriptions.of_visitor(message.visitor_id)
        if "device" not in notice:
            # Each device has attempts of its own, so one that fails never makes another ring twice.
            return await self._outbox.remove(message, [notice | {"device": id_} for id_ in devices])
        device = devices.get(notice["device"])
        if device is None or not services.is_allowed(device.endpoint, self._mocks):
            return await self._outbox.remove(message)

        key = await self._subscriptions.server_key(services.new_private_key)
        words = in_words(notice, language_for(device.language))
        urgent = notice["kind"] in AWAITING_AN_ANSWER
        answer = await poster.post(device, words, key, seconds=seconds, urgent=urgent)
        if answer.status is None or answer.status == 429 or answer.status >= 500:
            wait = max(FIRST_WAIT * 2 ** (message.attempts - 1) * self._pace, answer.wait)
            return await self._outbox.put_off(message, time.time() + min(wait, LONGEST_WAIT))
        if answer.status in GONE:
            await self._subscriptions.remove(message.visitor_id, device.endpoint)
        elif answer.status >= 300:
            logger.warning("a push service refused a notification with status %d", answer.status)
        return await self._outbox.remove(message)

    async def _true_for(self, notice: Notice, visitor: str) -> int:
        """The seconds for which a notice is still worth showing."""
        info = await self._logs.info(notice["table"])
        if info is None or not is_still_true(notice, visitor, Summary.of(info)):
            return 0
        # Whoever has declined, or has left the room, no longer watches the lobby.
        if notice["kind"] == "invitation":
            return KEPT_FOR if await self._logs.is_member(info.id, watched_by(visitor)) else 0
        if notice["kind"] == "reminder" and (loaded := await load_table(self._logs, info.id)):
            # The turn may be a later one of the same player's, with plenty of time left.
            _, table = loaded
            outages = uptime.outages_in(await self._logs.info(uptime.LOG))
            moment = Moment(round(time.time() * 1000), frozenset(), Random(), outages=outages)
            ends = slow_turn_ends(table, moment) if table.play and table.play.reminded_at else None
            return math.ceil(ends / 1000 - time.time()) if ends else 0
        return KEPT_FOR
