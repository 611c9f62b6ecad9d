"""Real servers for tests, on a free loopback port."""

import contextlib
import dataclasses
import functools
import multiprocessing
import os
import sys
import tempfile
import threading
import time
from collections import defaultdict
from pathlib import Path
from random import Random

from rummy5000.app.host import Host
from rummy5000.app.routes import ROUTES
from rummy5000.server.process.logs import configure_logging
from rummy5000.server.process.running import PortBusy, Server
from rummy5000.server.settings import Limits, Rate, Settings
from rummy5000.storage.store import Store

PATIENCE = 90
PLENTY = Rate(burst=1_000_000, per_minute=1_000_000)
UNLIMITED = Limits(requests=PLENTY, commands=PLENTY, creations=PLENTY, uploads=PLENTY)

# Importing takes most of a server's start, so each is forked from a process that has done that.
HANDLERS = {f"rummy5000.app.{route.handler.rpartition('.')[0]}" for route in ROUTES}
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["pytest", Server.__module__, "alembic.command", *sorted(HANDLERS)])

ports_used = []


def wait_until(condition, what="the condition", timeout=PATIENCE):
    """Poll until `condition()` is true, and return what it gave."""
    give_up = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < give_up, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def seed_shuffles(seed, patch=setattr):
    """Give each table from now on a seed of its own, in the order in which they are opened.

    Were one source shared, a bot still playing at an earlier test's table would change the deal.
    """
    seeds = Random(seed)
    by_subject = defaultdict(lambda: Random(seeds.random()))
    patch(Host, "chance", lambda _, subject: by_subject[subject])


@functools.cache
def empty_database():
    """As a file's bytes, since the migrations take longer than most tests."""
    with tempfile.TemporaryDirectory() as folder:
        Store(path := Path(folder, "empty.db")).database.disconnect()
        return path.read_bytes()


@contextlib.contextmanager
def settings_for_test(**changes):
    """A temporary database, a "home network" that is only loopback, and no rate limits."""
    with tempfile.TemporaryDirectory(prefix="rummy5000-") as folder:
        (database := Path(folder, "test.db")).write_bytes(empty_database())
        defaults = Settings(
            database=database,
            port=0,
            lan_address="127.0.0.2",
            workers=1,
            limits=UNLIMITED,
        )
        yield dataclasses.replace(defaults, **changes)


def on_the_usual_port(settings, **options):
    """A browser keeps its cache for each port, so servers follow each other on one if they can."""
    for port in () if settings.port else ports_used:
        with contextlib.suppress(PortBusy):
            return Server(dataclasses.replace(settings, port=port), **options)
    server = Server(settings, **options)
    if not settings.port:
        ports_used.append(server.port)
    return server


@contextlib.contextmanager
def running_server(*, decks=None, push_services=(), **changes):
    """A server on a thread, with `.url`, `.port`, `.app` and `.host`. `changes` are Settings."""
    with settings_for_test(**changes) as settings:
        server = on_the_usual_port(settings, decks=decks, push_services=push_services)
        thread = threading.Thread(target=server.run, name="server", daemon=True)
        thread.start()
        try:
            wait_until(lambda: server.started or not thread.is_alive(), "the server to start")
            assert server.started, "the server failed to start"
            yield server
        finally:
            server.stop()
            thread.join(PATIENCE)


class ServerProcess:
    """A server that can be killed, and started again on the same port and database."""

    def __init__(self, settings, decks, seed, log_path):
        self.settings = settings
        self.decks = decks
        self.seeds = Random(seed)  # one for each start
        self.log_path = log_path
        self.process = None

    @property
    def port(self):
        return self.settings.port

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def log(self):
        """All that it has logged, as lines of JSON."""
        return self.log_path.read_text()

    def start(self):
        self._line, its_end = FORKS.Pipe()
        arguments = self.settings, self.decks, self.seeds.random(), self.log_path, its_end
        self.process = FORKS.Process(target=serve_for_parent, args=arguments)
        self.process.start()
        its_end.close()
        port = None
        with contextlib.suppress(EOFError):
            port = self._line.poll(PATIENCE) and self._line.recv()
        assert port, f"the server failed to start:\n{self.log()}"
        self.settings = dataclasses.replace(self.settings, port=port)

    def kill(self):
        self.process.kill()
        return self._exit_status()

    def stop(self):
        self.process.terminate()
        return self._exit_status()

    def _exit_status(self):
        self.process.join(PATIENCE)
        assert self.process.exitcode is not None, "the server did not stop"
        self._line.close()
        return self.process.exitcode


@contextlib.contextmanager
def server_process(*, decks=None, seed=None, **changes):
    with settings_for_test(**changes) as settings, tempfile.TemporaryDirectory() as folder:
        server = ServerProcess(settings, decks, seed, Path(folder, "server.log"))
        try:
            server.start()
            yield server
        finally:
            server.kill()


def serve_for_parent(settings, decks, seed, log_path, line):
    with log_path.open("a") as log:
        os.dup2(log.fileno(), sys.stderr.fileno())
    seed_shuffles(seed)
    configure_logging(as_json=True)
    server = Server(settings, decks=decks, push_services=())
    server.when_ready = lambda: line.send(server.port)

    def stop_with_parent():
        line.poll(None)
        server.stop()

    threading.Thread(target=stop_with_parent, daemon=True).start()
    server.run()


def open_with_others(database, barrier):
    barrier.wait(PATIENCE)
    Store(database)
