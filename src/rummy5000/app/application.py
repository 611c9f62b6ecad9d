"""Answers a request: finds its handler, gives that what its signature asks for, and words failures.

A handler's parameter is filled by its type: the `Request`, the `Line`, the `Host`, the
`Application`, the `Person` who asks, any `Service`, or anything `Found`. A pydantic model is read
from the form, and a `JsonBody` from the body. Any other comes by its name from the path, the query
or the form.
"""

import asyncio
import inspect
import json
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Annotated, Any, Self, TypeVar, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError

from rummy5000.app.exchange import Line, Refused, Request, Response
from rummy5000.app.host import Host
from rummy5000.app.routes import ROUTES, Route
from rummy5000.engine.errors import IllegalMove
from rummy5000.ports.people import Person
from rummy5000.protocol.refusal import Busy, NotSaved
from rummy5000.words import ENGLISH, ExplainedError, Text, render, t

T = TypeVar("T")
S = TypeVar("S", bound="Service")
JsonBody = Annotated[T, "body"]
# What a path has in place of each name in its route's braces.
Parts = dict[str, str]

CAPABILITIES = ("shared", "push", "network", "backups")
NOTHING_HERE = t("There is nothing at this address. Check that the whole link was copied.")
WRONG_METHOD = t("This address cannot be opened that way.")
TITLES = {
    403: t("Not allowed"),
    404: t("Nothing here"),
    413: t("Too large"),
    429: t("One moment"),
    500: t("Something went wrong"),
    503: t("Back in a moment"),
}

logger = logging.getLogger(__name__)
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Service:
    """What outlasts a request. The application makes one of each kind, when it is first needed."""

    def __init__(self, app: "Application") -> None:
        self.app = app
        self.host = app.host
        self.logs = app.host.logs


class Found(ABC):
    """What an address names, if whoever asks may have it. It is found before any field is read."""

    @classmethod
    @abstractmethod
    async def find(cls, app: "Application", request: Request, me: Person, parts: Parts) -> Self: ...


class Application:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.can: dict[str, Any] = {name: bool(getattr(host, name)) for name in CAPABILITIES}
        self.routes = [route for route in ROUTES if not route.needs or self.can[route.needs]]
        self._services: dict[type, Any] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def __getitem__(self, kind: type[S]) -> S:
        if kind not in self._services:
            self._services[kind] = kind(self)
        service: S = self._services[kind]
        return service

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run this until it ends, or the application is closed."""
        self._tasks.add(task := asyncio.ensure_future(work))
        task.add_done_callback(self._tasks.discard)
        return task

    async def aclose(self) -> None:
        """Stop all work, and forget all that is held in memory."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._services.clear()

    def find(self, method: str, path: str) -> tuple[Route, Parts]:
        for route in self.routes:
            if (parts := route.match(method, path)) is not None:
                return route, parts
        if any(route.match(route.method, path) is not None for route in self.routes):
            raise Refused(405, WRONG_METHOD)
        if any(route.match(method, path) is not None for route in ROUTES) and not self.host.shared:
            raise Refused(404, t("This page is not in the edition that needs no server."))
        raise Refused(404, NOTHING_HERE)

    async def answer(self, request: Request, line: Line | None = None) -> Response:
        request, pattern = replace(request, can=self.can), "none"
        try:
            route, parts = self.find(request.method, request.path)
            pattern = route.path  # for the log, since the address itself may be an invitation
            handler, parameters = await self._load(route)
            values = [await self._value(each, request, parts, line) for each in parameters]
            response: Response = await handler(*values)
        except Exception as error:
            return self.refusal(request, self.as_refusal(error, pattern))
        return response

    def refusal(self, request: Request, refused: Refused) -> Response:
        """A page for a browser, and `{"detail": …}` for a script."""
        status = refused.status
        message = render(refused.message, request.language).encode(errors="replace").decode()
        response = request.json({"detail": message}, status)
        if request.wants_page:
            title = TITLES.get(status, t("That did not work"))
            response = replace(request, can=self.can).page(
                "pages/error/error.html", status, status=status, title=title, message=message
            )
        return replace(response, headers={**response.headers, **refused.headers})

    def as_refusal(self, error: Exception, route: str) -> Refused:
        match error:
            case Refused():
                return error
            case NotSaved() | Busy():
                return Refused(503, error.message, {"Retry-After": "5"})
            # An illegal move here comes from a damaged log, and its words could name a hidden card.
            case ExplainedError() if not isinstance(error, IllegalMove):
                return Refused(404 if isinstance(error, LookupError) else 400, error.message)
        logger.error("request failed", exc_info=error, extra={"route": route})
        return Refused(500, self.host.fault)

    async def _load(self, route: Route) -> tuple[Any, list[inspect.Parameter]]:
        try:
            return load(route)
        except ModuleNotFoundError as error:
            if error.name != "numpy":
                raise
        await self.host.install("numpy")
        return load(route)

    async def _value(
        self, wanted: inspect.Parameter, request: Request, parts: Parts, line: Line | None
    ) -> object:
        kind = wanted.annotation
        if kind is Person:
            return await self.host.people.identify(request.secret)
        at_hand = {Request: request, Line: line, Host: self.host, Application: self}
        if inspect.isclass(kind) and kind in at_hand:
            return at_hand[kind]
        if inspect.isclass(kind) and issubclass(kind, Service):
            return self[kind]
        if inspect.isclass(kind) and issubclass(kind, Found):
            me = await self.host.people.identify(request.secret)
            return await kind.find(self, request, me, parts)
        return read(wanted, request, request.fields | {name: [parts[name]] for name in parts})


@cache
def load(route: Route) -> tuple[Any, list[inspect.Parameter]]:
    module, _, name = route.handler.rpartition(".")
    handler = getattr(import_module(f"rummy5000.app.{module}"), name)
    return handler, list(inspect.signature(handler).parameters.values())


def read(wanted: inspect.Parameter, request: Request, fields: Mapping[str, list[str]]) -> object:
    """A field that is left blank has its default, and a list takes each field of its name."""
    kind, place = wanted.annotation, []

    def sent(name: str, kind: Any) -> object:
        values = fields.get(name, [""])
        return values if get_origin(kind) in (list, Sequence) and name in fields else values[-1]

    try:
        if get_origin(kind) is Annotated and "body" in get_args(kind):
            return adapter(kind).validate_python(read_json(request.body))
        if inspect.isclass(kind) and issubclass(kind, BaseModel):
            values = {name: sent(name, each.annotation) for name, each in kind.model_fields.items()}
            return kind.model_validate({name: value for name, value in values.items() if value})
        place = [wanted.name]
        if value := sent(wanted.name, kind):
            return value if kind is str else adapter(kind).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        field: Text = ".".join(map(str, [*place, *first["loc"]])) or t("the request")
        # The validator gives its details in English only.
        if request.language is ENGLISH:
            raise Refused(400, f"Cannot read {field}: {first['msg']}.") from None
        raise Refused(400, t("Cannot use the value of {field}.", field=field)) from None
    if wanted.default is wanted.empty:
        raise Refused(400, t("A value is missing for {field}.", field=wanted.name))
    return wanted.default


def read_json(body: bytes) -> object:
    """pydantic's parser refuses half an emoji, which a browser sends when it cuts a name short."""
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise Refused(400, t("Cannot use the value of {field}.", field=t("the request"))) from None
