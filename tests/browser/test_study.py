import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from rummy5000.records.game_file import write_game
from support.blunders import blundered_game, visitor_who_blundered
from support.game_records import random_game, record_of
from support.servers import running_server


@pytest.fixture(scope="module")
def server():
    with running_server(pace=0) as running:
        yield running


def choose_file(page, server, text):
    page.goto(f"{server.url}/replay")
    file = {"name": "game.rummy", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Game file").set_input_files(file)
    page.get_by_role("button", name="Open", exact=True).click()


def open_game(page, server):
    """Opens the blundered game's replay, and returns the start of its addresses."""
    choose_file(page, server, write_game(blundered_game()))
    expect(told(page)).to_contain_text("Bob dealt round 1.")
    return page.url.rpartition("/replay")[0]


def told(page):
    return page.get_by_role("status")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_bad_file_is_explained_beside_the_field(phone, server, check_page):
    choose_file(phone, server, "milk\neggs\n")
    expect(phone.get_by_role("alert")).to_contain_text("line 1")
    check_page(phone)


def test_a_replay_on_a_phone_hides_the_other_hand_until_it_is_turned_up(phone, server, check_page):
    link = open_game(phone, server)
    bobs_cards = phone.get_by_role("group", name="Bob", exact=True).locator(".plate-hand .card")
    expect(bobs_cards).to_have_count(0)
    button(phone, "Next move").tap()
    expect(told(phone)).to_contain_text("Ann drew the 3♥.")
    expect(phone.get_by_text("Missed going out")).to_be_visible()
    check_page(phone)

    button(phone, "Moves").tap()
    phone.get_by_role("combobox", name="Seat").select_option("Bob")
    check_page(phone)
    phone.get_by_role("button", name="Ann drew from the stock.").first.tap()
    expect(phone.get_by_role("group", name="Bob’s hand").get_by_role("button")).to_have_count(8)
    button(phone, "Face up").tap()
    expect(told(phone)).to_contain_text("Ann drew the 3♥.")
    expect(phone.get_by_role("img", name="3 of hearts")).to_be_visible()

    button(phone, "Link to this move").tap()
    shared = phone.get_by_role("textbox").input_value()
    assert shared == f"{link}/replay?round=1&move=1&seat=1&cards=up"
    phone.goto(shared)
    expect(told(phone)).to_contain_text("Ann drew the 3♥.")
    expect(button(phone, "Face up")).to_have_attribute("aria-pressed", "true")


def test_a_replay_by_keyboard(desktop, server, check_page):
    open_game(desktop, server)
    desktop.keyboard.press("End")
    expect(told(desktop)).to_contain_text("went out")
    expect(button(desktop, "Try it again")).to_be_disabled()
    check_page(desktop)
    desktop.keyboard.press("ArrowRight")
    expect(told(desktop)).to_contain_text("Ann dealt round 2.")
    expect(desktop).to_have_url(re.compile("round=2&move=0"))

    slider = desktop.get_by_role("slider", name="Move")
    slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuetext", "1 of 3. Bob drew from the stock.")
    button(desktop, "Play").press("Enter")
    expect(told(desktop)).to_contain_text("Bob discarded the 6♥. Bob went out.")
    expect(button(desktop, "Play")).to_be_visible()


@pytest.mark.parametrize("device", ["phone", "landscape"])
def test_a_replays_controls_stay_on_a_small_screen(new_page, server, device):
    page = new_page(device)
    page.goto(f"{open_game(page, server)}/replay?move=1&cards=up")
    expect(page.get_by_text("Missed going out")).to_be_visible()
    for name in ("Previous move", "Play", "Next move", "Face up", "Moves", "Try it again"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("device", ["phone", "landscape"])
def test_eight_open_hands_leave_room_for_the_melds(new_page, server, check_page, device):
    page = new_page(device)
    # Only the first moves, since the coach goes through whatever is on show.
    [written] = (record := record_of(random_game(3, players=8, rounds=1))).rounds
    begun = replace(written, moves=written.moves[:12], scores=None)
    choose_file(page, server, write_game(replace(record, rounds=(begun,))))
    expect(told(page)).to_contain_text("dealt")
    button(page, "Face up").tap()
    page.keyboard.press("End")
    expect(page.locator(".centre .card:visible").first).to_be_in_viewport(ratio=0.9)
    expect(page.get_by_role("link", name="Close the replay")).to_be_in_viewport()
    check_page(page)


def test_a_mistake_is_reviewed_and_put_right(new_page, server, check_page):
    page = new_page("phone", color_scheme="dark")
    page.goto(f"{open_game(page, server)}/review")
    expect(told(page)).to_have_text("The review is complete.")
    expect(
        page.get_by_role("radio", name=re.compile("Ann.*given away.*everyone’s play"))
    ).to_be_checked()
    expect(
        page.get_by_text(re.compile(r"Ann scored \d+ \w+ than Bob. The cards were"))
    ).to_be_visible()
    worst = page.locator(".mistake").first
    expect(worst).to_contain_text("Discard the 7♠.")
    expect(worst.get_by_role("group", name="Hand").get_by_role("img")).to_have_count(5)
    check_page(page)

    worst.get_by_role("button", name="Try it again").tap()
    hand = page.get_by_role("group", name="Your hand")
    expect(hand.get_by_role("button", name="7 of spades, wild")).to_be_visible()
    button(page, "Hint").tap()
    expect(page.get_by_text("You can go out this turn")).to_be_visible()


def test_a_review_by_keyboard(desktop, server, check_page):
    desktop.goto(f"{open_game(desktop, server)}/review")
    expect(told(desktop)).to_have_text("The review is complete.")
    check_page(desktop)
    desktop.get_by_role("radio", name="Ann").press("ArrowDown")
    expect(desktop.get_by_role("heading", name="Bob’s costliest decisions")).to_be_visible()
    desktop.get_by_role("link", name="Round 2: 0 points given away").press("Enter")
    expect(desktop.get_by_role("heading", name="Round 2", exact=True)).to_be_visible()
    expect(desktop.get_by_text("No decision here was clearly worse")).to_be_visible()


def test_progress_charts_a_game_beside_the_bots(phone, check_page):
    with visitor_who_blundered() as ann:
        url, cookies = ann.server.url, ann.http.cookies.items()
        phone.context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies])
        phone.goto(f"{url}/history")
        phone.get_by_role("link", name="Your progress").tap()
        chart = phone.get_by_role("img", name=re.compile("Oldest game first.*Expert"))
        expect(chart).to_be_visible()
        check_page(phone)
        phone.get_by_role("link", name="See the costliest").tap()
        luck = re.compile(r"You (won|lost) by \d+\. The cards were")
        expect(phone.get_by_text(luck)).to_be_visible()
        phone.goto("about:blank")  # before its server stops


def test_a_review_goes_on_after_its_line_drops(phone, server):
    link = open_game(phone, server)
    phone.route("**/findings?*", lambda route: route.abort())
    phone.goto(f"{link}/review")
    expect(told(phone)).to_contain_text("cannot be reached")
    phone.unroute("**/findings?*")
    button(phone, "Go on").tap()
    phone.get_by_role("link", name="See it").first.tap()
    expect(phone.get_by_text("Missed going out: the next move cost")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_strategy_page(new_page, server, check_page, scheme):
    page = new_page("phone", color_scheme=scheme)
    page.goto(f"{server.url}/strategy")
    expect(page.get_by_role("article").first).to_contain_text("points a round")
    check_page(page)
