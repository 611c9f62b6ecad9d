"""The import page on a phone."""

import pytest
from playwright.sync_api import expect

from support.servers import running_server


@pytest.fixture(scope="module")
def home():
    with running_server(pace=0.01) as server:
        yield f"http://home.test:{server.port}"


def choose_file(page, text):
    content = text if isinstance(text, bytes) else text.encode()
    file = {"name": "friday.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Choose a file").set_input_files(file)


def expect_totals(page, *totals):
    expect(page.locator(".import-scores tfoot td")).to_have_text(totals)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_sheet_is_mended_corrected_saved_and_then_known(home, phone, check_page):
    text = "Friday\n\n<b>Eva;Tom;Uma\n320;85;5\n45;{};10\n365;205;15\n"
    phone.goto(f"{home}/scorepad/import?rules=%7B%22target%22:300%7D")
    choose_file(phone, text.format("l10"))
    expect(phone.get_by_role("alert")).to_have_text("Row 5, column B (Tom): “l10” is not a number.")

    choose_file(phone, text.format("110"))
    expect(phone.get_by_text("it is the sum of the rounds before it, or nearly")).to_be_visible()
    expect(button(phone, "Save this game")).to_have_count(0)
    check_page(phone)
    button(phone, "Total <b>Eva 365, Tom 195, Uma 15, after 2 rounds").click()
    expect(phone.get_by_role("heading", name="<b>Eva won with 320")).to_be_visible()
    phone.get_by_label("House rules").select_option(index=0)
    expect_totals(phone, "365", "195", "15")
    phone.get_by_label("Column C").select_option(label="Leave out")
    expect_totals(phone, "365", "195")
    check_page(phone)
    phone.get_by_label("Name of player 1").fill("Eva")
    button(phone, "Save this game").click()
    expect(button(phone, "Score round 3")).to_be_visible()
    expect(phone.get_by_text("<b>")).to_have_count(0)
    link = phone.url

    exported = phone.evaluate("fetch(`${location.pathname}/scores.csv`).then((it) => it.text())")
    phone.goto(f"{home}/scorepad/import?rules=%7B%22target%22:300%7D")
    choose_file(phone, exported)
    expect(phone.get_by_role("heading", name="No winner yet after 2 rounds")).to_be_visible()
    expect(button(phone, "Save it a second time")).to_be_visible()
    phone.get_by_role("link", name="Open its scorepad").click()
    expect(phone).to_have_url(link)


def test_a_sheet_chosen_before_the_script_has_arrived_is_read(home, phone):
    held = []
    phone.route("**/import.js*", lambda route: held.append(route))
    with phone.expect_request("**/import.js*"):
        phone.goto(f"{home}/scorepad/import", wait_until="commit")
    choose_file(phone, "Eva,Tom\n320,85\n45,510\n")
    held[0].continue_()
    expect_totals(phone, "365", "595")


def test_several_games_are_saved_together_once_each_is_settled(home, phone):
    phone.goto(f"{home}/scorepad/import")
    choose_file(phone, "Eva,Tom\n320,85\n45,510\n\nUma,Max\n120,85\n345,210\n")
    expect_totals(phone, "365", "595")
    expect(button(phone, "Save all 2 games")).to_be_disabled()
    phone.get_by_label("This sheet has 2 games").select_option(index=1)
    said = phone.get_by_text("The sheet’s numbers were read as running totals.")
    expect(said).to_have_count(0)
    button(phone, "Running total Uma 345, Max 210, after 2 rounds").click()
    expect(said).to_be_visible()
    expect_totals(phone, "345", "210")
    button(phone, "Save all 2 games").click()
    expect(phone).to_have_url(f"{home}/history")
    for name in ("Eva", "Uma"):
        expect(phone.get_by_text(name).first).to_be_visible()
