"""An evening that does not go to plan: dropped lines, empty chairs, latecomers and lost cookies."""

import re

import pytest
from playwright.sync_api import expect

from family import ANN, DECK, FOX, ZOE, Family, Person, home_url, on_sockets
from rummy5000.records.game_file import read_game
from support.servers import running_server, server_process

ZOES_HAND = "3C QD 9D QS"
BRISK = 0.1
A_WEEK_LATER = "{ const { now } = Date; Date.now = () => now() + 7 * 24 * 3600e3; }"


@pytest.fixture(scope="module")
def server():
    with running_server(decks=[DECK], pace=BRISK) as server:
        yield server


@pytest.fixture
def family(server, new_page):
    return Family(server, new_page).dealt()


def test_a_dead_line_is_replaced_and_a_move_happens_once(family):
    ann, zoe, _ = family
    for person in (ann, zoe):
        person.page.evaluate("line.deaf = true")
    zoe.page.evaluate("line.held = []")

    # The server takes Ann's draw, but she never hears so, and her page sends it again.
    ann.press("Draw")
    zoe.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    ann.holds("3H 4H 5H 6H 7H KC")
    first, *again = ann.commands("move")
    assert {each["id"] for each in again} == {first["id"]}
    expect(zoe.plate(ANN).get_by_role("img", name="6 cards")).to_be_visible()

    # Zoë's draw never leaves her phone, until the next socket.
    ann.discard("KC")
    expect(zoe.button("Draw")).to_be_enabled()
    zoe.page.evaluate("line.held = []")
    zoe.press("Draw")
    zoe.page.wait_for_function("() => line.held.length > 0")
    zoe.page.evaluate("line.close()")
    zoe.holds(f"{ZOES_HAND} 6C")


def test_a_bot_stands_in_until_the_player_is_back(family, check_page):
    ann, zoe, fox = family
    zoe.leave()
    expect(fox.plate(ZOE)).to_contain_text("Away")
    ann.draw()
    ann.discard("KC")
    fox.sees(f"{ZOE} is away")
    ann.press("Wait")
    expect(ann.button("Let a bot stand in")).to_be_hidden()
    ann.from_menu("Players")
    check_page(ann.page)
    ann.press("Bot stands in", "Close")
    expect(fox.plate(ZOE)).to_contain_text("Stand-in")
    fox.sees("Your turn")

    zoe.page.goto(family.link)
    zoe.sees("A bot is playing for you.")
    zoe.press("I’m back")
    expect(fox.plate(ZOE)).not_to_contain_text(re.compile("Stand-in|Away"))

    fox.from_menu("Players", "Take a break")
    ann.sees("Your turn")


def test_a_guest_acts_as_host_while_the_host_is_away(family):
    ann, zoe, fox = family
    ann.leave()
    zoe.press("Act as host")
    fox.sees(f"{ZOE} acts as host")
    zoe.press("Let a bot stand in")
    fox.sees(f"{ANN} went out.")

    ann.page.goto(family.link)
    ann.press("I’m back", "Table")
    ann.from_menu("Players")
    ann.sees("You · host")


def test_a_latecomer_watches_and_takes_a_bots_seat_if_the_host_agrees(server, new_page, check_page):
    family = Family(server, new_page).invite()
    ann, zoe, fox = family
    ann.press("Add a bot")
    zoe.join(family.link)
    ann.press("Deal")
    zoe.holds("2S 8H JD")

    fox.page.goto(family.link)
    fox.sees("You are watching.")
    expect(fox.cards).to_have_count(0)
    for hidden in ("5H", "KC", "QD", "9D", "8H", "JD"):
        expect(fox.page.locator(f'[data-card="{hidden}"]')).to_have_count(0)

    fox.press("Take a seat")
    fox.field("Your name").fill(FOX)
    check_page(fox.page)
    fox.press("Ask for this seat")
    ann.sees(f"{FOX} asks to take over Max’s seat.")
    expect(zoe.button("Agree")).to_have_count(0)
    ann.press("No")
    fox.sees("said no")

    # With the host away, whoever acts as host decides.
    ann.leave()
    fox.press("Take a seat")
    fox.page.get_by_role("radio", name="Take over from Max").check()
    fox.press("Ask for this seat")
    zoe.page.locator(".notices").get_by_role("button", name="Act as host").click()
    zoe.press("Agree")
    fox.holds(ZOES_HAND)

    ann.page.goto(family.link)
    ann.from_menu("Players", f"Remove {FOX}", "Remove")
    fox.sees("The host has removed you")
    expect(zoe.plate(FOX)).to_have_count(0)


