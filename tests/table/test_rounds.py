"""The cut and its proof, the end of a round, and the end of a game."""

import hashlib

import pytest

from rummy5000.records.game_file import read_game, replay, write_game
from rummy5000.table.model.events import Shuffled
from rummy5000.table.model.setup import Lesson
from support.decks import stacked_deck
from support.tabletop import Tabletop

QUICK_OUT = stacked_deck("3H 4H 5H 6H", "3C 9D JS QD", "2S AC KD", pile="8S", stock="9C")


def at_the_cut(*names, **options):
    top = Tabletop(*names, first_dealer=0, **options)
    top.do(names[0], "deal")
    return top


def after_a_round(**options):
    top = Tabletop.dealt("Ann", "Bob", "Cy", deck=QUICK_OUT, **options)
    top.play("Ann", "draw", "meld 3H 4H 5H 6H", "discard 9C")
    return top


def leave_to_bots(top):
    for seat, who in enumerate(top.table.seats):
        top.do(who.visitor, "stand_in", seat=seat, on=True)
    top.wait(3_600_000)


def test_the_deck_is_promised_before_the_cut_and_shown_after_the_round():
    top = at_the_cut("Ann", "Bob", "Cy")
    promised = top.state("Bob")["cut"]["hash"]
    assert [top.state(who)["cut"]["yours"] for who in ("Ann", "Bob", "Cy")] == [False, False, True]
    assert top.refused("Bob", "cut", place=17).code == "not_your_turn"
    for place in (0, 52):
        assert top.refused("Cy", "cut", place=place).code == "malformed"
    top.do("Cy", "cut", place=17)
    upcards = [up["card"] for up in top.state("Bob")["round"]["upcards"]]
    leave_to_bots(top)

    proof = top.state("Bob")["result"]["proof"]
    sealed = f"{proof['salt']}:{' '.join(proof['deck'])}"
    assert hashlib.sha256(sealed.encode()).hexdigest() == promised
    assert proof["deck"][17:20] == [upcards[1], upcards[2], upcards[0]]
    (written,) = replay(read_game(write_game(top.record()).encode())).record.rounds
    assert (written.commitment.hash, written.commitment.cut) == (promised, 17)
    assert {move.mark for move in written.moves} <= {"stand-in", "lost-race"}


def test_the_server_cuts_for_a_bot_for_someone_away_and_for_someone_slow():
    assert at_the_cut("Ann", bots=["easy"]).table.phase == "play"

    away = at_the_cut("Ann", "Bob")
    away.present.remove("Bob")
    away.wait(0)
    assert away.table.phase == "play"

    slow = at_the_cut("Ann", "Bob")
    slow.wait(19_999)
    assert slow.table.phase == "cut"
    slow.wait(1)
    assert slow.table.phase == "play"


def test_a_cut_that_makes_a_misdeal_brings_a_new_shuffle_by_the_same_dealer():
    rules = {"deal_ace": 15, "deal_faces": [15, 15, 15]}
    top = at_the_cut("Ann", "Bob", "Cy", "Di", rules=rules)
    first = top.table.shuffle
    courts_last = sorted(first.deck, key=lambda card: card[0] in "AJQK")
    top.append([Shuffled(0, tuple(courts_last), first.salt)])
    top.do("Di", "cut", place=40)
    again = top.state("Ann")["cut"]
    assert (again["number"], again["dealer"]) == (1, 0)
    assert top.table.shuffle.salt != first.salt


def test_a_round_ends_on_an_itemised_score():
    result = after_a_round().state("Bob")["result"]
    ann, _, cy = result["seats"]
    assert result["text"] == "Ann went out."
    assert (ann["table_points"], ann["bonus"], ann["score"], ann["total"]) == (20, 240, 260, 260)
    assert (cy["hand_points"], cy["score"]) == (210, 0)


