import pickle
import re
from random import Random

import pytest

from rummy5000 import Round, Rules
from rummy5000.coach.hints import hint
from rummy5000.coach.reasons import reason_for
from support.decks import stacked_round

DEALER = "7C 2C 3D 5H 9S JD KH QC"  # so sevens are wild


def advice(round_):
    return hint(round_.view(round_.to_move), think_ms=None)


def reason(round_, *texts):
    played = round_.copy()
    for text in texts:
        played.play(text)
    moves = [move for _, move in played.moves[len(round_.moves) :]]
    return reason_for(moves, round_.view(round_.to_move))


def test_a_deep_pickup_is_told_with_what_it_melds():
    moves = "draw; discard 9D; draw; discard 2C"
    round_ = stacked_round("4C AS AH 9D KS", DEALER, pile="AD", stock="10H 6S", moves=moves)
    given = hint(round_.view(0), think_ms=200)
    assert str(given.moves[0]) == "take 3"
    assert given.reason == "Taking three cards melds three aces: +300."


@pytest.mark.parametrize(
    ("hand", "before", "plan", "sentence"),
    [
        (
            "4C AS 9D KS JH",
            "",
            "draw",
            "The 2♥ does too little for your hand, so draw: "
            "6 of the 45 cards you have not seen are aces or wilds.",
        ),
        ("4C 3H 9D KS JH", "", "take 1; discard KS", "Taking the 2♥ starts a meld with your 3♥."),
        (
            "4C 5C 6C 3C JH",
            "draw",
            "meld 3C 4C 5C 6C; discard JH",
            "Melding a run of four clubs scores before anyone can go out: +20.",
        ),
        (
            "2D 2S 9D",
            "take 1; meld 2D 2S 2H",
            "discard 9D",
            "Discarding the 9♦ goes out, and you score the eight cards left in other hands.",
        ),
        (
            "4C 4D 4H 7S JH",
            "draw; meld 4C 4D 4H",
            "lay 7S m1; discard JH",
            "Lay the wild 7♠ on the set of 4s, "
            "where one card outside your hand can steal it: +100.",
        ),
        (
            "4C 4D 7S 9D KS",
            "draw; meld 4C 4D 7S=4; discard KS; draw; discard 4S; pass",
            "take 1; steal 4S m1.3; lay 7S m1; discard 9D",
            "Taking the 4♠ frees your wild and lays off the 7♠: +5.",
        ),
        (
            "4C 4D 8H KS JH",
            "draw",
            "discard KS",
            "Discard the K♠: it goes with nothing in your hand, and fits no meld.",
        ),
    ],
)
def test_a_reason_states_the_facts_of_the_position(hand, before, plan, sentence):
    round_ = stacked_round(hand, DEALER, pile="2H", stock="10D 4S", moves=before)
    assert reason(round_, *plan.split(";")) == sentence


def test_a_hint_does_not_depend_on_hidden_cards(monkeypatch):
    monkeypatch.setattr("rummy5000.bots.search.turns.MOST_PLAYOUTS", 64)
    round_ = stacked_round("2D 9D KS", DEALER, pile="2H", stock="10H", moves="draw")
    other = Round.sample(round_.view(0), Random(1))
    assert other.deck != round_.deck
    assert advice(other) == advice(round_)


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, Rules()),
        (4, Rules(last_card="out", caller_may_meld=True, stolen_wild="keep")),
        (6, Rules.preset("jokers")),
        (3, Rules(last_card="forbid", top_discard="meld", going_out_bonus=False)),
    ],
)
def test_every_hint_can_be_played_and_has_one_sentence(players, rules):
    round_, rng = Round.shuffled(players, seed=players, rules=rules), Random(players)
    while not round_.over:
        given = pickle.loads(pickle.dumps(hint(round_.view(round_.to_move), think_ms=1)))
        assert re.fullmatch(r"[A-Z][^.]+\.", given.reason)
        followed = round_.copy()
        for move in given.moves:
            followed.play(move)
        round_.play(rng.choice([given.moves[0], rng.choice(round_.legal_moves())]))


def test_only_the_seat_to_move_gets_a_hint():
    with pytest.raises(ValueError, match="seat to move"):
        hint(Round.shuffled(2, dealer=0, seed=1).view(0))
