"""Rules 19 to 26, and their house rules."""

import pytest

from rummy5000 import Game, Rules
from support.decks import draw_and_discard, legal, play, refused, stacked_deck, stacked_round

LAY_ALL = "draw; meld 2C 3C 4C; lay 5C m1"


def floating(next_draw, **house_rules):
    """The first player floats, and is about to draw again."""
    round_ = stacked_round("2C 3C 4C", "7S", stock=f"5C JD {next_draw}", **house_rules)
    play(round_, f"{LAY_ALL}; draw; discard JD")
    return round_


def gone_out(**house_rules):
    """The first player melds 15 points and goes out. The dealer holds a wild, an ace and 15."""
    moves = "draw; meld 2C 3C 4C; discard QD"
    return stacked_round("2C 3C 4C", "3S AH KH 9D", stock="QD", moves=moves, **house_rules)


def stock_used_up(**house_rules):
    round_ = stacked_round("2C 9D 5H", "3S", **house_rules)
    draw_and_discard(round_, round_.view(0).stock)
    return round_


def test_rule_19_laying_the_last_card_floats_and_ends_the_turn():
    round_ = stacked_round("2C 3C 4C", "7S", stock="5C", moves=LAY_ALL)
    assert (round_.view(1).floating(0), round_.to_move) == (True, 1)


def test_rule_20_a_floating_player_only_draws():
    assert (legal(floating("9D")), refused(floating("9D"), "take 1")) == (["draw"], "floating")


def test_rule_20_a_card_that_fits_must_be_laid_off_and_any_other_goes_out():
    fits, other = floating("6C"), floating("9D")
    fits.play("draw")
    assert (legal(fits), refused(fits, "discard 6C")) == (["lay 6C m1 high"], "must_lay_off")
    play(other, "draw; discard 9D")
    assert other.view(0).went_out == 0


def test_rule_20_stealing_is_allowed_and_never_forced():
    round_ = stacked_round("2C 7D 4C", "7S", stock="5C JD 3C")
    play(round_, "draw; meld 2C 7D 4C 5C; draw; discard JD; draw")
    assert legal(round_) == ["steal 3C m1.2", "discard 3C"]


def test_last_card_out():
    round_ = stacked_round("2C 3C 4C", "7S", stock="5C", moves=LAY_ALL, last_card="out")
    assert round_.view(0).went_out == 0


def test_last_card_forbid():
    round_ = stacked_round("2C 3C 4C", "7S", stock="5C", last_card="forbid")
    play(round_, "draw; meld 2C 3C 4C")
    assert (refused(round_, "lay 5C m1"), legal(round_)) == ("cannot_finish", ["discard 5C"])


def test_rule_22_discarding_the_last_card_goes_out():
    round_ = gone_out()
    assert (round_.over, round_.to_move, refused(round_, "draw")) == (True, None, "round_over")


def test_rule_23_with_no_stock_the_round_ends_when_all_pass_in_a_row():
    round_ = stock_used_up()
    assert refused(round_, "draw") == "stock_empty"
    play(round_, "pass; take 1; discard 3S; pass")
    assert not round_.over
    round_.play("pass")
    assert (round_.over, round_.scores()) == (True, [0, 0])


def test_rule_23_nobody_passes_while_there_is_a_stock():
    assert refused(stacked_round("2C", "7S"), "pass") == "cannot_pass"


def test_stock_out_first_pass():
    round_ = stock_used_up(stock_out="first_pass")
    round_.play("pass")
    assert round_.over


def test_rule_25_going_out_scores_the_other_hands_and_nothing_is_deducted():
    assert gone_out().scores() == [110 + 215, 0]  # threes are wild


def test_going_out_bonus_off_and_deduct_hand():
    assert gone_out(going_out_bonus=False).scores() == [110, 0]
    assert gone_out(deduct_hand=True).scores() == [325, -215]
    assert gone_out(deduct_hand=True, going_out_bonus=False).scores() == [110, -215]


@pytest.mark.parametrize(
    ("meld", "wild", "house_rules", "points"),
    [
        ("8H 9H 10H", "7S", {}, 20),
        ("AH 2H 3H", "7S", {}, 110),
        ("QH KH AH", "7S", {}, 120),
        ("2H 3H 7D=4H", "7S", {}, 110),
        ("8H 9H 10H", "7S", {"value_low": 1, "value_high": 30}, 32),
        ("AH 2H 3H", "7S", {"value_ace": 15}, 25),
        ("AH 2H 3H", "7S", {"value_low_ace": 5}, 15),
        ("QH KH AH", "7S", {"value_low_ace": 5}, 120),
        ("AH AD AC", "7S", {"value_low_ace": 5}, 300),
        ("2H 3H 7D=4H", "7S", {"value_wild": 50}, 60),
        ("AH=AH 2H 3H", "AS", {"value_wild_ace": 200, "value_wild": 50, "value_low_ace": 5}, 210),
        ("2H 3H JK=4H", "7S", {"jokers": 1, "value_joker": 500}, 510),
    ],
)
def test_what_cards_are_worth(meld, wild, house_rules, points):
    cards = " ".join(word.partition("=")[0] for word in meld.split())
    round_ = stacked_round(f"9C {cards}", wild, moves=f"draw; meld {meld}", **house_rules)
    assert round_.scores()[0] == points


def game_after_a_round(totals, **house_rules):
    """The first player scores 325 in it."""
    game = Game(2, dealer=1, totals=totals, rules=Rules(**house_rules))
    deck = stacked_deck("2C 3C 4C", "3S AH KH 9D", stock="QD")
    play(game.deal(deck), "draw; meld 2C 3C 4C; discard QD")
    return game


def test_rule_26_totals_carry_over_and_the_deal_passes_on():
    game = game_after_a_round([100, 4995])
    assert (game.totals, game.winner) == ([425, 4995], None)
    assert (game.deal().dealer, game.round.view(0).totals) == (0, (425, 4995))


def test_rule_26_the_highest_total_wins_at_the_target():
    assert game_after_a_round([4675, 0]).winner == 0
    game = game_after_a_round([4675, 5005])
    assert game.winner == 1
    with pytest.raises(ValueError, match="over"):
        game.deal()


def test_rule_26_a_shared_lead_plays_on():
    assert game_after_a_round([4675, 5000]).winner is None


def test_target():
    assert game_after_a_round([0, 0], target=300).winner == 0
