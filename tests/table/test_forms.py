"""Making a table and finding one."""

import json
from pathlib import Path

import pytest

from rummy5000.server.settings import Limits, Rate
from support.servers import running_server


def test_play_now_deals_against_two_bots_and_lets_the_person_lead(player, brisk):
    state = player(brisk).open("/play").phase("play")
    assert [seat["bot"] for seat in state["seats"]] == [None, "medium", "beginner"]
    assert state["settings"]["calls"] == "relaxed"
    assert state["you"]["turn"]
    assert len(state["hand"]) == state["round"]["upcards"][0]["count"] + 1


def test_the_form_chooses_the_bots_the_rules_and_the_call(player, brisk):
    form = {"preset": "penalty", "rules": '{"steal": "exact"}', "target": " 2,500", "dealer": "0"}
    me = player(brisk).open("/new", bot=["easy", ""] * 7, calls="sharp", speed="", **form)
    assert len(me.state["seats"]) == 8
    assert (me.state["settings"]["calls"], me.state["table"]["first_dealer"]) == ("sharp", 0)
    assert me.state["rules"]["changes"] == {
        "target": 2500,
        "steal": "exact",
        "going_out_bonus": False,
        "deduct_hand": True,
    }


@pytest.mark.parametrize(("name", "totals"), [("", [900, -40]), ("bob", [-40, 900])])
def test_the_form_brings_totals_from_a_scorepad(player, brisk, name, totals):
    carried = {"player": ["Ann", "Bob"], "total": ["900", "−40"]}
    me = player(brisk).open("/new", bot="easy", name=name, **carried)
    assert me.state["sheet"]["start"] == totals


BAD_FORMS = [
    ({"bot": ""}, "1 to 7 bots"),
    ({"bot": ["easy"] * 8}, "seats 8"),
    ({"bot": "genius"}, "level must be one of"),
    ({"preset": "wild"}, "no preset"),
    ({"rules": "[1]"}, "JSON object"),
    ({"rules": "[" * 4000}, "JSON object"),
    ({"rules": '{"steel": "off"}'}, "Did you mean steal?"),
    ({"rules": '{"target": NaN}'}, "target"),
    ({"rules": '{"packs": 1}', "bot": ["easy"] * 4}, "One pack"),
    ({"target": "lots"}, "target"),
    ({"target": "5"}, "target"),
    ({"calls": "loud"}, "calls"),
    ({"dealer": "2"}, "from 0 to 1"),
    ({"name": "x" * 25}, "at most 24"),
    ({"player": "Ann"}, "one starting total"),
    ({"player": "Ann", "total": "9" * 30}, "total"),
    ({"player": "Ann", "total": "12,5"}, "total"),
    ({"player": ["Ann", "ann"], "total": [1, 2]}, "already called"),
]


def test_a_bad_form_is_told_its_cause_and_makes_no_table(player, brisk):
    me = player(brisk)
    for form, cause in BAD_FORMS:
        answer = me.post("/new", **{"bot": "easy", **form})
        assert (answer.status_code, cause in answer.text) == (400, True), (form, answer.text)
    assert me.get("/api/tables").json() == {"tables": []}


def test_a_form_from_another_origin_is_refused(player, brisk):
    answer = player(brisk).http.post(f"{brisk.url}/play", headers={"Origin": "http://other.test"})
    assert answer.status_code == 403


def test_a_code_leads_to_its_table_however_it_is_typed(player, brisk):
    host, guest = player(brisk).open("/friends"), player(brisk)
    invite = host.get(f"/t/{host.table}/invite").json()
    assert invite["link"] == f"{brisk.url}/t/{host.table}"
    typed = f" {invite['code'][:3].lower()}-{invite['code'][3:]} "
    assert guest.post("/join", code=typed).headers["location"] == f"/t/{host.table}"
    assert guest.post("/join", code="a&b").headers["location"] == "/join?code=a%26b&unknown=1"


def test_only_wrong_codes_count_against_the_limit(player):
    with running_server(limits=Limits(wrong_codes=Rate(2, 0.001))) as server:
        me = player(server).open("/friends")
        codes = [me.state["table"]["code"]] * 3 + ["wrong"] * 3
        assert [me.post("/join", code=code).status_code for code in codes] == [303] * 5 + [429]


def test_a_name_is_remembered_and_stays_text(player, brisk):
    name = '<b>Zoë</b> "🎉"'
    host = player(brisk).open("/friends")
    guest = player(brisk).visit(host.table)
    guest.do("join", name=name)
    assert "<b>Zoë" not in guest.get(f"/t/{host.table}").text
    download = guest.get(f"/t/{host.table}/game.rummy")
    assert download.headers["content-disposition"].count('"') == 2
    assert guest.open("/play").state["seats"][0]["name"] == name


def test_the_summary_in_the_manual_has_a_real_summarys_keys(player, brisk):
    manual = (Path(__file__).parents[2] / "docs/protocol.md").read_text("utf-8")
    example = json.loads(manual.split("```json\n")[1].split("```")[0])
    [summary] = player(brisk).open().get("/api/tables").json()["tables"]
    assert (list(summary), summary["names"]) == (list(example), example["names"])
