"""Each kind of play, made by taps on a phone."""

import re

from playwright.sync_api import expect

# Sam deals a seven, so sevens are wild.
SAM = "7D 2S 4S 9D JD QS 3D 5S"


def test_the_deal_shows_each_upcard_and_what_it_brings(against_bots, check_page):
    table = against_bots("2H 9C KD", "AS", "7D", pile="QH")

    upcards = table.page.get_by_role("list", name="Upcards").get_by_role("listitem")
    expect(upcards).to_have_text([re.compile(each) for each in (r"You.*2", r"Max.*11", r"Bea.*7")])
    expect(upcards.last.get_by_role("img")).to_have_accessible_name("7 of diamonds, wild")
    expect(table.page.get_by_text("7s wild", exact=True)).to_be_visible()
    expect(table.plate("Max").get_by_role("img", name="12 cards")).to_be_visible()
    expect(table.plate("Bea")).to_contain_text("Dealer")
    expect(table.page.get_by_role("button", name="Stock, 28 cards")).to_be_visible()
    expect(table.prompt).to_contain_text("Your turn")
    check_page(table.page)


def test_many_cards_go_down_at_once_and_a_selection_lights_its_melds(against_bots):
    table = against_bots("8H 4H 5H 6H 7S 9H KC KD 2C", "7D", stock="JC")
    table.draw()
    table.meld("4H 5H 6H 7S 8H")
    expect(table.melds).to_have_accessible_name(re.compile(r"7 of spades as 7 of hearts.*\(You\)"))
    expect(table.plate("You")).to_contain_text("+120")

    table.select("9H")
    expect(table.melds).to_have_accessible_name(re.compile("^Lay off"))
    expect(table.button("Meld")).to_contain_text("Lay off+5")
    with table.moving():
        table.tap(table.melds)
    assert table.held() == "2C JC KC KD"
    assert len(table.commands("move")) == 3


def test_a_steal_leaves_a_debt_until_the_wild_is_back(against_sam, check_page):
    table, sam = against_sam("5C 5H KC KD 2D 9S", "7D 4H 6H 9D JD QS 3D 5S", stock="JC 2S 3S")
    table.draw()
    table.discard("JC")
    sam.play("draw", "meld 4H 7D=5H 6H", "discard QS")
    expect(table.melds).to_contain_text("=5♥")
    table.draw()

    table.select("5H")
    expect(table.melds).to_have_accessible_name(re.compile("^Steal"))
    expect(table.note).to_contain_text("Stealing")
    expect(table.button("Meld")).to_contain_text("Steal+100")
    check_page(table.page)
    with table.moving():
        table.tap(table.melds)
    expect(table.card("7D")).to_have_accessible_name("7 of diamonds, wild")
    expect(table.page.get_by_text("You must meld a wild")).to_be_visible()

    table.meld("KC KD 7D")
    expect(table.page.get_by_text("You must meld")).to_have_count(0)
    expect(table.melds.first).to_have_accessible_name(re.compile(r"5 of hearts, 6 of hearts \(Sam"))


def test_a_wild_with_two_readings_is_picked_between_pictures(against_bots, check_page):
    table = against_bots("4H 5H 7S KC 9D", "7D", stock="JC")
    table.draw()
    table.select("4H 5H 7S")
    table.press("Meld")

    readings = table.page.get_by_role("dialog").get_by_role("button", name="New run")
    expect(readings).to_contain_text(["=3♥", "=6♥"])
    check_page(table.page)
    with table.moving():
        table.tap(readings.last)
    expect(table.melds).to_have_accessible_name(re.compile("7 of spades as 6 of hearts"))


def test_a_deep_pickup_is_previewed_owed_and_can_be_undone(against_sam, check_page):
    table, sam = against_sam("4C 8D 8S KC 2D", SAM, pile="8H", stock="JC QH")
    table.draw()
    table.discard("JC")
    sam.play("draw", "discard QH")
    expect(table.prompt).to_contain_text("Your turn")

    table.tap(table.discarded("JC"))
    expect(table.note).to_contain_text("The J♣ comes with Q♥.")
    expect(table.button("Take 2 cards")).to_be_disabled()
    table.tap(table.discarded("8H"))
    expect(table.note).to_contain_text("The 8♥ comes with J♣ Q♥. You must meld the 8♥")
    expect(table.note).to_contain_text("One way: Meld")
    expect(table.pile.get_by_role("button", pressed=True)).to_have_count(3)
    check_page(table.page)
    table.move("Take 3 cards")

    expect(table.page.get_by_text("You must meld 8♥")).to_be_visible()
    table.select("KC")
    table.press("Discard")
    expect(table.toasts).to_contain_text("The 8♥ must be melded before you discard.")
    table.tap(table.card("KC"))
    table.meld("8H 8D 8S")

    table.move("Undo")
    expect(table.melds).to_have_count(0)
    table.move("Undo")
    expect(table.pile.get_by_role("button")).to_have_count(3)
    table.draw()
    expect(table.button("Undo")).to_be_disabled()


def sam_discards_an_eight(against_sam, **form):
    table, sam = against_sam("4C 8D 8S 8H 2D", "7D 8C 4S 9D JD QS 3D 5S", stock="JC QH", **form)
    table.draw()
    table.meld("8D 8S 8H")
    table.discard("JC")
    sam.play("draw", "discard 8C")
    table.until(lambda state: state["call"])
    return table


