"""Rules 1 to 5, and the house rules of the deal. The last hand given is always the dealer's."""

import pytest

from rummy5000 import Game, Round, Rules
from rummy5000.engine.deal import cut, full_deck
from support.decks import stacked_round


@pytest.mark.parametrize(("players", "cards"), [(2, 52), (4, 52), (5, 104), (8, 104)])
def test_rule_1_five_or_more_use_two_packs(players, cards):
    assert len(Round.shuffled(players, seed=1).deck) == cards


@pytest.mark.parametrize("players", [-1, 0, 1, 9, 10**12])
def test_rule_1_two_to_eight_play(players):
    with pytest.raises(ValueError, match="2 to 8 players"):
        Round.shuffled(players)


def test_rule_2_the_first_dealer_is_random_unless_chosen():
    assert {Game(3, seed=seed).dealer for seed in range(30)} == {0, 1, 2}
    assert {Game(3, dealer=1, seed=seed).dealer for seed in range(30)} == {1}


def test_rule_2_a_cut_moves_the_top_to_the_bottom():
    assert cut(["AS", "2S", "3S", "4S"], 1) == ["2S", "3S", "4S", "AS"]


def test_rule_3_an_upcard_says_how_many_more_cards_come():
    view = stacked_round("2C", "9C", "QC", "AC").view(None)
    assert view.upcards == ("2C", "9C", "QC", "AC")
    assert view.hand_sizes == (3, 10, 11, 12)


def test_rule_3_cards_go_round_from_the_dealers_left_and_skip_full_hands():
    top = ["2C", "4C", "5H", "6H", "7H", "8H", "9H", "10H"]
    deck = top + [card for card in full_deck(Rules(), 2) if card not in top]
    round_ = Round(players=2, dealer=0, deck=deck)
    assert round_.view(1).hand == ("2C", "5H", "7H")
    assert round_.view(0).hand == ("4C", "6H", "8H", "9H", "10H")
    assert round_.to_move == 1


def test_rule_4_the_rank_of_the_dealers_upcard_is_wild():
    view = stacked_round("2C", "7S").view(0)
    assert [view.is_wild(card) for card in ("7S", "7D", "2C")] == [True, True, False]


def test_rule_5_the_next_card_starts_the_pile_and_the_rest_is_the_stock():
    view = stacked_round("2C", "3S", pile="9D").view(0)
    assert (view.pile, view.stock) == (("9D",), 52 - 3 - 4 - 1)


def test_rule_5_a_deal_that_leaves_no_stock_is_a_misdeal():
    rules, aces = Rules(deal_ace=12), ["AC", "AD", "AH", "AS"]
    deck = aces + [card for card in full_deck(rules, 4) if card not in aces]
    with pytest.raises(ValueError, match="misdeal"):
        Round(4, 0, deck, rules)
    assert Round(4, 0, deck).view(None).stock == 3


def test_a_shuffle_is_repeated_after_a_misdeal():
    rules = Rules(deal_ace=15, deal_faces=[15, 15, 15])
    assert all(Round.shuffled(4, seed=seed, rules=rules).view(0).stock for seed in range(200))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda deck: deck[1:], "lacks AC"),
        (lambda deck: [*deck, "5H"], "too many of 5H"),
        (lambda deck: ["1C", *deck[1:]], "Card 1 of the deck, '1C', is not a card"),
        (lambda deck: [None, *deck[1:]], "is not a card"),
    ],
)
def test_a_bad_deck_is_named(change, reason):
    with pytest.raises(ValueError, match=reason):
        Round(2, 0, change(full_deck(Rules(), 2)))


def test_packs():
    assert len(Round.shuffled(2, rules=Rules(packs=2)).deck) == 104
    with pytest.raises(ValueError, match="One pack serves up to four"):
        Round.shuffled(5, rules=Rules(packs=1))


def test_jokers_are_always_wild_and_a_dealers_makes_no_rank_wild():
    view = stacked_round("2C", "JK", jokers=2).view(0)
    assert (view.wild_ranks, view.is_wild("JK")) == ((), True)
    assert Round.shuffled(5, rules=Rules(jokers=2)).deck.count("JK") == 4


def test_deal_ace_deal_faces_and_deal_joker():
    rules = {"deal_ace": 1, "deal_faces": [4, 5, 6], "deal_joker": 20, "jokers": 1}
    assert stacked_round("AC", "JC", "QC", "KC", "JK", **rules).view(0).dealt == (2, 5, 6, 7, 21)


def test_wild_from_an_extra_card():
    view = stacked_round("2C", "2S 5D 6D 9H", wild_from="extra_card").view(1)
    assert (view.wild_ranks, view.extra_card) == (("9",), "9H")
    assert view.hand == ("5D", "6D", "9H", "2S")


def test_always_wild():
    assert stacked_round("3C", "7S", always_wild=["2"]).view(0).wild_ranks == ("7", "2")
