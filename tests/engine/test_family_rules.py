"""The house rules that published accounts of 2500 Rummy need."""

from random import Random

import pytest

from rummy5000 import Round, Rules
from rummy5000.engine.choices import with_cards, with_depth
from rummy5000.engine.deal import full_deck
from rummy5000.engine.errors import DeckError, RulesError
from support.decks import draw_and_discard, legal, play, refused, stacked_round, table

GO_OUT = "draw; meld 2C 3C 4C; discard 6C"


def test_without_twos_the_packs_have_none_and_a_deck_with_one_is_refused():
    rules = Rules(twos=False, packs=2)
    deck = full_deck(rules, 2)
    assert (len(deck), [card for card in deck if card[:-1] == "2"]) == (96, [])
    with pytest.raises(DeckError, match="lacks KS and has too many of 2S"):
        Round(2, 0, [*deck[:-1], "2S"], rules)
    with pytest.raises(RulesError, match="2s are left out"):
        Rules(twos=False, always_wild=["2"])


def test_without_twos_no_wild_stands_for_one():
    round_ = stacked_round("6C AH 3H 4H 7C 7D 7H", "7S", moves="draw", twos=False)
    for meld in ("AH 7C 3H", "7C=2H 3H 4H", "7C=2 7D=2 7H=2"):
        assert refused(round_, f"meld {meld}") == "no_twos"
    round_.play("meld 7C 3H 4H")  # in any order, since one reading is left
    assert table(round_) == ["3H 4H 7C=5H"]
    assert refused(round_, "lay 7D m1 low") == "does_not_fit"


def test_without_runs_only_sets_are_melded():
    round_ = stacked_round("4H 5H 6H 7C 7D", "7S", moves="draw", runs=False)
    assert refused(round_, "meld 4H 5H 6H") == "no_runs"
    round_.play("meld 4H 7C 7D")
    assert table(round_) == ["4H 7C=4 7D=4"]


def test_one_wild_starts_a_meld_and_more_are_laid_off_at_once():
    round_ = stacked_round("5C 9C 7C 7D 7H 9D", "7S", moves="draw", one_wild=True)
    assert refused(round_, "meld 9C 7C=9 7D=9") == "one_wild"
    round_.play("meld 7C 7D 9C 7H 9D")
    assert table(round_) == ["7C=9 9C 9D 7D=9 7H=9"]


@pytest.mark.parametrize(("hand", "may"), [("4H 5H 7C 7D KC", True), ("4H 5H 7C QD KC", False)])
def test_one_wild_pays_a_debt_through_a_meld_that_does_not_hold_it(hand, may):
    round_ = stacked_round(hand, "7S", pile="8H", one_wild=True, top_discard="meld")
    assert ("take 1" in legal(round_)) == may
    if may:
        way = with_depth(round_, 1).way
        assert [move.kind for move in way] == ["meld", "lay", "lay"]
        round_.play("take 1")
        assert refused(round_, "meld 7C=3H 4H 5H") == "cannot_finish"
        (whole,) = with_cards(round_, ["4H", "5H", "7C", "7D", "8H"]).plays
        assert whole.points == 215


def test_an_upcard_may_count_among_the_cards_that_it_brings():
    round_ = stacked_round("5C", "KD", "AS", upcard_counts=True, deal_ace=1)
    assert round_.view(None).dealt == (5, 10, 1)


@pytest.mark.parametrize(
    ("hand", "pile"), [("3C 9C 7C KD", "9H"), ("3C 8H 10H 9D", "9H"), ("3C 7C 7D KD", "7H")]
)
def test_a_take_may_need_two_naturals_of_the_deepest_rank(hand, pile):
    assert refused(stacked_round(hand, "7S", pile=pile, pickup_pair=True), "take 1") == "needs_pair"


def test_the_pair_must_be_in_the_hand_before_the_take():
    moves = "draw; discard 9D; draw; discard 9S"
    round_ = stacked_round(
        "2C 9C KD", "7S", pile="9H", stock="9D 9S", moves=moves, pickup_pair=True
    )
    assert legal(round_) == ["draw"]


