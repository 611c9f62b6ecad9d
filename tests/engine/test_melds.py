"""Rules 6 to 10, and their house rules. The dealer turns up the 7♠, so sevens are wild."""

from support.decks import legal, play, refused, stacked_round, table


def holding(hand, moves="", **house_rules):
    """The first player has drawn the J♣."""
    return stacked_round(hand, "7S", stock="JC", moves="draw;" + moves, **house_rules)


def facing(meld, hand, **house_rules):
    """The first player laid this meld, and the second has drawn the J♦."""
    cards = " ".join(word.partition("=")[0] for word in meld.split())
    moves = f"draw; meld {meld}; discard JC; draw"
    return stacked_round(f"10C {cards}", hand, "7S", stock="JC JD", moves=moves, **house_rules)


def test_rule_6_a_set_keeps_its_order_and_has_no_limit():
    round_ = holding("9C 8S 8D 8H 8C 7D", "meld 8S 8D 8H; lay 8C m1; lay 7D m1")
    assert table(round_) == ["8S 8D 8H 8C 7D=8"]


def test_rule_6_with_two_packs_a_set_may_hold_twins():
    assert table(holding("9C 8H 8H 8D", "meld 8H 8H 8D", packs=2)) == ["8H 8H 8D"]
    assert refused(holding("9C 8H 8D", packs=2), "meld 8H 8H 8D") == "not_in_hand"


def test_rule_7_an_ace_is_low_or_high_but_never_both():
    round_ = holding("9C QH KH AH 2H 3H")
    assert {"meld AH 2H 3H", "meld QH KH AH"} <= set(legal(round_))
    assert refused(round_, "meld KH AH 2H") == "not_a_meld"
    round_.play("meld QH KH AH")
    assert refused(round_, "lay 2H m1") == "does_not_fit"


def test_rule_7_a_run_holds_thirteen_cards_at_most():
    hearts = "AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH"
    round_ = holding(f"AC {hearts} 7D", f"meld {hearts}", deal_ace=15)
    assert refused(round_, "lay 7D m1 high") == "meld_full"


def test_rule_8_a_wild_stands_for_any_card_and_is_wild_even_as_itself():
    round_ = holding("9C 4H 6H 7D 6C 7C 8C", "meld 4H 7D=5H 6H; meld 6C 7C 8C")
    assert table(round_) == ["4H 7D=5H 6H", "6C 7C=7C 8C"]
    assert round_.scores()[0] == 220


def test_rule_8_a_meld_may_be_all_wilds():
    assert table(holding("9C 7C 7D 7H", "meld 7C=K 7D 7H")) == ["7C=K 7D=K 7H=K"]


def test_all_wild_melds_off():
    round_ = holding("9C 7C 7D 7H", all_wild_melds=False)
    assert refused(round_, "meld 7C=K 7D 7H") == "needs_natural"
    round_.play("meld 7C=9 7D 7H 9C")
    assert round_.scores()[0] == 305


def test_set_limit():
    round_ = holding("5C 8S 8D 8H 8C 7D", "meld 8S 8D 8H 7D", set_limit=True)
    assert refused(round_, "lay 8C m1") == "meld_full"
    assert refused(round_, "steal 8C m1") == "cannot_finish"  # the wild would have no place


def test_rule_9_anyone_lays_off_at_either_end_and_scores_the_card():
    round_ = facing("9H 10H JH", "4C 8H QH")
    play(round_, "lay 8H m1; lay QH m1")
    assert table(round_) == ["8H 9H 10H JH QH"]
    assert round_.scores() == [25, 15, 0]


def test_rule_10_in_a_set_any_card_of_the_rank_steals():
    round_ = facing("8H 7D=8 8D", "4C 8C")
    round_.play("steal 8C m1")
    assert table(round_) == ["8H 8C 8D"]
    assert round_.view(1).debts == ("7D",)
    assert round_.scores() == [15, 0, 0]


def test_rule_10_in_a_run_the_card_that_the_wild_stands_for_steals():
    round_ = facing("3H 7D=4H 5H", "4C 4H 6H")
    assert refused(round_, "steal 6H m1") == "cannot_steal"
    round_.play("steal 4H m1")
    assert table(round_) == ["3H 4H 5H"]


def test_rule_10_the_card_that_continues_the_other_end_steals():
    round_ = facing("7D=AH 2H 3H", "4C 4H")
    round_.play("steal 4H m1")
    assert table(round_) == ["2H 3H 4H"]


def test_rule_10_the_wild_must_come_back_and_may_join_the_same_meld():
    round_ = facing("8H 7D=8 8D", "4C 8C")
    round_.play("steal 8C m1")
    assert refused(round_, "discard 4C") == "in_debt"
    play(round_, "lay 7D m1; discard 4C")
    assert round_.scores() == [15, 100, 0]


def test_rule_10_a_player_may_steal_their_own_wild():
    round_ = holding("9C 8H 8D 8C 7D", "meld 8H 8D 7D; steal 8C m1; lay 7D m1")
    assert round_.scores()[0] == 115


def test_steal_exact_and_off():
    exact = facing("7D=AH 2H 3H", "4C 4H AH", steal="exact")
    assert [move for move in legal(exact) if "steal" in move] == ["steal AH m1.1"]
    assert refused(facing("7D=AH 2H 3H", "4C AH", steal="off"), "steal AH m1") == "no_stealing"


def test_stolen_wild_keep():
    round_ = facing("8H 7D=8 8D", "4C 8C", stolen_wild="keep")
    play(round_, "steal 8C m1; discard 4C")
    assert "7D" in round_.view(1).hand


def test_steal_credit_thief():
    round_ = facing("8H 7D=8 8D", "4C 8C", steal_credit="thief")
    round_.play("steal 8C m1")
    assert round_.scores() == [10, 5, 0]