def test_a_call_scores_the_discard(against_sam, check_page):
    table = sam_discards_an_eight(against_sam)
    expect(table.note).to_contain_text("anyone else may call it")
    check_page(table.page)
    table.move("Rummy!")

    expect(table.melds).to_have_accessible_name(re.compile(r"8 of clubs \(Ann\)"))
    expect(table.plate("Ann")).to_contain_text("+20")
    expect(table.button("Rummy!")).to_be_disabled()
    table.discard("2D")
    expect(table.prompt).to_contain_text("Your turn")


def test_a_double_tap_on_pass_does_not_draw(against_sam):
    table = sam_discards_an_eight(against_sam, device="desktop")
    table.button("Pass").dblclick(delay=60)

    expect(table.button("Draw")).to_be_enabled()
    assert len(table.commands("pass")) == 1
    assert table.held() == "4C 2D"


def test_a_double_tap_plays_once(against_bots):
    table = against_bots("8H 8D 8S 8C KC KD KH 2C 3D", "7D", stock="JC", device="desktop")
    table.button("Draw").dblclick(delay=60)
    table.meld("8H 8D 8S")
    table.meld("KC KD KH")
    with table.moving():
        table.button("Undo").dblclick(delay=60)

    table.select("8C")
    table.button("Discard").dblclick(delay=60)
    expect(table.button("Discard anyway")).to_be_visible()
    assert [len(table.commands(kind)) for kind in ("move", "undo")] == [3, 1]
    expect(table.melds).to_have_count(1)


def test_a_button_that_looks_ready_takes_a_tap_that_the_browser_counts_as_a_second(against_bots):
    table = against_bots("8H 8D 8S KC KD KH 2C 3D", "7D", stock="JC", device="desktop")
    table.draw()
    table.meld("8H 8D 8S")
    table.meld("KC KD KH")
    table.move("Undo")

    expect(table.button("Undo")).to_be_enabled()
    table.page.mouse.down(click_count=2)
    table.page.mouse.up(click_count=2)
    expect(table.melds).to_have_count(0)


def test_floating_asks_first_is_explained_and_ends_by_going_out(against_sam, check_page):
    table, sam = against_sam("2H 2D 2C", "7D KS 4S 9D JD QS 3D 5S", stock="2S QH 7C KH 9C")
    table.draw()
    table.select("2H 2D 2C 2S")
    table.press("Meld")
    table.press("Keep a card")
    assert len(table.commands("move")) == 1

    table.press("Meld")
    table.move("Play and float")
    expect(table.note).to_contain_text("You are floating.")
    expect(table.plate("Ann")).to_contain_text("Floating")
    check_page(table.page)

    sam.play("draw", "discard QH")
    table.draw()
    table.meld("7C")
    sam.play("draw", "discard KH")
    table.draw()
    table.discard("9C")
    expect(table.page.locator(".moment")).to_have_text("AYou went out.+270 this round")
    expect(table.score).to_be_visible()
    expect(table.score).to_contain_text("You went out.")
    own = table.score.get_by_role("listitem").first
    expect(own).to_contain_text(re.compile(r"\+270.*270 in total.*Melded120.*Bonus.*150"))
    check_page(table.page)


def test_last_turns_say_who_went_out_and_who_is_still_to_play(against_bots):
    rules = '{"last_turns": "everyone"}'
    table = against_bots("2H 2D 2C", "3S", "7D", stock="KH", rules=rules)
    table.draw()
    table.meld("2H 2D 2C")
    table.discard("KH")
    expect(table.prompt).to_contain_text(re.compile("You went out.*Max and Bea"))
    expect(table.plate("You")).to_contain_text("Out")
    expect(table.button("Rummy!")).to_be_hidden()


def test_discarding_a_wild_asks_until_the_player_turns_that_off(against_sam):
    table, sam = against_sam("4C 7S 7H KC 2D", SAM, stock="JC QH 9C")
    table.draw()
    table.select("7S")
    table.press("Discard")
    expect(table.page.get_by_role("dialog", name="Discard a wild?")).to_be_visible()
    table.page.get_by_label("Ask me about these discards").uncheck()
    table.move("Discard anyway")

    sam.play("draw", "discard QH")
    table.draw()
    table.discard("7H")
    expect(table.discarded("7H")).to_be_visible()


def test_a_selection_made_while_waiting_is_kept_and_the_log_tells_what_was_missed(against_sam):
    table, sam = against_sam("4C 8D 9S KC 2D", SAM, stock="JC QH")
    table.draw()
    table.discard("JC")
    table.select("KC")
    sam.play("draw", "discard QH")

    expect(table.page.get_by_role("log")).to_contain_text("Sam discarded the queen of hearts.")
    table.press("Log")
    missed = table.page.get_by_role("list", name="Since your last turn").get_by_role("listitem")
    expect(missed).to_have_text(["Sam drew from the stock.", "Sam discarded the Q♥."])

    table.press("Close")
    table.draw()
    table.move("Discard")
    expect(table.discarded("KC")).to_be_visible()
    expect(table.hand.get_by_role("button", pressed=True)).to_have_count(0)


def test_a_called_wild_is_placed_by_picking_a_picture(against_sam):
    table, sam = against_sam("4C 4H 5H 6H 2D", SAM, stock="JC QH")
    table.draw()
    table.meld("4H 5H 6H")
    table.discard("JC")
    sam.play("draw", "discard 7D")
    table.press("Rummy!")

    with table.moving():
        table.tap(table.page.get_by_role("button", name="At the low end"))
    expect(table.melds).to_have_accessible_name(re.compile("7 of diamonds as 3 of hearts"))