def test_a_card_taken_with_a_pair_is_a_debt_that_may_be_paid_in_any_way():
    round_ = stacked_round("5C 9C 9D 8H 10H KD", "7S", pile="9H", pickup_pair=True)
    round_.play("take 1")
    assert refused(round_, "discard KD") == "in_debt"
    play(round_, "meld 8H 9H 10H; discard KD")
    for seed in range(5):  # and what the others imagine in that hand includes the pair
        imagined = Round.sample(round_.view(1), Random(seed)).view(0).hand
        assert [card[:-1] for card in imagined].count("9") == 2


def test_last_turns_go_round_with_no_calls_and_the_bonus_comes_after_them():
    hands = ("2C 4C 5C", "2D 7C 9H", "2H JC JD", "3S 8D 10H KH")
    round_ = stacked_round(*hands, stock="3D JH 8C", last_turns="everyone")
    play(round_, "draw; meld 2C 3D 4C; discard 5C")
    view = round_.view(None)
    assert (view.went_out, view.last_turns, view.over, view.phase) == (
        0,
        (1, 2, 3),
        False,
        "pickup",
    )
    play(round_, "take 1; lay 5C m1; discard 7C")
    assert refused(round_, "rummy m1") == "nothing_to_call"
    play(round_, "draw; meld JC JD JH; discard 2H")
    assert (round_.view(None).went_out, round_.view(None).floating(2)) == (0, False)
    play(round_, "draw; discard 3S")
    assert round_.over
    assert round_.scores() == [110 + 10 + 30, 5, 30, 0]


@pytest.mark.parametrize("last_card", ["float", "out"])
def test_melding_a_last_card_in_a_last_turn_only_ends_that_turn(last_card):
    round_ = stacked_round(
        "2C 3C 4C", "2D 3D 4D", "KS", stock="6C 5D", last_turns="everyone", last_card=last_card
    )
    play(round_, f"{GO_OUT}; draw")
    (whole,) = with_cards(round_, ["2D", "3D", "4D", "5D"]).plays
    assert (whole.floats, whole.goes_out) == (False, False)
    round_.play("meld 2D 3D 4D 5D")
    assert (round_.view(None).went_out, round_.view(None).last_turns) == (0, (2,))


def test_after_the_first_lap_only_those_who_have_had_no_turn_play():
    hands = ("2D 5C 9H", "2C 3C 4C", "2H JC JD", "KS")
    round_ = stacked_round(*hands, stock="QD 6C", last_turns="first_lap")
    play(round_, f"draw; discard QD; {GO_OUT}")
    assert round_.view(None).last_turns == (2, 3)
    later = stacked_round("2C 3C 4C", "KS", stock="QD 9D 6C", last_turns="first_lap")
    draw_and_discard(later, 2)
    play(later, GO_OUT)
    assert later.over


@pytest.mark.parametrize(
    ("after_rummy", "last_turns", "seats"),
    [
        ("resume", "everyone", (1, 3, 0)),
        ("caller", "everyone", (3, 0, 1)),
        ("caller", "first_lap", (3, 1)),
    ],
)
def test_last_turns_after_a_call_start_from_whoever_was_next(after_rummy, last_turns, seats):
    rules = {"after_rummy": after_rummy, "last_turns": last_turns, "deal_ace": 1}
    round_ = stacked_round("5D 8C 8D 8H 8S", "2D 5C", "AH", "KS", upcard_counts=True, **rules)
    play(round_, "draw; meld 8C 8D 8H; discard 8S; pass; rummy m1; discard AH")
    assert round_.view(None).last_turns == seats


def test_a_pass_uses_up_a_last_turn_and_does_not_end_the_round():
    rules = {"last_turns": "everyone", "stock_out": "first_pass"}
    round_ = stacked_round("2C 3C 4C", "2D 9C JH", "KS", **rules)
    draw_and_discard(round_, round_.view(0).stock - 1)
    assert round_.to_move == 0
    play(round_, "draw; meld 2C 3C 4C")
    play(round_, f"discard {round_.view(0).hand[0]}; pass")
    assert round_.view(None).last_turns == (2,)
    round_.play("pass")
    assert (round_.over, round_.view(None).went_out) == (True, 0)
