"""Each round stays with whoever played it: in the standings, the history and the game file."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from rummy5000.app.games.summary import Summary, summaries
from rummy5000.app.history.listing import listed_game
from rummy5000.app.history.standings import standings_page
from rummy5000.learn.replay.game import Studied, numbered_rounds
from rummy5000.learn.review.progress import latest_rounds
from rummy5000.ports.people import Person
from rummy5000.records.game_file import GameFileError, Player, read_game, replay, write_game
from rummy5000.storage import keys
from rummy5000.table.session.local import run_now
from rummy5000.table.summary import write_summary
from rummy5000.words import ENGLISH
from support.players import Player as Visitor
from support.servers import running_server
from support.tabletop import Tabletop

FIXTURES = Path(__file__).parents[1] / "fixtures"
EVES_SECRET = "e" * 64
EVE = keys.digest(EVES_SECRET)


def play_round(top):
    rounds, rng = len(top.table.scores), Random(1)
    while len(top.table.scores) == rounds:
        table = top.table
        if table.turn in table.people:
            who = table.seats[table.turn].visitor
            legal = top.state(who)["legal"]
            plays = [move for move in legal if not move.startswith(("discard", "steal", "take"))]
            top.play(who, rng.choice(plays or legal))
        elif table.phase == "result" and (late := set(table.people) - table.ready):
            top.do(table.seats[min(late)].visitor, "ready")
        else:
            top.fire()


def stored(summary, kind="table", finished=True):
    summary = json.loads(json.dumps(summary))
    times = {"created_at": 0, "updated_at": 0}
    return SimpleNamespace(
        id=str(id(summary)), kind=kind, owner="Ann", finished=finished, summary=summary, **times
    )


@pytest.fixture(scope="module")
def top():
    """Eve and a bot play the first round. Then Eve is removed, and Sam takes the bot's seat."""
    top = Tabletop("Ann", bots=["easy"], rules={"rounds": 2, "rummy_call": False})
    top.present |= {EVE, "Sam"}
    top.do(EVE, "join", name="Eve")
    top.do("Ann", "deal")
    play_round(top)
    top.do("Ann", "remove", seat=2, name="Eve")
    top.do("Sam", "request_seat", seat=1, name="Sam")
    top.vote("Ann")
    play_round(top)
    assert top.table.over
    return top


def standings_of(logs):
    return run_now(standings_page(SimpleNamespace(shared=None), summaries(logs), [], ENGLISH))


def test_the_standings_give_each_round_to_its_player(top):
    first, second = top.table.scores
    page = standings_of([stored(write_summary(top.table))])
    assert {(one.person.name, one.games): one.scores for one in page["standings"]} == {
        ("Ann", 1): [first[0], second[0]],
        ("Max", 0): [first[1]],
        ("Sam", 1): [second[1]],
        ("Eve", 0): [first[2]],
        ("Bea", 1): [second[2]],
    }
    [(one, ahead, behind, other)] = page["head_to_head"]
    totals = dict(zip(top.table.names, top.table.totals, strict=True))
    assert {one.name, other.name} == {"Ann", "Sam"}
    assert (ahead, behind) == ((1, 0) if totals[one.name] > totals[other.name] else (0, 1))


def test_the_history_says_which_rounds_were_yours(top):
    game = stored(write_summary(top.table))
    ann, eve, sam = (
        listed_game(Summary.of(game), Person((who,), who), 0) for who in ("Ann", EVE, "Sam")
    )
    assert (ann.part, ann.yours_alone) == (None, False)
    assert str(sam.part) == "You played from round 2"
    assert (str(eve.title), str(eve.standing)) == ("With Ann and Max", "You left after round 1")
    assert {one.name: one.total for one in eve.players} == dict(
        zip(("Ann", "Max", "Eve"), top.table.scores[0], strict=True)
    )


def test_progress_leaves_out_the_rounds_before_a_latecomer_sat_down(top):
    record = top.record()
    rounds = numbered_rounds(record)
    assert list(latest_rounds(Studied("", record.players, rounds, you=0))) == [1, 2]
    assert list(latest_rounds(Studied("", record.players, rounds, you=1))) == [2]


def test_the_game_file_names_each_rounds_players(top):
    text = write_game(top.record())
    assert text.startswith("rummy5000 game 2\n")
    assert read_game(text) == top.record()
    record = replay(read_game((FIXTURES / "v2/game.rummy").read_bytes())).record
    for game in (record, top.record()):
        assert [game.players_of(round_) for round_ in game.rounds] == [
            (Player("Ann"), Player("Max", "easy"), Player("Eve")),
            (Player("Ann"), Player("Sam"), Player("Bea", "medium")),
        ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("played-by 1 Zed", "already given on line 10"),
        ("played-by 3 Zed", "no player line gives seat 3"),
        ("played-by Zed", 'as in: played-by 0 "Ann Lee"'),
    ],
)
def test_a_wrong_played_by_line_is_named(line, cause):
    text = (FIXTURES / "v2/game.rummy").read_text("utf-8").replace('played-by 2 "Eve"', line)
    with pytest.raises(GameFileError, match=cause):
        read_game(text)


