"""The expert's weights, and its taste for short turns."""

import numpy as np
import pytest

from rummy5000 import Move, Round
from rummy5000.bots import create_bot
from rummy5000.bots.evaluation.feature_names import CLUE_NAMES, FEATURE_NAMES
from rummy5000.bots.evaluation.network import clues, save_network, trained_network
from rummy5000.bots.memory import recall
from rummy5000.bots.search.planner import Line, quick_endings
from rummy5000.bots.search.shortcuts import shortened
from rummy5000.engine.core.cards import CARD_OF
from support.decks import play, stacked_round


def test_each_feature_has_its_name():
    moves = "draw; meld 8H 8D 7D; discard 3C"
    round_ = stacked_round("3C 8H 8D JC", "7S 8C AD 5H KD 10C 4S QH", stock="7D", moves=moves)
    outlook = recall(view := round_.view(1))
    [row] = trained_network().appraisal(outlook).rows([outlook.position], drawing=True)
    named = dict(zip(FEATURE_NAMES, row, strict=True))
    wanted = {
        "house.players": 2,
        "round.stock": view.stock,
        "hand.size": 8,
        "hand.aces": 1,
        "table.melds": 1,
        "others_wilds.thief_held": 1,
        "next.one_card": 1,
        "others.cards": 1,
        "seen.next_draws": 1,
        "own_plan.unmelded_aces": 1,
        "others_thefts.wilds": 32,
    }
    assert len(named) == len(row)
    assert {name: named[name] for name in wanted} == wanted


def after_a_discard():
    moves = "draw; meld 4D 4H 4C; discard QD"
    return recall(stacked_round("10C 4D 4H 4C", "7S 2D 3D 5H", stock="QD", moves=moves).view(1))


def test_each_clue_has_its_name():
    row = clues(after_a_discard())[CARD_OF["QS"]]
    named = dict(zip(CLUE_NAMES, row, strict=True))
    wanted = {"card.high": 1, "card.rank_of_last": 1, "card.near_last": 0, "next.discards": 1}
    assert {name: named[name] for name in wanted} == wanted


def test_the_guess_fills_the_hidden_hand_and_doubts_a_card_that_could_have_been_played():
    outlook = after_a_discard()
    guess = trained_network().appraisal(outlook).guess
    assert guess.held(outlook.unseen.once) == pytest.approx(outlook.hidden(0))
    assert guess.drawn(outlook.unseen.once) == pytest.approx(1)
    assert guess.held(1 << CARD_OF["4S"]) < guess.held(1 << CARD_OF["AH"]) / 1.5


def test_an_unfinished_turn_is_valued_by_how_it_can_end():
    round_ = stacked_round("4C AD AH AC 9S", "7S", stock="2H", moves="draw")
    outlook = recall(round_.view(0))
    start = Line(outlook.position, [])
    endings = quick_endings(start)
    assert [ending.hands[0].points for ending in endings] == [0, 300]
    lines = [start, *(Line(ending, []) for ending in endings)]
    trained_network().appraisal(outlook).judge(lines)
    assert start.value == max(line.value for line in lines[1:])


def test_other_weights_make_another_player(tmp_path):
    network = trained_network()
    *hidden, matrix, bias = network.value
    save_network(tmp_path / "perverse.npz", network._replace(value=[*hidden, -matrix, bias]))
    rounds = [Round.shuffled(2, dealer=1, seed=seed) for seed in range(4)]
    for round_ in rounds:
        round_.play("draw")
    views = [round_.view(0) for round_ in rounds]
    usual, perverse = (
        [create_bot("expert", 1, weights=weights).choose(view) for view in views]
        for weights in (None, str(tmp_path / "perverse.npz"))
    )
    assert usual != perverse


def test_weights_for_other_features_are_refused(tmp_path):
    np.savez(tmp_path / "later.npz", features_version=99)
    (tmp_path / "words.npz").write_text("no network")
    for name, cause in [("later", "version 99"), ("words", "no weights"), ("none", "Cannot read")]:
        with pytest.raises(ValueError, match=cause):
            create_bot("expert", weights=str(tmp_path / f"{name}.npz"))


def test_a_wild_is_not_stolen_only_to_be_put_back():
    round_ = stacked_round("5C 8H 8D 7D 8C KD", "7S", stock="2H", moves="draw; meld 8H 8D 7D")
    outlook = recall(round_.view(0))
    start = line = Line(outlook.position, [])
    play(round_, "steal 8C m1.3; lay 7D m1; discard 2H")
    for _, move in round_.moves[-3:]:
        line = line.then(move.code)
    judge = trained_network().appraisal(outlook).judge
    judge([line])
    short = shortened(start, line, judge)
    assert [str(Move(code)) for code in short.moves] == ["lay 8C m1", "discard 2H"]
