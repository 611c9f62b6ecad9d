"""What the table offers unasked: the melds that a hand holds ready, and a wild's risks."""

import pytest

from rummy5000.engine import choices
from support.decks import stacked_round


def ready(round_, including=""):
    plays = choices.ready_melds(round_, including.split())
    return {" ".join(sorted(laid.card for laid in play.picture.cards)) for play in plays}


def test_ready_melds_are_whole_and_use_no_wild():
    round_ = stacked_round("8H 4H 5H 6H 3H 5C 5D 7S KD", "7D", stock="KC", moves="draw")
    assert ready(round_) == {"3H 4H 5H 6H", "5C 5D 5H"}
    assert ready(round_, "5C") == {"5C 5D 5H"}
    assert ready(round_, "KC") == set()


def test_nothing_is_ready_before_the_pickup():
    assert ready(stacked_round("4H 5H 6H 9C KD", "7D")) == set()


@pytest.mark.parametrize(
    ("move", "number", "thieves"),
    [
        ("meld 4H 5H 7S=6H", 2, ("3H",)),  # from the other end: the 6♥ is in the set
        ("meld 4C 4D 7S", 2, ("4H", "4S")),
        ("lay 7S m1", 1, ("6S",)),
        ("meld 4H 4C 4D", 2, None),
    ],
)
def test_thieves_are_the_cards_that_could_still_steal(move, number, thieves):
    before = stacked_round("8C 4H 5H 7S 6H 6C 6D 4C 4D", "7D", stock="KC", moves="draw")
    before.play("meld 6H 6C 6D")
    after = before.copy()
    after.play(move)
    assert choices.thieves(before, after, number) == thieves
