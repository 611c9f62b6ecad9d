"""The Python side of the two workers in web/pocket/workers, whose objects the `Any`s are."""

import asyncio
import importlib
import json
import pickle
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from rummy5000.app.application import Application
from rummy5000.app.exchange import Request
from rummy5000.app.host import Extra
from rummy5000.pocket import precompiled
from rummy5000.pocket.adapter import PortLine, serve
from rummy5000.pocket.host import PocketHost
from rummy5000.protocol.refusal import Busy, NotSaved
from rummy5000.words import language_for, t

T = TypeVar("T")

# By the name of IndexedDB's error.
STORE_FAULTS = {
    "QuotaExceededError": t("This device has no room left, so nothing can be saved just now."),
    "ConstraintError": t("This game has gone on in another tab. Load this page again."),
}
STORE_REFUSES = t("The browser will not let the game save on this device just now.")
NOT_DOWNLOADED = t("This part of the game has not been downloaded yet. Try again when online.")


class BrowserDevice:
    """The host's functions do not throw: a failure is a value that says so."""

    def __init__(self, host: Any) -> None:
        self._host = host

    async def read(self, prefix: str) -> dict[str, str]:
        records: dict[str, str] = await self._store("read", prefix)
        return records

    async def write(
        self, add: Mapping[str, str], put: Mapping[str, str], drop: Sequence[str]
    ) -> None:
        await self._store("write", {"add": add, "put": put, "drop": drop})

    async def _store(self, action: str, argument: object) -> Any:
        answer = json.loads(await self._host.store(action, json.dumps(argument)))
        if "error" in answer:
            raise NotSaved(STORE_FAULTS.get(answer["error"], STORE_REFUSES))
        return answer.get("result")

    async def install(self, extra: Extra) -> None:
        if not await self._host.install(extra):
            raise Busy(NOT_DOWNLOADED)
        importlib.invalidate_caches()

    async def think(self, function: Callable[..., T], *arguments: Any) -> T:
        job = self._host.think(pickle.dumps((function, arguments)))
        try:
            answer = await job.answer
        except asyncio.CancelledError:
            job.abandon()
            raise
        if answer is False:
            raise Busy(NOT_DOWNLOADED)
        if isinstance(answer, str):
            raise RuntimeError(answer)
        result: T = pickle.loads(answer.to_bytes())
        return result


def think(job: Any) -> bytes:
    """In the thinking worker, whose jobs come only from `BrowserDevice.think`."""
    function, arguments = pickle.loads(job.to_bytes())
    return pickle.dumps(function(*arguments))


class Bridge:
    def __init__(self, app: Application) -> None:
        self.app = app

    async def answer(self, described: str, body: Any) -> tuple[int, str, bytes]:
        response = await self.app.answer(read_request(described, body.to_bytes()))
        return response.status, json.dumps(response.headers), response.body

    def connect(self, described: str, send: Callable[[str | int], None]) -> Callable[..., None]:
        """Returns what to call with each message from the page, and with none when it goes."""
        line = PortLine(send)
        task = asyncio.ensure_future(serve(self.app, read_request(described, b""), line))

        def hear(text: str | None = None) -> None:
            if text is None:
                task.cancel()
            else:
                line.heard.put_nowait(text)

        return hear


def read_request(described: str, body: bytes) -> Request:
    fields = json.loads(described)
    fields["language"] = language_for(fields["language"])
    # A link goes to the shell, which opens on a device that has not installed the game too.
    return Request(**fields, body=body, base_url=f"{fields['root'].rpartition('/')[0]}/#")


async def start(host: Any) -> Bridge:
    precompiled.use_compiled()
    return Bridge(Application(await PocketHost.open(BrowserDevice(host))))
