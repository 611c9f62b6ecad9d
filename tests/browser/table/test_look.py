"""The table on each kind of screen, when it is as full as it can be, in motion and aloud."""

import pytest
from playwright.sync_api import expect

from support.crowded_table import Stage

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
