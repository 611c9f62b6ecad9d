"""What is marked in a hand is what the referee would accept."""

from collections import Counter
from random import Random

from rummy5000 import Round
from rummy5000.engine.choices import ready_melds, with_cards
from rummy5000.engine.groups import playable_cards, ready_groups
from support.decks import stacked_deck
from support.random_play import positions, random_round


def test_the_longer_meld_has_a_card_that_two_want_and_an_ace_joins_one_end():
    deck = stacked_deck("QS KS AS 2S 3S 4S 9H 9C 9D 4H 4D", "7D")
    assert ready_groups(Round(2, 1, deck), 0) == [["AS", "2S", "3S", "4S"], ["9C", "9D", "9H"]]


def test_each_group_is_a_meld_and_each_card_that_fits_is_playable():
    rng, met = Random(1), Counter()
    for _ in range(25):
        for round_ in positions(random_round(rng, 2), rng):
            view = round_.view(round_.to_move)
            groups, playable = ready_groups(round_, round_.to_move), playable_cards(view)
            assert Counter(card for group in groups for card in group) <= Counter(view.hand)
            if view.phase != "play":
                assert view.phase == "call" or not playable
                continue
            fitting = {card for card in view.hand if with_cards(round_, [card]).plays}
            assert fitting <= set(playable)
            assert groups or not ready_melds(round_)
            for group in groups:
                # A debt, or a rule on the last card, can hold a sound meld back.
                if not view.debts and len(view.hand) > len(group):
                    assert with_cards(round_, group).plays, (round_.to_text(), group)
                    met["groups"] += 1
            met["fitting"] += len(fitting)
    assert min(met["groups"], met["fitting"]) > 20
