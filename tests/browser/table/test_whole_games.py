"""From the first page to a winner, against real bots."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from support.decks import stacked_deck
from support.servers import wait_until
from support.table_screen import TableScreen

SAY = "async (text) => (await import('/static/shared/widgets/toast.js')).toast(text.repeat(2))"
CLEAR_OF_THE_SHEET = """document.querySelector(".toast")?.getBoundingClientRect().bottom
  <= document.querySelector(".score").getBoundingClientRect().top"""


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

    table.page.evaluate(SAY, "Sam won the call, being nearer the discarder’s left.")
    table.page.set_viewport_size({"width": 375, "height": 400})
    wait_until(lambda: table.page.evaluate(CLEAR_OF_THE_SHEET))

    table.page.keyboard.press("Escape")
    expect(table.button("Scores")).to_be_focused()
    table.press("Menu")
    expect(table.page.get_by_role("dialog", name="Menu")).to_be_visible()


def test_play_now_deals_in_one_tap_within_300_kb_from_this_host_alone(server, decks, new_page):
    decks.clear()
    page = new_page("phone", reduced_motion="no-preference")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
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
    assert 100_000 < loaded < 300_000


BELLS_AT_THE_END = """async ([seat, winner]) => {
  const { state } = await import("/static/pages/table/page.js");
  const { soundChange } = await import("/static/pages/table/sounds.js");
  const before = { ...state };
  let bells = 0;
  Object.assign(OscillatorNode.prototype, { start: () => (bells += 1), stop() {} });
  Object.assign(state, { end: { winner }, you: { ...state.you, seat } });
  soundChange(before, []);
  Object.assign(state, before);
  return bells;
}"""


def test_a_watcher_hears_no_fanfare_for_a_game_that_nobody_won(against_bots):
    page = against_bots("4H 9S 9C KD 2C", "7D").page
    page.keyboard.press("Shift")
    endings = {"won": [0, 0], "lost": [0, 1], "watched a tie": [None, None]}
    bells = {name: page.evaluate(BELLS_AT_THE_END, ending) for name, ending in endings.items()}
    assert bells["watched a tie"] == bells["lost"] < bells["won"]
