"""The lobby, absence, and what needs consent."""

import pytest

from support.tabletop import Tabletop

SURE_OF_ABSENCE = 5000


def names(top):
    return [seat.name for seat in top.table.seats]


def arrives(top, who):
    top.present.add(who)
    return who


def test_the_host_arranges_the_table_and_the_first_dealer_follows_their_seat():
    top = Tabletop("Ann")
    assert top.refused("Ann", "deal").code == "not_now"
    top.do(arrives(top, "Bob"), "join", name="Bob")
    top.do("Ann", "add_bot", level="easy")
    top.do("Ann", "configure", first_dealer=1, preset="quick", rules={"steal": "off"})
    top.do("Ann", "arrange", order=[1, 2, 0])
    seen = top.state("Bob")
    assert names(top) == ["Bob", "Max", "Ann"]
    assert seen["rules"]["changes"] == {"target": 1500, "steal": "off"}
    assert len(seen["rules"]["words"]) == 2
    top.do("Ann", "deal")
    assert top.state("Bob")["cut"]["dealer"] == 0


def test_left_to_chance_any_seat_may_deal_first():
    dealers = set()
    for seed in range(20):
        top = Tabletop("Ann", "Bob", "Cy", seed=seed)
        top.do("Ann", "deal")
        dealers.add(top.state("Ann")["cut"]["dealer"])
    assert dealers == {0, 1, 2}


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("deal", {}),
        ("add_bot", {"level": "easy"}),
        ("arrange", {"order": [1, 0]}),
        ("configure", {"hints": False}),
        ("remove", {"seat": 0, "name": "Ann"}),
        ("stand_in", {"seat": 0, "on": True}),
    ],
)
def test_a_guest_cannot_do_the_hosts_work(kind, keys):
    assert Tabletop("Ann", "Bob").refused("Bob", kind, **keys).code == "not_host"


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("deal", {}),
        ("add_bot", {"level": "easy"}),
        ("arrange", {"order": [2, 1, 0]}),
        ("configure", {"rules": {"target": 100}}),
        ("configure", {"first_dealer": 1}),
        ("leave", {}),
    ],
)
def test_the_deal_fixes_the_seats_and_the_rules(kind, keys):
    assert Tabletop.dealt("Ann", "Bob", "Cy").refused("Ann", kind, **keys).code == "not_now"


def test_joining_twice_makes_no_second_player():
    top = Tabletop("Ann")
    top.do("Bob", "join", name="Bob")
    top.do("Bob", "join", name="Bobby")
    assert names(top) == ["Ann", "Bobby"]
    top.do("Bob", "leave")
    assert names(top) == ["Ann"]


@pytest.mark.parametrize("name", ["<b>Zoë</b>", "👩‍👩‍👧", "=SUM(A1)", 'O\'Neil "Jr"', "سارة"])
def test_a_name_is_kept_as_typed(name):
    top = Tabletop("Ann")
    top.do("Bob", "join", name=f"  {name} ")
    assert top.state("Ann")["seats"][1]["name"] == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" \u200b ", "Type a name"),
        ("x" * 25, "at most 24"),
        ("Bob\x1b[2J", "cannot be shown"),
        ("\u202eboB", "cannot be shown"),
        ("ＡＮＮ", "already called"),
    ],
)
def test_a_name_that_would_confuse_the_table_is_refused(name, cause):
    assert cause in str(Tabletop("Ann").refused("Bob", "join", name=name))


def test_a_table_seats_eight():
    top = Tabletop("Ann", bots=["easy"] * 7)
    assert "full" in str(top.refused("Bob", "join", name="Bob"))
    assert "full" in str(top.refused("Ann", "add_bot", level="easy"))


def test_rules_that_do_not_suit_the_seats_are_refused_at_the_deal():
    top = Tabletop("Ann", bots=["easy"] * 4, rules={"packs": 1})
    assert str(top.refused("Ann", "deal")) == "One pack serves up to four players, not 5."


def test_a_removed_stranger_cannot_come_back():
    top = Tabletop("Ann", "Bob", "Eve")
    assert top.refused("Ann", "remove", seat=1, name="Eve").code == "stale"
    top.do("Ann", "remove", seat=2, name="Eve")
    assert names(top) == ["Ann", "Bob"]
    assert top.refused("Eve", "join", name="Eva").code == "not_allowed"


def test_a_bot_takes_the_seat_of_someone_removed_during_a_game():
    top = Tabletop.dealt("Ann", "Eve", "Cy")
    top.do("Ann", "remove", seat=1, name="Eve")
    assert top.table.seats[1].bot == "medium"
    assert top.state("Eve")["hand"] is None


def test_carried_totals_find_their_seats_by_name():
    top = Tabletop.dealt("Cy", "ann", "Robert", carried=(("Ann", 900), ("Bob", -40), ("Cy", 75)))
    assert top.state("Cy")["sheet"]["totals"] == [75, 900, -40]
    assert top.record().starting_totals == (75, 900, -40)


