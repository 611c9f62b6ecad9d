"""Several people on one device, alone and at a table with friends."""

import re

import pytest
from playwright.sync_api import expect

from family import ZOE, Person, home_url
from support.decks import stacked_deck
from support.servers import running_server
from support.table_screen import card_name

# Ann leads, and twos are wild.
DECK = stacked_deck("4H 5H 6H 7H KC", "3C 4C 5C QS", "2S 8D JD", pile="KD", stock="3H 6C")
EVERYTHING = "JSON.stringify([document.body.outerHTML, { ...localStorage }, { ...sessionStorage }])"
# Whether an element can be seen as the device falls asleep, before the table can have answered.
SEEN_ASLEEP = """(element) => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
  return getComputedStyle(element).visibility === "visible";
}"""


@pytest.fixture(scope="module")
def server():
    # So slow that no window closes by itself.
    with running_server(decks=[DECK], pace=100) as server:
        yield server


def covered(device, words, hidden):
    """The cover says who is next, and none of these cards is in the page or its storage."""
    expect(device.page.get_by_role("heading", name=words)).to_be_visible()
    page = device.page.evaluate(EVERYTHING)
    assert device.state["hand"] is None
    for card in hidden.split():
        symbol = card.translate(str.maketrans("CDHS", "♣♦♥♠"))
        assert not re.search(rf'"{card}\\?"|{symbol}|{card_name(card)}', page), card


def test_a_round_goes_round_one_phone_with_a_reload_in_the_middle(server, phone, check_page):
    device = Person(phone)
    phone.goto(server.url)
    phone.get_by_role("link", name="Pass and play").click()
    device.field("Your name").fill("Ann")
    device.field("Player 2").fill(ZOE)
    device.press("Add someone on this device")
    check_page(phone)
    device.press("Deal")
    covered(device, "Ann is next", "5H 6H 7H KC 4C QS 8D JD")
    check_page(phone)

    device.press("Show my cards")
    device.draw()
    device.card("KC").press("Shift+ArrowLeft")
    order = device.held()
    phone.reload()
    covered(device, "Ann is next", "3H 5H 6H 7H KC")
    device.press("Show my cards")
    device.holds(order)
    assert device.held() == order
    device.meld("3H 4H 5H 6H")
    device.discard_anyway("7H")

    covered(device, f"{ZOE} may call the 7♥", "KC 4C 5C QS")
    device.press("Show my cards", "Hint")
    device.sees("Hint:")
    device.press("Pass")
    covered(device, "Player 3 may call the 7♥", "KC 4C 5C QS 8D JD")
    device.press("Show my cards")
    device.move("Rummy!")
    device.holds("2S 8D JD")
    device.discard("JD")
    covered(device, f"{ZOE} is next", "KC 4C 5C QS 8D")
    device.press("Show my cards")
    device.draw()
    device.meld("3C 4C 5C 6C")
    device.discard("QS")
    device.sees(f"{ZOE} went out.")

    device.press("Next round")
    expect(phone.get_by_role("heading", name=f"{ZOE} is next")).to_be_visible()
    device.from_menu("On this device", "Rename Player 3")
    device.field("Your name").fill("Cy")
    device.press("Save")
    expect(device.button("Rename Cy")).to_be_visible()
    device.press("Close")
    device.from_menu("Finish early", "We all agree")
    device.sees("wins with")


def test_a_hint_is_hidden_with_the_hand_as_soon_as_the_device_sleeps(server, phone):
    device = Person(phone)
    phone.goto(f"{server.url}/new?people")
    device.press("Add someone on this device", "Deal", "Show my cards")
    device.draw()
    device.press("Hint")
    assert not phone.locator(".note-hint").evaluate(SEEN_ASLEEP)


def test_one_phone_holds_two_seats_at_a_table_with_friends(server, new_page, check_page):
    ann, pair = Person(new_page("desktop"), "Ann"), Person(new_page("phone"), ZOE)
    pair.join(ann.open_lobby(home_url(server)))
    pair.press("Add someone on this device")
    pair.field("Their name").fill("Gran")
    pair.press("Add")
    ann.sees(f"Shares a device with {ZOE}")
    ann.field("“Rummy!” calls").select_option("sharp")
    ann.press("Deal")
    ann.dealt()
    pair.sees("Every hand is covered.")

    ann.draw()
    ann.meld("3H 4H 5H 6H")
    ann.discard_anyway("7H")
    expect(pair.button(f"“Rummy!” for {ZOE}")).to_be_visible()
    check_page(pair.page)
    pair.press("“Rummy!” for Gran")
    covered(pair, "Gran is next", "4C 5C QS 8D JD")
    pair.press("Show my cards")
    pair.holds("2S 8D JD")
    pair.discard("JD")
    expect(pair.cards).to_have_count(0)
    expect(pair.button("“Rummy!” for Gran")).to_be_hidden()
    ann.sees("Gran discarded the J♦")
    ann.holds("KC")


def test_call_buttons_cut_what_two_long_names_share(server, phone):
    device = Person(phone)
    phone.goto(f"{server.url}/new?people")
    device.press("Add someone on this device")
    for seat, ending in ((2, "ma"), (3, "pa")):
        device.field(f"Player {seat}").fill(f"Our Welsh Grand{ending}")
    phone.get_by_role("radio", name="Sharp eyes").check()
    device.press("Deal", "Show my cards")
    device.draw()
    device.meld("3H 4H 5H 6H")
    device.discard_anyway("7H")
    parts = phone.locator(".cover-callers .clip")
    expect(parts).to_have_text(["Our Welsh Grand", "ma", "Our Welsh Grand", "pa"])
    is_cut = "parts => parts.map((part) => part.scrollWidth > part.clientWidth)"
    assert parts.evaluate_all(is_cut) == [True, False, True, False]
