"""What browsers do to a visitor: erase their storage, give an icon its own cookies, or be old."""

import pytest
from playwright.sync_api import expect

from family import Person, home_url
from support.servers import running_server, wait_until

ON_HOME_SCREEN = "navigator.standalone = true"


@pytest.fixture(scope="module")
def server():
    with running_server() as server:
        yield server


def change_setting(page, name, value):
    script = """async ([name, value]) =>
      (await import("/static/shared/settings.js")).setting(name, value).set(value)"""
    page.evaluate(script, [name, value])
    wait_until(lambda: name in page.evaluate("fetch('/preferences').then((r) => r.json())"))


def puzzle_record(rating, seen, best):
    seen = seen.split()
    return {"rating": rating, "streak": 1, "bestStreak": best, "tried": len(seen), "seen": seen}


def test_settings_and_lessons_outlast_erased_storage(server, phone):
    phone.goto(f"{home_url(server)}/learn")
    first_lesson = phone.locator("[data-lesson]").first.get_attribute("data-lesson")
    change_setting(phone, "theme", "dark")
    change_setting(phone, "lessons", [first_lesson])

    phone.evaluate("localStorage.clear(); sessionStorage.clear()")
    phone.reload()
    expect(phone.locator("html")).to_have_attribute("data-theme", "dark")
    expect(phone.get_by_role("button", name="Go on to lesson 2")).to_be_visible()


def test_a_home_screen_icon_is_led_to_the_browsers_player(server, new_page, check_page):
    safari, icon = Person(new_page()), Person(new_page())
    safari.open(server, "/play").dealt()
    change_setting(safari.page, "theme", "dark")
    change_setting(safari.page, "puzzles", puzzle_record(900, "a b c d", best=4))
    icon.page.add_init_script(ON_HOME_SCREEN)
    icon.page.goto(server.url)
    change_setting(icon.page, "puzzles", puzzle_record(700, "d e", best=1))
    icon.sees("Played in Safari before?")
    check_page(icon.page)
    icon.field("Private link").fill("hello")
    icon.press("Bring my games")
    icon.sees("That is not a private link.")

    safari.page.goto(f"{server.url}/device")
    expect(safari.button("Played in Safari before?")).to_be_hidden()
    safari.press("Make a private link")
    icon.page.reload()  # as iOS may, while Safari is in front
    icon.field("Private link").fill(safari.field("Private link").input_value())
    icon.press("Bring my games", "Use this device")
    icon.sees("Games to resume")
    expect(icon.page.locator("html")).to_have_attribute("data-theme", "dark")
    joined = icon.page.evaluate("JSON.parse(localStorage['rummy5000.puzzles'])")
    assert joined == puzzle_record(850, "a b c d e", best=4)


def test_an_icon_that_was_not_linked_at_first_can_be_later(server, phone):
    icon = Person(phone)
    phone.add_init_script(ON_HOME_SCREEN)
    phone.goto(server.url)
    icon.press("Not now")
    phone.wait_for_function("() => localStorage.length > 0")
    phone.reload(wait_until="networkidle")
    expect(phone.get_by_role("dialog")).to_have_count(0)
    phone.get_by_text("More", exact=True).click()
    phone.get_by_role("link", name="Change device").click()
    icon.press("Played in Safari before?")
    expect(icon.field("Private link")).to_be_editable()


def test_only_an_old_browser_is_told_so(server, phone):
    table = Person(phone).open(server, "/play").dealt()
    expect(table.words("too old")).to_have_count(0)
    phone.add_init_script("delete Array.prototype.findLast")
    # One that cannot parse the modules runs none of them.
    phone.route("**/main.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    phone.reload()
    expect(phone.get_by_role("alert")).to_contain_text("This browser is too old")
    expect(phone.get_by_role("alert")).to_be_in_viewport(ratio=1)
