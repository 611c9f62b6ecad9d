import pickle
import re
from collections import Counter
from itertools import islice
from random import Random

import pytest

from rummy5000 import Round
from rummy5000.coach.hints import Hint, hint, hint_steps, steps_of
from rummy5000.coach.reasons.differences import explain
from rummy5000.coach.reasons.sentences import in_words
from rummy5000.records.position import read_position
from rummy5000.words import language_for
from support.coached_rounds import TABLES, positions, said
from support.decks import stacked_round
from support.sentences import read

DEALER = "7C 2C 3D 5H 9S JD KH QC"  # so sevens are wild


def advice(round_):
    return hint(round_.view(round_.to_move), think_ms=None)


def moves_of(round_, texts):
    played = round_.copy()
    for text in texts.split(";"):
        played.play(text)
    return tuple(move for _, move in played.moves[len(round_.moves) :])


def test_a_deep_pickup_is_told_with_what_it_melds():
    moves = "draw; discard 9D; draw; discard 2C"
    round_ = stacked_round("4C AS AH 9D KS", DEALER, pile="AD", stock="10H 6S", moves=moves)
    given = hint(round_.view(0), think_ms=None)
    assert str(given.moves[0]) == "take 3"
    assert given.reason == "Taking the A♦ lets you play the A♦, A♥ and A♠, for 300 points."
    assert given.message.render(language_for("es")).endswith("A♦, A♥ y A♠, por 300 puntos.")
    assert str(given.steps[1].message).startswith("You must meld the A♦ this turn.")
    assert Hint(given.moves, "Because.").message == "Because."


@pytest.mark.parametrize(
    ("hand", "pile", "before", "advised", "rival", "sentence"),
    [
        (
            "4C AS 9D KS JH", "2H", "", "draw", "take 1; discard KS",
            "The 2♥ could not go on the table this turn. "
            "Of the 45 cards you have not seen, 4 are wild or could be played at once.",
        ),
        (
            "8C 7S 9D KS 2D", "8H", "", "draw", "take 1; discard KS",
            "Of the 41 cards you have not seen, 31 are wild or could be played at once.",
        ),
        (
            "4C 3H 9D KS JH", "2H", "", "take 1; discard KS", "draw",
            "Keeping the 2♥ with your 3♥ lets the A♥ or 4♥ make a meld.",
        ),
        (
            "4C 4D 7S 9H KS", "2H", "draw", "discard KS", "meld 4C 4D 7S=4; discard KS",
            "Hold the 4♣, 4♦ and 7♠ for now. "
            "On the set of 4s, the wild 7♠ could be stolen with the 4♥ or 4♠.",
        ),
        (
            "4C 4D 4H 7S JH", "2H",
            "draw; meld 4C 4D 4H; lay 7S m1; discard JH; draw; discard 2C; draw",
            "steal 4S m1.4; lay 7S m1; discard 10D", "discard 10D",
            "You can go out this turn, and score the cards left in other hands.",
        ),
        (
            "4C 4D 7S 9H KS", "2H", "draw", "discard KS", "discard 7S",
            "Discarding the 7♠ would put 100 points on the pile.",
        ),
    ],
)  # fmt: skip
def test_a_reason_is_the_largest_difference(hand, pile, before, advised, rival, sentence):
    round_ = stacked_round(hand, DEALER, pile=pile, stock="10D 8S 4S", moves=before)
    found = explain(round_.view(0), moves_of(round_, advised), moves_of(round_, rival))
    assert str(in_words(found)) == sentence


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"rounds": 1}, "plays_on"),
        ({"target": 1000}, "plays_on"),
        ({"rounds": 2}, "scores"),
    ],
)
def test_ending_the_round_while_behind_matters_most_if_it_ends_the_game(rules, reason):
    round_ = stacked_round("2S 3S 4S", DEALER, stock="5S", moves="draw", totals=[0, 950], **rules)
    floats, ends = (moves_of(round_, f"meld 2S 3S 4S{rest}") for rest in (" 5S", "; discard 5S"))
    assert [each.kind for each in explain(round_.view(0), floats, ends)] == [reason]


