"""The house rules that a table has a part in: who may call, and when the game ends."""

import pytest

from rummy5000.records.game_file import replay
from support.decks import stacked_deck
from support.tabletop import Tabletop


def after_own_discard(calls):
    top = Tabletop.dealt(
        "Ann", "Bob", "Cy", settings={"calls": calls}, rules={"discarder_may_call": True}
    )
    top.play("Ann", "draw", "meld 4H 5H 6H", "discard 7H")
    return top


@pytest.mark.parametrize("calls", ["race", "sharp"])
def test_a_discarder_who_may_call_races_like_the_others(calls):
    top = after_own_discard(calls)
    assert top.state("Ann")["call"]["may_call"]
    top.do("Ann", "call")
    assert (top.table.turn, top.state("Ann")["board"]["points"]) == (0, [20, 0, 0])


@pytest.mark.parametrize(("answer", "points"), [("pass", [20, 0, 0]), ("call", [15, 0, 5])])
def test_under_relaxed_the_discarder_comes_last(answer, points):
    top = after_own_discard("relaxed")
    top.do("Ann", "call")
    top.do("Bob", "pass")
    assert top.table.phase == "call"
    top.do("Cy", answer)
    assert top.state("Ann")["board"]["points"] == points


@pytest.mark.parametrize(
    "settings", [{"calls": "race"}, {"calls": "sharp"}, {"calls": "relaxed"}, {"slow": True}]
)
def test_during_last_turns_the_table_says_who_is_out_and_opens_no_call(settings):
    deck = stacked_deck("2C 3C 4C", "3D 6C 9D JS", "KS", stock="5C QD 8H")
    rules = {"last_turns": "everyone"}
    top = Tabletop.dealt("Ann", "Bob", "Cy", deck=deck, rules=rules, settings=settings)
    top.play("Ann", "draw", "meld 2C 3C 4C", "discard 5C")
    board = top.state("Cy")["board"]
    assert (board["went_out"], board["last_turns"], board["turn"]) == (0, [1, 2], 1)
    assert [top.state(name)["prompt"] for name in ("Ann", "Bob", "Cy")] == [
        "You went out. Still to play: Bob and Cy.",
        "Your last turn. Ann went out. Still to play: you and Cy.",
        "Ann went out. Still to play: Bob and you.",
    ]
    assert top.state("Ann")["result"] is None  # which would show the hands
    top.refused("Ann", "undo")
    top.play("Bob", "take 1", "lay 5C m1", "discard 6C")
    assert (top.table.phase, top.table.turn) == ("play", 2)
    top.play("Cy", "draw", "discard QD")
    assert replay(top.record()).totals == top.table.totals == (195, 5, 0)


def test_a_table_ends_after_its_rounds_and_its_file_agrees():
    top = Tabletop("Ann", bots=["easy"], rules={"rounds": 2}, settings={"turn_seconds": 30})
    top.do("Ann", "deal")
    while not top.table.over:
        if top.table.phase == "result":
            top.do("Ann", "ready")
        elif top.deadline:
            top.fire()
        else:
            top.do("Ann", "pass")
    game = replay(top.record())
    assert (len(game.rounds), game.over, game.winner) == (2, True, top.table.winner)
    assert top.table.play.seen.round_number == 2
