"""The table on each kind of screen, when it is as full as it can be, in motion and aloud."""

import pytest
from playwright.sync_api import expect

from support.crowded_table import DISCARD, Stage

# What is wrong with each button that must be in reach: off the screen, covered, or too small.
OUT_OF_REACH = """() => {
  const buttons = document.querySelectorAll(".fan button, .stock, .action, .hand-tools button");
  return [...buttons].filter((button) => !button.hidden).flatMap((button) => {
    const { left, top, right, bottom, width, height } = button.getBoundingClientRect();
    const faults = {
      "off the screen": left < 0 || top < 0 || right > innerWidth || bottom > innerHeight,
      covered: !button.contains(document.elementFromPoint(left + width / 2, top + height / 2)),
      "too small": Math.round(Math.min(width, height)) < 24,
    };
    const name = button.ariaLabel ?? button.textContent;
    return Object.keys(faults).filter((fault) => faults[fault]).map((fault) => `${name}: ${fault}`);
  });
}"""

COUNT_FLIGHTS = """() => {
  window.flown = [];
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) flown.push(...[...addedNodes].map((c) => c.dataset.card));
  }).observe(document.querySelector(".flights"), { childList: true });
}"""

COUNT_SOUNDS = """() => {
  window.heard = 0;
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (node) {
    if (node instanceof AudioDestinationNode) heard += 1;
    return connect.call(this, node);
  };
}"""


@pytest.mark.parametrize(
    ("device", "colours"),
    [("phone", "light"), ("landscape", "dark"), ("tablet", "dark"), ("desktop", "light")],
)
def test_a_crowded_table_stays_usable(against_bots, new_page, check_page, device, colours):
    table = against_bots(page=new_page(device, color_scheme=colours))
    stage = Stage(table)
    stage.show(stalled=True)

    expect(table.cards).to_have_count(30)
    expect(table.pile.get_by_role("button")).to_have_count(40)
    assert table.page.evaluate(OUT_OF_REACH) == []
    for seat in stage.state["seats"]:
        expect(table.plate(seat["name"])).to_be_in_viewport(ratio=1)
    expect(table.melds).to_have_count(25)
    table.melds.last.scroll_into_view_if_needed()
    expect(table.melds.last).to_be_in_viewport(ratio=0.9)
    expect(table.page.get_by_text("3 left")).to_be_visible()
    expect(table.page.get_by_text("even a lone top card must be melded")).to_be_in_viewport()
    check_page(table.page)

    if device in ("phone", "landscape"):
        # A tip would have hidden the melds, so it waits to be asked for.
        expect(table.note).to_have_count(0)
        assert "float" not in table.page.evaluate("localStorage['rummy5000.tips'] ?? ''")
        table.press("Tip")
    expect(table.note).to_contain_text("Floating:")
    stage.settle()
    assert table.page.evaluate(OUT_OF_REACH) == []


@pytest.mark.parametrize(
    ("motion", "flown"), [("no-preference", ["5C", "9C", "9H", "9S", "KD"]), ("reduce", [])]
)
def test_cards_travel_unless_motion_is_reduced(against_bots, new_page, motion, flown):
    page = new_page("phone", reduced_motion=motion)
    table = against_bots("4H 9S 9C 9H KD", "7D", stock="5C", page=page)
    page.evaluate(COUNT_FLIGHTS)
    table.draw()
    table.meld("9S 9C 9H")
    table.discard("KD")

    expect(table.discarded("KD")).to_be_visible()
    expect(page.locator(".flights .card")).to_have_count(0)
    assert sorted(page.evaluate("flown")) == flown


def test_cards_are_heard_until_the_sound_is_turned_off(against_bots):
    table = against_bots("4H 9S 9C 9H KD", "7D", stock="5C")
    table.page.evaluate(COUNT_SOUNDS)
    table.draw()
    table.meld("9S 9C 9H")
    expect(table.melds).to_have_count(1)
    heard = table.page.evaluate("heard")
    assert heard > 0

    table.press("Menu")
    table.page.get_by_label("Sounds").uncheck()
    table.press("Close")
    table.discard("KD")
    expect(table.discarded("KD")).to_be_visible()
    assert table.page.evaluate("heard") == heard


def test_bots_react_and_a_last_card_is_flagged_and_announced(against_bots):
    table = against_bots()
    stage, page = Stage(table), table.page
    stage.show(players=3, hand=9, pile=3, melds=3)
    wild = stage.state["melds"][2]["cards"][1]
    wild["owner"] = 2
    stage.tell(stage.state)
    stage.settle()

    page.clock.install(time=0)
    page.clock.pause_at(1000)
    steal = {"n": 9, "kind": "steal", "seat": 1, "meld": 3, "cards": ["5H", "7C"], "text": ""}
    board = {**stage.state["board"], "cards": [9, 1, 12]}
    stage.tell({**stage.state, "board": board}, [DISCARD, steal])
    expect(table.plate("Max")).to_have_attribute("data-mood", "glad")
    expect(table.plate("Bea")).to_have_attribute("data-mood", "shocked")
    expect(table.plate("Max")).to_contain_text("Last card")
    expect(page.get_by_role("log")).to_contain_text("Max has one card left.")
    page.clock.run_for(3000)
    expect(page.locator("[data-mood]")).to_have_count(0)


def test_after_a_round_the_deal_goes_unexplained_and_the_proof_waits_in_the_menu(against_bots):
    table = against_bots()
    explanation = table.page.get_by_text("Each upcard brings")
    expect(explanation).to_be_visible()
    stage = Stage(table)
    line = {"table": [], "table_points": 0, "hand": [], "bonus": 0, "score": 0, "total": 0}
    deck = [upcard["card"] for upcard in stage.real["round"]["upcards"]] * 26
    proof = {"hash": "", "salt": "", "deck": deck, "cut": 0, "cutter": 0, "by_server": False}
    seats = [{**line, "hand_points": 0, "penalty": 0}] * 2
    result = {"number": 1, "went_out": 0, "seats": seats, "proof": proof, "text": "You went out."}
    stage.tell({**stage.real, "phase": "result", "result": result})
    # This proof is forged, and only a failure is worth the room on the sheet.
    expect(table.score.get_by_role("button", name="The deck does not check out")).to_be_visible()

    stage.tell(stage.real)
    expect(table.score).to_be_hidden()
    expect(explanation).to_be_hidden()
    table.press("Menu")
    expect(table.button("The deck does not check out")).to_be_hidden()
    table.unfold("Fair deal")
    expect(table.button("The deck does not check out")).to_be_visible()
