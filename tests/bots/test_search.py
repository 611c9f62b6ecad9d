"""The parts of the expert's search: the sampled worlds, the playouts and the network's inputs."""

from collections import Counter
from random import Random

import pytest

from rummy5000 import Move, Round
from rummy5000.bots.evaluation.network import clues, trained_network
from rummy5000.bots.memory import look, recall
from rummy5000.bots.search.playout import play_out, quick_move
from rummy5000.bots.search.worlds import Worlds
from rummy5000.engine.core.cards import names_of
from rummy5000.engine.round import position_of
from support.decks import stacked_round
from support.random_play import positions, random_round


@pytest.mark.parametrize("players", range(2, 9))
def test_a_playout_replays_through_the_public_interface_with_the_same_scores(players):
    kinds = Counter()
    for seed in range(25):
        rng = Random(f"{players} {seed}")
        round_ = random_round(rng, players)
        for _ in zip(range(rng.randrange(40)), positions(round_, rng), strict=False):
            pass
        whole, stepped = position_of(round_), position_of(round_)
        for _ in range(play_out(whole)):
            move = Move(quick_move(stepped))
            stepped.apply(move.code)
            round_.play(str(move))
            kinds[move.kind] += 1
        assert round_.over
        assert round_.scores() == [
            whole.score(seat, whole.hands_worth()) for seat in range(players)
        ]
    assert min(kinds[kind] for kind in ("take", "meld", "lay", "steal")) > 0


def test_a_playout_calls():
    round_ = stacked_round("4C 4D 4H 4S 9D", "7S", moves="draw; meld 4C 4D 4H; discard 4S")
    assert str(Move(quick_move(position_of(round_)))) == "rummy m1"


def cards_off_the_table(position):
    held = [hand.cards() for hand in position.hands]
    return Counter(b"".join([*held, position.stock[: position.stock_size]]))


@pytest.mark.parametrize("players", [2, 4, 7])
def test_a_world_agrees_with_all_that_the_seat_has_seen(players):
    rng = Random(players)
    for round_ in positions(random_round(rng, players), rng):
        view, real = round_.view(round_.to_move), position_of(round_)
        outlook = recall(view)
        world = Worlds(outlook, rng).deal()
        assert cards_off_the_table(world) == cards_off_the_table(real)
        assert tuple(hand.size for hand in world.hands) == view.hand_sizes
        assert names_of(world.hands[view.seat].cards()) == view.hand
        for seat, shown in enumerate(outlook.memory.shown):
            assert Counter(shown.cards()) <= Counter(real.hands[seat].cards())
            assert Counter(shown.cards()) <= Counter(world.hands[seat].cards())


def test_a_card_that_a_player_could_have_laid_off_is_unlikely_to_be_theirs():
    round_ = stacked_round("10C 4D 4H 4C", "7S 2D 3D 5H 6H 8D 9D JH", stock="QD")
    for move in ("draw", "meld 4D 4H 4C", "discard QD"):
        round_.play(move)
    worlds = Worlds(recall(round_.view(1)), Random(1))
    held = Counter(card for _ in range(500) for card in names_of(worlds.deal().hands[0].cards()))
    assert held["10C"] == 500
    assert held["4S"] < held["KH"] / 3


def test_the_network_reads_nothing_of_the_hidden_cards():
    """Training looks at real rounds, where a leak would go unnoticed."""
    rng = Random(2)
    for round_ in positions(Round.shuffled(3, seed=2), rng):
        guessed = recall(round_.view(round_.to_move))
        real = look(position_of(round_), guessed.memory)
        rows = [trained_network().appraisal(each).rows([each.position]) for each in (real, guessed)]
        assert (rows[0] == rows[1]).all()
        assert (clues(real) == clues(guessed)).all()
