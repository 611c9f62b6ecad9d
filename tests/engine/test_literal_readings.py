"""`wild_back`, `throw_back` and `discarder_may_call`. Sevens are wild."""

from random import Random

import pytest

from rummy5000 import Round
from support.decks import legal, play, refused, stacked_round


def beside_a_run(hand, pile="QD", **house_rules):
    """The first player has melded 4♥ 7♦ 6♥, with the wild as the 5♥, and is to pick up again."""
    moves = "draw; meld 4H 7D=5H 6H; discard JC; draw; discard 3D"
    return stacked_round(hand, "7S", pile=pile, stock="JC 3D KS", moves=moves, **house_rules)


def test_without_wild_back_a_steal_needs_somewhere_else_for_its_wild():
    hand = "6C 4H 7D 6H 5H 9S QC"
    play(beside_a_run(hand), "draw; steal 5H m1; lay 7D m1 low")
    round_ = beside_a_run(hand, wild_back=False)
    round_.play("draw")
    assert refused(round_, "steal 5H m1") == "cannot_finish"


def test_without_wild_back_no_wild_goes_on_that_meld_until_the_turn_ends():
    round_ = beside_a_run("8C 4H 7D 6H 5H 9S 9C 7C 3H", wild_back=False)
    play(round_, "draw; steal 5H m1")
    assert refused(round_, "lay 7D m1 low") == "stole_from"
    play(round_, "meld 9S 9C 7D; lay 3H m1")
    assert refused(round_, "lay 7C m1 low") == "stole_from"
    play(round_, "discard KS; draw")
    play(round_, f"discard {round_.view(1).hand[-1]}")
    while round_.offered:
        round_.play("pass")
    play(round_, "draw; lay 7C m1 low")


def test_an_owed_wild_may_go_on_a_meld_just_before_the_debt_steals_from_it():
    round_ = stacked_round(
        "10C 4H 7D 6H 4S 7C 6S 5S 9C 9D QD", "7S", pile="5H", stock="JC 3D",
        wild_back=False, set_limit=True, all_wild_melds=False,
        moves="draw; meld 4H 7D=5H 6H; meld 4S 7C=5S 6S; discard JC; draw; discard 3D; take 3",
    )  # fmt: skip
    play(round_, "steal 5S m2; lay 7C m1 high; steal 5H m1.2; meld 9C 9D 7D")
    assert round_.view(0).debts == ()


def test_a_floating_thief_may_discard_a_kept_wild_that_has_nowhere_to_go():
    moves = "draw; meld 2H 7D=3H 4H; lay 5H m1; draw; discard KS; draw; steal 3H m1"
    round_ = stacked_round(
        "2H 7D 4H", "7S", stock="5H KS 3H", moves=moves, wild_back=False, stolen_wild="keep"
    )
    assert legal(round_) == ["discard 7D"]


def test_throw_back():
    assert refused(stacked_round("2C 9D 5H", "7S", pile="QD", moves="take 1"), "discard QD")
    round_ = stacked_round("2C 9D 5H", "7S", pile="QD", moves="take 1", throw_back=True)
    assert round_.view(0).banned is None
    round_.play("discard QD")
    assert Round.sample(round_.view(1), Random(1)).view(1) == round_.view(1)


def test_throw_back_does_not_lift_a_debt():
    round_ = stacked_round(
        "2C QH QC", "7S", pile="QD", moves="take 1", throw_back=True, top_discard="meld"
    )
    assert refused(round_, "discard QD") == "in_debt"


def after_a_playable_discard(**house_rules):
    moves = "draw; meld 9C 9D 9H; discard 9S"
    return stacked_round("4C 9C 9D 9H 9S", "2D", "7S", stock="JC", moves=moves, **house_rules)


@pytest.mark.parametrize(("may", "asked"), [(False, (1, 2)), (True, (1, 2, 0))])
def test_the_discarder_is_asked_last_or_not_at_all(may, asked):
    round_ = after_a_playable_discard(discarder_may_call=may)
    for place, seat in enumerate(asked):
        assert (round_.to_move, round_.offered) == (seat, asked[place:])
        round_.play("pass")
    assert (round_.to_move, round_.view(1).phase) == (1, "pickup")


def test_a_discarder_who_calls_scores_the_card_and_discards_again():
    round_ = after_a_playable_discard(discarder_may_call=True)
    play(round_, "pass; pass; rummy m1")
    assert (round_.view(0).points[0], legal(round_)) == (20, ["discard 4C", "discard JC"])
    round_.play("discard JC")
    assert round_.to_move == 1
