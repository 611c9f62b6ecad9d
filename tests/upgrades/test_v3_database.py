"""A family's database as version 0.1 left it. tests/fixtures/README.md tells its story."""

import html
import re
import shutil
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from random import Random

import pytest
from sqlalchemy import create_engine

from rummy5000.records.game_file import read_game
from rummy5000.storage import schema
from rummy5000.storage.maintenance.transfer import copy_table
from rummy5000.storage.store import Store
from support.evenings import Evening
from support.frozen import FIXTURES, frozen_json, sheet_lines, table_facts
from support.postgres import DATABASES, shared_postgres
from support.scorers import Scorer
from support.servers import running_server

SHOWN = frozen_json("v3/shown.json")
ROOM, TABLES, SCOREPADS = SHOWN["room"], SHOWN["tables"], SHOWN["scorepads"]


@contextmanager
def family_on(database):
    """Each browser by its name, with the cookie that it had. "A stranger" is new."""
    with running_server(database=database, pace=0.001) as server, ExitStack() as stack:
        family = {"A stranger": stack.enter_context(Scorer(server))}
        for name, secret in SHOWN["cookies"].items():
            family[name] = stack.enter_context(Scorer(server))
            family[name].http.cookies.set("rummy5000", secret, domain="127.0.0.1")
        yield family


def copy_into(folder):
    return shutil.copyfile(FIXTURES / "v3/rummy5000.db", folder / "rummy5000.db")


def copy_into_postgres(file):
    """Row for row, with no upgrade. Revision 0003 changes only rows, so the tables are the same."""
    url, old = shared_postgres().new_database(), create_engine(f"sqlite:///{file}")
    new = Store(url).database
    with old.connect() as reading, new.writer.begin() as writing:
        for table in schema.metadata.sorted_tables:
            copy_table(table, reading, writing)
        writing.exec_driver_sql("UPDATE alembic_version SET version_num = '0002'")
    old.dispose()
    new.disconnect()
    return url


@pytest.fixture(scope="module", params=DATABASES)
def family(request, tmp_path_factory):
    """For tests that change nothing."""
    file = copy_into(tmp_path_factory.mktemp("frozen"))
    with family_on(file if request.param == "sqlite" else copy_into_postgres(file)) as family:
        yield family


def words(answer):
    return html.unescape(" ".join(re.sub("<[^>]*>", " ", answer.raise_for_status().text).split()))


def check_table(family, shown):
    player = family[shown["seen by"]]
    state, expected = player.visit(shown["id"]).state, shown["state"]
    if shown is TABLES["moved"]:  # a game has one open leg, so the upgrade closes this one
        assert state["end"]["scorepad"] == SCOREPADS["from a table"]["link"]
        expected = expected | {"phase": "over"}
    assert table_facts(state) == expected
    player.hang_up()
    assert read_game(player.get(f"/t/{shown['id']}/game.rummy").text) == read_game(
        shown["game file"]
    )


@pytest.mark.parametrize("name", TABLES)
def test_a_table_is_as_it_was_left(family, name):
    check_table(family, TABLES[name])


def test_the_tables_are_the_same_from_their_logs_alone(tmp_path):
    with closing(sqlite3.connect(database := copy_into(tmp_path))) as connection, connection:
        assert connection.execute("DELETE FROM snapshots").rowcount
    with family_on(database) as family:
        for shown in TABLES.values():
            check_table(family, shown)


@pytest.mark.parametrize("name", SCOREPADS)
def test_a_scorepad_is_as_it_was_left_for_its_scorer_and_a_follower(family, name):
    shown = SCOREPADS[name]
    for reader, link in ((shown["seen by"], shown["link"]), ("A stranger", shown["follow"])):
        sheet = family[reader].get(f"{link}/scores.csv").content
        assert sheet_lines(sheet) == shown["sheet"].splitlines()


def test_the_room_has_its_members_rules_link_and_results(family):
    for name in SHOWN["cookies"]:
        page = words(family[name].get(ROOM))
        assert ("The Smiths" in page, "Sunday" in page) == (True, True), name
    assert SHOWN["invitation"] in family["Ann"].get(f"{ROOM}/members").text
    assert family["A stranger"].get(ROOM).status_code == 404
    standings = words(family["Bob"].get(f"{ROOM}/standings"))
    for games_won_and_best_round in ("Bob 1 of 2 725", "Ann 1 of 2 350", "Zoë 0 of 1 75"):
        assert games_won_and_best_round in standings


def test_whoever_was_erased_stays_erased(family):
    for path in ("/", "/history", "/standings", ROOM, f"{ROOM}/members", f"{ROOM}/standings"):
        assert "Cyprian" not in words(family["Ann"].get(path))


def test_both_of_anns_devices_have_all_that_she_kept(family):
    hers = {TABLES[name]["id"] for name in ("finished", "slow", "daily", "changed hands")}
    for ann in (family["Ann"], family["Ann's tablet"]):
        assert hers <= {table["id"] for table in ann.get("/api/tables").json()["tables"]}
        assert ann.get("/preferences").json() == SHOWN["preferences"]
        assert ann.get(f"/daily/{SHOWN['day']}/scores").json() == SHOWN["daily scores"]
        assert "Sam" in ann.get(f"/replay/{SHOWN['opened file']}/rounds/2").text
        (saved,) = ann.get("/api/rules/sets").json()["saved"]
        assert (saved["name"], saved["changes"]) == ("Sunday", {"target": 2500, "jokers": 2})


def test_the_key_that_phones_subscribed_with_is_kept(family):
    assert family["Ann"].get("/notifications/key").json()["key"] == SHOWN["notification key"]


def test_what_was_unfinished_goes_on(tmp_path):
    with family_on(copy_into(tmp_path)) as family:
        ann, bob = family["Ann"], family["Bob"]
        slow = Evening([player.visit(TABLES["slow"]["id"]) for player in (ann, bob)])
        slow.play_until(lambda state: len(state["sheet"]["rounds"]) == 2)

        bob.hang_up()
        daily = bob.visit(TABLES["daily begun"]["id"]).play_on(Random(1))
        assert len(daily["sheet"]["rounds"]) == 3

        ann.pad = SCOREPADS["from a table"]["link"]
        ann.score(20, 30)
        assert "Total,,,450,800" in sheet_lines(ann.get(f"{ann.pad}/scores.csv").content)
