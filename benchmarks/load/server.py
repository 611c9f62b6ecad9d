"""The server under load: `rummy5000 serve` as a host runs it, with its usual limits."""

import asyncio
import contextlib
import os
import socket
import sys
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

import httpx
from prometheus_client.parser import text_string_to_metric_families

PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Reading:
    """The server's own metrics at one moment. Its workers' time and memory are not counted."""

    cpu_seconds: float
    megabytes: float
    tables: int
    searches: float
    searches_done: float


@dataclass(frozen=True)
class Server:
    port: int
    metrics_port: int
    process: asyncio.subprocess.Process
    http: httpx.AsyncClient

    async def reading(self) -> Reading:
        page = await self.http.get(f"http://127.0.0.1:{self.metrics_port}/metrics")
        samples = [s for found in text_string_to_metric_families(page.text) for s in found.samples]
        values = {sample.name: sample.value for sample in samples}
        searches = [sample for sample in samples if sample.name == "rummy5000_searches_total"]
        return Reading(
            cpu_seconds=values["process_cpu_seconds_total"],
            megabytes=values["process_resident_memory_bytes"] / 1e6,
            tables=int(values["rummy5000_tables"]),
            searches=sum(sample.value for sample in searches),
            searches_done=sum(s.value for s in searches if s.labels["outcome"] == "done"),
        )

    async def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()


def free_ports() -> tuple[int, int]:
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        return one.getsockname()[1], two.getsockname()[1]


@dataclass(frozen=True)
class Program:
    """What is measured: a module to run, found in `folder` if that is another version's."""

    module: str = "rummy5000"
    folder: str | None = None


THIS = Program()


@contextlib.asynccontextmanager
async def serving(database: str | Path, program: Program = THIS) -> AsyncIterator[Server]:
    """The generator stands as the proxy, so that each table counts as a household of its own."""
    elsewhere = {"PYTHONPATH": program.folder} if program.folder else {}
    port, metrics_port = free_ports()
    url = f"http://127.0.0.1:{port}"
    with tempfile.NamedTemporaryFile(prefix="rummy5000-", suffix=".log") as log:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", program.module, "serve", "--json-logs"),
            *("--host", "127.0.0.1", "--port", str(port), "--public-url", url),
            *("--metrics", str(metrics_port), "--database", str(database)),
            stderr=log,
            env=os.environ | elsewhere,
        )
        async with httpx.AsyncClient(
            base_url=url, timeout=PATIENCE_SECONDS, trust_env=False
        ) as http:
            server = Server(port, metrics_port, process, http)
            try:
                await wait_until_ready(server, Path(log.name))
                yield server
            finally:
                await server.kill()


async def wait_until_ready(server: Server, log: Path) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while server.process.returncode is None:
            with contextlib.suppress(httpx.TransportError):
                await server.http.get("/robots.txt")
                return
            await asyncio.sleep(0.05)
    raise RuntimeError(f"The server did not start: {log.read_text()}")