def test_a_seat_follows_a_private_link_and_survives_a_lost_cookie(family, check_page):
    ann, zoe, fox = family
    fox.press("Menu")
    fox.page.get_by_role("link", name="Change device").click()
    fox.press("Make a private link")
    tablet = Person(family.new_page("tablet"))
    tablet.page.goto(fox.field("Private link").input_value())
    tablet.press("Use this device")
    tablet.holds("2S 8H JD")

    zoe.lose_cookie()
    zoe.press("Take a seat")
    expect(zoe.page.get_by_role("radio", name=f"I am {ZOE}")).to_be_checked()
    zoe.press("Ask for this seat")
    ann.press("Agree")
    expect(ann.button("Agree")).to_be_hidden()
    expect(zoe.cards).to_have_count(0)
    check_page(tablet.page)
    tablet.press("Agree")
    zoe.holds(ZOES_HAND)


def test_a_game_carries_on_after_a_crash_and_a_week_later(new_page, check_page):
    with server_process(decks=[DECK], pace=BRISK) as server:
        with on_sockets(server) as players:
            ann, zoe = (
                Person(new_page()).take_over(player, home_url(server)).dealt()
                for player in players[:2]
            )
        ann.draw()
        zoe.leave()
        server.kill()
        ann.sees("Reconnecting")
        server.start()
        ann.discard("KC")
        expect(ann.words("Reconnecting")).to_have_count(0)
        expect(ann.words("Welcome back")).to_have_count(0)

        zoe.page.add_init_script(A_WEEK_LATER)
        zoe.page.goto(home_url(server))
        zoe.page.get_by_role("link", name=f"With {ANN} and {FOX} Your turn").click()
        zoe.sees("Round 1 of a game to 5,000.")
        zoe.holds(ZOES_HAND)
        check_page(zoe.page)
        zoe.draw()
        expect(zoe.words("Welcome back")).to_have_count(0)


def test_titles_nudges_reactions_and_the_turn_timer(server, new_page):
    family = Family(server, new_page)
    ann, zoe, fox = family
    zoe.page.clock.install()
    family.dealt()
    expect(ann.page).to_have_title(re.compile("Your turn"))
    expect(zoe.page).not_to_have_title(re.compile("Your turn"))
    expect(ann.page.get_by_role("timer")).to_have_count(0)

    zoe.page.clock.fast_forward(13_000)
    zoe.press(f"Nudge {ANN}")
    ann.sees(f"A gentle nudge from {ZOE}")
    fox.press("React", "Well played")
    expect(ann.plate(FOX)).to_contain_text("👏")

    ann.from_menu("Table options")
    ann.field("Turn timer").select_option("300")
    expect(fox.plate(ANN).get_by_role("timer")).to_have_text(re.compile(r"0:\d\d"))
    ann.field("Turn timer").select_option("15")
    expect(ann.card("5H")).to_have_count(0)
    expect(ann.page).not_to_have_title(re.compile("Your turn"))


def test_the_table_waits_for_everyone_then_agrees_to_finish(server, new_page, check_page):
    family = Family(server, new_page)
    ann, zoe, fox = family
    zoe.page.clock.install()
    family.dealt().ann_goes_out()
    ann.press("Next round")
    zoe.press("Next round")
    ann.sees(f"Waiting for {FOX}.")
    expect(fox.page).to_have_title(re.compile("Next round"))
    zoe.sees(f"Waiting for {FOX}.")
    zoe.page.clock.fast_forward(13_000)
    zoe.press(f"Nudge {FOX}")
    fox.sees("A gentle nudge")
    fox.press("Next round")
    zoe.sees("Your turn")

    zoe.from_menu("Finish early", "Ask the table")
    fox.press("No")
    zoe.sees(f"{FOX} would rather play on.")
    zoe.from_menu("Finish early", "Ask the table")
    ann.press("Agree")
    fox.press("Agree")
    zoe.sees(f"{ANN} wins")

    ann.press("Rematch")
    fox.sees("A rematch is waiting.")
    fox.press("Rematch")
    expect(fox.page).not_to_have_url(family.link)
    expect(ann.page).to_have_url(fox.page.url)

    zoe.page.goto(f"{home_url(server)}/history")
    game = zoe.page.get_by_role("article").filter(has_text=f"{ANN} won")
    expect(game.locator("bdi")).to_have_text([ANN, ZOE, FOX])
    check_page(zoe.page)
    with zoe.page.expect_download() as download:
        game.get_by_role("link", name="Download").click()
    record = read_game(download.value.path().read_text(encoding="utf-8"))
    assert [player.name for player in record.players] == [ANN, ZOE, FOX]
    assert len(record.rounds) == 1
