"""Who has won, by the target, the number of rounds or an agreed finish."""

import pickle

import pytest

from rummy5000 import Game, Rules
from rummy5000.engine.outcome import winner_of
from rummy5000.engine.players import name_key

FIVE = Rules.preset("five-rounds")


@pytest.mark.parametrize(
    ("totals", "rules", "played", "agreed", "winner"),
    [
        ([4995, 100], Rules(), 60, False, None),
        ([5000, 5200], Rules(), 9, False, 1),
        ([5200, 5200], Rules(), 9, False, None),
        ([5200, 0], Rules(), 0, False, None),
        ([10, 20], Rules(), 1, True, 1),
        ([0, 0], Rules(), 0, True, None),
        ([10, 20], FIVE, 4, False, None),
        ([-10, -20], FIVE, 5, False, 0),
        ([20, 20], FIVE, 5, False, None),
        ([20, 25], FIVE, 6, False, 1),
        ([5000, 25], FIVE, 2, False, 0),
    ],
)
def test_the_winner(totals, rules, played, agreed, winner):
    assert winner_of(totals, rules, played, agreed) == winner


def test_a_game_of_five_rounds_ends_after_the_fifth():
    game = Game(3, rules=FIVE, seed=1)
    while not game.over:
        round_ = game.deal()
        assert pickle.loads(pickle.dumps(round_)).view(0).round_number == len(game.rounds)
        while not round_.over:
            round_.play(round_.legal_moves()[0])
    assert len(game.rounds) == 5
    assert game.totals[game.winner] == max(game.totals) < FIVE.target


def test_names_that_read_alike_are_one_name():
    alike = ["José Luis", " JOSE\u0301  luis", "\uff2aos\u200bé\tLuis"]
    assert len({name_key(name) for name in alike}) == 1
    assert name_key("Jose Luis") != name_key("José Luis")
