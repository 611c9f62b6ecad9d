"""What is cleared and when, a visitor's download, erasing, and the move to PostgreSQL."""

import asyncio
import io
import json
import random
import shutil
import time
import zipfile
from pathlib import Path

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from rummy5000.app.games.table_log import create_table
from rummy5000.app.games.tidying import DAY, HOUR, tidy
from rummy5000.cli.app import app
from rummy5000.ports.logs import new_id
from rummy5000.records.game_file import read_game, replay
from rummy5000.storage import schema
from rummy5000.storage.maintenance import transfer
from rummy5000.storage.store import Store
from rummy5000.table.model.events import Entry, Opened
from rummy5000.table.model.setup import Friends, Lesson, Seat, Setup
from support.evenings import stored_events
from support.players import Player
from support.postgres import execute, shared_postgres
from support.servers import running_server
from support.sheets import read_sheet

FIXTURE = Path(__file__).parents[1] / "fixtures/v1/rummy5000.db"
ZOE, BOB = "a" * 64, "b" * 64
IN_PLAY, FINISHED = "9z39tbi5jz2my78gibv9", "72t68qmbejvwmhjryp5w"


@pytest.fixture
def old_file(tmp_path):
    return shutil.copyfile(FIXTURE, tmp_path / "old.db")


@pytest.fixture
def evenings_past(database, old_file):
    """The first release's games, in each kind of database."""
    if isinstance(database, Path):
        return old_file
    assert run_transfer(database, old_file).exit_code == 0
    return database


def run_transfer(url, file):
    return CliRunner().invoke(app, ["transfer", url, "--database", str(file)])


def returning(server, secret):
    player = Player(server)
    player.http.cookies.set("rummy5000", secret, domain="127.0.0.1")
    return player


def with_store(database, work):
    async def run():
        async with Store(database) as store:
            return await work(store)

    return asyncio.run(run())


async def rows_of(store, table, **match):
    query = select(table).filter_by(**match)
    return await store.database.read(lambda c: c.execute(query).all())


async def everything(store):
    rows = [await rows_of(store, table) for table in schema.metadata.sorted_tables]
    events = [await store.logs.read(log.id) for log in await rows_of(store, schema.logs)]
    return repr((rows, events))


def test_a_finished_game_is_archived_whole_and_later_loses_only_its_receipts(evenings_past):
    async def check(store):
        logs = [row.id for row in await rows_of(store, schema.logs)]
        before = [await store.logs.read(log) for log in logs]
        events, loaded = await store.logs.read(FINISHED), await store.logs.load(FINISHED)

        await tidy(store, loaded.info.updated_at + HOUR - 1)
        assert not await rows_of(store, schema.events, log_id=FINISHED)
        assert await rows_of(store, schema.receipts, log_id=FINISHED)
        await tidy(store, loaded.info.updated_at + 1000 * DAY)
        assert not await rows_of(store, schema.receipts, log_id=FINISHED)
        assert await rows_of(store, schema.receipts, log_id=IN_PLAY)

        assert [await store.logs.read(log) for log in logs] == before
        assert await store.logs.load(FINISHED) == loaded
        assert await store.tidying.due(time.time() + 10_000 * DAY, 10) == []
        await store.logs.append(FINISHED, len(events), [{"a": "rematch"}])
        assert await store.logs.read(FINISHED, 3, 5) == events[3:5]
        assert await store.logs.read(FINISHED, len(events) - 1) == [events[-1], {"a": "rematch"}]

    with_store(evenings_past, check)


def test_lessons_and_bare_lobbies_are_cleared_after_their_times(database):
    async def check(store):
        async def table(**setup):
            opened = Opened("ann", Setup((Seat("Ann", "ann"),), **setup))
            return (await create_table(store.logs, new_id(), [Entry(0, (opened,))], None)).id

        async def left_after(days):
            await tidy(store, time.time() + days * DAY)
            return {row.id for row in await rows_of(store, schema.logs)}

        lesson, lobby = await table(kind=Lesson("melds")), await table(kind=Friends())
        from_paper = await table(kind=Friends(), carried=(("Bob", 120),))
        assert await left_after(6.9) == {lesson, lobby, from_paper}
        assert await left_after(7.1) == await left_after(29.9) == {lobby, from_paper}

        seen = await store.logs.info(lobby)
        await store.logs.append(lobby, 1, [{"time": 0, "events": []}])
        await store.tidying.delete(seen)
        assert await store.logs.info(lobby)
        assert await left_after(30.1) == {from_paper}

    with_store(database, check)


