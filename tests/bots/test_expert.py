"""The expert's weights, and its taste for short turns."""

import numpy as np
import pytest

from rummy5000 import Move, Round
from rummy5000.bots import create_bot
from rummy5000.bots.evaluation.feature_names import FEATURE_NAMES
from rummy5000.bots.evaluation.features import features, house_features
from rummy5000.bots.evaluation.network import WEIGHTS, load_weights, save_weights, trained_network
from rummy5000.bots.memory import recall
from rummy5000.bots.search.planner import Line
from rummy5000.bots.search.shortcuts import shortened
from support.decks import play, stacked_round


def test_each_feature_has_its_name():
    moves = "draw; meld 8H 8D 7D; discard 3C"
    round_ = stacked_round("3C 8H 8D JC", "7S 8C AD 5H KD 10C 4S QH", stock="7D", moves=moves)
    outlook = recall(view := round_.view(1))
    row = house_features(outlook) + features(outlook, outlook.position, True)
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
    }
    assert len(named) == len(row)
    assert {name: named[name] for name in wanted} == wanted


def test_other_weights_make_another_player(tmp_path):
    *hidden, matrix, bias = load_weights(WEIGHTS)
    save_weights(tmp_path / "perverse.npz", [*hidden, -matrix, bias])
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
    np.savez(tmp_path / "later.npz", *load_weights(WEIGHTS), features_version=99)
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
    judge = trained_network().judge(outlook)
    judge([line])
    short = shortened(start, line, judge)
    assert [str(Move(code)) for code in short.moves] == ["lay 8C m1", "discard 2H"]
