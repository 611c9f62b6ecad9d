"""Rules 11 to 15, and their house rules. The dealer turns up the 7♠, so sevens are wild."""

from support.decks import draw_and_discard, legal, play, refused, stacked_round


def over_a_pile(hand, deepest, first="", **house_rules):
    """The first player holds `hand`, over a pile of `deepest`, the J♣ and the 3♦."""
    round_ = stacked_round(hand, "7S", pile=deepest, stock="JC 3D", **house_rules)
    play(round_, f"draw; {first}; discard JC; draw; discard 3D")
    return round_


def test_rule_11_a_player_picks_up_once_before_anything_else():
    round_ = stacked_round("2C 9D 5H", "7S", pile="QD")
    assert legal(round_) == ["draw", "take 1"]
    assert refused(round_, "discard 2C") == "pick_up_first"
    round_.play("draw")
    assert refused(round_, "take 1") == "already_picked_up"


def test_rule_11_the_deepest_card_must_go_on_the_table():
    round_ = over_a_pile("2C 9D 9H", "9C")
    assert legal(round_) == ["draw", "take 1", "take 3"]
    round_.play("take 3")
    assert (round_.view(0).debts, legal(round_)) == (("9C",), ["meld 9C 9D 9H"])


def test_rule_11_a_lone_top_card_may_be_kept():
    round_ = stacked_round("2C 9D 5H", "7S", pile="QD", moves="take 1; discard 2C")
    assert "QD" in round_.view(0).hand


def test_top_discard_meld():
    assert legal(stacked_round("2C 9D 5H", "7S", pile="QD", top_discard="meld")) == ["draw"]
    round_ = stacked_round("2C QH QC", "7S", pile="QD", top_discard="meld", moves="take 1")
    assert round_.view(0).debts == ("QD",)


def test_rule_12_plays_are_optional_and_come_in_any_order():
    round_ = stacked_round("8C 2H 3H 4H 5H 9C 9D 9H 7D", "7S", stock="JC", moves="draw")
    assert "discard 8C" in legal(round_)
    play(round_, "meld 2H 3H 7D=4H; lay 5H m1; steal 4H m1; meld 9C 9D 9H; lay 7D m2")
    assert round_.view(0).hand == ("8C", "JC")


def test_rule_13_any_card_may_be_discarded_even_a_playable_one():
    round_ = stacked_round("4C 4D 4H 4S 9D", "7S", moves="draw; meld 4C 4D 4H; discard 4S")
    assert round_.view(1).pile[-1] == "4S"


def test_rule_13_a_lone_top_card_may_not_go_back_nor_its_twin():
    round_ = stacked_round("2C QD 5H", "7S", pile="QD", packs=2, moves="take 1")
    assert legal(round_) == ["discard 2C", "discard 5H"]
    assert refused(round_, "discard QD") == "just_taken"


def test_rule_13_the_ban_lifts_when_a_twin_is_laid_or_nothing_else_is_held():
    twin = stacked_round("3C QD QH QC", "7S", pile="QD", packs=2, moves="take 1; meld QD QH QC")
    assert "discard QD" in legal(twin)
    alone = stacked_round("2C 3C 4C", "7S", pile="QD", moves="take 1; meld 2C 3C 4C")
    assert legal(alone) == ["discard QD"]


def test_rule_14_a_twin_pays_a_natural_debt():
    round_ = over_a_pile("3C 9C 9D 9H", "9C", packs=2)
    play(round_, "take 3; meld 9C 9D 9H")
    assert (round_.view(0).debts, "discard 9C" in legal(round_)) == ((), True)


def test_rule_14_any_wild_pays_a_wild_debt_but_only_one_that_stands():
    round_ = stacked_round("8C 9C 9D 9H 7D 7H 7C", "7S", moves="draw; meld 9C 9D 7D; lay 7H m1")
    round_.play("steal 9H m1.3")
    assert round_.view(0).debts == ("7D",)
    round_.play("lay 7C m1")
    assert (round_.view(0).debts, "7D" in round_.view(0).hand) == ((), True)


def test_rule_15_a_pickup_may_be_paid_for_by_laying_off_first():
    with_the_link = over_a_pile("5C 8H 9H 10H JH KD", "QH", first="meld 8H 9H 10H")
    assert "take 3" in legal(with_the_link)
    without = over_a_pile("5C 8H 9H 10H 2D KD", "QH", first="meld 8H 9H 10H")
    assert refused(without, "take 3") == "cannot_finish"


def test_rule_15_a_pickup_may_be_paid_for_by_stealing_first():
    round_ = over_a_pile("5C 9C 9D 7D 9H QD", "QH", first="meld 9C 9D 7D")
    round_.play("take 3")
    assert legal(round_) == ["steal 9H m1.3"]


def test_rule_15_no_play_may_spend_what_a_debt_needs():
    round_ = over_a_pile("3C QD 7D 9H", "QH")
    round_.play("take 3")
    assert refused(round_, "meld 3C 3D 7D") == "cannot_finish"
    assert "meld QD QH 7D=Q" in legal(round_)


def test_rule_24_after_three_idle_laps_a_lone_top_card_is_a_debt():
    round_ = stacked_round("2C 9D 5H", "3S JD 6H KC", pile="QD")
    for card in ("2C", "JD", "9D", "6H", "5H", "KC"):
        assert not round_.view(None).stalled
        play(round_, f"take 1; discard {card}")
    assert round_.view(None).stalled
    assert refused(round_, "take 1") == "cannot_finish"
    draw_and_discard(round_, 1)
    assert "take 1" in legal(round_)
