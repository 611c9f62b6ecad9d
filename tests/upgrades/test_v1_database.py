"""A database as version 0.1 left it. Every later version must open it; never write it again."""

import random
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from rummy5000.records.game_file import read_game, replay
from support.players import Player
from support.servers import running_server
from support.sheets import read_sheet

FIXTURE = Path(__file__).parents[1] / "fixtures/v1/rummy5000.db"
ZOE, BOB = "a" * 64, "b" * 64
ZOES_TABLET = "8157baf165aa2466477887207be585bc23cbb872569ce4e18e45c3dae528de2d"
IN_PLAY, FINISHED = "9z39tbi5jz2my78gibv9", "72t68qmbejvwmhjryp5w"
SCOREPAD = "/scorepad/9hiadkqncpxe6hhmwqje"


@pytest.fixture
def copy(tmp_path):
    return shutil.copyfile(FIXTURE, tmp_path / FIXTURE.name)


@pytest.fixture
def server(copy):
    with running_server(database=copy, pace=0.001) as server:
        yield server


@contextmanager
def returning(server, secret):
    with Player(server) as player:
        player.http.cookies.set("rummy5000", secret, domain="127.0.0.1")
        yield player


@pytest.mark.parametrize("snapshots", ["kept", "passed over"])
def test_the_table_in_mid_round_plays_on(copy, server, snapshots):
    if snapshots == "passed over":
        with closing(sqlite3.connect(copy)) as connection, connection:
            assert connection.execute("DELETE FROM snapshots").rowcount
    with returning(server, ZOES_TABLET) as zoe, returning(server, BOB) as bob:
        assert zoe.post("/join", code="VCDJSZ").headers["location"] == f"/t/{IN_PLAY}"
        listed = {table["id"]: table for table in zoe.get("/api/tables").json()["tables"]}
        assert listed[IN_PLAY]["your_turn"]
        state = zoe.visit(IN_PLAY).state
        assert [seat["name"] for seat in state["seats"]] == ["Zoë", "Bob", "Max", "Cyd"]
        assert state["rules"]["changes"] == {"jokers": 1}
        assert state["sheet"]["rounds"] == [[105, 245, 605, 35]]
        assert state["board"]["points"] == [400, 0, 0, 55]
        assert set(state["hand"]) == {"2C", "8C", "4D", "6D", "2H", "4S"}
        assert "JK" in bob.visit(IN_PLAY).state["hand"]

        zoe.do("undo", at=state["at"])
        assert {"AC", "AD", "AS"} < set(zoe.state["hand"])
        bob.hang_up()
        for seat in (1, 3):
            zoe.until(lambda state, seat=seat: state["seats"][seat]["away"])
            zoe.do("stand_in", seat=seat, on=True)
        zoe.play_on(random.Random(1), until=lambda state: state["result"])
        assert len(read_game(zoe.get(f"/t/{IN_PLAY}/game.rummy").content).rounds) == 2


def test_the_finished_game_is_listed_and_replays(server):
    with returning(server, ZOE) as zoe:
        listed = {table["id"]: table["status"] for table in zoe.get("/api/tables").json()["tables"]}
        assert listed == {IN_PLAY: "playing", FINISHED: "finished"}
        assert zoe.visit(FINISHED).state["end"]["winner"] == 1
        played_back = replay(read_game(zoe.get(f"/t/{FINISHED}/game.rummy").content))
        assert list(played_back.totals) == [100, 490, 230]
        for page in ("/", "/history", "/standings"):
            assert "Zoë" in zoe.get(page).raise_for_status().text


def test_the_scorepad_is_followed_and_kept_on(server):
    with returning(server, ZOE) as zoe, Player(server) as follower:
        sheet = f"{SCOREPAD}/follow/kg4t36muq8sxyyvk8fx2/scores.csv"
        before = read_sheet(follower.get(sheet).content)
        assert (before.names, before.totals) == (("Zoë", "Bob", "Grandma"), (265, 75, 60))

        change = {"type": "undo", "id": "later", "change": "x3"}
        zoe.http.post(f"{server.url}{SCOREPAD}/changes", json=change).raise_for_status()
        assert read_sheet(follower.get(sheet).content).totals == (270, 80, 65)


def test_the_rule_set_is_there(server):
    with returning(server, ZOE) as zoe:
        (saved,) = zoe.get("/api/rules/sets").json()["saved"]
    assert (saved["name"], saved["changes"]) == ("Sunday rules", {"target": 2500, "jokers": 2})
