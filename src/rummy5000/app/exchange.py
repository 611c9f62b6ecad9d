"""A request and its answer, as HTTP would carry them; and an open line, as a WebSocket would."""

import asyncio
import re
import zlib
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Protocol
from urllib.parse import parse_qsl, quote

from pydantic_core import to_json

from rummy5000.app.pages.templates import render_page
from rummy5000.ports.logs import id_from, new_id
from rummy5000.words import ENGLISH, ExplainedError, Language, Text, render

# People's text is escaped, so this finds only the templates' own addresses.
ADDRESS = re.compile(r' (href|src|action|data-cards|data-icons)="/')
HTML = "text/html; charset=utf-8"


class Refused(ExplainedError):
    """An answer with this status, and the reason in words."""

    def __init__(self, status: int, reason: Text, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(reason)
        self.status = status
        self.headers = headers or {}


class NotFound(ExplainedError, LookupError):
    """There is none, or none that this person may know of: they are not told which."""


@dataclass(frozen=True)
class Response:
    """`events` are server-sent, each a name and its JSON. `forget` ends the browser's identity."""

    status: int
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    chunks: AsyncIterator[bytes] | None = None
    events: AsyncGenerator[tuple[str, str], None] | None = None
    forget: bool = False


NO_CONTENT = Response(204)


def download(content: str | bytes | AsyncIterator[bytes], name: str, media_type: str) -> Response:
    """The name may hold anything that a person typed."""
    name = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", name)
    plain, encoded = re.sub(r"[^\w. -]", "_", name, flags=re.A), quote(name, "", errors="replace")
    headers = {
        "Content-Type": f"{media_type}; charset=utf-8" if "text/" in media_type else media_type,
        "Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}",
    }
    if isinstance(content, str):
        content = content.encode(errors="replace")
    if isinstance(content, bytes):
        return Response(200, headers, content)
    return Response(200, headers, chunks=content)


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: str = ""
    language: Language = ENGLISH
    form: Sequence[tuple[str, str]] = ()
    # Of a form, its file.
    body: bytes = b""
    wants_page: bool = False
    # What the pages' addresses start with, where they do not stand at the root of their site.
    root: str = ""
    # What a link for another device starts with.
    base_url: str = ""
    # The browser's secret, and its address, by which limits are kept.
    secret: str = ""
    client: str = ""
    # Whether it comes from a browser on the server's own computer, with nothing between.
    at_computer: bool = False
    # The server's own, which a tunnel must be pointed at.
    port: int = 0
    # What the host can do, for the templates to ask.
    can: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def fields(self) -> dict[str, list[str]]:
        """The query's and the form's values, by name."""
        found: dict[str, list[str]] = {}
        for name, value in (*parse_qsl(self.query, keep_blank_values=True), *self.form):
            found.setdefault(name, []).append(value)
        return found

    def new_id(self, *details: object) -> str:
        """For what this makes. A form sent twice has the same `once`, and so the same id."""
        if "once" not in self.fields:
            return new_id()
        return id_from(self.secret, self.path, self.fields, zlib.crc32(self.body), *details)

    def page(self, template: str, status: int = 200, /, **context: Any) -> Response:
        page = render_page(template, self.language, can=self.can, root=self.root, **context)
        if self.root:
            page = ADDRESS.sub(lambda found: f' {found[1]}="{self.root}/', page)
        return Response(status, {"Content-Type": HTML}, page.encode(errors="replace"))

    def to_json(self, data: object) -> str:
        """`data` may hold messages, which are put in the reader's language."""
        return to_json(data, fallback=partial(render, language=self.language)).decode()

    def json(self, data: object, status: int = 200) -> Response:
        return Response(status, {"Content-Type": "application/json"}, self.to_json(data).encode())

    def redirect(self, path: str) -> Response:
        return Response(303, {"Location": self.root + path})


class Line(Protocol):
    async def accept(self) -> None:
        """A request that is refused before this gets an ordinary answer."""

    async def receive(self) -> bytes | None:
        """None once the other end has gone."""

    async def send(self, text: str) -> None: ...

    async def close(self, code: int) -> None: ...


async def first_to_end(*work: Awaitable[object]) -> None:
    """Wait for one side of an open line to end or to fail, and then cancel the others."""
    tasks = [asyncio.ensure_future(each) for each in work]
    try:
        await next(asyncio.as_completed(tasks))
    finally:
        for task in tasks:
            task.cancel()
