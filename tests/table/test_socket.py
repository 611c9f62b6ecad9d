"""What travels over a real socket, to a real database."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from rummy5000.app.games.registry import Tables
from rummy5000.records.game_file import read_game, replay
from rummy5000.server.settings import Limits, Rate
from support.postgres import shared_postgres
from support.servers import PATIENCE, running_server, wait_until
from support.tabletop import DECK


@pytest.fixture
def three(gather, still):
    return gather(still, "Ann", "Bob", "Cy")


def close_code(player):
    with pytest.raises(ConnectionClosed) as closed:
        player.wait_for("the end")
    return closed.value.rcvd.code


def test_a_game_is_played_to_its_end_kept_and_played_again(player, brisk):
    me = player(brisk).open("/new", bot=["medium", "beginner"], target=600)
    end = me.play_on(Random(1))
    played = replay(read_game(me.get(f"/t/{me.table}/game.rummy").content))
    assert (list(played.totals), played.winner) == (end["sheet"]["totals"], end["end"]["winner"])
    (listed,) = me.get("/api/tables").json()["tables"]
    assert (listed["status"], listed["scores"]) == ("finished", end["sheet"]["rounds"])

    again = me.do("rematch")["table"]
    assert me.do("rematch")["table"] == again
    fresh = me.visit(again).state
    assert (fresh["sheet"]["totals"], fresh["rules"]) == ([0, 0, 0], end["rules"])


@pytest.mark.parametrize("calls", ["race", "relaxed", "sharp"])
def test_people_and_bots_finish_a_game_together(gather, brisk, calls):
    people = gather(brisk, "Ann", "Bob", bot=["easy", "medium"], calls=calls, target=300)
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(lambda person: person.play_on(Random(2)), people)
    assert first["sheet"] == second["sheet"]
    assert max(first["sheet"]["totals"]) >= 300


def test_the_client_in_the_manual_plays_a_game(brisk, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    manual = (Path(__file__).parents[2] / "docs/protocol.md").read_text(encoding="utf-8")
    names = {}
    exec(manual.split("```python")[1].split("```")[0], names)
    assert " with " in names["play"](f"127.0.0.1:{brisk.port}")


def test_later_states_hold_only_what_changed_and_add_up_to_the_whole(three):
    ann, bob, _ = three
    ann.play("draw", "meld 4H 5H 6H", "discard KC")
    pieced = bob.until(lambda state: state["you"]["turn"])
    assert "rules" not in bob.heard[-1]["state"]
    whole = bob.visit().state
    assert whole["recap"][-1] == "Ann discarded the K♣."
    assert {**pieced, "recap": None} == {**whole, "recap": None}


def test_a_repeated_id_happens_once_even_on_a_new_socket(three):
    ann = three[0]
    take = {"id": "once", "at": ann.state["at"], "moves": ["take 1"]}
    ann.do("move", **take)
    ann.do("undo", at=ann.state["at"])
    ann.visit()
    assert ann.send("move", **take)["type"] == "ok"
    assert ann.send("move", **take | {"at": ann.state["at"]})["type"] == "ok"
    assert ann.state["board"]["pile"] == ["8S"]


def test_one_players_id_is_nothing_to_another(three):
    ann, bob, _ = three
    ann.do("move", id="same", at=ann.state["at"], moves=["draw"])
    assert bob.refused("move", id="same", at=ann.state["at"], moves=["draw"])


def test_a_double_tap_plays_once(three):
    ann = three[0]
    taps = [ann.post_command("move", at=ann.state["at"], moves=["draw"]) for _ in range(2)]
    assert [ann.reply_to(tap).get("code") for tap in taps] == [None, "stale"]
    assert len(ann.state["hand"]) == 6


def test_two_calls_at_once_give_one_winner_and_a_word_to_the_loser(three):
    ann, *callers = three
    ann.play("draw", "meld 4H 5H 6H", "discard 7H")
    sent = [caller.post_command("call", window=ann.state["at"]) for caller in callers]
    replies = [caller.reply_to(call) for caller, call in zip(callers, sent, strict=True)]
    assert [reply.get("reason") for reply in replies] in (
        [None, "Bob got that “Rummy!” before you."],
        ["Cy got that “Rummy!” before you.", None],
    )


BAD_MESSAGES = [
    ("", "one JSON object"),
    ("draw", "one JSON object"),
    (b"\xff\xfe", "one JSON object"),
    ("[" * 4000, "one JSON object"),
    ('{"type": "join", "id": "1", "name": "\\ud800"}', "one JSON object"),
    ('{"type": "shuffle", "id": "2"}', '"type"'),
    ('{"type": "undo", "at": 1}', '"id"'),
    ('{"type": "move", "id": "3", "at": "3", "moves": ["draw"]}', '"at"'),
    ('{"type": "move", "id": "4", "at": 3, "moves": []}', '"moves"'),
    ('{"type": "skip", "id": "5", "seat": 1}', '"seat"'),
    ('{"type": "react", "id": "6", "emoji": "<img>"}', '"emoji"'),
    ('{"type": "configure", "id": "7", "turn_seconds": 1}', '"turn_seconds"'),
    (json.dumps({"type": "join", "id": "8", "name": "x" * 5000}), "at most 4,096 bytes"),
]


def test_a_bad_message_gets_its_reason_and_a_fresh_view_and_harms_nothing(three):
    ann = three[0]
    version = ann.version
    for message, cause in BAD_MESSAGES:
        ann.socket.send(message)
        assert cause in ann.wait_for("refused")["reason"]
        assert (ann.heard[-2]["full"], ann.version) == (True, version)
    assert ann.heard[-1]["id"] == "8"
    for move in ("fold", "take 99999999999999999999999", "lay 7H m0", "discard \x00"):
        assert ann.refused("move", at=ann.state["at"], moves=[move])["code"] != "fault"
    assert ann.refused("ask", at=ann.state["at"], cards=["ZZ"])["code"] == "malformed"
    assert ann.refused("ask", at=ann.state["at"])["code"] == "malformed"
    ann.play("draw")


def test_a_huge_message_closes_only_its_own_socket(three):
    ann, bob, _ = three
    bob.socket.send("x" * 70_000)
    assert close_code(bob) == 1009
    ann.play("draw")


def test_a_hint_comes_from_the_coach_and_can_be_played(three, monkeypatch):
    monkeypatch.setattr("rummy5000.table.session.thinking.HINT_SECONDS", PATIENCE)
    ann = three[0]
    ann.play("draw")
    hint = ann.do("hint", at=ann.state["at"])
    [step, *_] = hint["steps"]
    assert step["reason"]
    assert set(step["cards"]) <= set(ann.state["hand"])
    ann.do("move", at=hint["at"], moves=[move for step in hint["steps"] for move in step["moves"]])


def test_a_socket_from_another_origin_is_refused(three):
    with pytest.raises(InvalidStatus, match="403"):
        three[0].dial(three[0].table, origin="http://elsewhere.test")


def test_a_game_against_bots_is_private(player, still):
    mine, stranger = player(still).open(), player(still)
    for table in (mine.table, "nothing"):
        stranger.dial(table)
        assert close_code(stranger) == 4404
        for page in ("", "/invite", "/game.rummy"):
            assert stranger.get(f"/t/{table}{page}").status_code == 404
    assert stranger.get("/api/tables").json() == {"tables": []}


def test_the_invite_link_takes_no_seat_and_shows_no_hand(three, player, still):
    ann, watcher = three[0], player(still)
    assert watcher.get(f"/t/{ann.table}").status_code == 200
    assert watcher.get(f"/t/{ann.table}/game.rummy").status_code == 404
    assert watcher.visit(ann.table).state["hand"] is None
    assert len(ann.until(lambda state: state["watchers"] == 1)["seats"]) == 3


def test_someone_removed_is_cut_off_and_kept_out(three):
    ann, bob, _ = three
    ann.do("remove", seat=1, name="Bob")
    assert close_code(bob) == 4403
    bob.dial(bob.table)
    assert close_code(bob) == 4403
    assert bob.get("/api/tables").json() == {"tables": []}


def test_deleting_a_table_closes_its_sockets(player, still):
    me = player(still).open()
    assert me.post(f"/t/{me.table}/delete").status_code == 303
    assert close_code(me) == 4404


def test_a_reaction_goes_to_all_and_a_nudge_to_one_and_neither_is_saved(three):
    ann, bob, cy = three
    version = ann.version
    bob.do("nudge")
    assert "only just been nudged" in cy.refused("nudge")["reason"]
    assert ann.refused("nudge")["code"] == "not_now"
    bob.do("react", emoji="👏")
    for person in (ann, cy):
        assert person.wait_for("reaction") == {"type": "reaction", "seat": 1, "emoji": "👏"}
    nudged = [any(heard["type"] == "nudge" for heard in person.heard) for person in three]
    assert nudged == [True, False, False]
    assert ann.visit().version == version


def test_the_others_see_who_is_away_and_who_is_back(gather, brisk):
    ann, bob = gather(brisk, "Ann", "Bob")
    bob.hang_up()
    ann.until(lambda state: state["seats"][1]["away"])
    bob.visit()
    ann.until(lambda state: not state["seats"][1]["away"])


def test_a_socket_that_only_looks_open_is_pinged_and_then_dropped(player, brisk, monkeypatch):
    monkeypatch.setattr("rummy5000.app.games.scheduler.HEARTBEAT", 20)
    me = player(brisk).open("/friends")
    me.wait_for("ping")
    monkeypatch.setattr("rummy5000.app.games.scheduler.SILENCE", 100)
    wait_until(lambda: me.socket.close_code, "the server to give up")
    assert me.socket.close_code == 1013


def test_an_idle_table_leaves_memory_and_comes_back_as_it_was(player, brisk):
    me = player(brisk).open()
    me.play_on(Random(3), lambda state: state["sheet"]["rounds"] and state["you"]["draw"])
    me.play("draw")
    before = me.visit().state
    me.hang_up()
    wait_until(
        lambda: brisk.app.state.application[Tables].in_memory == 0, "the table to leave memory"
    )
    assert me.visit().state == before


@pytest.mark.full
def test_two_servers_show_one_table_and_one_countdown(gather):
    shared = {"database": shared_postgres().new_database(), "decks": [DECK], "pace": 1000}
    with running_server(**shared) as first, running_server(**shared) as second:
        ann, bob, _ = gather(first, "Ann", "Bob", "Cy")
        ann.do("configure", turn_seconds=60)
        bob.server = second
        bob.visit().until(lambda state: state["clock"] == ann.state["clock"])
        assert not any(seat["away"] for seat in bob.state["seats"])
        ann.play("draw", "discard KC")
        bob.play("draw")
        ann.until(lambda state: state["board"]["cards"] == [5, 5, 3])


def test_commands_and_rematches_past_their_limits_are_refused(player):
    limits = Limits(commands=Rate(3, 0.001), creations=Rate(1, 0.001))
    with running_server(limits=limits, decks=[DECK], pace=0.002) as server:
        me = player(server).open()
        assert me.post("/play").status_code == 429
        me.do("request_finish")
        me.phase("over")
        assert "a great many games" in me.refused("rematch")["reason"]
        me.do("skip")
        assert me.refused("skip")["code"] == "too_fast"
