"""Start a server from the command line, and say where it is."""

import contextlib
import dataclasses
import ipaddress
import os
import re
import signal
import sys
import threading
import webbrowser

from rummy5000.app.pages.qr import qr_text
from rummy5000.cli.report import UserError
from rummy5000.server.process.garbage import shorten_collections
from rummy5000.server.process.logs import configure_logging
from rummy5000.server.process.network import NetworkError, url_of
from rummy5000.server.process.running import PortBusy, Server
from rummy5000.server.settings import DEFAULT_PORT, Settings, default_database
from rummy5000.storage.errors import NewerDatabase, StorageError
from rummy5000.storage.maintenance.one_server import AlreadyServed

# In order, so that a restart finds the same port and old invite links still work.
USUAL_PORTS = (*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0)
USE_THAT_ONE = "Use that one, stop it, or give this one another file with --database."
ONE_IS_ENOUGH = "Stop it first, or press “Open to the home network” in one of its lobbies."
PUBLIC_URL = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")


def read_public_url(text: str) -> str:
    """The URL as a browser names it in an Origin header."""
    match = PUBLIC_URL.fullmatch(text.strip().lower())
    if match is None:
        raise UserError(
            "--public-url needs a scheme and a host with no path, "
            f"such as https://cards.example.org, not {text!r}."
        )
    scheme, name, port = match.groups()
    usual = port in (None, "443" if scheme == "https" else "80")
    return f"{scheme}://{name}" if usual else f"{scheme}://{name}:{port}"


def read_network(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text, strict=False))
    except ValueError:
        raise UserError(
            f"--proxies needs addresses or networks, such as 10.0.0.0/8, not {text!r}."
        ) from None


def serve_and_open() -> None:
    """The bare command. It has no options, but heeds the settings that matter at home."""
    settings = Settings(
        database=os.environ.get("RUMMY5000_DATABASE") or default_database(),
        lan_address=os.environ.get("RUMMY5000_LAN_ADDRESS"),
    )
    serve(settings, port_in("RUMMY5000_PORT"), browser=True)


def port_in(variable: str) -> int | None:
    asked = os.environ.get(variable, "")
    if asked and not (asked.isdecimal() and int(asked) < 65536):
        raise UserError(f"{variable} must be a port number, not {asked!r}.")
    return int(asked) if asked else None


def serve(
    settings: Settings, port: int | None, *, json_logs: bool = False, browser: bool = False
) -> None:
    configure_logging(as_json=json_logs)
    # A proxy looks for one port only.
    ports = (DEFAULT_PORT,) if settings.public_url else USUAL_PORTS
    for candidate in ports if port is None else (port,):
        try:
            server = start(dataclasses.replace(settings, port=candidate))
        except AlreadyServed as other:
            if browser and other.url:
                open_running(other.url)
                return
            raise UserError(f"{other} {ONE_IS_ENOUGH if settings.lan else USE_THAT_ONE}") from None
        except PortBusy as error:
            if browser and is_ours(candidate):
                open_running(url_of(settings.host, candidate))
                return
            busy = error
        else:
            run(server, quiet=json_logs, browser=browser)
            return
    raise UserError(f"{busy} Choose another with --port.")


def open_running(url: str) -> None:
    print(f"5000 Rummy is already running at {url}", flush=True)
    webbrowser.open(url)


def start(settings: Settings) -> Server:
    try:
        return Server(settings)
    except (PortBusy, AlreadyServed):
        raise
    except (NetworkError, NewerDatabase) as error:
        raise UserError(str(error)) from None
    except StorageError as error:
        way_round = "To keep games somewhere else, run: rummy5000 serve --database FILE"
        is_default = settings.database == default_database()
        raise UserError(f"{error} {way_round}" if is_default else str(error)) from None


def is_ours(port: int) -> bool:
    import httpx  # only here, so that a usual start does not wait for it

    address = f"http://127.0.0.1:{port}/healthz"
    with (
        contextlib.suppress(httpx.HTTPError),
        httpx.stream("GET", address, timeout=2, trust_env=False) as answer,
    ):
        return b'"rummy5000"' in next(answer.iter_bytes(200), b"")
    return False


def run(server: Server, *, quiet: bool, browser: bool) -> None:
    def when_ready() -> None:
        shorten_collections(server.host.limits.sockets)
        if not quiet:
            announce(server)
        if browser:
            # Some browsers' launchers do not return until the window closes.
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()

    server.when_ready = when_ready
    allow_many_sockets()
    # The terminal was closed. Under nohup the signal is ignored, and stays so.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: server.stop())
    server.run()


def announce(server: Server) -> None:
    print(f"5000 Rummy is ready at {server.host.settings.public_url or server.url}")
    if url := server.host.network.url:
        print(f"Phones and tablets on this network can open {url}")
        print(qr_text(url, sys.stdout.encoding), end="")
    print("Press Ctrl+C to stop. Games are saved as you play.", flush=True)


def allow_many_sockets() -> None:
    """The usual soft limit on open files is 256 or 1,024, and each seat takes one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 16_384 if hard == resource.RLIM_INFINITY else min(hard, 16_384)
        if 0 <= soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
