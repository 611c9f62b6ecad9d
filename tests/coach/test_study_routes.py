import json
import re
import sys
from collections import Counter
from dataclasses import replace
from html import unescape
from random import Random

import pytest

from rummy5000 import Rules
from rummy5000.learn.replay.files import FILES_KEPT, check_file
from rummy5000.learn.strategy import TIPS, measured
from rummy5000.records.game_file import Player, write_game
from support.blunders import (
    as_record,
    blundered_game,
    blundered_round,
    marked,
    visitor_who_blundered,
)
from support.commands import call_command
from support.decks import stacked_round
from support.players import Player as Visitor
from support.servers import running_server


@pytest.fixture(scope="module")
def server():
    with running_server(pace=0) as running:
        yield running


def send(visitor, data):
    return visitor.http.post(f"{visitor.server.url}/replay", files={"file": ("game.rummy", data)})


def opened(visitor, record):
    answer = send(visitor, write_game(record).encode())
    assert answer.status_code == 303, answer.text
    return answer.headers["location"].removesuffix("/replay")


def findings(visitor, link, **query):
    return events(visitor.get(f"{link}/findings", params=query))


def events(stream):
    *found, end = [json.loads(data) for data in re.findall(r"^data: (.*)$", stream.text, re.M)]
    assert end is None
    return found


def test_a_round_is_served_move_by_move(ann):
    film = ann.get(f"{opened(ann, blundered_game())}/rounds/1").json()
    frames = film["frames"]
    assert len(frames) == len(blundered_round().moves) + 1
    assert film["scores"] == blundered_round().scores()
    assert frames[1]["event"]["text"] == "Ann drew the 3♥."
    assert frames[1]["event"]["public"] == "Ann drew from the stock."
    assert frames[-1]["event"]["text"] == "Ann discarded the K♠. Ann went out."
    assert frames[2]["board"]["pile"] == ["9D", "7S"]
    assert sorted(frames[2]["hands"][0]) == ["3C", "3D", "3H", "KS"]


def test_a_stand_in_is_named_in_the_replay(ann):
    link = opened(ann, marked(blundered_game(), {1: "stand-in"}))
    told = ann.get(f"{link}/rounds/1").json()["frames"][2]["event"]["text"]
    assert told == "A stand-in for Ann discarded the 7♠."


def test_findings_come_for_the_asking_seat_first_and_are_worked_out_once(ann, server):
    link = opened(ann, blundered_game())
    found = findings(ann, link, seat=1)
    assert [(each["seat"], each["round"]) for each in found] == [(1, 1), (1, 2), (0, 1), (0, 2)]
    workers = server.host.pools
    jobs = workers.background.outcomes.total()
    assert findings(ann, link, round=1, seat=0, alone=1) == [found[2]]
    assert workers.background.outcomes.total() == jobs


def test_the_round_in_play_is_never_served(ann, other):
    ann.open("/new", bot="easy")
    link = f"/t/{ann.table}"
    assert "No round is finished yet" in ann.get(f"{link}/review").text
    assert ann.get(f"{link}/rounds/1").status_code == 404
    assert findings(ann, link) == []

    ann.play_on(Random(1), until=lambda state: state["phase"] == "result")
    ann.play_on(Random(1), until=lambda state: state["you"]["turn"])
    assert ann.get(f"{link}/rounds/1").json()["scores"] == ann.state["sheet"]["rounds"][0]
    in_play = len(ann.state["sheet"]["rounds"]) + 1
    for path in ("rounds/{}", "rounds/0", "rounds/-1", "findings?round={}", "replay?round={}"):
        assert ann.get(f"{link}/{path.format(in_play)}").status_code == 404
    assert ann.post(f"{link}/again", round=in_play, move=0).status_code == 404
    assert other.get(f"{link}/rounds/1").status_code == 404


def test_a_file_is_its_owners_alone_until_it_is_removed(ann, other):
    link = opened(ann, blundered_game())
    for path in ("replay", "review", "rounds/1", "findings"):
        assert other.get(f"{link}/{path}").status_code == 404
    assert other.post(f"{link}/delete").status_code == 404
    assert link in ann.get("/replay").text
    assert ann.get("/history").status_code == 200
    ann.post(f"{link}/delete")
    assert ann.get(f"{link}/replay").status_code == 404