def test_the_download_holds_everything_but_the_round_in_play(old_file):
    with running_server(database=old_file) as server, returning(server, ZOE) as zoe:
        zoe.visit(IN_PLAY).do("say", text="Back at six")
        archive = zipfile.ZipFile(io.BytesIO(zoe.get("/data/rummy5000.zip").content))
        files = {name: archive.read(name) for name in archive.namelist()}
        for table in (IN_PLAY, FINISHED):
            (game,) = (data for name, data in files.items() if f"{table}.rummy" in name)
            assert game == zoe.get(f"/t/{table}/game.rummy").content
    (sheet,) = (data for name, data in files.items() if name.endswith(".csv"))
    assert read_sheet(sheet).totals == (265, 75, 60)
    (said,) = (json.loads(data) for name, data in files.items() if name.startswith("messages/"))
    assert [message["text"] for message in said] == ["Back at six"]
    about = json.loads(files["data.json"])
    assert (about["visitors"][0]["name"], about["rule_sets"][0]["name"]) == ("Zoë", "Sunday rules")
    assert len(about["logs"]) == 3
    assert b"_hash" not in files["data.json"]


def test_erasing_leaves_no_trace_and_the_others_their_game(evenings_past):
    with (
        running_server(database=evenings_past, pace=0.001) as server,
        returning(server, ZOE) as zoe,
        returning(server, ZOE) as second_tab,
        returning(server, BOB) as bob,
    ):
        bob.visit(IN_PLAY)
        second_tab.visit(IN_PLAY).do("say", text="Grandma is calling")
        zoe_id = with_store(evenings_past, lambda store: store.people.identify(ZOE)).id
        assert "has been erased" not in zoe.get("/data?erased=1").text
        assert zoe.post("/data/erase").headers["location"] == "/data?erased=1"

        state = bob.until(lambda state: state["seats"][0]["name"] == "Anon 1")
        assert state["you"]["host"]
        assert second_tab.until(lambda state: state["you"]["seat"] is None)["hand"] is None
        assert second_tab.get("/api/tables").json() == {"tables": []}
        assert second_tab.get(f"/t/{FINISHED}").status_code == 404

        bob.until(lambda state: state["seats"][3]["away"])
        bob.do("stand_in", seat=3, on=True)
        bob.play_on(random.Random(1), until=lambda state: state["result"])
        bob.do("ready", window=bob.state["at"])
        bob.until(lambda state: not state["result"])  # which has saved a new snapshot
        game = replay(read_game(bob.get(f"/t/{IN_PLAY}/game.rummy").content))
        assert list(game.totals) == bob.state["sheet"]["totals"]
        assert "Anon 1" in bob.get("/history").text
    kept = with_store(evenings_past, everything)
    assert [trace for trace in (zoe_id, "Zoë", "u00eb", "Sunday", "Grandma") if trace in kept] == []


def test_a_host_who_erases_leaves_the_lobby_to_a_guest_and_the_last_one_takes_it_away():
    with running_server() as server, Player(server) as ann, Player(server) as bob:
        table = ann.open("/friends", name="Ann").table
        bob.visit(table).do("join", name="Bob")
        ann.post("/data/erase")
        assert bob.until(lambda state: len(state["seats"]) == 1)["you"]["host"]
        bob.post("/data/erase")
        assert stored_events(server.host.settings.database, table) == []


@pytest.mark.full
def test_a_transfer_is_checked_and_never_mixes_with_other_games(old_file, monkeypatch):
    url = shared_postgres().new_database()
    with running_server(database=old_file):
        assert "Stop it first" in str(run_transfer(url, old_file).exception)
    assert "no database at" in str(run_transfer(url, old_file.with_name("typo")).exception)
    assert "to a postgresql://" in str(run_transfer("other.db", old_file).exception)

    with_store(url, lambda store: store.health.check())
    execute(url, "ALTER TABLE logs ALTER created_at TYPE real")
    assert "logs differs" in str(run_transfer(url, old_file).exception)
    assert execute(url, "SELECT count(*) FROM devices") == [(0,)]

    execute(url, "ALTER TABLE logs ALTER created_at TYPE double precision")
    with_store(old_file, lambda store: tidy(store, time.time() + 1000 * DAY))
    monkeypatch.setattr(transfer, "ROWS_AT_A_TIME", 7)
    assert "read them all back" in run_transfer(url, old_file).output
    assert "not empty" in str(run_transfer(url, old_file).exception)
    assert stored_events(url, FINISHED) == stored_events(old_file, FINISHED) != []
