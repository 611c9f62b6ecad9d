"""A family opens a room, meets in its lobby, and lets back in someone who lost their cookie."""

import pytest
from playwright.sync_api import expect

from family import ANN, FOX, ZOE, Person, home_url
from support.servers import running_server


@pytest.fixture
def server():
    with running_server() as server:
        yield server


def follow(person, name):
    """Waits for the new page's scripts too, which send its forms in place."""
    with person.page.expect_navigation():
        person.page.get_by_role("main").get_by_role("link", name=name).first.press("Enter")


def look_again(person):
    """As on coming back to the tab, which saves waiting for the page's own next look."""
    person.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_a_family_keeps_a_room(server, new_page, check_page):
    ann, zoe, tablet = (Person(new_page("phone")) for _ in range(3))
    ann.page.goto(home_url(server))
    ann.page.locator("summary", has_text="More").press("Enter")
    ann.page.get_by_role("link", name="Family room").press("Enter")
    ann.field("Room’s name").fill(FOX)
    ann.field("Your name").fill(ANN)
    ann.press("Open a new room")
    follow(ann, "Invite the family")
    link = ann.field("Room’s link").input_value()
    ann.field("House rules").select_option("rounds=5")
    ann.press("Save the room’s settings")
    ann.sees("Invite the family")
    room = ann.page.url

    zoe.page.goto(room)
    zoe.sees("There is no room of yours here.")
    zoe.page.goto(link)
    zoe.field("Your name").fill(ZOE)
    zoe.press("Join the room")
    zoe.sees(f"{ANN} and {ZOE}")

    ann.press("Start a slow game")
    ann.sees("Play with other homes")
    look_again(zoe)
    zoe.sees("You are invited")
    check_page(zoe.page)
    follow(zoe, "You are invited")
    expect(zoe.field("Your name")).to_have_value(ZOE)
    zoe.press("Join")
    ann.sees(ZOE)

    tablet.page.goto(link)
    tablet.words("Already a member?").press("Enter")
    tablet.field("Who are you?").select_option(label=ZOE)
    tablet.press("Ask to get back in")
    code = tablet.page.locator(".room-code").inner_text()
    ann.page.goto(room)
    ann.sees(f"Say yes only if {ZOE} tells you the number {code}.")
    ann.press("Let them in")
    expect(ann.words("asking to get back in")).to_have_count(0)
    look_again(tablet)
    tablet.sees("Games in play")

    follow(ann, "Scorepads")
    ann.press("Start a scorepad")
    ann.sees("Choose from 2 to 8 players.")
    follow(ann, FOX)
    follow(ann, "Members and settings")
    ann.sees("Keeper")
    check_page(ann.page)
    with ann.page.expect_navigation():
        ann.press("Remove")
        ann.tap(ann.page.get_by_role("dialog").get_by_role("button", name="Remove"))
    look_again(tablet)
    tablet.sees("There is no room of yours here.")
