"""Opening a server that listens on loopback to the other devices in the house."""

import asyncio
import ipaddress
import re
from collections.abc import Awaitable, Callable, Iterable

import ifaddr

from rummy5000.words import ExplainedError, t

# Adapters that phones cannot reach: containers, virtual machines and VPNs.
VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vbox|vmnet|u?tun|wg)|virtual|vmware|vpn|tailscale|tunnel", re.I
)
# What home routers hand out, the commonest first.
HOME_NETWORKS = [ipaddress.ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


class NetworkError(ExplainedError):
    """The server cannot listen where it was asked to."""


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def likeliest_address(adapters: Iterable[tuple[str, str]]) -> str | None:
    """Of (adapter name, IPv4 address) pairs, the one for phones. Never one on the internet."""
    ranked = []
    for name, text in adapters:
        address = ipaddress.IPv4Address(text)
        if address.is_global or address.is_loopback or address.is_link_local:
            continue
        virtual = bool(VIRTUAL.search(name))
        ranked.append((virtual, [address not in home for home in HOME_NETWORKS], text))
    return min(ranked)[-1] if ranked else None


def find_address() -> str | None:
    return likeliest_address(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


class HomeNetwork:
    def __init__(self, address: str | None) -> None:
        # The address that phones can reach, once there is one.
        self.url: str | None = None
        # Given by whatever runs the app: listen on this host as well, and say on which port.
        self.listen: Callable[[str], Awaitable[int]] | None = None
        self._address = address
        self._opening = asyncio.Lock()

    async def open(self) -> str:
        async with self._opening:
            if self.url is None:
                address = self._address or find_address()
                if address is None:
                    raise NetworkError(
                        t("This computer is not on a home network. Connect it to your Wi-Fi first.")
                    )
                if self.listen is None:
                    raise NetworkError(t("Start the server with `rummy5000 serve` to open it."))
                self.url = url_of(address, await self.listen(address))
            return self.url