def test_only_the_latest_files_are_kept(ann):
    links = [opened(ann, blundered_game()) for _ in range(FILES_KEPT + 1)]
    assert [ann.get(f"{link}/replay").status_code for link in links[:2]] == [404, 200]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"milk\neggs\n", "line 1"),
        (write_game(blundered_game()).replace("discard 7S", "discard 8S").encode(), "8S"),
        (write_game(replace(blundered_game(), rounds=())).encode(), "no round has been dealt"),
        (b"#" * 4_000_001, "at most 4 MB"),
    ],
    ids=["not a game", "illegal move", "no rounds", "too large"],
)
def test_a_bad_file_is_refused_with_its_cause(ann, data, cause):
    answer = send(ann, data)
    assert answer.status_code == 400
    assert cause in unescape(answer.text)


def test_a_game_too_long_for_the_browser_is_refused_unplayed():
    game = blundered_game()
    assert "1,002 rounds" in str(
        check_file(write_game(replace(game, rounds=game.rounds * 501)).encode())
    )


def test_a_long_game_opens_and_is_read_only_once(ann, monkeypatch):
    game = replace(blundered_game(), rules=Rules(target=100_000))
    link = opened(ann, replace(game, rounds=(game.rounds * 103)[:205]))
    assert ann.get(f"{link}/replay?round=205").status_code == 200
    monkeypatch.setattr("rummy5000.app.learn.studied_games.read_game", None)
    assert ann.get(f"{link}/rounds/205").json()["round"]["number"] == 205


def test_a_lobbys_download_is_replayed_but_not_played(ann, tmp_path):
    ann.open("/friends", name="Ann")
    (path := tmp_path / "lobby.rummy").write_bytes(ann.get(f"/t/{ann.table}/game.rummy").content)
    assert "round 1 is yet to be dealt" in call_command("replay", path).stdout
    assert "2 to 8 players, not 1" in call_command("play", path).stderr


def test_a_worker_that_dies_during_an_upload_says_what_is_true(ann, monkeypatch):
    monkeypatch.setattr("rummy5000.app.learn.replays.check_file", sys.exit)
    answer = send(ann, write_game(blundered_game()).encode())
    assert answer.status_code == 503
    assert "could not be checked just now. Nothing was kept" in answer.text
    assert "Files you have opened" not in answer.text


def test_progress_adds_up_the_visitors_own_reviews():
    with visitor_who_blundered() as ann, Visitor(ann.server) as other:
        link = f"/t/{ann.table}"
        [found] = findings(ann, link, alone=1)
        [progress] = events(ann.get("/progress/games"))
        assert "the coach will start your chart" in other.get("/progress").text
        assert events(other.get("/progress/games")) == []
    [game] = progress["games"]
    assert (game["link"], game["rounds"]) == (f"{link}/review", 1)
    assert game["lost"] == sum(mistake["cost"] for mistake in found["mistakes"]) > 0
    titles = Counter(mistake["title"] for mistake in found["mistakes"])
    del titles["A better way to play it"]
    commonest = progress["commonest"]
    assert commonest["times"] == titles[commonest["title"]] == max(titles.values())


def test_names_stay_text(ann):
    link = opened(ann, blundered_game((Player("<b>'\"</b>"), Player("Bob"))))
    for path in ("/replay", f"{link}/replay", f"{link}/review"):
        assert "<b>'" not in ann.get(path).text


def test_trying_again_seats_the_visitor_in_that_position(ann):
    # Names that a table would take for one another must not muddle the totals.
    twins = (Player("A" * 30 + "1"), Player("A" * 30 + "2"))
    link = opened(ann, blundered_game(twins))
    state = ann.open(f"{link}/again", round=2, move=1).state
    assert (state["you"]["seat"], state["you"]["turn"]) == (1, True)
    assert state["round"]["number"] == 2
    assert sorted(state["hand"]) == ["2D", "2H", "2S", "6H"]
    assert state["sheet"]["totals"] == blundered_round().scores()
    assert state["table"]["practice"] == f"{link}/review?seat=1"
    assert ann.get("/api/tables").json() == {"tables": []}
    assert ann.post(f"{link}/again", round=2, move=3).status_code == 400


def test_a_missed_call_can_be_tried_again(ann):
    moves = "draw; meld AC AD AH; discard AS; pass"
    round_ = stacked_round("6C AC AD AH AS 10H KD", "7C", pile="9D", stock="4S", moves=moves)
    state = ann.open(f"{opened(ann, as_record(round_))}/again", round=1, move=3).state
    assert (state["call"]["card"], state["call"]["may_call"]) == ("AS", True)


def test_the_strategy_page_gives_every_measured_figure(ann):
    page = ann.get("/strategy").text
    assert measured()["tips"].keys() == TIPS.keys()
    for name, tip in measured()["tips"].items():
        section = page.split(f'id="{name}"')[1].split("</article>")[0]
        assert f"{tip['wins']['value']}%" in section
