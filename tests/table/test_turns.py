"""Moves, undo, bots, timers and lessons."""

import pytest

from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.fold.entries import fold
from rummy5000.table.model.setup import Lesson, Practice
from rummy5000.table.opening import lead_up
from rummy5000.table.present import questions
from rummy5000.table.tutor import Guide, Tutor
from support.decks import stacked_deck
from support.tabletop import Tabletop

RUN = "meld 4H 5H 6H"


@pytest.fixture
def top():
    return Tabletop.dealt("Ann", "Bob", "Cy")


def ask(top, who, **about):
    question = commands.Ask(type="ask", id="1", at=top.table.position, **about)
    return questions.answer(top.table, who, question)


def test_a_draw_is_shown_only_to_whoever_drew(top):
    top.play("Ann", "draw")
    assert top.events("Ann")[-1]["text"] == "You drew the 9♣."
    assert top.events("Ann")[-1]["cards"] == ["9C"]
    for other in ("Bob", "a watcher"):
        assert top.events(other)[-1]["text"] == "Ann drew from the stock."
        assert top.events(other)[-1]["cards"] == []
    assert top.state("a watcher")["hand"] is None


def test_a_move_needs_the_seat_the_turn_and_the_position(top):
    assert top.refused("a watcher", "move", moves=["draw"]).code == "not_seated"
    assert str(top.refused("Bob", "move", moves=["draw"])) == "It is Ann’s turn."
    before = top.table.position
    top.play("Ann", "draw")
    assert top.refused("Ann", "move", at=before, moves=["discard KC"]).code == "stale"


def test_the_moves_of_one_command_happen_together_or_not_at_all(top):
    top.play("Ann", "draw")
    top.refused("Ann", "move", moves=[RUN, "lay KC m1"])
    assert top.state("Ann")["melds"] == []
    top.do("Ann", "move", moves=[RUN, "lay 7H m1"])
    assert top.state("Ann")["board"]["points"] == [20, 0, 0]


@pytest.mark.parametrize("guess", ["9C", "AS"])
def test_a_command_cannot_test_a_guess_at_the_top_of_the_stock(top, guess):
    refusal = top.refused("Ann", "move", moves=["draw", f"discard {guess}"])
    assert str(refusal) == "A draw is a command of its own: look at the card first."


def test_a_command_cannot_run_on_into_the_next_players_turn(top):
    top.play("Ann", "draw")
    assert top.refused("Ann", "move", moves=["discard KC", "draw"]).code == "not_your_turn"


def test_undo_takes_back_a_command_at_a_time_and_the_others_see_it(top):
    start = top.state("Ann")
    top.play("Ann", "take 1", "meld 7h 6h 5h 4h")
    assert top.state("Ann")["you"]["undo"] == "Take back the meld"
    top.do("Ann", "undo")
    assert top.state("Ann")["melds"] == []
    top.do("Ann", "undo")
    end = top.state("Ann")
    assert (end["hand"], end["board"], end["you"]) == (start["hand"], start["board"], start["you"])
    assert end["at"] > start["at"]
    assert top.events("Bob")[-1]["text"] == "Ann put the cards back on the pile."


def test_a_draw_and_a_finished_turn_cannot_be_undone(top):
    top.play("Ann", "draw")
    assert top.refused("Ann", "undo").code == "not_now"
    top.play("Ann", RUN, "discard KC")
    assert top.refused("Ann", "undo").code == "not_your_turn"
    assert top.refused("Bob", "undo").code == "not_now"


def test_a_question_about_cards_gives_moves_that_can_be_played(top):
    top.play("Ann", "draw")
    (play,) = ask(top, "Ann", cards=("7H", "4H", "6H", "5H"))["plays"]
    assert (play["kind"], play["points"]) == ("meld", 20)
    top.do("Ann", "move", moves=play["moves"])
    assert top.state("Bob")["melds"] == [play["picture"]]
    assert ask(top, "Ann", cards=("KC",))["discard"] == "discard KC"


def test_a_deep_pickup_is_previewed_and_its_debt_is_shown():
    deck = stacked_deck("3C 9D JS QD", "2S 8C 8D", pile="8S", stock="9C")
    top = Tabletop.dealt("Ann", "Bob", deck=deck)
    top.play("Ann", "draw", "discard 9C")
    assert top.state("Bob")["you"]["takes"] == [1, 2]
    preview = ask(top, "Bob", depth=2)
    assert (preview["cards"], preview["debt"]) == (("8S", "9C"), "8S")
    top.play("Bob", preview["move"])
    assert top.state("Bob")["prompt"] == "Put the 8♠ on the table before you discard."
    top.do("Bob", "move", moves=preview["way"])
    assert top.state("Ann")["board"]["debts"] == []


def test_floating_is_announced():
    deck = stacked_deck("3H 4H 5H 6H", "2S 8C 8D", pile="KS", stock="7H")
    top = Tabletop.dealt("Ann", "Bob", deck=deck)
    top.play("Ann", "draw", "meld 3H 4H 5H 6H 7H")
    assert top.events("Bob")[-1]["text"] == "Ann has no cards left, and floats."
    assert top.state("Bob")["board"]["floating"] == [0]


