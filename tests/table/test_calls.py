"""The three kinds of "Rummy!", among people and bots."""

import pytest

from support.decks import stacked_deck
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


def after_a_discard_that_fits_twice(calls):
    """The 7♥ fits Ann's run, which is meld 1, and her set."""
    deck = stacked_deck("8C 4H 5H 6H 7C 7D 7S 7H 9D", "2C 3D KD", "3C 8H 5S JD", stock="QS")
    top = Tabletop.dealt("Ann", "Bob", "Cy", deck=deck, settings={"calls": calls})
    top.play("Ann", "draw", "meld 4H 5H 6H", "meld 7C 7D 7S", "discard 7H")
    return top


@pytest.mark.parametrize("calls", KINDS)
def test_a_caller_wins_the_card_first_and_then_chooses_its_place(calls):
    top = after_a_discard_that_fits_twice(calls)
    assert bool(top.state("Bob")["call"]["options"]) == (calls != "sharp")
    top.do("Bob", "call", choose=True)
    top.wait(14_000)

    assert [option["meld"] for option in top.state("Bob")["call"]["options"]] == [1, 2]
    assert top.state("Cy")["prompt"] == "Bob won the call, and is choosing where the 7♥ goes."
    assert not top.state("Cy")["call"]["may_call"]
    assert str(top.refused("Cy", "call")) == "Bob got that “Rummy!” before you."
    assert top.refused("Bob", "pass").code == "stale"
    top.do("Bob", "call", move="rummy m2")
    assert [len(meld["cards"]) for meld in top.state("Ann")["melds"]] == [3, 4]
    assert caller(top) == 1


@pytest.mark.parametrize("calls", KINDS)
def test_a_winner_who_never_chooses_still_scores_the_card(calls):
    top = after_a_discard_that_fits_twice(calls)
    top.do("Cy", "call", choose=True)
    top.wait(10_000 + 15_000)
    assert caller(top) == 2
    assert [len(meld["cards"]) for meld in top.state("Ann")["melds"]] == [4, 3]


def test_a_relaxed_call_that_is_beaten_chooses_nothing():
    top = after_a_discard_that_fits_twice("relaxed")
    top.do("Cy", "call", choose=True)
    assert top.state("Cy")["call"]["winner"] is None
    top.do("Bob", "call", move="rummy m2")
    assert [event["beat"] for event in top.events("Cy") if event["kind"] == "rummy"] == [[2]]


def test_a_card_with_one_place_needs_no_choosing():
    top = after_discard("sharp", "Ann", "Bob", "Cy")
    top.do("Cy", "call", choose=True)
    assert caller(top) == 2
