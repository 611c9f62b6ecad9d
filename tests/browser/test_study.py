import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from rummy5000.records.game_file import write_game
from support.blunders import blundered_game
from support.game_records import random_game, record_of
from support.players import Player
from support.servers import running_server


@pytest.fixture(scope="module")
def server():
    with running_server(pace=0) as running:
        yield running


def choose_file(page, text):
    file = {"name": "game.rummy", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Game file").set_input_files(file)
    page.get_by_role("button", name="Open", exact=True).click()


@pytest.fixture(scope="module")
def owner(server):
    with Player(server) as owner:
        yield owner


def keep(owner, record):
    """Opens a game file, and returns the start of its addresses."""
    sent = {"file": ("game.rummy", write_game(record).encode())}
    answer = owner.http.post(f"{owner.server.url}/replay", files=sent)
    return owner.server.url + answer.headers["location"].removesuffix("/replay")


@pytest.fixture(scope="module")
def link(owner):
    return keep(owner, blundered_game())


@pytest.fixture
def owners_page(new_page, owner):
    def open_page(address, *device, **options):
        page = new_page(*device, **options)
        cookies = owner.http.cookies.items()
        page.context.add_cookies(
            [{"name": n, "value": v, "url": owner.server.url} for n, v in cookies]
        )
        page.goto(address)
        return page

    return open_page


def upright_and_sideways(page):
    for width, height in ((360, 740), (740, 360)):
        page.set_viewport_size({"width": width, "height": height})
        yield


def told(page):
    return page.get_by_role("status")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_bad_file_is_explained_and_a_good_one_is_replayed_with_the_other_hand_hidden(
    phone, server, check_page
):
    phone.goto(f"{server.url}/replay")
    choose_file(phone, "milk\neggs\n")
    expect(phone.get_by_role("alert")).to_contain_text("line 1")
    check_page(phone)
    choose_file(phone, write_game(blundered_game()))
    expect(told(phone)).to_contain_text("Bob dealt round 1.")
    link = phone.url.rpartition("/replay")[0]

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


def test_a_replay_by_keyboard(owners_page, link, check_page):
    desktop = owners_page(f"{link}/replay", "desktop")
    expect(told(desktop)).to_contain_text("Bob dealt round 1.")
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
    button(desktop, "Chance of winning").press("Enter")
    expect(desktop.get_by_role("img", name=re.compile(r"^Ann: \d+.*Bob: \d+"))).to_be_visible()


def test_a_replays_controls_stay_on_a_small_screen(owners_page, link):
    page = owners_page(f"{link}/replay?move=1&cards=up")
    expect(page.get_by_text("Missed going out")).to_be_visible()
    for _ in upright_and_sideways(page):
        for name in ("Previous move", "Play", "Next move", "Face up", "Moves", "Try it again"):
            expect(button(page, name)).to_be_in_viewport(ratio=1)
    button(page, "Try it again").tap()
    expect(page.get_by_role("button", name="3 of hearts")).to_be_visible()
    expect(page).to_have_url(re.compile("/t/"))


def test_eight_open_hands_leave_room_for_the_melds(owners_page, owner, check_page):
    # Only the first moves, since the coach goes through whatever is on show.
    [written] = (record := record_of(random_game(3, players=8, rounds=1))).rounds
    begun = replace(written, moves=written.moves[:12], scores=None)
    page = owners_page(f"{keep(owner, replace(record, rounds=(begun,)))}/replay?move=12&cards=up")
    for _ in upright_and_sideways(page):
        expect(page.locator(".centre .card:visible").first).to_be_in_viewport(ratio=0.9)
        expect(page.get_by_role("link", name="Close the replay")).to_be_in_viewport()
        check_page(page)


def test_a_mistake_is_reviewed_and_put_right(owners_page, link, check_page):
    page = owners_page(f"{link}/review", color_scheme="dark")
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


def test_a_review_by_keyboard(owners_page, link, check_page):
    desktop = owners_page(f"{link}/review", "desktop")
    expect(told(desktop)).to_have_text("The review is complete.")
    check_page(desktop)
    desktop.get_by_role("radio", name="Ann").press("ArrowDown")
    expect(desktop.get_by_role("heading", name="Bob’s costliest decisions")).to_be_visible()
    desktop.get_by_role("link", name="Round 2: 0 points given away").press("Enter")
    expect(desktop.get_by_role("heading", name="Round 2", exact=True)).to_be_visible()
    expect(desktop.get_by_text("No decision here was clearly worse")).to_be_visible()


def test_a_review_goes_on_after_its_line_drops(owners_page, link):
    phone = owners_page("about:blank")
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
