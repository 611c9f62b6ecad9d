"""Getting seated: the invitation, the seats and the rules, before the deal."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from family import ANN, FOX, ZOE, Family, Person, home_url
from support.players import Player
from support.servers import running_server


@pytest.fixture(scope="module")
def server():
    with running_server(pace=0.1) as server:
        yield server


def seats(person):
    return person.page.get_by_role("list", name="Seats").locator("bdi")


def test_a_family_sits_down_by_link_and_by_code(server, new_page, check_page):
    family = Family(server, new_page).invite()
    ann, zoe, fox = family
    withheld = "[isSecureContext, crypto.subtle, navigator.clipboard, navigator.wakeLock]"
    assert not any(ann.page.evaluate(withheld))
    expect(ann.field("Invite link")).not_to_be_editable()
    expect(ann.page.get_by_role("img", name="QR code")).to_be_visible()
    expect(ann.button("Deal")).to_be_disabled()

    ann.press("Copy")
    ann.sees("Copied.")
    ann.field("Your name").press("Control+a")
    ann.field("Your name").press("Control+v")
    expect(ann.field("Your name")).to_have_value(family.link)
    ann.field("Your name").fill(ANN)

    preview = httpx.get(family.link.replace("home.test", "127.0.0.1"), trust_env=False)
    assert preview.status_code == 200
    zoe.join(family.link)
    second_tab = Person(zoe.page.context.new_page())
    second_tab.page.goto(family.link)
    expect(second_tab.field("Your name")).to_have_value(ZOE)

    code = ann.page.locator(".invite-code").inner_text()
    fox.page.goto(home_url(server))
    fox.page.get_by_role("link", name="Join with a code").click()
    fox.field("Table code").fill(f"{code[:3]} {code[3:]}".lower())
    fox.press("Find the table")
    fox.field("Your name").fill("ann")
    fox.press("Join")
    fox.sees("already called")
    check_page(fox.page)
    fox.field("Your name").fill(FOX)
    fox.press("Join")

    for person in family:
        expect(seats(person)).to_have_text([ANN, ZOE, FOX])
    check_page(ann.page)
    family.deal()
    expect(fox.plate(ZOE)).to_contain_text(ZOE)
    expect(zoe.plate(FOX)).to_contain_text(FOX)


def test_the_host_arranges_the_table_and_everyone_reads_the_rules(server, new_page):
    family = Family(server, new_page).gather()
    ann, zoe, fox = family
    expect(zoe.button(re.compile("Deal|Add a bot|Remove|Move"))).to_have_count(0)

    ann.field("Bot level").select_option("easy")
    ann.press("Add a bot")
    zoe.sees("Easy bot")
    ann.press("Move Max up")
    expect(seats(ann)).to_have_text([ANN, ZOE, "Max", FOX])
    expect(ann.button("Move Max up")).to_be_focused()
    ann.press(f"Move {ANN} down")
    expect(seats(zoe)).to_have_text([ZOE, ANN, "Max", FOX])

    expect(ann.field("First dealer")).to_be_hidden()
    ann.unfold("More")
    fox.unfold("More")
    ann.field("First dealer").select_option(label=ZOE)
    fox.sees(f"{ZOE} deals first.")
    ann.field("House rules").select_option(label="Quick")
    zoe.sees("Quick rules, to 1,500")
    ann.field("“Rummy!” calls").select_option("relaxed")
    ann.field("Time to call").select_option("30")
    zoe.sees("Time to call: 30 seconds")
    ann.field("Allow hints").uncheck()
    zoe.sees("Hints are off")

    fox.press("Give up my seat")
    expect(seats(ann)).to_have_text([ZOE, ANN, "Max"])
    fox.press("Join")
    ann.press(f"Remove {FOX}", "Remove")
    fox.sees("The host has removed you")
    expect(seats(zoe)).to_have_text([ZOE, ANN, "Max"])

    ann.press("Deal")
    expect(ann.plate(ZOE)).to_contain_text("Dealer")
    zoe.sees("1,500")
    expect(zoe.button("Hint")).to_be_hidden()


def test_one_button_opens_the_table_to_the_home_network(new_page):
    with running_server() as server:
        ann, zoe = Person(new_page("desktop"), ANN), Person(new_page("phone"), ZOE)
        ann.open_lobby(server.url)
        square = ann.page.get_by_role("img", name="QR code")
        closed = square.get_attribute("src")

        ann.press("Open to the home network")
        expect(ann.field("Invite link")).to_have_value(re.compile(r"^http://127\.0\.0\.2:"))
        expect(square).not_to_have_attribute("src", closed)
        expect(ann.button("Open to the home network")).to_be_hidden()
        zoe.join(ann.field("Invite link").input_value())
        expect(seats(ann)).to_have_text([ANN, ZOE])


def test_players_from_a_scorepad_pick_their_names_and_keep_their_totals(server, new_page):
    zoe = Person(new_page("phone"))
    with Player(server) as ann:
        ann.open("/friends", player=[ANN, ZOE], total=["1200", "2450"])
    zoe.page.goto(f"{home_url(server)}/t/{ann.table}")
    zoe.press(f"I am {ZOE}")
    zoe.sees("starts on 2,450")
    expect(seats(zoe)).to_have_text([ANN, ZOE])


def test_a_host_who_loses_the_cookie_in_the_lobby_gets_the_table_back(server, new_page):
    ann, zoe = Person(new_page("phone"), ANN), Person(new_page("phone"), ZOE)
    zoe.join(ann.open_lobby(home_url(server)))
    ann.lose_cookie()
    zoe.press("Act as host")
    expect(zoe.button("Deal")).to_be_enabled()

    ann.press("I already have a seat", "Ask for this seat")
    zoe.press("Agree")
    expect(ann.button("Deal")).to_be_enabled()
    expect(zoe.button("Deal")).to_have_count(0)
    expect(seats(ann)).to_have_text([ANN, ZOE])
