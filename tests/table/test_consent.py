"""Silence is no consent, and no table waits for ever on one person."""

import pytest

from rummy5000.table.decide.waiting import LOBBY_PATIENCE, PATIENCE
from rummy5000.table.model import events
from rummy5000.table.model.mode import LIVE
from rummy5000.table.timing import CUT, RECONNECT
from support.decks import stacked_deck
from support.tabletop import HANDS, Tabletop

ANN_GOES_OUT = ("draw", "meld 3H 4H 5H", "lay 6H m1", "lay 7H m1", "discard KC")


def three(**options):
    return Tabletop.dealt("Ann", "Bob", "Cy", **options)


def about_to_end():
    return three(deck=stacked_deck(*HANDS, pile="8S", stock="3H"))


@pytest.fixture
def cy_is_silent():
    top = three()
    top.do("Ann", "request_finish")
    top.vote("Bob")
    return top


def last_word(top, who):
    return top.events(who)[-1]["text"]


def test_someone_who_was_asked_and_stepped_out_is_awaited(cy_is_silent):
    top = cy_is_silent
    top.present.remove("Cy")
    top.wait(LIVE.time_to_answer - 1)
    assert not top.table.over
    assert [top.state(who)["requests"][0]["awaited"] for who in ("Ann", "Bob", "Eve")] == [[2]] * 3
    top.present.add("Cy")
    top.vote("Cy")
    assert top.table.agreed


def test_an_unanswered_question_lapses(cy_is_silent):
    top = cy_is_silent
    top.wait(LIVE.time_to_answer)
    assert (top.table.over, top.table.requests) == (False, ())
    assert "has lapsed" in last_word(top, "Ann")


@pytest.mark.parametrize("alone", ["Ann", "Bob", "Cy"])
def test_resuming_alone_after_a_restart_ends_nothing(cy_is_silent, alone):
    top = cy_is_silent
    top.present, top.awake_since = {alone}, top.now
    top.wait(LIVE.time_to_answer)
    assert (top.table.over, top.table.requests) == (False, ())


def test_a_yes_from_last_week_does_not_count(cy_is_silent):
    top = cy_is_silent
    top.now = top.awake_since = top.now + 7 * 24 * 3_600_000
    top.vote("Cy")
    assert (top.table.over, top.table.requests) == (False, ())


def test_a_question_in_an_older_log_awaits_everyone():
    top = three()
    asked = top.table.version + 1
    agreed = [events.Consented(asked, who) for who in ("Ann", "Bob")]
    top.append([events.Requested("finish", "Ann", 0, "Ann"), *agreed])
    top.present.remove("Cy")
    top.wait(LIVE.time_to_answer)
    assert not top.table.over


def test_someone_already_gone_is_not_awaited_unless_they_look_in():
    for looks_in in (False, True):
        top = three()
        top.present.remove("Cy")
        top.do("Ann", "request_finish")
        if looks_in:
            top.present.add("Cy")
            top.wait(0)
            top.present.remove("Cy")
        top.vote("Bob")
        assert top.table.over != looks_in


def test_a_question_about_the_totals_lapses_when_they_change():
    top = about_to_end()
    top.do("Bob", "request_finish")
    top.play("Ann", *ANN_GOES_OUT)
    assert (top.table.phase, top.table.requests) == ("result", ())


@pytest.mark.parametrize(
    ("asker", "kind", "keys"),
    [("Bob", "request_finish", {}), ("Eve", "request_seat", {"seat": 2, "name": "Eve"})],
)
def test_a_request_lapses_when_its_asker_leaves(asker, kind, keys):
    top = Tabletop.dealt("Ann", "Bob", bots=["easy"])
    top.present.add(asker)
    top.do(asker, kind, **keys)
    top.present.remove(asker)
    top.awake_since = top.now
    top.vote("Ann")
    top.wait(RECONNECT)
    assert (top.table.over, top.table.requests, top.table.seats[2].bot) == (False, (), "easy")


def test_a_seat_is_not_given_away_over_someone_who_was_asked():
    top = three()
    top.present = {"Ann", "Bob", "Eve"}
    top.do("Eve", "request_seat", seat=2)
    top.vote("Ann")
    top.present.remove("Bob")
    top.wait(LIVE.time_to_answer)
    assert top.state("Eve")["hand"] is None
    assert last_word(top, "Eve") == "The request for Cy’s seat has lapsed."


