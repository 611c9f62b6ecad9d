"""A tap does what the screen offered when the finger started towards it."""

from playwright.sync_api import expect

SAM = "7D 8C 4S 9D JD QS 3D 5S"


def test_quick_taps_on_neighbouring_cards_all_count(against_bots):
    table = against_bots("QH 2S 3S 4S 5S 6S 8S 9S 10S JS QS", "7D")
    first = table.card("3S").bounding_box()
    x, y = first["x"] + first["width"] - 8, first["y"] + 30
    for count, step in enumerate((0, 17), 1):
        table.page.mouse.move(x + step, y)
        table.page.mouse.down(click_count=count)
        table.page.mouse.up(click_count=count)
    expect(table.hand.get_by_role("button", pressed=True)).to_have_count(2)


def test_a_tap_on_a_discard_only_looks(against_bots):
    table = against_bots("4H 9S 9C KD 2C", "7D", pile="QH", stock="5C")
    table.draw()
    table.select("KD")
    expect(table.button("Discard")).to_be_enabled()
    table.tap(table.discarded("QH"))

    expect(table.note).to_contain_text("The Q♥ alone.")
    assert len(table.commands("move")) == 1
    table.move("Discard")
    expect(table.discarded("KD")).to_be_visible()


def test_the_menu_has_the_score_sheet_and_changes_a_name(against_sam, check_page):
    table, sam = against_sam("2H 2D 2C", SAM, stock="KH")
    table.draw()
    table.meld("2H 2D 2C")
    table.discard("KH")
    table.press("Next round")
    sam.do("ready", window=sam.phase("result")["at"])
    totals = [
        str(total) for total in table.until(lambda state: not state["result"])["sheet"]["totals"]
    ]

    table.press("Menu", "Change name")
    table.page.get_by_label("Your name").fill("sam")
    table.press("Save")
    expect(table.page.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    table.page.get_by_label("Your name").fill("Annie")
    table.press("Save")
    expect(table.plate("Annie")).to_be_visible()

    table.press("Menu", "Score sheet")
    expect(table.page.get_by_role("columnheader")).to_have_text(["Round", "Annie", "Sam"])
    expect(table.page.get_by_role("cell")).to_have_text(totals * 2)
    check_page(table.page)
