"""The scorepad on a phone, over plain HTTP as on a home network."""

import re

import pytest
from playwright.sync_api import expect

from rummy5000 import Rules
from support.scorers import Scorer
from support.servers import running_server, wait_until

EIGHT = ["Grandmother Josephine", "<b>Tom</b>", "Priya", "Zoë", "李明", "=SUM(A1)", "Max", "Bea"]


@pytest.fixture(scope="module")
def server():
    with running_server(pace=0.01) as server:
        yield server


@pytest.fixture(scope="module")
def home(server):
    return f"http://home.test:{server.port}"


@pytest.fixture
def start(server, home):
    """Opens a page on a scorepad of its own, which has these rounds already."""

    def open_pad(page, *rounds, names=("Ann", "Bob"), preset="standard"):
        with Scorer(server) as scorer:
            scorer.start(*names, dealer=0, rules=Rules.preset(preset).changes())
            for scores in rounds:
                scorer.score(*scores)
            cookies = scorer.http.cookies.items()
        page.context.add_cookies([{"name": n, "value": v, "url": home} for n, v in cookies])
        page.goto(home + scorer.pad)
        expect(button(page, "More")).to_be_visible()

    return open_pad


def button(page, name):
    return page.get_by_role("button", name=name, exact=not isinstance(name, re.Pattern))


def tap(page, *names):
    """As clicks: two touches at a test's speed can be a double tap, which the page ignores."""
    for name in names:
        button(page, name).click()


def type_scores(page, *scores):
    for seat, score in enumerate(scores):
        page.get_by_role("dialog").get_by_role("textbox").nth(seat).fill(str(score))


def score(page, *scores):
    tap(page, re.compile("^Score round"))
    type_scores(page, *scores)
    tap(page, "Save round")
    expect(page.get_by_role("dialog")).to_have_count(0)


def expect_totals(page, *totals):
    expect(page.locator(".sheet tfoot td")).to_have_text(totals)


def expect_saved(page):
    expect(button(page, re.compile("not sent yet"))).to_have_count(0)


def heading(page):
    return page.get_by_role("heading", level=1)


def follow(page, follower):
    tap(page, "Share")
    follower.goto(page.get_by_role("textbox", name="Read-only link").input_value())
    tap(page, "Close")


def test_a_game_is_scored_to_its_winner_while_another_phone_follows(
    home, phone, new_page, check_page
):
    phone.goto(f"{home}/scorepad")
    tap(phone, "Add a player")
    for number, name in enumerate(["Ann", "Cy", "Bob"], start=1):
        phone.get_by_role("textbox", name=f"Player {number}").fill(name)
    tap(phone, "Remove player 2")
    phone.get_by_label("First dealer").select_option(index=1)
    phone.get_by_label("House rules").select_option(label="Quick")
    tap(phone, "Start scoring")
    follower = new_page("phone", color_scheme="dark")
    follow(phone, follower)
    expect(heading(phone)).to_have_text("Ann deals")
    expect(button(phone, "ace brings 11")).to_contain_text("+11")
    tap(phone, "queen brings 10")
    expect(follower.get_by_text("Queens are wild")).to_be_visible()

    tap(phone, "Score round 1", "6", "00", "Plus", "3", "9", "Rub out", "5")
    expect(phone.get_by_text("= 635")).to_be_visible()
    tap(phone, "Save round")
    expect(phone.get_by_role("alert")).to_contain_text("Bob has no score yet")
    check_page(phone)
    tap(phone, "4", "0", "Save round")
    expect_totals(follower, "635", "40")
    expect(heading(follower)).to_have_text("Bob deals")
    expect(follower.get_by_role("button")).to_have_count(0)

    score(phone, 100, 695)
    score(phone, 400, 400)
    score(phone, 400, 400)
    expect(phone.get_by_text("play on to break the tie")).to_be_visible()
    score(phone, 15, 120)
    for page in (phone, follower):
        expect(heading(page)).to_have_text("Bob wins")
        expect(
            page.get_by_role("img", name="race to 1,500: Bob 1,655 and Ann 1,550")
        ).to_be_visible()
        check_page(page)

    tap(phone, "Undo")
    expect(heading(follower)).to_have_text("Ann deals")
    tap(phone, "Redo")
    expect(heading(follower)).to_have_text("Bob wins")
    phone.goto(f"{home}/standings")
    expect(phone.locator("tbody tr")).to_have_text(
        ["Bob 1 of 1 695 331", "Ann 0 of 1 635 310"], use_inner_text=True
    )
    check_page(phone)


