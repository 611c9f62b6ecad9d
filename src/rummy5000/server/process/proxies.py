"""Take a visitor's address from the proxies that the settings name, and from nobody else."""

from ipaddress import ip_address, ip_network

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from rummy5000.server.settings import Settings


def without_port(address: str) -> str:
    """Some proxies write 203.0.113.9:4711, or [2001:db8::9]:4711."""
    if address.startswith("["):
        return address[1:].partition("]")[0]
    return address.partition(":")[0] if address.count(":") == 1 else address


def behind_proxies(app: ASGIApp, settings: Settings) -> ASGIApp:
    networks = [ip_network(each) for each in settings.proxies]

    def is_proxy(address: str) -> bool:
        try:
            return any(ip_address(address) in network for network in networks)
        except ValueError:
            return False

    async def with_visitors_address(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("client") and is_proxy(scope["client"][0]):
            named = ",".join(Headers(scope=scope).getlist(settings.client_header)).split(",")
            # Each proxy adds its own client at the end. What the visitor put first may be a lie.
            for hop in reversed(named):
                address = without_port(hop.strip())
                if not is_proxy(address):
                    break
            if address:
                scope["client"] = address, 0
        await app(scope, receive, send)

    return with_visitors_address
