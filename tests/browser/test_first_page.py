"""The first page, and the pages round it: set-up, joining, history and errors."""

import json
import re

import pytest
from playwright.sync_api import expect

from family import ZOE, Person
from support.blunders import visitor_who_blundered
from support.players import Player
from support.servers import running_server


@pytest.fixture(scope="module")
def server():
    with running_server() as server:
        yield server


def controls(page):
    """But for those in the list of games to resume."""
    every = page.locator("a:not(.resume), button, select, summary")
    expect(page.get_by_role("combobox")).to_be_visible()
    return every.filter(visible=True).count()


@pytest.mark.parametrize(
    ("colours", "sizes"),
    [("light", [(1440, 900), (360, 740)]), ("dark", [(820, 1180), (740, 360)])],
)
def test_a_newcomers_few_ways_in_need_no_scrolling(server, new_page, check_page, colours, sizes):
    page = new_page(color_scheme=colours)
    page.goto(server.url)
    expect(page.get_by_text("George, Polish Rummy or Hillbilly Rummy")).to_be_in_viewport()
    assert controls(page) <= 12
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        for role, name in [
            ("button", "Play now"),
            ("button", "Play with friends"),
            ("link", "Daily deal"),
            ("link", "Puzzles"),
            ("link", "Learn"),
            ("link", "Scorepad"),
        ]:
            expect(page.get_by_role(role, name=name, exact=True)).to_be_in_viewport(ratio=1)
        check_page(page)


def test_a_game_is_offered_again_until_it_is_deleted(server, phone, check_page):
    me = Person(phone)
    phone.goto(server.url)
    phone.get_by_role("button", name="Play now").dblclick()
    expect(me.cards.first).to_be_visible()
    table = phone.url

    phone.goto(server.url)
    resume = phone.get_by_role("link", name="Resume: Against Max and Bea")
    expect(resume).to_have_count(1)
    expect(resume).to_contain_text(re.compile(r"Begun .*\d:\d\d"))
    check_page(phone)
    resume.click()
    expect(phone).to_have_url(table)

    phone.goto(f"{server.url}/history")
    expect(phone.get_by_role("link", name="Your progress")).to_have_attribute("href", "/progress")
    expect(phone.get_by_role("link", name="Your progress")).to_be_in_viewport()
    me.press("Delete the game", "Cancel")
    me.sees("Against Max and Bea")
    me.press("Delete the game", "Delete")
    me.sees("No games yet")
    expect(phone.get_by_role("link", name="Open a game file")).to_be_visible()
    check_page(phone)
    phone.goto(table)
    me.sees("There is no table here.")
    check_page(phone)


def test_the_set_up_page_deals_what_was_chosen_and_remembers_it(server, phone, check_page):
    me = Person(phone)
    phone.goto(f"{server.url}/new")
    me.field("Your name").fill(ZOE)
    phone.get_by_role("radio", name="7", exact=True).check()
    me.field("Level of bot 7").select_option("beginner")
    me.field("House rules").select_option(label="Quick")
    phone.get_by_role("radio", name="Sharp eyes").check()
    check_page(phone)
    me.press("Deal")

    expect(me.plate(ZOE)).to_be_visible()
    expect(me.button("Rummy!")).to_be_visible()
    (table,) = phone.request.get(f"{server.url}/api/tables").json()["tables"]
    assert (table["bots"], table["target"]) == ([None, *["medium"] * 6, "beginner"], 1500)

    phone.goto(f"{server.url}/new")
    expect(me.field("Your name")).to_have_value(ZOE)
    expect(me.field("Level of bot 7")).to_have_value("beginner")
    expect(me.field("House rules")).to_have_value("Quick")
    expect(phone.get_by_role("radio", name="Sharp eyes")).to_be_checked()

    with Player(server) as host:
        phone.goto(f"{server.url}/t/{host.open('/friends').table}")
        expect(me.button("Join")).to_be_visible()
        expect(me.field("Your name")).to_have_value(ZOE)


