"""Letting other devices reach a server: on the home network, and from other homes."""

from rummy5000.app.exchange import Refused, Request, Response
from rummy5000.app.host import Host
from rummy5000.words import ExplainedError, t

AT_THE_COMPUTER = t("Only someone at the server's own computer can do that.")


def can_open(host: Host, request: Request) -> bool:
    return host.network is not None and host.network.url is None and request.at_computer


async def open_to_home(host: Host, request: Request) -> str:
    """Returns what a link for another device starts with from now on."""
    if host.network is None or not request.at_computer:
        raise Refused(403, AT_THE_COMPUTER)
    try:
        return await host.network.open()
    except ExplainedError as error:
        raise Refused(409, error.message) from None


async def status(request: Request, host: Host) -> Response:
    return request.json({"can_open": can_open(host, request), "base": request.base_url})


async def open_network(request: Request, host: Host) -> Response:
    return request.json({"can_open": False, "base": await open_to_home(host, request)})


async def other_homes(request: Request) -> Response:
    return request.page("pages/device/other_homes.html", port=str(request.port))