def test_a_seat_that_played_no_round_or_moved_to_a_new_device_is_not_noted_in_the_file():
    top = Tabletop("Ann", "Bob", "Eve", rules={"rummy_call": False})
    top.do("Ann", "deal")
    top.do("Ann", "remove", seat=2, name="Eve")
    play_round(top)
    top.present = {"Ann", "Bob’s new phone"}
    top.do("Bob’s new phone", "request_seat", seat=1)
    top.vote("Ann")
    assert top.table.seats[1].visitor == "Bob’s new phone"
    assert "played-by" not in write_game(top.record())


def test_people_are_told_apart_by_who_they_are_and_not_by_name():
    def table(*seats):
        names, visitors, bots = zip(*seats, strict=True)
        scores = {"scores": [[10, 20]], "totals": [10, 20], "winner": 1, "target": 20}
        return stored({"names": names, "visitors": visitors, "bots": bots, **scores})

    def pad(*names):
        scores = {"scores": [[1, 2, 3]], "totals": [1, 2, 3], "winner": None, "target": 20}
        return stored({"names": names, **scores}, "scorepad", finished=False)

    games = [
        table(("You", "a", None), ("Max", None, "easy")),
        table(("Annie", "a", None), ("Jo", "b", None)),
        table(("Ann", "a", None), ("Jo", "c", None)),
        pad("ANN", "Jo", "Max"),
    ]
    rows = standings_of(games)["standings"]
    assert sorted((one.person.name, one.won, one.games, one.scores) for one in rows) == [
        ("Annie", 0, 3, [1, 10, 10, 10]),
        ("Jo", 0, 0, [2]),
        ("Jo", 1, 1, [20]),
        ("Jo", 1, 1, [20]),
        ("Max", 0, 0, [3]),
        ("Max", 1, 1, [20]),
    ]


def test_a_game_stored_by_the_first_release_goes_back_to_the_player_who_was_removed(top, tmp_path):
    database, table = shutil.copyfile(FIXTURES / "v1/rummy5000.db", tmp_path / "old.db"), "t" * 20
    summary = write_summary(top.table)
    del summary["former"]
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(
            "INSERT INTO logs (id, kind, owner, version, finished, summary, created_at, updated_at)"
            " VALUES (?, 'table', 'Ann', ?, 1, ?, 1, 1)",
            (table, len(top.log), json.dumps(summary)),
        )
        rows = [(table, version, json.dumps(entry)) for version, entry in enumerate(top.log, 1)]
        connection.executemany("INSERT INTO events VALUES (?, ?, ?)", rows)
    with running_server(database=database) as server, Visitor(server) as eve:
        eve.http.cookies.set("rummy5000", EVES_SECRET, domain="127.0.0.1")
        history = eve.get("/history").text
        assert "You left after round 1" in history
        assert f'href="/t/{table}"' not in history
        assert "Eve" in re.findall("<bdi>(.*?)</bdi>", eve.get("/standings").text)
        assert eve.get("/api/tables").json() == {"tables": []}
        record = replay(read_game(eve.get(f"/t/{table}/game.rummy").content)).record
        assert [player.name for player in record.players] == ["Ann", "Max", "Eve"]
        assert [round_.scores for round_ in record.rounds] == [top.table.scores[0]]
        assert eve.get(f"/t/{table}/replay").status_code == 200
        assert eve.get(f"/t/{table}/replay?round=2").status_code == 404


def test_someone_removed_keeps_the_game_in_their_history(brisk, gather):
    ann, eve = gather(brisk, "Ann", "Eve", bot="easy")
    seat = eve.state["you"]["seat"]
    eve.do("stand_in", seat=seat, on=True)
    ann.play_on(Random(1), until=lambda state: state["phase"] == "result")
    ann.do("remove", seat=seat, name="Eve")
    assert "You left after round 1" in eve.get("/history").text
    assert ann.table not in eve.get("/").text
    assert ann.post(f"/t/{ann.table}/delete").status_code == 409

    assert "Eve" in ann.get(f"/t/{ann.table}/game.rummy").text
    assert eve.post("/data/erase").status_code == 303
    ann.until(lambda _: "erased their data" in ann.events[-1]["text"])
    for page in (f"/t/{ann.table}/game.rummy", "/standings"):
        assert "Eve" not in ann.get(page).text
        assert "Anon 1" in ann.get(page).text
