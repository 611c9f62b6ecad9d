"""The application's host in a browser: the device's store, and a second worker to think in."""

from collections.abc import Callable
from typing import Self

from rummy5000.app.host import Arguments, Extra, Host, Lane, T
from rummy5000.engine.build import COMPILED
from rummy5000.pocket.backup import DeviceBackups
from rummy5000.pocket.device import Device
from rummy5000.pocket.store import Store
from rummy5000.words import t


class PocketHost(Host):
    fault = t("The game ran into a fault of its own. Everything that was saved is safe.")
    # The slow edition's search needs longer to be worth as much.
    think_ms = Host.think_ms if COMPILED else 600

    def __init__(self, device: Device) -> None:
        self._device = device
        self.on_device = store = Store(device)
        self.logs, self.people, self.rule_sets = store.logs, store, store
        self.backups = DeviceBackups(store)

    @classmethod
    async def open(cls, device: Device) -> Self:
        host = cls(device)
        await host.on_device.load()
        return host

    async def run(
        self, job: Callable[[*Arguments], T], *arguments: *Arguments, lane: Lane, seconds: float
    ) -> T:
        """No job is cut short, since nobody else is waiting."""
        if lane != "file":
            return await self._device.think(job, *arguments)
        await self.install("readers")
        return job(*arguments)

    async def install(self, extra: Extra) -> None:
        await self._device.install(extra)