def test_the_next_round_starts_when_all_present_are_ready():
    top = after_a_round()
    top.do("Ann", "ready")
    top.do("Ann", "ready")
    top.wait(3_600_000)
    assert top.state("Ann")["prompt"] == "Waiting for Bob and Cy."
    top.present.remove("Cy")
    top.do("Bob", "ready")
    dealt = top.state("Ann")["round"]
    assert (dealt["number"], dealt["dealer"]) == (2, 0)


def test_a_timed_table_waits_one_turns_time_for_the_next_round():
    top = after_a_round(settings={"turn_seconds": 30})
    assert top.deadline is None
    top.do("Ann", "ready")
    top.wait(29_999)
    assert top.table.phase == "result"
    top.wait(1)
    assert top.table.phase == "cut"


def test_a_player_with_a_stand_in_can_still_ask_for_the_next_round():
    top = at_the_cut("Ann", "Bob")
    leave_to_bots(top)
    assert not top.state("Ann")["seats"][0]["ready"]
    top.do("Ann", "ready")
    assert top.table.shuffle.number == 2


def test_a_lesson_has_no_second_round():
    assert after_a_round(kind=Lesson("free-play")).refused("Ann", "ready").code == "not_allowed"


def test_reaching_the_target_ends_the_game():
    top = after_a_round(carried=(("Ann", 4800), ("Bob", 4990)))
    end = {"winner": 0, "agreed": False, "text": "Ann wins with 5,060.", "scorepad": None}
    assert top.state("Bob")["end"] == end
    assert str(top.refused("Ann", "ready")) == "The game is over."
    assert replay(top.record()).totals == (5060, 4990, 0)


def test_a_shared_lead_plays_on():
    assert after_a_round(carried=(("Ann", 4800), ("Bob", 5060))).table.phase == "result"


@pytest.mark.parametrize("mid_round", [False, True])
def test_the_table_can_agree_to_finish_on_the_totals_so_far(mid_round):
    top = after_a_round()
    if mid_round:
        for who in ("Ann", "Bob", "Cy"):
            top.do(who, "ready")
        top.do("Cy", "cut", place=9)
    top.do("Bob", "request_finish")
    top.vote("Ann")
    assert not top.table.over
    top.do("Cy", "request_finish")
    state = top.state("Ann")
    assert state["end"] == {
        "winner": 0,
        "agreed": True,
        "text": "You win with 260.",
        "scorepad": None,
    }
    assert (state["result"] is None) == mid_round
    played = replay(top.record())
    assert (len(played.rounds), played.over, played.winner) == (1, True, 0)


def test_nobody_finishes_a_game_while_all_the_others_are_away():
    top = after_a_round()
    top.present = {"Ann"}
    top.do("Ann", "request_finish")
    top.wait(3_600_000)
    assert not top.table.over


def test_someone_alone_with_bots_finishes_at_once_and_level_totals_have_no_winner():
    top = at_the_cut("Ann", bots=["easy"])
    top.do("Ann", "request_finish")
    assert top.state("Ann")["end"] == {
        "winner": None,
        "agreed": True,
        "text": "The game ended before any round was scored.",
        "scorepad": None,
    }


def test_the_game_file_leaves_out_what_was_undone_and_marks_a_lost_race():
    top = Tabletop.dealt("Ann", "Bob", "Cy")
    top.play("Ann", "take 1")
    top.do("Ann", "undo")
    top.play("Ann", "draw", "meld 4H 5H 6H", "discard 7H")
    top.do("Cy", "call")
    assert top.record().rounds == ()
    leave_to_bots(top)
    moves = top.record().rounds[0].moves
    assert [(move.seat, move.move, move.mark) for move in moves[:5]] == [
        (0, "draw", None),
        (0, "meld 4H 5H 6H", None),
        (0, "discard 7H", None),
        (1, "pass", "lost-race"),
        (2, "rummy m1 high", None),
    ]
    assert moves[5].mark == "stand-in"
