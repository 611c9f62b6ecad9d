"""A tap does what the screen offered when the finger started towards it."""

import re

from playwright.sync_api import expect

from support.crowded_table import Stage
from support.servers import wait_until
from support.table_screen import TableScreen, middle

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


def test_a_ready_meld_goes_down_in_two_taps(against_bots):
    table = against_bots("6H 9S 9C 9H 9D KD 2C", "7D", stock="5C")
    table.draw()
    table.press("Meld")
    with table.moving():
        table.tap(table.page.get_by_role("button", name="New set"))
    assert table.held() == "6H 2C 5C KD"


def test_a_wild_won_in_a_race_goes_where_the_caller_says(against_sam):
    table, sam = against_sam("4C 4H 5H 6H 2D", SAM, stock="JC QH", calls="race")
    table.draw()
    table.meld("4H 5H 6H")
    table.discard("JC")
    sam.play("draw", "discard 7D")
    table.press("Rummy!")
    readings = table.page.get_by_role("dialog", name="Which way?").locator(".reading")
    expect(readings).to_contain_text(["The 3♥ could steal it."] * 2)
    assert table.state["call"]["winner"] == 0

    with table.moving():
        table.tap(readings.last)
    expect(table.melds).to_have_accessible_name(re.compile("7 of diamonds as 7 of hearts"))


def test_a_call_can_be_aimed_under_sharp_eyes(against_sam):
    table, sam = against_sam("8C 4H 5H 6H 7C 7D 7S 3H 9D", "2C 7H KD", stock="QS", calls="sharp")
    table.draw()
    table.meld("4H 5H 6H")
    table.meld("7C 7D 7S")
    table.select("3H")
    table.press("Discard")
    table.move("Discard anyway")
    sam.do("call", window=table.state["at"])
    sam.play("discard 7H")
    expect(table.prompt).to_contain_text("Sam discarded the 7♥.")
    assert table.state["call"]["options"] == []

    table.press("Rummy!")
    with table.moving():
        table.tap(table.page.get_by_role("button", name="On the set"))
    expect(table.melds.last).to_have_accessible_name(re.compile("^Set of 7s.*7 of hearts"))


def test_the_actions_keep_their_places_and_a_late_answer_plays_nothing(against_bots):
    table = against_bots("4H 9S 9C KD 2C", "7D")
    page, stage = table.page, Stage(table)
    names = ("Draw", "Meld", "Discard", "Pass", "Rummy!")
    places = {name: middle(table.button(name)) for name in names}
    window = {"window": 50, "card": "8C", "discarder": 1, "options": [], "winner": None}
    call = {**window, "may_call": True, "may_pass": True}
    stage.tell({**stage.real, "at": 50, "call": call, "you": {**stage.real["you"], "draw": False}})
    expect(table.button("Rummy!")).to_be_enabled()
    assert {name: middle(table.button(name)) for name in names} == places

    # With the page's clock stopped, the taps are only just late however slow this machine is.
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    stage.tell({**stage.real, "at": 51, "you": {**stage.real["you"], "pass": True}})
    expect(table.button("Draw")).to_be_enabled()
    page.touchscreen.tap(*places["Pass"])
    wait_until(lambda: page.evaluate("1") and stage.heard)
    page.evaluate("askTheStage({ id: 1, type: 'ask' })")  # answered after the tap's own command
    page.touchscreen.tap(*places["Rummy!"])
    wait_until(lambda: page.evaluate("1") and len(stage.heard) == 3)
    assert [(each["type"], each["window"]) for each in stage.heard[::2]] == [
        ("pass", 50),
        ("call", 50),
    ]


def test_a_tap_on_a_question_that_a_second_tab_has_overtaken_is_told_so(against_bots):
    table = against_bots("4H 5H 6H 7S KD", "7D", stock="9C")
    page, other = table.page, TableScreen(table.page.context.new_page())
    table.draw()
    table.meld("4H 5H 6H")
    other.page.goto(page.url)
    other.dealt()
    table.select("7S")
    table.press("Discard")
    answer = page.get_by_role("dialog").get_by_role("button", name="Discard")
    spot = middle(answer)

    page.clock.install(time=0)
    page.clock.pause_at(1000)
    other.button("Undo").dispatch_event("click")
    expect(answer).to_be_hidden()
    page.touchscreen.tap(*spot)
    expect(table.toasts).to_contain_text("The game moved on before you answered.")
    expect(table.cards).to_have_count(6)


TWO_RESTS = """async (control) => {
  const { keepPlace } = await import("/static/shared/taps.js");
  const next = () => new Promise((done) => control.addEventListener("rest", done, { once: true }));
  keepPlace(control, () => "");
  await next();
  keepPlace(control, () => "");
  await next();
  return control.style.pointerEvents;
}"""


def test_a_control_rests_without_a_gap_until_the_last_reason_has_passed(against_bots):
    draw = against_bots("QH 2S 3S 4S 5S 6S 8S 9S 10S JS QS", "7D").button("Draw")
    assert draw.evaluate(TWO_RESTS) == "none"
    draw.click(trial=True)