def test_a_bots_plain_turn_takes_a_second_and_a_half():
    top = Tabletop.dealt("Ann", bots=["beginner", "beginner"])
    top.play("Ann", "draw", "discard KC")
    top.wait(1499)
    assert top.table.turn == 1
    top.wait(1)
    assert top.table.turn == 2


def test_skip_hurries_the_bots_until_a_person_must_act():
    top = Tabletop.dealt("Ann", bots=["medium", "medium"], rules={"rummy_call": False})
    top.play("Ann", "draw", "discard KC")
    assert top.state("Ann")["you"]["skip"]
    top.do("Ann", "skip")
    assert top.table.turn == 0
    top.play("Ann", "draw", "discard 9C")
    assert top.table.turn == 1


def test_nobody_can_hurry_bots_that_others_are_watching():
    top = Tabletop.dealt("Ann", "Bob", bots=["medium"])
    top.play("Ann", "draw", "discard KC")
    top.play("Bob", "draw", "discard 3C")
    top.do("Bob", "skip")
    assert top.table.turn == 2


def test_there_is_no_clock_by_default(top):
    assert top.deadline is None
    assert top.state("Ann")["clock"] is None


def test_when_the_timer_runs_out_a_bot_ends_that_one_turn():
    top = Tabletop.dealt("Ann", "Bob", "Cy", settings={"turn_seconds": 30})
    assert top.state("Bob")["clock"] == {"ends": top.now + 30_000, "ms": 30_000}
    top.wait(20_000)
    top.play("Ann", "draw")
    top.wait(10_000)
    assert "Ann ran out of time. A bot ends the turn." in [e["text"] for e in top.events("Bob")]
    top.wait(10_000)
    assert top.table.turn == 1
    assert not top.state("Bob")["seats"][0]["stand_in"]


def test_a_timer_set_late_in_a_turn_gives_the_whole_time(top):
    top.wait(600_000)
    top.do("Ann", "configure", turn_seconds=15)
    assert top.state("Ann")["clock"]["ends"] == top.now + 15_000


def test_an_empty_table_waits_and_the_timer_starts_again_on_return():
    top = Tabletop.dealt("Ann", "Bob", "Cy", settings={"turn_seconds": 30})
    top.present = {"a watcher"}
    top.wait(7 * 24 * 3600 * 1000)
    top.present, top.awake_since = {"Bob"}, top.now
    top.wait(29_000)
    assert top.state("Ann")["you"]["turn"]


def practising(*moves, calls="relaxed"):
    top = Tabletop.dealt("Ann", "Bob", "Cy", settings={"calls": calls}, kind=Practice(moves, "/"))
    top.table = fold(list(lead_up(top.table, top.now)), top.table)
    return top


@pytest.mark.parametrize("calls", ["relaxed", "sharp"])
def test_a_position_can_be_tried_again_from_inside_a_call(calls):
    top = practising(
        *("draw", RUN, "discard 9C"),
        *("draw", "discard 3C"),
        *("draw", "discard 2S", "pass", "rummy m1 low", "discard QD"),
        *("draw", "discard 7H", "pass"),
        calls=calls,
    )
    assert [top.state(who)["call"]["may_call"] for who in ("Bob", "Cy")] == [False, True]
    top.do("Cy", "call")
    assert top.state("Cy")["board"]["points"] == [15, 100, 5]


def test_the_moves_that_lead_to_a_practice_must_be_legal_and_cannot_be_undone():
    assert practising("take 1").refused("Ann", "undo").code == "not_now"
    with pytest.raises(Refusal, match="cannot be reached"):
        practising("draw", "draw")


class KeepTheKing(Guide):
    def check_moves(self, round_, moves):
        if "discard KC" in moves:
            raise Refusal("lesson", "Keep the king for now.")

    def add_to(self, state, table, seat):
        state["lesson"] = {"name": table.setup.kind.name, "held": len(state["hand"])}


def lesson(*script):
    tutor = Tutor(guide=lambda _: KeepTheKing())
    deck = stacked_deck("4H 5H 6H 7H KC", "2S 10C KD", pile="8S", stock="9C 4S KH")
    options = {"kind": Lesson("runs"), "script": script, "settings": {"calls": "relaxed"}}
    return Tabletop.dealt("Ann", bots=["medium"], deck=deck, tutor=tutor, **options)


def test_a_lesson_has_captions_a_guard_and_a_scripted_bot():
    top = lesson("draw", "discard 2S")
    assert top.state("Ann")["lesson"] == {"name": "runs", "held": 5}
    top.play("Ann", "draw")
    refusal = top.refused("Ann", "move", moves=["discard kc"])
    assert (refusal.code, str(refusal)) == ("lesson", "Keep the king for now.")
    top.play("Ann", "discard 9C")
    top.wait(5000)
    assert top.state("Ann")["board"]["pile"] == ["8S", "9C", "2S"]


@pytest.mark.parametrize("script", [("draw", "discard KD"), ()])
def test_a_lessons_bot_calls_only_when_the_script_says_so(script):
    top = lesson(*script)
    top.play("Ann", "draw", RUN, "discard 7H")
    top.fire()
    assert top.state("Ann")["board"]["pile"][-1] == "7H"
    assert top.table.turn == 1
