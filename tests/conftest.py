"""Repeatable deals, databases, and two visitors for any module that has a `server` fixture."""

import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from support.players import Player
from support.postgres import DATABASES, shared_postgres
from support.servers import seed_shuffles

# Under `nohup` or `&` these are ignored, and the servers that tests stop would inherit that.
for number in (signal.SIGHUP, signal.SIGINT):
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)

# The same examples on every run, however busy the machine.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")

seed_shuffles(0)  # for tables that a module's fixtures open


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Collecting garbage would take a fifth of the time, mostly in walking what is imported."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(50_000)
        gc.enable()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test often waits."""
    return os.cpu_count() + 1


@pytest.fixture(autouse=True)
def repeatable_deals(request, monkeypatch):
    """A rare deal, such as one that ends before a seat's first turn, must not decide a test."""
    seed_shuffles(request.node.nodeid, monkeypatch.setattr)


@pytest.fixture(scope="module", params=DATABASES)
def new_database(request, tmp_path_factory):
    """Makes empty databases: a module that uses it runs on each kind in turn."""
    if request.param == "sqlite":
        return lambda: tmp_path_factory.mktemp("tables") / "test.db"
    return shared_postgres().new_database


@pytest.fixture
def ann(server):
    with Player(server) as visitor:
        yield visitor


@pytest.fixture
def other(server):
    with Player(server) as visitor:
        yield visitor
