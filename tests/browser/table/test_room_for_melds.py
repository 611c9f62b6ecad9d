"""The melds get their room first, on the pages that phones really give."""

import pytest
from playwright.sync_api import expect

from support.crowded_table import PLAYERS, Stage
from support.table_screen import TableScreen

PHONES = [(375, 553), (360, 616), (390, 664), (667, 331)]
SIZES = [*PHONES, (820, 1180), (1366, 657)]

# An element is seen if it is what lies on top at its middle and just inside each corner.
SEEN = """(elements) => elements.map((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const corners = [left + 4, right - 4].flatMap((x) => [[x, top + 4], [x, bottom - 4]]);
  const points = [...corners, [(left + right) / 2, (top + bottom) / 2]];
  return bottom > top && points.every((at) => element.contains(document.elementFromPoint(...at)));
})"""
TOO_SMALL = """(buttons) => buttons.filter((button) =>
  Math.round(Math.min(button.offsetWidth, button.offsetHeight)) < 24).length"""
# The height of a rank, which a plain face draws 1.62 times as large as a full one.
RANK_SIZE = "card => card.offsetWidth * (card.matches('.card-small') ? 1.62 : 1)"


def seen(locator):
    return locator.evaluate_all(SEEN)


@pytest.fixture
def stage(against_bots, phone):
    phone.add_init_script(
        """if (location.host) localStorage["rummy5000.tips"] = '["wild", "float"]'"""
    )
    return Stage(against_bots(page=phone))


def assert_all_in_reach(page, where):
    controls = page.locator(".fan button, .stock, .action, .hand-tools button").filter(visible=True)
    assert all(seen(controls)), where
    assert controls.evaluate_all(TOO_SMALL) == 0, where


def test_twelve_melds_and_every_player_are_in_sight(stage):
    table, page = stage.table, stage.table.page
    for size in SIZES:
        stage.resize(*size)
        for players in (2, 4, 8):
            where = f"{players} players at {size}"
            stage.show(players=players, hand=11, pile=8, melds=12)
            assert seen(table.melds) == [True] * 12, where
            assert_all_in_reach(page, where)
            for name in PLAYERS[:players]:
                expect(table.plate(name)).to_be_in_viewport(ratio=0.98)
            expect(table.plate("Max").get_by_text("medium")).to_be_visible()
            expect(table.plate("Max").get_by_text("985")).to_be_visible()

    stage.resize(375, 553)
    stage.show(hand=17, pile=16, melds=12)
    assert seen(table.melds) == [True] * 12

    stage.resize(667, 331)
    stage.show(hand=30, pile=16, melds=12)
    expect(table.plate(PLAYERS[-1])).to_be_in_viewport(ratio=0.98)


def test_a_dealer_who_floats_wears_both_tags_whole_on_a_narrow_plate(stage):
    stage.resize(360, 616)
    stage.show(players=4, hand=5, pile=3, melds=3)
    stage.state["board"]["floating"] = [3]
    stage.state["seats"][3]["away"] = False
    stage.tell(stage.state)
    tags = stage.table.plate("Otto").locator(".plate-tags > *")
    expect(tags).to_have_text(["Dealer", "Floating"])
    for tag in tags.all():
        expect(tag).to_be_in_viewport(ratio=1)
        assert tag.evaluate("tag => tag.scrollWidth <= tag.clientWidth")


def test_a_note_leaves_a_row_of_melds_and_the_one_it_names_and_can_be_closed(stage):
    table, page = stage.table, stage.table.page

    def check_and_close(where):
        expect(table.melds.last).to_have_attribute("data-hint", "")
        stage.settle()
        melds = seen(table.melds)
        assert melds[-1], where
        assert sum(melds) >= 3, where
        assert seen(table.note) == [True], where
        assert_all_in_reach(page, where)
        table.note.get_by_role("button", name="Close").press("Enter")
        expect(table.note).to_have_count(0)
        expect(page.locator("[data-hint]")).to_have_count(0)

    for size in SIZES:
        stage.resize(*size)
        # Only on a phone do the seats share their room with the melds.
        for players in (2, 4, 8) if size in PHONES else (8,):
            stage.show(players=players, hand=17, pile=25, melds=12, debt=True)
            page.keyboard.press("h")
            check_and_close(f"a hint for {players} players at {size}")
            assert seen(page.get_by_text("You must meld")) == [True]
        stage.show(hand=17, pile=25, melds=19)
        table.pile.get_by_role("button").nth(-3).press("Enter")
        check_and_close(f"a preview at {size}")


def test_the_third_lessons_pickup_note_is_whole_on_the_shortest_phone(server, phone):
    phone.set_viewport_size({"width": 375, "height": 553})
    table = TableScreen(phone).open(server, "/learn/pickup").dealt()
    table.draw()
    table.discard(table.state["lesson"]["point"]["cards"][0])
    table.press("Skip")
    expect(table.button("Draw")).to_be_enabled()
    table.pile.get_by_role("button").first.press("Enter")
    expect(table.note).to_contain_text("One way:")
    for words in (table.note, phone.get_by_role("region", name="Lesson")):
        expect(words).to_be_in_viewport(ratio=0.99)


def test_no_upcard_is_cut_off_even_by_a_tip(against_bots):
    stage = Stage(against_bots())
    for size in SIZES:
        stage.resize(*size)
        stage.show(hand=12, pile=1, melds=0)
        expect(stage.table.note).to_be_visible()
        assert seen(stage.table.page.locator(".upcard")) == [True] * 8, size


def test_larger_cards_make_melds_larger_and_never_hide_one(stage):
    table = stage.table

    def measure():
        found = {}
        for size in PHONES:
            stage.resize(*size)
            for melds in (4, 7, 12):
                stage.show(players=4, hand=12, pile=9, melds=melds)
                rank = table.melds.locator(".card").first.evaluate(RANK_SIZE)
                found[size, melds] = rank, sum(seen(table.melds))
        return found

    usual = measure()
    table.press("Menu")
    table.page.get_by_label("Larger cards").check()
    table.page.keyboard.press("Escape")
    expect(table.page.get_by_role("dialog")).to_have_count(0)
    for (size, melds), (rank, in_sight) in measure().items():
        usual_rank, usually_in_sight = usual[size, melds]
        assert in_sight >= usually_in_sight, (size, melds)
        assert rank > usual_rank if melds == 4 else rank >= usual_rank, (size, melds)


def test_marks_stay_on_their_own_card_and_a_melded_wild_keeps_its_w(stage):
    table, page = stage.table, stage.table.page
    stage.resize(375, 553)
    for melds in (3, 12):
        stage.show(players=4, hand=17, pile=5, melds=melds, debt=True)
        assert seen(table.melds.locator(".meld-as")) == [True] * (melds // 3)
        for wild in table.melds.locator("[data-wild]").all():
            badge, label = (wild.get_by_text(text).bounding_box() for text in ("W", "="))
            assert badge["y"] + badge["height"] <= label["y"] + 1

    table.cards.last.tap()
    expect(table.cards.last).to_have_attribute("aria-pressed", "true")
    stage.settle()
    upper, lifted = (
        card.locator(".card").bounding_box() for card in (table.cards.first, table.cards.last)
    )
    assert upper["y"] + upper["height"] < lifted["y"]
    tag_top = "card => parseFloat(getComputedStyle(card, '::before').top)"
    assert page.locator("[data-debt] .card").evaluate(tag_top) > upper["height"] / 2
