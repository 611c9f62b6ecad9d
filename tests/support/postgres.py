"""The system's PostgreSQL, started on loopback in a temporary folder."""

import atexit
import contextlib
import functools
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import psutil
import psycopg
import pytest

from support.servers import PATIENCE, wait_until

DATABASES = ["sqlite", pytest.param("postgres", marks=pytest.mark.full)]
# The tests stop the database, never the machine, so it need not wait for the disk.
OPTIONS = ("listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off")


def program(name):
    packaged = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = packaged[-1] if packaged else shutil.which(name)
    assert found, f"PostgreSQL's {name} is not installed"
    return str(found)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    def __init__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="rummy5000-postgres-"))
        self._numbers = itertools.count(1)
        self._process = None
        self._run_as = {"cwd": self._folder}
        if os.geteuid() == 0:  # PostgreSQL will not run as root
            shutil.chown(self._folder, "nobody")
            self._run_as["user"] = "nobody"
        options = ["--auth=trust", "--username=rummy", "--no-sync", "--no-locale", "-E", "UTF8"]
        command = [program("initdb"), *options, "data"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._run_as)
        self.port = free_port()

    def url(self, name="postgres"):
        return f"postgresql://rummy@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"test{next(self._numbers)}"
        execute(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        command = [program("postgres"), "-D", "data", "-p", str(self.port)]
        command += [f"--{option}" for option in OPTIONS]
        with (self._folder / "log").open("a") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._run_as)
        wait_until(self._answers, "PostgreSQL to start")

    def crash(self):
        """Stop with no checkpoint and no goodbye, so that the next start has to recover."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait(PATIENCE)

    @contextlib.contextmanager
    def frozen(self):
        """Its connections stay open and take what is sent, but nothing answers."""
        parent = psutil.Process(self._process.pid)
        parent.suspend()
        processes = [parent, *parent.children()]
        try:
            for process in processes:
                process.suspend()
            yield
        finally:
            for process in reversed(processes):
                process.resume()

    def remove(self):
        self.crash()
        shutil.rmtree(self._folder)

    def _answers(self):
        assert self._process.poll() is None, (self._folder / "log").read_text()
        try:
            execute(self.url(), "SELECT 1")
        except psycopg.OperationalError:
            return False
        return True


def execute(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


@functools.cache
def shared_postgres():
    """One for each test process, which runs one test at a time and so may stop and start it."""
    postgres = Postgres()
    postgres.start()
    atexit.register(postgres.remove)
    return postgres


@pytest.fixture(params=DATABASES)
def database(request, tmp_path):
    """An empty database of each kind in turn, as `Store` and `Settings` take it."""
    if request.param == "sqlite":
        return tmp_path / "test.db"
    return shared_postgres().new_database()
