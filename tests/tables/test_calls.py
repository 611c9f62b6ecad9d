"""The three kinds of "Rummy!", among people and bots."""

import pytest

from support.tabletop import Tabletop

KINDS = ("race", "relaxed", "sharp")


def after_discard(calls, *names, bots=(), card="7H", **rules):
    top = Tabletop.dealt(*names, bots=bots, settings={"calls": calls}, rules=rules)
    top.play("Ann", "draw", "meld 4H 5H 6H", f"discard {card}")
    return top


def caller(top):
    return next((event["seat"] for event in top.events("Ann") if event["kind"] == "rummy"), None)


@pytest.mark.parametrize("calls", ["race", "sharp"])
def test_the_first_call_wins_a_race_and_the_loser_is_told_who_did(calls):
    top = after_discard(calls, "Ann", "Bob", "Cy")
    window = top.table.position
    top.do("Cy", "call")
    refusal = top.refused("Bob", "call", window=window)
    assert (refusal.code, str(refusal)) == ("too_late", "Cy got that “Rummy!” before you.")
    assert top.refused("Cy", "call", window=window).code == "stale"
    assert top.state("Cy")["board"]["points"] == [15, 0, 5]
    top.play("Cy", "discard KD")
    top.wait(3000)
    assert top.table.turn == 1


@pytest.mark.parametrize("calls", KINDS)
def test_nobody_draws_during_a_window_and_the_discarder_cannot_call(calls):
    top = after_discard(calls, "Ann", "Bob", "Cy")
    assert top.refused("Bob", "move", moves=["draw"]).code == "not_now"
    assert top.refused("Ann", "call").code == "not_allowed"
    assert top.refused("a watcher", "call").code == "not_seated"
    assert top.refused("Bob", "call", move="pass").code == "malformed"


@pytest.mark.parametrize(("calls", "ms"), [("race", 6000), ("relaxed", 10_000), ("sharp", 3000)])
def test_a_window_closes_when_its_time_is_up(calls, ms):
    top = after_discard(calls, "Ann", "Bob", "Cy")
    assert top.state("Bob")["call"]["ends"] == top.now + ms
    top.wait(ms - 1)
    assert top.table.phase == "call"
    top.wait(1)
    assert (top.table.turn, caller(top)) == (1, None)


@pytest.mark.parametrize("calls", ["race", "relaxed"])
def test_a_window_closes_when_all_have_passed(calls):
    top = after_discard(calls, "Ann", "Bob", "Cy")
    top.do("Bob", "pass")
    assert top.refused("Bob", "call").code == "stale"
    assert top.table.phase == "call"
    top.do("Cy", "pass")
    assert top.table.turn == 1


@pytest.mark.parametrize("calls", ["race", "relaxed"])
def test_the_button_lights_only_for_a_real_chance(calls):
    assert after_discard(calls, "Ann", "Bob", "Cy", card="9C").table.turn == 1
    (option,) = after_discard(calls, "Ann", "Bob", "Cy").state("Cy")["call"]["options"]
    assert option["move"] == "rummy m1 high"
    assert option["picture"]["cards"][-1] == {"card": "7H", "owner": 2, "points": 5}


@pytest.mark.parametrize("calls", KINDS)
def test_a_late_call_never_claims_a_later_discard(calls):
    top = after_discard(calls, "Ann", "Bob", "Cy")
    first = top.table.position
    top.wait(10_000)
    top.play("Bob", "draw", "discard 3C")
    top.wait(10_000)
    top.play("Cy", "draw", "discard 2S")
    assert top.table.phase == "call"
    assert top.refused("Bob", "call", window=first).code == "too_late"
    assert caller(top) is None


@pytest.mark.parametrize("delay", [0, 777, 1999])
def test_a_bot_races_in_a_humans_time(delay):
    top = Tabletop.dealt("Ann", "Bob", bots=["medium"])
    top.wait(delay)
    top.play("Ann", "draw", "meld 4H 5H 6H", "discard 7H")
    top.wait(1999)
    assert caller(top) is None
    top.wait(2001)
    assert caller(top) == 2


def test_relaxed_goes_to_the_nearest_seat_however_quick_the_others_are():
    top = after_discard("relaxed", "Ann", "Bob", "Cy")
    top.do("Cy", "call")
    assert top.state("Cy")["call"]["said"] == "call"
    assert top.state("Bob")["call"]["said"] is None
    top.wait(9000)
    top.do("Bob", "call")
    assert (top.events("Cy")[-1]["seat"], top.events("Cy")[-1]["beat"]) == (1, [2])


def test_relaxed_does_not_wait_for_seats_that_cannot_win():
    top = after_discard("relaxed", "Ann", "Bob", "Cy")
    top.do("Bob", "call")
    assert caller(top) == 1


def test_relaxed_gives_the_card_to_a_farther_caller_when_the_nearer_is_silent():
    top = after_discard("relaxed", "Ann", "Bob", "Cy")
    top.do("Cy", "call")
    top.wait(10_000)
    assert caller(top) == 2


def test_relaxed_has_no_time_limit_with_one_person():
    script = ("draw", "discard 3C", "draw", "discard 2S")
    top = Tabletop.dealt("Ann", bots=["medium"] * 2, settings={"calls": "relaxed"}, script=script)
    top.play("Ann", "draw", "meld 4H 5H 6H", "discard KC")
    top.wait(3_600_000)
    assert top.state("Ann")["call"]["ends"] is None
    top.do("Ann", "call", move="rummy m1 low")
    assert top.state("Ann")["melds"][0]["cards"][0]["as"] == "3H"


@pytest.mark.parametrize("who", ["Ann", "Bob", "a watcher"])
def test_sharp_eyes_sends_the_same_whether_or_not_the_discard_fits(who):
    def sent(card):
        top = after_discard("sharp", "Ann", "Bob", bots=["medium"], card=card)
        top.do("Bob", "pass")
        top.wait(2999)
        state = top.state(who)
        del state["hand"]
        told = repr((state, top.events(who)[2:], top.table.version, top.deadline))
        symbol = card.replace("H", "♥").replace("C", "♣")
        return told.replace(f"'{card}'", "it").replace(symbol, "it")

    assert sent("7H") == sent("9C")


def test_sharp_eyes_explains_a_wrong_call_and_keeps_the_pause():
    top = after_discard("sharp", "Ann", "Bob", "Cy", card="9C")
    refusal = top.refused("Bob", "call")
    assert (refusal.code, "9♣ cannot be laid off" in str(refusal)) == ("wrong_call", True)
    assert top.deadline.ends == top.now + 3000


def test_under_sharp_eyes_a_bot_takes_what_the_people_miss():
    top = after_discard("sharp", "Ann", "Bob", bots=["medium"])
    top.wait(3000)
    assert caller(top) == 2


@pytest.mark.parametrize("calls", KINDS)
def test_there_is_no_window_where_the_house_rules_have_no_call(calls):
    assert after_discard(calls, "Ann", "Bob", "Cy", rummy_call=False).table.turn == 1
