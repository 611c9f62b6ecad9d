"""A whole round by keys, knowing nothing of the screen but what a screen reader would say."""

from playwright.sync_api import expect

from support.table_screen import card_name

FOCUSED = "document.activeElement.getAttribute('aria-label') ?? document.activeElement.tagName"


def test_a_round_by_keys_and_announcements_alone(against_sam, check_page):
    table, sam = against_sam(
        "4H 5H 6H KC 9D", "7D 2S 4S 9S JD QS 3D 5S", pile="QH", stock="3H 2H", device="desktop"
    )
    page, keyboard = table.page, table.page.keyboard
    said = page.get_by_role("log").locator("p")

    def hears(words):
        expect(said.last).to_contain_text(words)
        assert page.evaluate(FOCUSED) != "BODY"

    def reach(name, key):
        for _ in range(25):
            if page.evaluate(FOCUSED) == name:
                return
            keyboard.press(key)
        raise AssertionError(f"{key} never reaches {name}")

    def select(*cards):
        for card in cards:
            reach(card_name(card), "ArrowRight")
            keyboard.press("Space")

    hears(
        "7s are wild, you hold 4 of hearts, 5 of hearts, 6 of hearts, king of clubs and "
        "9 of diamonds, the queen of hearts is on the pile, and you play."
    )
    headings = page.get_by_role("heading")
    expect(headings).to_have_text(["The table", "Players", "Melds", "Stock and pile", "Your hand"])
    keyboard.press("2")
    hears("The pile, from the top: queen of hearts. Stock, 38 cards.")
    reach("Top of the pile: queen of hearts, may be taken", "Tab")
    keyboard.press("Space")
    expect(table.note).to_contain_text("You may keep it in your hand.")
    table.button("Take 1 card").focus()
    keyboard.press("t")
    hears("You took the queen of hearts from the pile.")

    select("4H")
    hears("Your hand holds a run from 4 of hearts to 6 of hearts.")
    select("5H", "6H")
    hears("New run +15: a run from 4 of hearts to 6 of hearts.")
    keyboard.press("m")
    hears("You melded 4 of hearts, 5 of hearts and 6 of hearts.")
    select("KC")
    hears("The king of clubs fits no meld")
    keyboard.press("x")
    hears("You discarded the king of clubs.")

    sam.play("draw", "discard 3H")
    hears("Sam discarded the 3 of hearts.")
    expect(page.get_by_role("status").filter(has_text="Call “Rummy!”, or pass.")).to_have_count(1)
    keyboard.press("r")
    hears("You called “Rummy!”")
    select("9D")
    keyboard.press("x")
    hears("You discarded the 9 of diamonds.")

    keyboard.press("1")
    hears("You hold queen of hearts. 7s are wild.")
    keyboard.press("3")
    hears("Run: 3 of hearts, 4 of hearts, 5 of hearts, 6 of hearts (Ann).")
    keyboard.press("4")
    hears("Ann: 1 card, 20 this round, 0 in total. Sam: 8 cards, 0 this round, 0 in total.")
    check_page(page)

    keyboard.press("d")
    hears("You drew the 2 of hearts.")
    select("2H")
    hears("Lay off +5: a run from 3 of hearts to 6 of hearts.")
    keyboard.press("m")
    hears("You laid the 2 of hearts")
    select("QH")
    keyboard.press("x")
    hears("You went out.")

    expect(table.button("Next round")).to_be_focused()
    keyboard.press("Enter")
    expect(table.score).to_contain_text("Waiting for Sam.")
    sam.do("ready", window=sam.phase("result")["at"])
    sam.do("cut", window=sam.phase("cut")["at"], place=9)
    hears("is on the pile, and Sam plays.")