def test_a_latecomer_takes_a_bots_seat_with_the_hosts_consent():
    top = Tabletop.dealt("Ann", "Bob", bots=["easy"])
    assert top.refused(arrives(top, "Sam"), "join", name="Sam").code == "not_now"
    top.do("Sam", "request_seat", seat=2, name="Sam")
    (request,) = top.state("Ann")["requests"]
    assert (request["text"], request["vote"]) == ("Sam asks to take over Max’s seat.", True)
    assert top.refused("Bob", "vote", request=request["id"], yes=True).code == "not_host"
    assert top.refused("Sam", "vote", request=request["id"], yes=True).code == "not_seated"
    assert top.state("Sam")["hand"] is None
    top.vote("Ann")
    assert sorted(top.state("Sam")["hand"]) == ["10C", "2S", "KD"]
    assert top.state("Ann")["requests"] == []


def test_a_lost_cookie_gets_its_seat_back_when_everyone_present_approves():
    top = Tabletop.dealt("Ann", "Bob", "Cy")
    new = arrives(top, "Ann’s new phone")
    assert top.refused(new, "request_seat", seat=0).code == "not_allowed"
    top.present.remove("Ann")
    top.do(new, "request_seat", seat=0)
    top.vote("Bob")
    assert top.state(new)["hand"] is None
    top.vote("Cy")
    you = top.state(new)["you"]
    assert (you["seat"], you["host"], you["turn"]) == (0, True, True)
    assert top.state("Ann")["hand"] is None


def test_one_no_ends_a_request():
    top = Tabletop.dealt("Ann", "Bob", "Cy")
    top.present.remove("Cy")
    top.do(arrives(top, "Eve"), "request_seat", seat=2)
    top.vote("Ann")
    top.vote("Bob", yes=False)
    assert (top.state("Eve")["requests"], top.state("Eve")["hand"]) == ([], None)


def test_nobody_gets_a_seat_by_asking_at_an_empty_table():
    top = Tabletop.dealt("Ann", "Bob", "Cy")
    top.present = {"Eve"}
    top.do("Eve", "request_seat", seat=0)
    top.wait(3_600_000)
    assert top.state("Eve")["hand"] is None


def test_a_restart_does_not_pass_a_request_over_those_still_reconnecting():
    top = Tabletop.dealt("Ann", "Bob", "Cy")
    top.do("Ann", "request_finish")
    top.vote("Bob")
    top.present, top.awake_since = {"Ann"}, top.now
    top.wait(SURE_OF_ABSENCE - 1)
    top.present = {"Ann", "Bob", "Cy"}
    top.wait(60_000)
    assert not top.table.over


def test_the_table_waits_for_someone_away_or_lets_a_bot_stand_in():
    top = Tabletop.dealt("Ann", "Bob", "Cy", rules={"rummy_call": False})
    top.play("Ann", "draw", "discard KC")
    assert top.refused("Ann", "stand_in", seat=1, on=True).code == "not_allowed"
    top.present.remove("Bob")
    assert top.state("Cy")["prompt"] == "It is Bob’s turn, but Bob is away."
    assert top.deadline is None
    top.do("Ann", "stand_in", seat=1, on=True)
    top.fire()
    assert top.state("Cy")["board"]["step"] == "play"
    top.do(arrives(top, "Bob"), "stand_in", seat=1, on=False)
    assert top.deadline is None
    assert top.state("Bob")["you"]["turn"]


def test_moving_takes_a_seat_back_from_its_stand_in():
    top = Tabletop.dealt("Ann", "Bob", "Cy")
    top.do("Ann", "stand_in", seat=0, on=True)
    top.play("Ann", "draw")
    assert not top.table.seats[0].stand_in


def test_someone_acts_as_host_until_the_host_is_back():
    top = Tabletop("Ann", "Bob", "Cy")
    assert top.refused("Bob", "act_as_host").code == "not_now"
    top.present.remove("Ann")
    assert top.state("Bob")["you"]["may_host"]
    top.do("Bob", "act_as_host")
    top.do("Bob", "add_bot", level="easy")
    assert top.refused("Bob", "remove", seat=0, name="Ann").code == "not_allowed"
    assert top.refused("Cy", "act_as_host").code == "not_now"
    arrives(top, "Ann")
    assert top.refused("Bob", "deal").code == "not_host"


def test_rules_keep_their_name_until_others_are_chosen():
    top = Tabletop("Ann")
    top.do("Ann", "configure", rules={"target": 900}, name=" Sunday  rules ")
    top.do("Ann", "configure", speed="fast")
    rules = top.state("Ann")["rules"]
    assert rules["title"] == "Sunday rules, to 900"
    assert rules["link"] == "/rules?name=Sunday+rules&target=900"
    assert top.refused("Ann", "configure", name="x" * 999).code == "malformed"
    top.do("Ann", "configure", preset="standard")
    assert top.state("Ann")["rules"]["name"] == ""


def test_a_scorepads_next_dealer_deals_first_unless_the_host_says_otherwise():
    top = Tabletop("Ann", carried_dealer="Bob")
    assert top.table.first_dealer is None
    top.do("Bob", "join", name="bob")
    assert top.table.first_dealer == 1
    top.do("Ann", "configure", first_dealer=None)
    top.do("Cy", "join", name="Cy")
    assert top.table.first_dealer is None
    assert Tabletop("Ann", carried_dealer="Ann").table.first_dealer == 0