def test_a_double_tap_on_play_again_makes_one_scorepad(home, start, phone):
    start(phone, (900, 5), (900, 5), preset="quick")
    # Without this the page would go before the second tap, which a slow line does not allow.
    phone.evaluate("""() => navigation.addEventListener("navigate", (event) => {
      event.preventDefault();
      (window.ledTo ??= []).push(event.destination.url);
    })""")
    for taps in (1, 2):
        tap(phone, "Play again")
        wait_until(lambda taps=taps: phone.evaluate("window.ledTo?.length") == taps)
    [link] = set(phone.evaluate("ledTo"))
    other = phone.context.new_page()
    other.goto(f"{home}/scorepad")
    [unfinished] = other.locator(".carry-on").all()
    unfinished.click()
    expect(other).to_have_url(link)
    expect_totals(other, "0", "0")


def test_tapped_cards_are_added_up_with_the_bonus_and_survive_a_reload(start, phone, check_page):
    start(phone)
    tap(phone, "Score round 1")
    phone.get_by_role("radio", name="Cards").check()
    tap(
        phone, "7", "Bob", "king", "king", "7, wild", "9", "Take back 9", "Next: cards left in hand"
    )
    tap(phone, "ace")
    phone.reload()
    tap(phone, "4", "Next: Bob", "2", "3", "4")
    expect(button(phone, "On the table 15 + 105 bonus")).to_be_visible()
    check_page(phone)
    tap(phone, "Save round")
    expect_totals(phone, "120", "120")

    tap(phone, "Correct round 1, 7s wild")
    phone.get_by_label("Who went out").select_option(label="Nobody went out")
    phone.get_by_role("radio", name="Totals").check()
    expect(phone.get_by_role("textbox", name="Bob")).to_have_value("15")
    tap(phone, "Save correction")
    expect_totals(phone, "120", "15")


def test_an_impossible_total_is_queried_and_may_stand(start, phone):
    start(phone)
    tap(phone, "Score round 1")
    type_scores(phone, "4x", "1,000")
    tap(phone, "Save round")
    expect(phone.get_by_role("alert")).to_have_text("Ann’s score, “4x”, is not a whole number.")
    type_scores(phone, 42)
    tap(phone, "Save round")
    expect(phone.get_by_text("Ann has 42, but every card is worth a multiple of 5")).to_be_visible()
    tap(phone, "Change it", "Save round", "Let it stand")
    expect(button(phone, "Correct round 1")).to_be_visible()
    expect_totals(phone, "42", "1,000")


def test_a_double_tap_does_not_answer_the_query_that_it_opened(start, phone):
    start(phone)
    tap(phone, "Score round 1")
    type_scores(phone, 42, 0)
    box = button(phone, "Save round").bounding_box()
    spot = box["x"] + 0.75 * box["width"], box["y"] + 0.5 * box["height"]
    phone.mouse.click(*spot)
    box = button(phone, "Let it stand").bounding_box()
    assert box["x"] < spot[0] < box["x"] + box["width"]
    assert box["y"] < spot[1] < box["y"] + box["height"]
    phone.mouse.down(click_count=2)
    phone.mouse.up(click_count=2)
    tap(phone, "Change it")
    expect_totals(phone, "0", "0")


def test_an_earlier_round_is_corrected_or_removed_with_undo(start, phone):
    start(phone, (100, 50), (10, 20), preset="penalty")
    tap(phone, "Correct round 1", "Minus", "1", "5", "Save correction")
    expect_totals(phone, "−5", "70")
    tap(phone, "Undo")
    expect_totals(phone, "110", "70")
    tap(phone, "Correct round 1", "Remove this round")
    expect_totals(phone, "10", "20")
    tap(phone, "Undo")
    expect_totals(phone, "110", "70")


