from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest

from rummy5000.bots.memory import recall
from rummy5000.coach.odds import discard_risks
from rummy5000.lab import evaluate
from rummy5000.records.game_file import write_game
from rummy5000.records.position import read_position
from support.blunders import as_record, blundered_round
from support.memory import MemoryServer
from support.players import Player

POSITION = """\
wild: 7
pile: 9C 4S
m1: 4H 7S 6H; seat 1
seat 0: 4C 4D 5H 10S JS 2D
seat 1: 5 in hand QC QD
seat 2: 3 in hand"""


@pytest.fixture
def ann():
    with MemoryServer(pace=0) as server:
        yield Player(server)


def analyse(player, position=POSITION, **more):
    return player.http.post(f"{player.server.url}/analyse", json={"position": position, **more})


def test_the_ways_to_play_are_whole_turns_with_the_table_after_each_step(ann):
    found = analyse(ann).json()
    best, *others = found["options"]
    assert best["key"].startswith("take 1; ")
    assert [option["cost"] for option in found["options"]] == sorted(
        o["cost"] for o in found["options"]
    )
    assert best["steps"][-1]["frame"]["points"][0] >= 115
    assert best["wins"] is None
    [draw] = [option for option in others if option["key"] == "draw"]
    assert draw["steps"][0]["frame"]["hand"][-1] is None
    assert sum(found["unseen"].values()) == 52 - 13
    assert "QC" not in found["unseen"]
    assert {"7C", "3H", "9S", "QS"} <= set(found["helpful"])


def test_a_move_of_ones_own_has_a_cost_and_a_reason(ann):
    found = analyse(ann, f"{POSITION}\nseat 0 to move: play", tried=["discard 5H"]).json()
    [own] = [option for option in found["options"] if option["steps"][0]["own"]]
    assert own["cost"] > 100
    assert not own["close"]
    assert "5♥" in own["reason"]
    assert found["next"] == []


@pytest.mark.parametrize("tried", [["take 9"], ["draw", "discard 2D"], ["nonsense"]])
def test_a_move_that_cannot_be_tried_is_refused(ann, tried):
    answer = analyse(ann, tried=tried)
    assert (answer.status_code, bool(answer.json()["detail"])) == (400, True)


def test_an_impossible_position_names_the_card(ann):
    answer = analyse(ann, POSITION.replace("9C", "JS"))
    assert (answer.status_code, answer.json()["card"]) == (400, "JS")


def test_a_discard_is_as_risky_as_the_next_hand_makes_it():
    view = read_position("wild: 7\nm1: 4H 5H 6H\nhand: QH 3H 2C\nseat 1: QC QD 9S").view
    assert discard_risks(recall(view), 4) == {"QH": 1, "3H": 1, "2C": 0}


def test_a_position_is_played_from_there_to_the_end_of_its_round(ann):
    text = f"{POSITION}\ntotals: 100 200 300"
    answer = ann.post("/analyse/play", position=text)
    table = ann.visit(answer.headers["location"].removeprefix("/t/"))
    assert sorted(table.state["hand"]) == sorted(read_position(text).view.hand)
    assert table.state["sheet"]["totals"] == [100, 200, 300]
    assert parse_qs(urlsplit(table.state["table"]["practice"]).query) == {"position": [text]}
    assert table.do("hint", at=table.state["at"])["steps"][0]["moves"] == ["take 1"]
    assert table.play_on(Random(0), lambda state: state["result"])["result"]["proof"] is None
    assert "round 1" not in ann.get(f"{answer.headers['location']}/game.rummy").text


def test_a_replay_opens_on_the_board_with_what_that_seat_had_seen(ann):
    round_ = blundered_round()
    sent = {"file": ("game.rummy", write_game(as_record(round_)).encode())}
    link = ann.http.post(f"{ann.server.url}/replay", files=sent).headers["location"]
    answer = ann.get(link.removesuffix("replay") + "analyse", params={"round": 1, "move": 1})
    query = parse_qs(urlsplit(answer.headers["location"]).query)
    assert query["tried"] == ["discard 7S"]
    layout = read_position(query["position"][0]).layout
    assert layout.known[1] == (round_.view(None).upcards[1],)


def test_going_out_is_certain_only_for_a_turn_that_does_it():
    text = "wild: 7\nhand: 4C 4D 4H 9S\nseat 1: 12\nseat 0 to move: play"
    options = evaluate(text, playouts=2)
    assert [option.goes_out == 1 for option in options] == [len(o.moves) == 2 for o in options]
    assert all(option.goes_out > 0 for option in options)