def deal_from_the_first_page(server, me, button):
    """The bots, the rules that differ from standard, and the kind of call."""
    me.page.goto(server.url)
    me.state = {}
    if button != "Play now":
        me.page.get_by_text("More", exact=True).click()
    me.press(button)
    state = me.dealt().state
    bots = [seat["bot"] for seat in state["seats"][1:]]
    return bots, state["rules"]["changes"], state["settings"]["calls"]


def offered(page, form):
    fields = page.locator(form).evaluate("(form) => [...new FormData(form)]")
    return [value for name, value in fields if name == "bot"], json.loads(dict(fields)["rules"])


def test_both_lengths_of_game_deal_the_last_set_up_and_the_caption_says_what(server, phone):
    def last_set_up(**rules):
        phone.evaluate(
            """async (rules) => (await import("/static/pages/home/last-setup.js"))
                .lastSetup.set({ levels: ["steady"], calls: "relaxed", rules })""",
            rules,
        )
        phone.reload()

    me = Person(phone)
    usual = ["medium", "beginner"], {"rounds": 5}, "relaxed"
    assert deal_from_the_first_page(server, me, "Play five rounds") == usual

    phone.goto(f"{server.url}/new")
    phone.get_by_role("radio", name="1", exact=True).check()
    me.field("Level of bot 1").select_option("easy")
    me.field("House rules").select_option(label="Five rounds")
    phone.get_by_role("radio", name="Sharp eyes").check()
    me.press("Deal")
    expect(me.cards.first).to_be_visible()
    assert deal_from_the_first_page(server, me, "Play now") == (["easy"], {}, "sharp")

    phone.goto(server.url)
    assert offered(phone, "#short-game") == (["easy"], {"rounds": 5})
    rules = {"rounds": 3, "target": 1500, "jokers": 2}
    last_set_up(**rules)
    caption = "Steady · To 1,500 · 3 rounds · House rules"
    expect(me.button("Play now")).to_have_accessible_description(caption)
    assert offered(phone, "#long-game") == (["steady"], rules)
    assert offered(phone, "#short-game") == (["steady"], rules | {"rounds": 5})


def test_someone_who_has_played_sees_how_they_stand_and_can_meet_the_next_bot(phone, check_page):
    with visitor_who_blundered() as ann:
        url, cookies = ann.server.url, ann.http.cookies.items()
        phone.context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies])
        me = Person(phone)
        phone.goto(url)
        expect(phone.locator("#rating")).to_have_text(re.compile(r"Your rating 1,\d{3} ± \d+"))
        practise = phone.get_by_role("link", name="To practise")
        expect(practise).to_have_attribute("href", re.compile(r"/puzzles\?theme=\w"))
        assert controls(phone) <= 12
        daily = phone.get_by_role("link", name="Daily deal", exact=True)
        expect(daily).to_have_accessible_description("Not played yet")
        check_page(phone)

        phone.locator("#rating").tap()
        chart = phone.get_by_role("img", name=re.compile("Oldest game first.*Expert"))
        expect(chart).to_be_visible()
        check_page(phone)
        phone.get_by_role("link", name="See the costliest").tap()
        expect(phone.get_by_text(re.compile(r"You (won|lost) by \d+\. The cards"))).to_be_visible()

        phone.goto(url)
        level = phone.locator("#next b").inner_text().lower()
        me.press(re.compile("Next to beat"))
        assert [seat["bot"] for seat in me.dealt().state["seats"]] == [None, level]
        phone.goto("about:blank")  # before its server stops


def test_a_wrong_code_stays_in_the_field_to_be_mended(server, phone, check_page):
    me = Person(phone)
    phone.goto(f"{server.url}/join")
    me.field("Table code").fill('"><b>oops')
    me.press("Find the table")
    expect(phone.get_by_role("alert")).to_have_text(re.compile("No table has that code"))
    expect(me.field("Table code")).to_have_value('"><b>oops')
    check_page(phone)
