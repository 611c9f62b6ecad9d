"""A match on a real Dask scheduler with two workers, all on loopback."""

import contextlib
import json
import socket
import subprocess
import sys

import pytest

from rummy5000.arena import ArenaError, Entrant, Match, cluster
from support.commands import COMMAND, call_command, environment
from support.servers import wait_until

LOOPBACK_ONLY = ("--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0")


@contextlib.contextmanager
def running(*command, cwd, **streams):
    with subprocess.Popen(command, cwd=cwd, env=environment(TMPDIR=str(cwd)), **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def dask(role, *arguments, cwd):
    module = f"distributed.cli.dask_{role}"
    common = (*LOOPBACK_ONLY, "--scheduler-file=scheduler.json")
    return running(sys.executable, "-m", module, *common, *arguments, cwd=cwd)


def address_in(file):
    with contextlib.suppress(OSError, ValueError):  # not written yet, or not all of it
        return json.loads(file.read_text())["address"]


def test_a_worker_killed_in_mid_game_changes_no_result(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bots = ("support.arena_bots:Gated:folder=.", "random")
    match = ("arena", *bots, "--games=8", "--rules=quick", "--move-seconds=200", "--json")
    with contextlib.ExitStack() as stack:
        stack.enter_context(dask("scheduler", "--port=0", cwd=tmp_path))
        address = wait_until(lambda: address_in(tmp_path / "scheduler.json"), "the scheduler")
        options = ("--nthreads=1", "--no-nanny", "--local-directory=.")
        workers = [stack.enter_context(dask("worker", *options, cwd=tmp_path)) for _ in range(2)]
        arena = stack.enter_context(
            running(*COMMAND, *match, "--scheduler", address, cwd=tmp_path, stdout=subprocess.PIPE)
        )

        for worker in workers:
            wait_until((tmp_path / f"{worker.pid}.pid").exists, "each worker to be in a game")
        workers[0].kill()
        (tmp_path / "open").touch()
        report = json.loads(arena.communicate(timeout=200)[0])

    assert (report["games"], report["forfeits"]) == (8, [])
    assert report == json.loads(call_command(*match).stdout)


@pytest.mark.parametrize(
    ("address", "cause"),
    [("tcp://127.0.0.1:{port}", "cannot reach"), ("127.0.0.1", "is no scheduler's address")],
)
def test_an_address_with_no_scheduler_is_named(address, cause, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    match = Match((Entrant.parse("easy"),) * 2, games=2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(ArenaError, match=cause):
            next(cluster.play_on_cluster(match, address.format(port=deaf.getsockname()[1])))
