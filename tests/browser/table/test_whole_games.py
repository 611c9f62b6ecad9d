"""From the first page to a winner, against real bots."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from support.decks import stacked_deck
from support.table_screen import TableScreen


def test_a_short_game_by_taps(server, decks, phone, check_page):
    # The bot's cards and draws make no meld, so it cannot go out first.
    decks[:] = [
        stacked_deck("2C AH AD", "7D 2S 4S 6C JD QC 3D 8H", pile="10H", stock="AS"),
        stacked_deck("2H AH AD", "3S 6D 10C QS", dealer=0, pile="KH", stock="8H 5C"),
    ]
    table = TableScreen(phone).open(server, "/new", bot="medium", target=500).dealt()
    table.draw()
    table.meld("AH AD AS")
    table.discard("2C")
    expect(table.score).to_contain_text("You went out.")
    table.press("Table")
    expect(table.melds).to_be_visible()
    table.press("Next round")

    # The bot leads, and would pause for minutes without the tap.
    expect(table.prompt).to_contain_text("Max’s turn")
    table.tap(phone.locator(".round-facts"))
    table.draw()
    table.select("AH AD 2H")
    table.move("Meld")
    table.discard(table.held())

    expect(table.score).to_contain_text("You win with")
    expect(table.score.get_by_role("img", name="The race to 500")).to_be_visible()
    check_page(phone)
    finished = phone.url
    table.press("Rematch")
    expect(phone).not_to_have_url(finished)
    expect(phone.get_by_text("Round 1", exact=True)).to_be_visible()


def test_the_score_sheet_starts_with_your_own_row_and_escape_moves_it_aside(against_sam):
    table, sam = against_sam("3C 9H KD JS", "2D AH AD", stock="5S AS")
    table.draw()
    table.discard("5S")
    sam.play("draw", "meld AH AD AS", "discard 2D")
    expect(table.score).to_contain_text("Sam went out.")
    expect(table.score.get_by_role("heading", level=3)).to_contain_text(["Ann", "Sam"])

    table.page.keyboard.press("Escape")
    expect(table.button("Scores")).to_be_focused()
    table.press("Menu")
    expect(table.page.get_by_role("dialog", name="Menu")).to_be_visible()


def test_a_round_by_keyboard_alone(against_sam):
    table, sam = against_sam(
        "4H 5H 6H KC 9D", "7D 2S 4S 9S JD QS 3D 5S", stock="JC 3H 2H", device="desktop"
    )
    keyboard = table.page.keyboard

    def reach(target, key):
        for _ in range(25):
            if target.evaluate("target => target === document.activeElement"):
                return
            keyboard.press(key)
        raise AssertionError(f"{key} never reaches {target}")

    def select(*cards):
        reach(table.hand.locator('[tabindex="0"]'), "ArrowDown")
        for card in cards:
            reach(table.card(card), "ArrowRight")
            keyboard.press("Space")

    def commit(key):
        """A button rests for a moment after a press, and this test is quicker than a person."""
        if len(key) == 1:
            expect(table.page.locator(f'[aria-keyshortcuts="{key.upper()}"]')).to_be_enabled()
        with table.moving():
            keyboard.press(key)

    reach(table.button("Draw"), "Tab")
    commit("Enter")
    select("4H", "5H", "6H")
    reach(table.button("Meld"), "Tab")
    commit("Enter")
    select("JC")
    commit("x")

    sam.play("draw", "discard 3H")
    commit("r")
    select("KC")
    commit("x")

    keyboard.press("ArrowUp")
    keyboard.press("Space")
    expect(table.button("Take 1 card")).to_be_enabled()
    keyboard.press("Escape")
    commit("d")
    select("2H")
    commit("m")
    select("9D")
    commit("x")

    expect(table.score).to_contain_text("You went out.")
    expect(table.button("Next round")).to_be_focused()
    keyboard.press("Enter")
    expect(table.score).to_contain_text("Waiting for Sam.")
    sam.do("ready", window=sam.phase("result")["at"])
    expect(table.score).to_be_hidden()


def test_play_now_deals_in_one_tap_within_300_kb_from_this_host_alone(server, decks, new_page):
    decks.clear()
    page = new_page("phone", reduced_motion="no-preference")
    table = TableScreen(page)
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(server.url)
    table.press("Play now")
    table.dealt()
    page.wait_for_load_state("networkidle")

    assert sorted(seat["bot"] for seat in table.state["seats"][1:]) == ["beginner", "medium"]
    expect(table.button("Draw")).to_be_enabled()
    assert {urlsplit(request.url).netloc for request in requests} == {urlsplit(server.url).netloc}
    sizes = [request.sizes() for request in requests]
    loaded = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    assert 50_000 < loaded < 300_000
