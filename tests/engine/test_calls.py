"""Rules 16 to 18 and 21, and their house rules. Sevens are wild."""

from support.decks import legal, play, refused, stacked_round, table


def on_offer(second="2D 9D 5H", third="2H 9H JD", meld="4C 4D 4H", **house_rules):
    """The first of four players has melded fours, and discarded the 4♠."""
    moves = f"draw; meld {meld}; discard 4S"
    hands = (f"5C {meld} 4S QD", second, third, "7S")
    return stacked_round(*hands, pile="KD", stock="JC", moves=moves, **house_rules)


def test_rule_16_the_other_seats_are_asked_in_order():
    round_ = on_offer()
    assert (round_.offered, legal(round_)) == ((1, 2, 3), ["rummy m1", "pass"])
    play(round_, "pass; pass; pass")
    assert (round_.to_move, round_.view(1).phase) == (1, "pickup")


def test_rule_16_a_discard_that_fits_nothing_or_ends_the_round_is_not_offered():
    assert stacked_round("2C 9D 5H", "7S", moves="draw; discard 9D").offered == ()
    assert stacked_round("2C 2D 2H", "7S", stock="2S", moves="draw; meld 2C 2D 2H; discard 2S").over


def test_rule_17_the_caller_scores_the_card_and_only_discards():
    round_ = on_offer(third="3H 9H 9C 9S", meld="4C 4D 7D")
    play(round_, "pass; rummy m1")
    assert table(round_) == ["4C 4D 7D=4 4S"]
    assert round_.scores() == [110, 0, 5, 0]
    assert refused(round_, "meld 9H 9C 9S") == "caller_must_discard"


def test_rule_17_the_callers_discard_can_be_called_in_turn():
    round_ = on_offer(second="2D 7H 5H")
    play(round_, "rummy m1; discard 7H")
    assert round_.offered == (2, 3, 0)


def test_rule_17_the_callers_discard_can_go_out():
    round_ = stacked_round(
        "3C 3D 3H 9D", "7S 3S", stock="JC QD", moves="draw; meld 3C 3D 3H; discard JC"
    )
    play(round_, "draw; discard 3S; rummy m1; discard 9D")
    assert round_.view(None).went_out == 0


def test_rule_18_play_resumes_with_the_player_who_was_next_even_the_caller():
    for calls in ("pass; rummy m1; discard JD", "rummy m1; discard 9D"):
        round_ = on_offer()
        play(round_, calls)
        assert (round_.to_move, round_.view(1).phase) == (1, "pickup")


def test_rule_18_an_uncovered_card_cannot_be_called():
    round_ = stacked_round("4C 4D 4H 7D 9D", "7S", pile="4S")
    play(round_, "draw; meld 4C 4D 4H; discard 7D; rummy m1")
    assert round_.view(0).pile == ("4S",)
    assert refused(round_, "rummy m1") == "nothing_to_call"


def test_rule_21_a_floating_caller_discards_nothing_and_floats_on():
    round_ = stacked_round("2C 3C 4C", "7S 6C", stock="5C", moves="draw; meld 2C 3C 4C 5C")
    play(round_, "draw; discard 6C; rummy m1")
    assert (round_.view(0).floating(0), legal(round_)) == (True, ["draw"])


def test_rummy_call_off():
    round_ = on_offer(rummy_call=False)
    assert (round_.offered, refused(round_, "rummy m1")) == ((), "nothing_to_call")


def test_caller_may_meld_even_to_the_last_card():
    round_ = on_offer(third="2H 2C 2S", caller_may_meld=True)
    play(round_, "pass; rummy m1; meld 2H 2C 2S")
    assert (round_.view(0).floating(2), round_.to_move) == (True, 1)


def test_after_rummy_caller():
    round_ = on_offer(after_rummy="caller")
    play(round_, "pass; rummy m1; discard JD")
    assert round_.to_move == 3
