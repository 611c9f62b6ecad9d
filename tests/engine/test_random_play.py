"""What must hold in every position, over all player counts and random house rules."""

import pickle
from collections import Counter
from random import Random

import pytest

from rummy5000 import IllegalMove, Round
from rummy5000.engine.deal import full_deck
from support.random_play import positions, random_round

LONGEST_ROUND = 5000


def every_view(round_):
    return [round_.view(seat) for seat in (None, *range(round_.players))]


def check_cards(round_):
    table = round_.view(None)
    cards = [*table.pile, *round_.deck[len(round_.deck) - table.stock :]]
    cards += [card.card for meld in table.melds for card in meld.cards]
    for seat in range(round_.players):
        cards += round_.view(seat).hand
    assert Counter(cards) == Counter(full_deck(round_.rules, round_.players))
    assert round_.scores() == [line.score for line in round_.result()]
    for line in round_.result():
        assert line.table_points == sum(card.points for card in line.table)


def check_notation(round_, rng):
    legal = round_.legal_moves()
    assert legal
    assert len({str(move) for move in legal}) == len(legal)
    for move in rng.sample(legal, min(3, len(legal))):
        typed = round_.copy()
        typed.play(str(move))
        assert typed.moves[len(round_.moves) :] == ((round_.to_move, move),)


def check_refusal(round_, move):
    """A move from another position is refused whole, or is as good as a listed one."""
    before, trial = every_view(round_), round_.copy()
    try:
        trial.play(move)
    except IllegalMove as error:
        reason = str(error)
    else:
        assert (
            move in round_.legal_moves()
            or any(map(before[0].is_wild, move.cards))
            or (move.kind == "meld")
        )
        assert trial.over or trial.legal_moves()
        assert every_view(round_) == before
        return
    assert move not in round_.legal_moves()
    assert reason.endswith((".", "”"))
    assert every_view(trial) == before


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("seed", range(4))
def test_random_play(players, seed):
    rng = Random(f"{players} {seed}")
    round_ = random_round(rng, players)
    met = []
    for count, _ in enumerate(positions(round_, rng)):
        assert count < LONGEST_ROUND
        met += round_.legal_moves()[:40]
        check_cards(round_)
        check_notation(round_, rng)
        check_refusal(round_, rng.choice(met))
    check_cards(round_)
    assert (round_.to_move, round_.legal_moves()) == (None, [])


@pytest.mark.parametrize("players", range(2, 9))
def test_redealing_the_unseen_cards_changes_no_view(players):
    rng = Random(players)
    redealt = 0
    for _ in range(3):
        for round_ in positions(random_round(rng, players), rng):
            if rng.random() < 0.15:
                seat = rng.choice([None, *range(players)])
                other = Round.sample(round_.view(seat), rng)
                assert other.view(seat) == round_.view(seat)
                redealt += other.deck != round_.deck
    assert redealt > 5


def test_views_and_rounds_survive_pickling():
    rng = Random(1)
    for round_ in positions(random_round(rng, 3), rng):
        view = round_.view(round_.to_move)
        assert pickle.loads(pickle.dumps(view)) == view
    assert every_view(pickle.loads(pickle.dumps(round_))) == every_view(round_)
