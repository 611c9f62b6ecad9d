"""The daily deal in a browser, from the first page to the text that is shared."""

import re

import pytest
from playwright.sync_api import expect

from rummy5000.app.learn.daily_deals import DailyDeals
from rummy5000.bots import create_bot
from support.days import play_round, set_time
from support.servers import running_server
from support.table_screen import TableScreen


@pytest.fixture(scope="module")
def server():
    with running_server(pace=0) as server:
        yield server


def test_a_day_is_played_once_and_shared_without_a_card(server, new_page, check_page, monkeypatch):
    async def quick_expert(_, view):  # tests/daily has the real one
        return str(create_bot("medium").choose(view))

    monkeypatch.setattr(DailyDeals, "_expert", quick_expert)
    set_time(monkeypatch, "2031-03-01T12:00:00")
    page = new_page(timezone_id="Asia/Tokyo")
    you, second_tab = TableScreen(page), page.context.new_page()
    second_tab.goto(f"{server.url}/daily")
    page.goto(server.url)
    page.get_by_role("link", name="Daily deal").tap()
    expect(page.get_by_text(re.compile(r"comes at 9:00\sAM, your time"))).to_be_visible()
    check_page(page)
    you.button("Play today’s deal").dblclick()
    you.dealt()
    expect(you.button("Undo").or_(you.button("Hint"))).to_have_count(0)
    second_tab.get_by_role("button", name="Play today’s deal").tap()
    expect(second_tab).to_have_url(page.url)
    second_tab.close()

    table = page.url
    page.goto(f"{server.url}/daily")  # so that the table need not draw every move
    for _ in range(2):
        play_round(you, table)
    page.reload()
    page.get_by_role("link", name="Carry on with round 3").tap()
    expect(you.score.get_by_text("the expert scored")).to_be_in_viewport()
    play_round(you)
    expect(you.score.get_by_text("the expert scored")).to_be_in_viewport()
    page.get_by_role("link", name="Your result").tap()
    expect(you.button("Share")).to_be_enabled()
    check_page(page)
    you.press("Share")
    scores = page.request.get(f"{page.url}/scores").json()
    total = sum(scores["you"])
    margin = f"{total - sum(scores['expert']):+,}".replace("-", "−").replace("+0", "0")
    title, rounds, *rest = page.get_by_role("textbox").input_value().splitlines()
    assert title == "5000 Rummy, daily deal of March 1, 2031"
    assert re.fullmatch(r"([🟢🔻⚪] [+−]?[\d,]+ *){3}", rounds)
    assert rest == [f"{total:,} points, {margin} against the expert", f"{server.url}/daily"]

    # Three rounds end far short of 5,000, so the history measures them against the winner.
    page.goto(f"{server.url}/history")
    expect(page.locator("progress").first).to_have_js_property("position", 1)


def test_a_page_left_open_over_midnight_offers_the_new_deal(server, phone, monkeypatch):
    set_time(monkeypatch, "2031-12-31T23:00:00")
    phone.clock.install()
    phone.goto(f"{server.url}/daily")
    expect(phone.get_by_text("December 31, 2031")).to_be_visible()
    set_time(monkeypatch, "2032-01-01T00:00:00")
    phone.clock.fast_forward("01:00:00")
    phone.get_by_role("link", name="A new deal is ready").tap()
    expect(phone.get_by_text("January 1, 2032")).to_be_visible()
