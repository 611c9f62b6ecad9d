"""What the pocket edition needs of the device that it runs on."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from rummy5000.app.host import Extra

T = TypeVar("T")


class Device(Protocol):
    async def read(self, prefix: str) -> dict[str, str]:
        """The records whose keys start so, in the keys' order. May raise `NotSaved`."""

    async def write(
        self, add: Mapping[str, str], put: Mapping[str, str], drop: Sequence[str]
    ) -> None:
        """All on disk, or else none and `NotSaved`. `drop` holds prefixes, and comes first.

        A key in `add` must be new, which is what keeps two tabs from forking a game.
        """

    async def install(self, extra: Extra) -> None:
        """Make it importable, or raise `Busy`."""

    async def think(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call a module's function in another worker, which has NumPy; or raise `Busy`."""
