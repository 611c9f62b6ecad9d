"""One table, at which each socket reads its own language."""

import pytest

from support.servers import running_server
from support.tabletop import DECK


@pytest.fixture(scope="module")
def server():
    with running_server(decks=[DECK], pace=1000) as server:
        yield server


@pytest.fixture
def two(ann, other):
    """A host with no name who reads English, and Luz, who reads Spanish."""
    ann.open("/friends")
    other.http.cookies.set("rummy5000-language", "es")
    other.visit(ann.table).do("join", name="Luz")
    ann.do("add_bot", level="easy")
    ann.do("deal")
    other.phase("play")
    return ann, other


def test_the_log_the_prompt_and_the_recap(two):
    host, luz = two
    host.play("draw", "discard KC")
    luz.until(lambda state: state["you"]["turn"])
    assert [seat["name"] for seat in host.state["seats"]] == ["Host", "Luz", "Max"]
    assert [seat["name"] for seat in luz.state["seats"]] == ["Anfitrión", "Luz", "Max"]
    assert host.events[-1]["text"] == "You discarded the K♣."
    assert luz.events[-1]["text"] == "Anfitrión descartó K♣."
    assert host.state["prompt"] == "Luz’s turn."
    assert luz.state["prompt"] == "Tu turno: roba una carta o toma del pozo."
    assert luz.visit().state["recap"][1] == "Totales: Anfitrión 0, tú 0, Max 0."
    assert host.visit().state["recap"][1] == "Totals: you 0, Luz 0, Max 0."


def test_refusals_nudges_and_requests(two):
    host, luz = two
    assert luz.refused("undo", at=luz.state["at"])["reason"] == "Le toca a Anfitrión."
    luz.do("nudge")
    assert host.wait_for("nudge")["text"].startswith("A gentle nudge from Luz")
    host.do("request_finish")
    assert host.state["requests"][0]["text"].startswith("Host suggests")
    asked = luz.until(lambda state: state["requests"])["requests"][0]
    assert asked["text"].startswith("Anfitrión propone")


def test_nobody_can_take_a_name_that_a_default_name_is_shown_as(two):
    assert "already called" in two[0].refused("join", name="luz")["reason"]
    assert "ya hay alguien" in two[1].refused("join", name="anfitrión")["reason"]