def test_finishing_before_any_score_is_no_tie(cy_is_silent):
    cy_is_silent.vote("Cy")
    assert cy_is_silent.state("Ann")["end"]["text"] == "The game ended before any round was scored."


def test_a_guest_acts_as_host_while_the_host_takes_a_break():
    top = three()
    top.do("Ann", "stand_in", seat=0, on=True)
    top.present.remove("Bob")
    assert [top.state(who)["you"]["may_host"] for who in ("Ann", "Cy")] == [False, True]
    top.do("Cy", "act_as_host")
    top.do("Cy", "stand_in", seat=1, on=True)
    assert [(s["owner"], s["host"]) for s in top.state("Cy")["seats"][::2]] == [
        (True, False),
        (False, True),
    ]
    top.do("Ann", "stand_in", seat=0, on=False)
    assert [top.state(who)["you"]["host"] for who in ("Ann", "Cy")] == [True, False]


def at_the_hosts_turn():
    return three(), 0, PATIENCE


def at_a_dropped_guests_turn():
    top = three()
    top.play("Ann", "draw", "discard KC")
    top.present.remove("Bob")
    return top, 1, PATIENCE


def between_rounds():
    top = about_to_end()
    top.play("Ann", *ANN_GOES_OUT)
    top.do("Bob", "ready")
    top.do("Cy", "ready")
    return top, 0, PATIENCE


def at_an_untimed_call():
    top = three(settings={"calls": "relaxed"})
    top.play("Ann", "draw", "meld 4H 5H 6H", "discard 7H")
    top.do("Ann", "stand_in", seat=0, on=True)
    top.do("Cy", "stand_in", seat=2, on=True)
    return top, 1, PATIENCE


def in_the_lobby():
    return Tabletop("Ann", "Bob", "Cy"), 0, LOBBY_PATIENCE


@pytest.mark.parametrize(
    "held_up",
    [at_the_hosts_turn, at_a_dropped_guests_turn, between_rounds, at_an_untimed_call, in_the_lobby],
)
def test_after_a_while_a_guest_can_go_on_without_whoever_holds_the_table_up(held_up):
    top, seat, patience = held_up()
    position = top.table.position
    assert top.state("Cy")["waiting"] == {"seats": [seat], "ends": top.now + patience}
    top.wait(patience - 1)
    assert top.refused("Cy", "stand_in", seat=seat, on=True).code == "not_host"
    top.wait(1)
    assert top.refused("Cy", "stand_in", seat=1 - seat, on=True).code == "not_host"
    assert top.refused("Eve", "stand_in", seat=seat, on=True).code == "not_seated"
    top.do("Cy", "stand_in", seat=seat, on=True)
    if top.table.phase == "lobby":
        top.do("Cy", "act_as_host")
        top.do("Cy", "deal")
    top.wait(10_000)
    assert top.table.position != position


def test_a_turn_timer_is_all_the_patience_that_a_table_has():
    assert three(settings={"turn_seconds": 300}).state("Cy")["waiting"] is None


def test_someone_on_a_break_is_offered_their_turn_before_the_bot_takes_it():
    top = three()
    top.do("Bob", "stand_in", seat=1, on=True)
    top.play("Ann", "draw", "discard KC")
    top.wait(3000)
    assert top.state("Bob")["you"]["draw"]


@pytest.mark.parametrize("cut", ["by hand", "too slowly", "while away"])
def test_the_proof_says_whether_the_server_cut(cut):
    top = Tabletop("Ann", "Bob", first_dealer=0)
    top.do("Ann", "deal")
    if cut == "by hand":
        top.do("Bob", "cut", place=5)
    elif cut == "while away":
        top.present.remove("Bob")
    top.wait(CUT)
    top.present.add("Bob")
    for seat, who in enumerate(("Ann", "Bob")):
        top.do(who, "stand_in", seat=seat, on=True)
    top.wait(3_600_000)
    proof = top.state("Ann")["result"]["proof"]
    assert (proof["cutter"], proof["by_server"]) == (1, cut != "by hand")
