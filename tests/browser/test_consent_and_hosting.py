"""Nobody is taken to agree by silence, nobody can freeze the table, and nobody is left untold."""

import pytest
from playwright.sync_api import expect

from family import ANN, DECK, FOX, ZOE, Family, Person, home_url, on_sockets
from rummy5000.table.decide import waiting
from support.servers import running_server


@pytest.fixture(scope="module")
def server():
    with running_server(decks=[DECK], pace=0.1) as server:
        yield server


@pytest.fixture
def family(server, new_page):
    return Family(server, new_page)


def test_finishing_early_awaits_someone_who_is_reading_the_rules(family, check_page):
    ann, zoe, fox = family.dealt()
    zoe.from_menu("Finish early", "Ask the table")
    expect(fox.button("Agree")).to_be_visible()
    zoe.leave()
    ann.sees("has lapsed, so the game goes on")
    expect(fox.button("Agree")).to_have_count(0)

    zoe.page.goto(family.link)
    zoe.from_menu("Finish early", "Ask the table")
    ann.press("Agree")
    fox.page.goto(f"{home_url(family.server)}/rules")
    ann.until(lambda state: state["seats"][2]["away"])
    for person in (ann, zoe):
        person.sees(f"Waiting for {FOX}.")
    check_page(zoe.page)

    fox.page.goto(family.link)
    fox.press("Agree")
    zoe.sees("The game ended before any round was scored.")
    expect(zoe.page.locator(".score-trophy")).to_have_count(0)
    zoe.press("Table", "Menu")
    expect(zoe.button("Players")).to_be_visible()
    expect(zoe.button("Invite")).to_have_count(0)


def test_a_host_on_a_break_is_covered_for_and_comes_back_from_the_score_sheet(family):
    ann, zoe, fox = family.dealt()
    ann.draw()
    ann.discard("KC")
    ann.from_menu("Players", "Take a break", "Close")
    zoe.leave()
    fox.sees("The host is taking a break.")
    fox.press("Act as host")
    fox.from_menu("Players")
    expect(fox.button(f"Remove {ZOE}")).to_be_visible()
    expect(fox.button(f"Remove {ANN}")).to_have_count(0)
    fox.press("Take a break", "Bot stands in", "Close")

    expect(ann.score).to_be_visible()
    ann.tap(ann.score.get_by_role("button", name="I’m back"))
    expect(ann.button("Next round")).to_be_visible()
    ann.until(lambda state: state["you"]["host"])


def test_guests_go_on_without_a_host_who_walked_off(family, monkeypatch):
    ann, zoe, fox = family.gather()
    monkeypatch.setattr(waiting, "LOBBY_PATIENCE", 500)
    monkeypatch.setattr(waiting, "PATIENCE", 500)
    ann.unfold("More")
    ann.field("Allow hints").uncheck()
    fox.sees("The host has changed the options. Hints are off")
    zoe.sees(f"The table has waited a while for {ANN}.")
    zoe.press("Act as host", "Deal")

    # Her stand-in goes out at once, and then Fox is slow to go on.
    zoe.press("Next round")
    zoe.sees(f"The table has waited a while for {FOX}.")
    zoe.press("Let a bot stand in")
    zoe.until(lambda state: state["round"] and state["round"]["number"] == 2)


def test_a_move_takes_the_seat_back(new_page):
    with running_server(decks=[DECK], pace=100) as server:
        ann = Person(new_page(), ANN).open(server, "/friends", bot=["easy", "easy"])
        ann.press("Deal")
        ann.dealt().from_menu("Players", "Take a break", "Close")
        ann.sees("Move to take your seat back.")
        ann.draw()
        expect(ann.button("I’m back")).to_have_count(0)


def test_someone_still_typing_is_waited_for_or_told_and_follows_the_rematch(family):
    ann, zoe, fox = family.invite()
    ann.press("Add a bot")
    zoe.page.goto(family.link)
    ann.sees("not joined yet")
    ann.press("Deal")
    ann.sees("Deal without them?")
    zoe.field("Your name").fill(ZOE)
    zoe.press("Join")
    expect(ann.page.get_by_role("dialog")).to_have_count(0)

    fox.page.goto(family.link)
    fox.field("Your name").fill("Fo")
    ann.sees("not joined yet")
    ann.press("Deal", "Deal anyway")
    fox.sees("The game began before you joined. You are watching.")
    fox.press("Take a seat")
    expect(fox.field("Your name")).to_have_value("Fo")
    fox.press("Ask for this seat")
    zoe.sees(f"Waiting for {ANN}.")
    ann.press("No")
    fox.sees("You did not get the seat.")
    fox.press("OK")

    ann.from_menu("Finish early", "Ask the table")
    zoe.press("Agree", "Rematch")
    fox.page.get_by_role("link", name="Go to the rematch").click()
    fox.field("Your name").fill(FOX)
    fox.press("Join")
    zoe.sees(FOX)


def test_a_watcher_with_no_seat_to_take_is_told_how_to_get_in(server, phone):
    with on_sockets(server) as (ann, _, _):
        phone.goto(f"{home_url(server)}/t/{ann.table}")
        Person(phone).sees("You are watching. Every seat has its player, but you can join")


def test_set_up_keeps_its_choices_past_a_bad_name_and_picks_the_dealer(server, phone, check_page):
    you = Person(phone)
    phone.goto(f"{server.url}/new")
    you.field("Your name").fill("\u202enna")
    you.field("First dealer").select_option(label="Bot 1")
    you.press("Deal")
    expect(phone.get_by_role("alert")).to_contain_text("cannot be shown")
    expect(phone.get_by_role("alert")).to_be_in_viewport()
    check_page(phone)
    you.field("Your name").fill(ANN)
    you.press("Deal")
    phone.wait_for_url("**/t/*")
    assert you.until(lambda state: state["round"])["round"]["dealer"] == 1
