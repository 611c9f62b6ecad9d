"""The engine's and the narrator's sentences, in English and in Spanish."""

import pickle
import re
from random import Random

import pytest

from rummy5000 import IllegalMove, Rules
from rummy5000.narration.moves import describe_last_move, describe_move, describe_round
from rummy5000.words import language_for, render
from support.decks import play, stacked_round
from support.random_play import positions, random_round

SPANISH = language_for("es")
ENGLISH_WORDS = re.compile(r"\b(the|and|you|of|wilds?|cards?)\b", re.IGNORECASE)


def test_wilds_that_are_owed_are_counted():
    moves = "draw; meld 9C 7D=9 7H=9; steal 9D m1.2"
    round_ = stacked_round("6C 9C 7D 7H 9D 9H QS", "7S", moves=moves)
    assert str(round_.view(0).owed) == "a wild"
    play(round_, "steal 9H m1.3")
    with pytest.raises(IllegalMove) as refusal:
        round_.play("discard QS")
    sent = pickle.loads(pickle.dumps(refusal.value))
    assert str(sent) == "2 wilds must be melded before you discard."
    assert render(sent.message, SPANISH) == "Debes bajar 2 comodines antes de descartar."


def test_no_english_is_left_in_a_spanish_move_or_refusal():
    rng, met, codes = Random(3), [], set()
    for players in (2, 3, 5):
        for round_ in positions(random_round(rng, players), rng):
            view = round_.view(round_.to_move)
            met += view.legal_moves[:10]
            said = [describe_move(view.legal_moves[0], view)]
            if view.history:
                said += [describe_last_move(view, name) for name in (None, "Ana")]
            try:
                round_.copy().play(rng.choice(met))
            except IllegalMove as error:
                said.append(error.message)
                codes.add(error.code)
            for message in said:
                assert not ENGLISH_WORDS.search(render(message, SPANISH))
    assert len(codes) > 6


def test_a_round_is_placed_in_its_game():
    five = Rules.preset("five-rounds")
    assert [str(describe_round(*given)) for given in ((6, Rules()), (5, five), (6, five))] == [
        "Round 6 of a game to 5,000.",
        "Round 5 of 5.",
        "Round 6, to break the tie.",
    ]
