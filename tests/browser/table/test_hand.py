"""Sorting, dragging and coming back."""

import re

from playwright.sync_api import expect

from support.table_screen import TableScreen, middle

HAND = "6H 9S 2C 7S KD 2H 9D"


def test_the_order_survives_draws_and_reloads_and_new_cards_are_marked(against_bots):
    table = against_bots(HAND, "7D", stock="5C", device="desktop")
    assert table.held() == "9S 2H 6H 2C 9D KD 7S"
    table.press("Sort by rank")
    assert table.held() == "2H 2C 6H 9S 9D KD 7S"

    table.drag(table.card("KD"), table.card("2H"))
    table.card("2C").press("Shift+ArrowRight")
    table.draw()
    table.page.reload()
    expect(table.card("5C")).to_have_accessible_description(re.compile("^New"))
    assert table.held() == "KD 2H 6H 2C 9S 9D 7S 5C"
    expect(table.hand.locator("[data-fresh]")).to_have_count(1)


def test_ready_melds_are_grouped_and_playable_cards_marked_until_that_is_turned_off(against_bots):
    table = against_bots("8H 9S 9C 9H 4C 5C KD 2S QD", "7D", stock="6C")
    marked = table.hand.locator('[aria-description$="Can be played"]')
    assert table.held() == "9C 9H 9S 2S 8H 4C 5C QD KD"
    expect(marked).to_have_count(0)

    table.draw()
    expect(marked).to_have_count(6)
    assert table.held() == "4C 5C 6C 9C 9H 9S 2S 8H QD KD"

    table.press("Menu")
    table.page.get_by_label("Mark and group").uncheck()
    expect(marked).to_have_count(0)
    assert table.held() == "2S 9S 8H 9H 4C 5C 6C 9C QD KD"


def test_a_whole_turn_by_dragging(against_bots):
    table = against_bots("6H 9S 9C 9H KD 2H 9D", "7D", stock="5C", device="desktop")
    with table.moving():
        table.drag(table.page.get_by_role("button", name="Stock"), table.hand)
    table.select("9S 9C 9H")
    with table.moving():
        table.drag(table.card("9C"), table.page.locator(".centre"))
    with table.moving():
        table.drag(table.card("9D"), table.melds)
    with table.moving():
        table.drag(table.card("KD"), table.pile)

    assert [command["moves"][0].split()[0] for command in table.commands("move")] == [
        "draw",
        "meld",
        "lay",
        "discard",
    ]
    assert table.held() == "2H 6H 5C"
    expect(table.button("Sort by rank")).to_be_visible()


def test_a_finger_drags_a_discard_into_the_hand(against_bots):
    table = against_bots(HAND, "7D", pile="QH")
    screen = table.page.context.new_cdp_session(table.page)
    (x, top), (_, bottom) = middle(table.discarded("QH")), middle(table.hand)
    for kind, y in [("Start", top), ("Move", (top + bottom) / 2), ("Move", bottom), ("End", None)]:
        fingers = [{"x": x, "y": y}] if y else []
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    expect(table.card("QH")).to_be_visible()


def test_the_first_page_offers_the_game_again_as_it_was_left(against_bots, server):
    table = against_bots("6H 9S 9C 9H KD 2H 3D", "7D", stock="5C")
    table.draw()
    table.meld("9S 9C 9H")
    left = table.held()

    table = TableScreen(table.page)
    table.page.goto(server.url)
    table.tap(table.page.get_by_role("link", name="Resume"))
    assert table.dealt().held() == left
    table.move("Undo")
    expect(table.melds).to_have_count(0)


def test_a_tip_comes_once_and_settings_are_kept(against_bots, check_page):
    table = against_bots(HAND, "7D")
    expect(table.note).to_contain_text("Wild cards.")
    table.press("Got it")
    expect(table.hand.locator(".card-small")).to_have_count(0)

    table.press("Menu")
    for name in ("Dark", "Fast", "Four-colour deck", "Larger cards"):
        table.page.get_by_label(name, exact=True).check()
    check_page(table.page)
    table.until(lambda state: state["settings"]["speed"] == "fast")

    table = against_bots(HAND, "7D", page=table.page)
    table.until(lambda state: state["settings"]["speed"] == "fast")
    expect(table.note).to_have_count(0)
    expect(table.page.locator("html")).to_have_attribute("data-theme", "dark")
    heart, diamond = (
        table.card(card).locator(".card").evaluate("card => getComputedStyle(card).color")
        for card in ("6H", "KD")
    )
    assert heart != diamond
    expect(table.hand.locator(".card-small")).to_have_count(7)  # the face with the large index
