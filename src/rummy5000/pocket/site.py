"""All that the worker holds, and how a request finds its route."""

import logging
from collections.abc import Callable, Coroutine
from importlib import import_module
from typing import Any, Self

from pydantic_core import ValidationError

from rummy5000.pocket.device import Device
from rummy5000.pocket.exchange import Line, Refused, Request, Response
from rummy5000.pocket.routes import find_route
from rummy5000.pocket.store import Store
from rummy5000.pocket.tables import Tables, device_ports
from rummy5000.protocol.messages import NOT_FOUND, TRY_AGAIN
from rummy5000.protocol.refusal import Busy, NotSaved, Refusal
from rummy5000.words import Text, reason_of, t

# A module of routes may add its own, under the same name.
STATUSES: dict[type[Exception], int] = {Refusal: 400, NotSaved: 503, Busy: 503}

logger = logging.getLogger(__name__)


class Site:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.device = store.device
        self.ports = device_ports(store.device)
        self._kept: dict[object, Any] = {}

    @classmethod
    async def open(cls, device: Device) -> Self:
        return cls(await Store.open(device))

    async def reopen(self) -> None:
        """After the device's records were changed behind the store's back."""
        self.store = await Store.open(self.device)
        self._kept.clear()

    @property
    def tables(self) -> Tables:
        return Tables(self.store, self.ports)

    def kept(self, make: Callable[..., Any], *arguments: Any) -> Any:
        """One of these for the site, made when a page first needs it."""
        if make not in self._kept:
            self._kept[make] = make(*arguments)
        return self._kept[make]

    async def answer(self, request: Request) -> Response:
        try:
            response: Response = await self._route(request)
        except Refused as refusal:
            return refusal_response(request, refusal.status, refusal.message)
        return response

    async def serve(self, request: Request, line: Line) -> None:
        try:
            await self._route(request, line)
        except Refused as refusal:
            line.send(NOT_FOUND if refusal.status == 404 else TRY_AGAIN)

    async def _route(self, request: Request, *more: Line) -> Any:
        """Whatever goes wrong is raised as `Refused`."""
        statuses = STATUSES
        try:
            found = find_route(request.method, request.path)
            if found is None:
                raise Refused(404, t("This page is not in the edition that needs no server."))
            module_name, function, values = found
            module = await self._import(f"rummy5000.pocket.routes.{module_name}")
            statuses = statuses | getattr(module, "STATUSES", {})
            route: Callable[..., Coroutine[Any, Any, Any]] = getattr(module, function)
            return await route(self, request, *more, **values)
        except Refused:
            raise
        except ValidationError as error:
            field = ".".join(map(str, error.errors()[0]["loc"])) or t("the request")
            raise Refused(400, t("Cannot use the value of {field}.", field=field)) from None
        except Exception as error:
            for kind, status in statuses.items():
                if isinstance(error, kind):
                    raise Refused(status, reason_of(error)) from None
            logger.exception("a request failed")
            reason = t("The game ran into a fault of its own. Everything that was saved is safe.")
            raise Refused(500, reason) from None

    async def _import(self, name: str) -> Any:
        try:
            return import_module(name)
        except ModuleNotFoundError as error:
            if error.name != "numpy":
                raise
        await self.device.install("numpy")
        return import_module(name)


def refusal_response(request: Request, status: int, message: Text) -> Response:
    if not request.wants_page:
        return request.json({"detail": message}, status)
    title = t("Nothing here") if status == 404 else t("That did not work")
    return request.page(
        "pages/error/error.html", status, status=status, title=title, message=message
    )