def test_undo_names_the_last_thing_done_and_counts_quick_repeats(start, phone):
    start(phone, (100, 50), (10, 20), (5, 5))
    tap(phone, "9 brings 9")
    undo = button(phone, "Undo")
    expect(undo).to_have_accessible_description("Undo takes back the choice of wild rank.")
    undo.click()
    expect(phone.get_by_text("No wild rank yet")).to_be_visible()
    expect_totals(phone, "115", "75")
    expect_saved(phone)

    phone.context.set_offline(True)  # so that no answer comes between the taps
    undo.dblclick()
    expect_totals(phone, "100", "50")
    expect(phone.get_by_text("Undid round 2.")).to_be_visible()
    tap(phone, "Redo")
    expect_totals(phone, "110", "70")
    phone.context.set_offline(False)
    expect(phone.get_by_text("Not connected")).to_have_count(0)
    expect_saved(phone)
    expect_totals(phone, "110", "70")


def test_a_round_saved_in_two_tabs_is_counted_once(start, phone, check_page):
    start(phone)
    other = phone.context.new_page()
    other.goto(phone.url)

    def save_in_both(*scores):
        tap(other, re.compile("^Score round"))
        score(phone, 100, 50)
        type_scores(other, *scores)
        tap(other, "Save round")

    save_in_both(100, 50)
    expect(other.get_by_text("Round 1 was already saved.")).to_be_visible()
    save_in_both(200, 50)
    expect(other.get_by_role("dialog", name="Which scores are right?")).to_be_visible()
    check_page(other)
    tap(other, "Use the ones entered here")
    expect_totals(phone, "300", "100")
    expect(button(other, "Score round 3")).to_be_visible()


def test_the_total_row_stops_where_a_correction_ends_the_game(start, phone):
    start(phone, (100, 50), (10, 20), preset="five-rounds")
    expect(phone.get_by_text("Round 3 of 5")).to_be_visible()
    tap(phone, "Correct round 1")
    type_scores(phone, 5005)
    tap(phone, "Save correction", "Let it stand")
    expect(phone.get_by_text("with 5,005, after 1 round")).to_be_visible()
    expect_totals(phone, "5,005", "50")
    expect(button(phone, "Correct round 2, not counted")).to_be_visible()


def test_back_closes_a_dialog_and_no_link_loses_an_unconnected_page(home, start, phone):
    phone.goto(f"{home}/rules")
    start(phone)
    address = phone.url
    tap(phone, "Score round 1", "7")
    phone.go_back()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    tap(phone, "Score round 1")
    expect(phone.get_by_role("textbox", name="Ann")).to_have_value("7")
    tap(phone, "Close", "More")
    with phone.expect_download():
        phone.get_by_role("link", name="Export CSV").click()

    phone.context.set_offline(True)
    expect(phone.get_by_text("Not connected")).to_be_attached()
    for link in ("Export CSV", "Standings"):
        phone.get_by_role("dialog").get_by_role("link", name=link).click()
        expect(phone.get_by_text("The server cannot be reached")).to_be_visible()
    expect(phone).to_have_url(address)
    phone.context.set_offline(False)
    tap(phone, "Close")
    phone.go_back()
    expect(phone).to_have_url(f"{home}/rules")


def test_rounds_entered_with_no_connection_are_saved_later_even_by_a_new_page(start, phone):
    start(phone)
    address = phone.url
    phone.context.set_offline(True)
    expect(phone.get_by_text("Not connected")).to_be_visible()
    score(phone, 100, 50)
    expect(heading(phone)).to_have_text("Bob deals")
    score(phone, 900, 5)
    tap(phone, "Undo", "9 brings 9")
    score(phone, 42, 20)
    expect_totals(phone, "142", "70")
    for picture in (button(phone, "Undo"), phone.locator(".pad-picture")):
        assert picture.locator("use").first.evaluate("use => use.getBBox().width") > 0
    tap(phone, "Score round 3", "7", "5")

    later = phone.context.new_page()
    phone.close()
    later.context.set_offline(False)
    later.goto(address)
    expect(later.get_by_role("textbox", name="Ann")).to_have_value("75")
    tap(later, "Close")
    expect(button(later, "Correct round 2, 9s wild, queried")).to_be_visible()
    expect_totals(later, "142", "70")
    tap(later, "Check round 2", "Save correction", "Let it stand")
    expect(button(later, "Correct round 2, 9s wild")).to_be_visible()


