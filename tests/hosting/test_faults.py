"""Whatever fails, players are told, play resumes, and the log holds what was acknowledged."""

import contextlib
import itertools
import json
import resource
import sqlite3
import subprocess

import pytest
from sqlalchemy.exc import OperationalError
from typer.testing import CliRunner
from websockets.exceptions import ConnectionClosed

from rummy5000.cli.app import app
from rummy5000.storage import health
from rummy5000.storage.database import database as storage_database
from rummy5000.storage.errors import StorageError
from support.evenings import evening_on, my_turn
from support.players import Player
from support.postgres import execute, shared_postgres
from support.servers import running_server, server_process, wait_until
from support.tabletop import DECK

PACE = 0.01
# Deferred, so that every statement succeeds and it is the commit that fails.
FILL_DISK = """
    CREATE OR REPLACE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN RAISE disk_full; END $$;
    CREATE CONSTRAINT TRIGGER full_disk AFTER INSERT ON events INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION full_disk()
"""


@contextlib.contextmanager
def full_disk(server):
    database = server.settings.database
    if isinstance(database, str):
        execute(database, FILL_DISK)
        yield
        execute(database, "DROP TRIGGER full_disk ON events")
    else:
        # The kernel now refuses the server's every write to a file, its log's as well.
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        yield
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


def in_mid_turn(state):
    return my_turn(state) and state["board"]["step"] == "play"


@pytest.mark.full
def test_play_goes_on_when_one_of_two_servers_is_killed_in_mid_turn():
    database = shared_postgres().new_database()
    with (
        server_process(database=database, pace=PACE) as doomed,
        running_server(database=database, pace=PACE) as survivor,
        evening_on(doomed, survivor, bot="medium", target=100_000) as evening,
    ):
        ann, _ = evening.players
        evening.play_until(lambda state: state["you"]["seat"] == 0 and in_mid_turn(state))
        in_flight = evening.next_command(ann)
        ann.post_command(**in_flight)
        doomed.kill()

        ann.server = survivor
        ann.visit()
        assert evening.send(ann, in_flight)["type"] == "ok"
        evening.play_to("result")
    assert evening.saved(database) == evening.acknowledged


@pytest.mark.full
def test_a_timer_and_the_bots_outlive_the_server_that_started_them():
    database = shared_postgres().new_database()
    with (
        server_process(database=database, pace=1000, decks=[DECK]) as doomed,
        running_server(database=database, pace=0.002) as survivor,
        evening_on(doomed, doomed, bot="medium", calls="sharp") as evening,
    ):
        ann, bob = evening.players
        ann.do("configure", turn_seconds=15)
        bob.until(lambda state: state["clock"])
        doomed.kill()

        bob.server = survivor
        bob.visit().phase("result")
        told = [event["text"] for event in bob.events]
        assert any("ran out of time" in text for text in told)
        assert any(text.startswith("Max") and "discarded" in text for text in told)


@pytest.mark.full
def test_play_resumes_on_the_same_sockets_after_the_database_restarts():
    postgres = shared_postgres()
    database = postgres.new_database()
    with (
        running_server(database=database, pace=PACE) as one,
        running_server(database=database, pace=PACE) as two,
        evening_on(one, two, bot="medium", target=100_000) as evening,
    ):
        mover = evening.play_until(in_mid_turn)
        command, before = evening.next_command(mover), mover.state["hand"]
        postgres.crash()
        try:
            refusal = evening.send(mover, command)
            assert refusal["code"] == "not_saved"
            assert "cannot reach its database" in refusal["reason"]
            for player in evening.players:
                assert "The game is safe" in player.until(lambda state: state["trouble"])["trouble"]
            assert mover.state["hand"] == before
            assert mover.get("/healthz").status_code == 503
        finally:
            postgres.start()

        for player in evening.players:
            player.until(lambda state: not state["trouble"])
        assert evening.send(mover, command)["type"] == "ok"
        evening.play_to("result")
    assert evening.saved(database) == evening.acknowledged


