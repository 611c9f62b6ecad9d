"""`rummy5000`, `rummy5000 serve` and `rummy5000 backup`, as a person runs them."""

import asyncio
import contextlib
import errno
import json
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from rummy5000.app.pages.qr import qr_text
from rummy5000.cli import serving
from rummy5000.cli.app import app
from rummy5000.cli.report import UserError
from rummy5000.storage.store import Store
from support.postgres import free_port
from support.probes import browser
from support.servers import PATIENCE, wait_until


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith("RUMMY5000_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr(serving, "configure_logging", lambda as_json: None)


@contextlib.contextmanager
def running(*arguments):
    command = [sys.executable, "-m", "rummy5000", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def client_for(line):
    return browser(SimpleNamespace(url=re.search(r"http://[\d.:]+", line)[0]))


def invoke(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def refusal_of(*arguments):
    error = invoke(*arguments).exception
    assert isinstance(error, UserError), error
    return str(error)


def test_the_bare_command_opens_a_browser_and_a_second_finds_the_first(tmp_path, monkeypatch):
    opened = tmp_path / "opened"
    opened.touch()
    monkeypatch.setenv("BROWSER", f"sh -c 'echo %s >> {shlex.quote(str(opened))}'")
    monkeypatch.setenv("RUMMY5000_PORT", str(port := free_port()))
    with running() as first:
        assert first.stdout.readline() == f"5000 Rummy is ready at http://127.0.0.1:{port}\n"
        refusal = refusal_of("serve", "--lan", "--lan-address", "127.0.0.2")
        assert f"already serving {tmp_path}/data/rummy5000/rummy5000.db" in refusal
        assert f"at http://127.0.0.1:{port}." in refusal
        monkeypatch.setenv("RUMMY5000_PORT", "0")
        with running() as second:
            assert "already running" in second.stdout.readline()
            assert second.wait(PATIENCE) == 0
        wait_until(lambda: opened.read_text().split() == [f"http://127.0.0.1:{port}"] * 2)

        first.send_signal(signal.SIGINT)
        assert (first.wait(PATIENCE), first.stderr.read()) == (0, "")
    assert [path.name for path in (tmp_path / "data/rummy5000").iterdir()] == ["rummy5000.db"]


def test_lan_prints_an_address_that_works_and_its_qr_code(tmp_path, monkeypatch):
    assert "█" in qr_text("http://127.0.0.2", "utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # which has no half blocks
    with running("serve", "--port", "0", "--lan", "--lan-address", "127.0.0.2") as server:
        _, phones, top_of_code = (server.stdout.readline() for _ in range(3))
        assert "http://127.0.0.2:" in phones
        assert "\x1b[7m" in top_of_code
        with client_for(phones) as client:
            assert client.get("/healthz").json()["status"] == "ok"

        server.send_signal(signal.SIGHUP)  # the terminal is closed
        assert server.wait(PATIENCE) == 0
    assert [path.name for path in (tmp_path / "data/rummy5000").iterdir()] == ["rummy5000.db"]


@pytest.mark.parametrize("number", [errno.EACCES, 10013])
def test_a_port_that_windows_reserves_is_passed_over(monkeypatch, number):
    create_server, started = socket.create_server, []

    def reserving(address, **options):
        if address[1]:
            raise OSError(number, "forbidden by its access permissions")
        return create_server(address, **options)

    monkeypatch.setattr(socket, "create_server", reserving)
    monkeypatch.setattr(serving, "run", lambda server, **_: started.append(server.port))
    assert "Port 5050 is reserved by the system" in refusal_of("serve", "--port", 5050)
    assert "Cannot listen on 127.0.0.1, port 80" in refusal_of("serve", "--port", 80)
    assert invoke("serve").exit_code == 0
    assert len(started) == 1


def test_a_hosted_server_logs_json_keeps_metrics_apart_and_stops_cleanly():
    metrics = f"127.0.0.1:{free_port()}"
    with running("serve", "--port", "0", "--json-logs", "--metrics", metrics) as server:
        with client_for(server.stderr.readline()) as client:
            token = client.post("/friends").headers["location"].removeprefix("/t/")
            assert client.get(f"/t/{token}").status_code == 200
            secret = client.cookies["rummy5000"]
            assert client.get("/metrics").status_code == 404
            measured = client.get(f"http://{metrics}/metrics").text
        server.terminate()
        assert server.wait(PATIENCE) == 0
        log = server.stderr.read()

    assert 'rummy5000_requests_total{route="/t/{table_id}",status="200"} 1.0' in measured
    assert [json.loads(line)["event"] for line in log.splitlines()] == ["request"] * 3 + ["stopped"]
    assert token not in log + measured
    assert secret not in log + measured


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        busy = other_program.getsockname()[1]
        assert f"Port {busy} is in use" in refusal_of("serve", "--port", busy)
        assert "for metrics, is in use" in refusal_of("serve", "--port", 0, "--metrics", busy)

        started = []
        monkeypatch.setattr(serving, "USUAL_PORTS", (busy, 0))
        monkeypatch.setattr(serving, "run", lambda server, **_: started.append(server.port))
        assert invoke("serve").exit_code == 0
    assert started not in ([], [busy])


def test_an_unwritable_data_folder_gets_a_way_round(tmp_path):
    (tmp_path / "data").write_text("A file where the folder should be.")
    message = refusal_of("serve", "--port", 0)
    assert str(tmp_path / "data") in message
    assert "rummy5000 serve --database FILE" in message


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--public-url cards.example", "needs a scheme and a host"),
        ("--public-url https://example.org/cards", "with no path"),
        ("--public-url https://cards.example --lan", "not both"),
        ("--proxies 10.0.0.0/8,nginx", "not 'nginx'"),
        ("--metrics yes", "needs a port"),
        ("--database mysql://127.0.0.1/cards", "not supported"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    assert cause in refusal_of("serve", "--port", 0, *options.split())


def test_a_public_url_is_read_as_a_browser_would_send_it():
    assert serving.read_public_url(" HTTPS://Cards.Example:443/") == "https://cards.example"
    assert serving.read_public_url("https://cards.example:8443") == "https://cards.example:8443"


def test_a_backup_made_during_writes_restores_to_one_moment(tmp_path):
    live, copy = tmp_path / "live.db", tmp_path / "copy.db"

    async def back_up_while_writing():
        async with Store(live) as store:
            log = await store.logs.create("table", "ann", [{"n": 0}], summary={"n": 0})
            backing_up = asyncio.create_task(
                asyncio.to_thread(invoke, "backup", copy, "--database", live)
            )
            n = 1
            while not backing_up.done():
                await store.logs.append(log.id, n, [{"n": n}], summary={"n": n})
                n += 1
            assert backing_up.result().exit_code == 0
        return log.id

    async def restore(log_id):
        async with Store(copy) as store:
            loaded = await store.logs.load(log_id)
            await store.logs.append(log_id, loaded.info.version, [{"after": "restoring"}])
        return loaded

    loaded = asyncio.run(restore(asyncio.run(back_up_while_writing())))
    assert loaded.events == [{"n": n} for n in range(loaded.info.version)]
    assert loaded.info.summary == loaded.events[-1]


def test_backup_refusals_name_their_cause_and_leave_nothing_behind(tmp_path):
    notes, copy = tmp_path / "notes.txt", tmp_path / "copy.db"
    notes.write_text("Not a database, but longer than a database's header. " * 10)
    assert "There is no database at" in refusal_of("backup", copy)
    assert "pg_dump" in refusal_of("backup", copy, "--database", "postgresql://127.0.0.1/cards")
    assert "not a database" in refusal_of("backup", copy, "--database", notes)
    assert "already exists" in refusal_of("backup", notes, "--database", notes)
    assert "No such file" in refusal_of("backup", tmp_path / "no/copy.db", "--database", notes)
    assert list(tmp_path.iterdir()) == [notes]