def test_freeing_a_wild_that_no_card_could_steal_is_no_steal_and_no_rescue():
    before = "draw; meld 4C 4D 4H; lay 7S m1; discard JH; draw; discard 2C; draw"
    round_ = stacked_round("5C 4C 4D 4H 7S JH", DEALER, pile="2H", stock="10D 8S 4S", moves=before)
    freed, kept = (
        moves_of(round_, turn) for turn in ("steal 4S m1.4; lay 7S m1; discard 10D", "discard 10D")
    )
    found = explain(round_.view(0), freed, kept)
    assert str(in_words(found)) == "The better turn plays the 4♠, and scores 5 points more."


def test_nothing_is_held_back_to_guard_a_wild_that_is_still_an_opponents():
    text = "wild: K\nm1: 6C KH KS=8C\nhand: 5C 8C 8D 4H JS\nseat 1: 1\nseat 0 to move: play"
    round_ = read_position(text).deal(Random(0))
    held, stolen = (
        moves_of(round_, turn)
        for turn in ("discard JS", "steal 5C m1.3; meld 8C 8D KS=8; discard JS")
    )
    assert "could be stolen" not in str(in_words(explain(round_.view(0), held, stolen)))


def test_a_long_meld_is_one_step_and_every_step_of_going_out_says_so():
    round_ = stacked_round("4C 5C 6C 7S JH", DEALER, pile="2H", stock="3C", moves="draw")
    turn = moves_of(round_, "meld 3C 4C 5C 6C 7S=7C; discard JH")
    meld, discard = steps_of(turn, round_.view(0))
    assert (len(meld.moves), str(meld.words)) == (3, "Meld 3♣, 4♣, 5♣, 6♣ and 7♠ (as 7♣)")
    assert str(meld.message) == str(discard.message)
    assert str(meld.message).startswith("You can go out this turn")
    first = hint_steps(round_.view(0))[0]
    assert (len(first["cards"]), first["melds"]) == (len(first["moves"]) + 2, [])


def test_no_wild_is_laid_only_to_be_stolen_back():
    round_ = stacked_round("6C 6D 6H AS AH 7S 9D", DEALER, pile="AD")
    assert "steal" not in [move.kind for move in advice(round_).moves]


def test_every_sentence_is_true_as_it_reads_and_a_wrong_figure_is_caught():
    """`benchmarks/review.py claims` does this for thousands of positions."""
    made = Counter()
    for seed in range(len(TABLES)):
        for view in islice(positions(seed), 2, 40, 3):
            for text, told in said(view, seed):
                for kind, true in read(text, told):
                    made[kind] += 1
                    assert true, (seed, text)
                if (wrong := re.sub(r"(\d+) points", r"\g<1>1 points", text)) != text:
                    assert not all(true for _, true in read(wrong, told))
    assert len(made) >= 16
    assert made["judgement"] < made.total() / 8


def test_a_hint_does_not_depend_on_hidden_cards(monkeypatch):
    monkeypatch.setattr("rummy5000.bots.search.turns.MOST_PLAYOUTS", 64)
    round_ = stacked_round("2D 9D KS", DEALER, pile="2H", stock="10H", moves="draw")
    other = Round.sample(round_.view(0), Random(1))
    assert other.deck != round_.deck
    assert advice(other) == advice(round_)


@pytest.mark.parametrize("seed", [2, 4])
def test_a_hints_steps_are_its_moves_and_can_be_played(seed):
    for view in islice(positions(seed), 0, 30, 3):
        given = pickle.loads(pickle.dumps(hint(view, think_ms=1)))
        assert tuple(move for step in given.steps for move in step.moves) == given.moves
        followed = Round.sample(view, Random(0))
        for move in given.moves:
            followed.play(move)


def test_only_the_seat_to_move_gets_a_hint():
    with pytest.raises(ValueError, match="seat to move"):
        hint(Round.shuffled(2, dealer=0, seed=1).view(0))