def test_a_round_whose_answer_was_lost_is_counted_once(home, start, phone):
    start(phone)

    def lose_answer(route):
        address = route.request.url.replace("home.test", "127.0.0.1")
        headers = {**route.request.all_headers(), "origin": home.replace("home.test", "127.0.0.1")}
        headers.pop("host", None)
        assert route.fetch(url=address, headers=headers).ok
        route.abort()

    phone.route("**/changes?*", lose_answer, times=1)
    with phone.expect_response("**/changes?*") as sent_again:
        score(phone, 100, 50)
    assert sent_again.value.json()["version"] == 1
    expect_saved(phone)
    expect_totals(phone, "100", "50")


def test_the_menu_changes_the_dealer_names_and_rules_and_ends_the_game(
    home, start, phone, new_page, check_page
):
    start(phone, (100, 50))
    tap(phone, "More")
    check_page(phone)
    tap(phone, "Change dealer", "Ann", "More", "Change names")
    type_scores(phone, "bob")
    tap(phone, "Save")
    expect(phone.get_by_role("alert")).to_contain_text("Two players are called")
    type_scores(phone, "Gran")
    tap(phone, "Save")
    expect(heading(phone)).to_have_text("Gran deals")

    tap(phone, "More", "Change rules")
    phone.get_by_label("House rules").select_option(label="Hillbilly Rummy")
    tap(phone, "Save")
    expect(button(phone, "joker brings 20")).to_be_visible()

    tap(phone, "More", "Finish early", "Finish")
    expect(heading(phone)).to_have_text("Gran wins")
    follower = new_page("phone")
    follow(phone, follower)
    expect(follower.get_by_text("Following live")).to_be_visible()
    tap(phone, "More", "Delete")
    phone.get_by_role("dialog", name="Delete this").get_by_role("button", name="Delete").tap()
    expect(phone).to_have_url(f"{home}/scorepad")
    expect(follower.get_by_text("This scorepad has been deleted.")).to_be_visible()
    expect(follower.get_by_text("Following live")).to_have_count(0)
    phone.goto(f"{home}/standings")
    expect(heading(phone)).to_have_text("No standings yet")


def test_totals_go_to_an_online_table_and_come_back(start, phone, new_page, check_page):
    start(phone, (300, 45))
    scorepad = phone.url
    tap(phone, "More", "Carry on online", "Bob")
    invite = phone.get_by_role("textbox", name="Invite link")
    expect(invite).to_have_value(re.compile("/t/"))
    guest = new_page("phone")
    guest.goto(invite.input_value())
    guest.get_by_label("Your name").fill("Ann")
    tap(guest, "Join")
    tap(phone, "Deal")
    expect(invite).to_be_hidden()

    phone.goto(scorepad)
    expect(heading(phone)).to_have_text("Carried on online")
    expect(phone.get_by_role("link", name="Go to the table")).to_be_visible()

    tap(guest, "Menu")
    guest.get_by_role("link", name="Move to a scorepad").tap()
    expect(heading(guest)).to_have_text("Carry on with real cards")
    check_page(guest)
    tap(guest, "Ask the table")
    phone.get_by_role("link", name="Go to the table").tap()
    tap(phone, "Agree")
    tap(guest, "Open the scorepad")
    expect(guest.locator(".sheet thead bdi")).to_have_text(["Bob", "Ann"])
    expect_totals(guest, "45", "300")


@pytest.mark.parametrize("device", ["phone", "landscape"])
def test_eight_players_fit_a_phone_and_their_names_stay_text(start, new_page, check_page, device):
    page = new_page(device)
    start(page, names=EIGHT)
    tap(page, "Score round 1")
    for name in ("Save round", "Next player", "1"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
    type_scores(page, *range(100, 140, 5))
    check_page(page)
    tap(page, "Save round")
    expect(page.locator(".sheet thead bdi")).to_have_text(EIGHT)
    is_cut = "e => e.scrollWidth > e.clientWidth + 3 || e.scrollHeight > e.clientHeight + 3"
    assert not any(name.evaluate(is_cut) for name in page.locator(".sheet thead bdi").all())
    expect(page.locator(".sheet tfoot td").last).to_have_text("135")
    expect(button(page, "Score round 2")).to_be_in_viewport(ratio=1)
    check_page(page)