@contextlib.contextmanager
def impatient(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(storage_database, "DEADLINE_SECONDS", 0.5)
        patch.setattr(health, "CHECK_SECONDS", 0.3)
        yield


@pytest.mark.full
def test_players_are_told_of_a_frozen_database_and_play_on_when_it_thaws(monkeypatch, caplog):
    postgres = shared_postgres()
    database = postgres.new_database()
    with (
        running_server(database=database, pace=PACE) as server,
        evening_on(server, server, target=100_000) as evening,
    ):
        mover = evening.play_until(in_mid_turn)
        command = evening.next_command(mover)
        with postgres.frozen(), impatient(monkeypatch):
            for player in evening.players:
                assert "cannot reach" in player.until(lambda state: state["trouble"])["trouble"]
            assert evening.send(mover, command)["code"] == "not_saved"
            assert mover.get("/healthz").status_code == 503
        assert "database fault" in caplog.text

        for player in evening.players:
            player.until(lambda state: not state["trouble"])
        wait_until(lambda: evening.send(mover, command)["type"] == "ok", "the move to be saved")
    assert evening.saved(database) == evening.acknowledged


@pytest.mark.full
def test_a_server_stops_while_its_database_is_frozen():
    postgres = shared_postgres()
    with (
        server_process(database=postgres.new_database()) as server,
        evening_on(server, server) as evening,
    ):
        mover = evening.play_until(my_turn)
        with postgres.frozen():
            mover.post_command(**evening.next_command(mover))
            assert server.stop() == 0
        log = [json.loads(line) for line in server.log().splitlines()]
        assert not [line for line in log if "stack" in line]
        assert log[-1]["event"] == "stopped"


@contextlib.contextmanager
def locked(path):
    with contextlib.closing(sqlite3.connect(path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@contextlib.contextmanager
def moved_away(path):
    elsewhere = path.rename(path.with_name("elsewhere"))
    yield
    elsewhere.rename(path)


@contextlib.contextmanager
def replaced(path):
    with moved_away(path):
        path.write_bytes(b"")
        yield


def without_its_log(path):
    return moved_away(path.with_name(f"{path.name}-wal"))


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [(locked, "busy"), (moved_away, "moved"), (replaced, "moved"), (without_its_log, "moved")],
)
def test_nothing_is_acknowledged_that_the_file_cannot_keep(tmp_path, monkeypatch, mishap, cause):
    path = tmp_path / "test.db"
    with running_server(database=path) as server, evening_on(server, server) as evening:
        mover = evening.play_until(my_turn)
        command = evening.next_command(mover)
        with mishap(path), impatient(monkeypatch):
            answer = mover.get("/healthz")
            assert (answer.status_code, cause in answer.text) == (503, True)
            assert cause in evening.send(mover, command)["reason"]
            assert mover.state["board"]["step"] == "pickup"
        wait_until(lambda: mover.get("/healthz").is_success, "health to return")
        assert evening.send(mover, command)["type"] == "ok"
    assert evening.saved(path) == evening.acknowledged


def test_players_are_not_told_that_a_deleted_game_is_safe(tmp_path, monkeypatch):
    monkeypatch.setattr(health, "WATCH_SECONDS", 0.1)
    path = tmp_path / "test.db"
    with running_server(database=path) as server, Player(server) as ann:
        ann.open("/friends")
        path.unlink()
        assert ann.until(lambda state: state["trouble"])["trouble"].endswith("can be saved.")


def test_a_file_made_read_only_is_reported(tmp_path):
    path = tmp_path / "test.db"
    with running_server(database=path) as server, Player(server) as monitor:
        path.chmod(0o400)
        assert "cannot write" in monitor.get("/healthz").json()["detail"]


def test_a_copy_of_the_one_file_soon_holds_every_move(tmp_path, monkeypatch):
    monkeypatch.setattr(health, "WATCH_SECONDS", 0.1)
    path, copies = tmp_path / "test.db", (tmp_path / f"{n}.db" for n in itertools.count())
    with running_server(database=path) as server, evening_on(server, server) as evening:
        evening.play_until(in_mid_turn)

        def copy_is_whole():
            # By another process, since closing the file in this one would drop SQLite's locks.
            subprocess.run(["cp", path, copy := next(copies)], check=True)
            with contextlib.suppress(StorageError):  # it was copied in mid-checkpoint
                return evening.saved(copy) == evening.acknowledged

        wait_until(copy_is_whole, "a checkpoint")


def test_a_full_disk_stops_play_until_there_is_room(database):
    with (
        server_process(database=database, pace=PACE, decks=[DECK]) as server,
        evening_on(server, server, bot="medium", target=100_000) as evening,
    ):
        mover = evening.play_until(in_mid_turn)
        command, at = evening.next_command(mover), mover.state["at"]
        with full_disk(server):
            refusal = evening.send(mover, command)
            assert refusal["code"] == "not_saved"
            assert "disk" in refusal["reason"]
            assert [player.refresh()["at"] for player in evening.players] == [at, at]
            assert "disk" in mover.get("/healthz").json()["detail"]
            new_table = mover.post("/play")
            assert (new_table.status_code, "disk" in new_table.text) == (503, True)
        assert evening.send(mover, command)["type"] == "ok"

        # Nobody sends anything that could be refused when it is the table's own turn to act.
        evening.players[0].do("configure", turn_seconds=15)
        with full_disk(server):
            for player in evening.players:
                player.until(lambda state: state["trouble"])
        evening.play_to("result")
        server.kill()
    assert evening.saved(database) == evening.acknowledged


def test_a_move_saved_as_the_connection_broke_is_not_made_again(database, monkeypatch):
    with running_server(database=database) as server, evening_on(server, server) as evening:
        mover = evening.play_until(my_turn)
        command, at = evening.next_command(mover), mover.state["at"]
        commit = server.host.store.database._commit

        async def commit_unheard(group):
            await commit(group)
            raise OperationalError("COMMIT", None, sqlite3.OperationalError("connection lost"))

        with monkeypatch.context() as broken:
            broken.setattr(server.host.store.database, "_commit", commit_unheard)
            assert evening.send(mover, command)["code"] == "not_saved"
        for player in evening.players:
            player.until(lambda state: state["at"] > at)
        assert evening.send(mover, command)["type"] == "ok"
    assert evening.saved(database) == evening.acknowledged


def test_a_backup_of_a_live_game_is_restored_and_a_stop_is_clean(tmp_path):
    copy = tmp_path / "copy.db"
    with server_process() as server, evening_on(server, server, target=100_000) as evening:
        mover = evening.play_until(in_mid_turn)
        backed_up, live = dict(mover.state), str(server.settings.database)
        assert CliRunner().invoke(app, ["backup", str(copy), "--database", live]).exit_code == 0
        assert evening.send(mover, evening.next_command(mover))["type"] == "ok"
        evening.acknowledged.pop()

        server.stop()
        with pytest.raises(ConnectionClosed, match="1012"):
            mover.wait_for("the end")
        log = [json.loads(line) for line in server.log().splitlines()]
        assert {line["level"] for line in log} == {"info"}
        assert log[-1]["event"] == "stopped"

        with running_server(database=copy, pace=PACE) as restored:
            for player in evening.players:
                player.server = restored
                player.visit()
            for key in ("at", "hand", "board", "melds", "legal"):
                assert mover.state[key] == backed_up[key]
            evening.play_to("result")
    assert evening.saved(copy) == evening.acknowledged
