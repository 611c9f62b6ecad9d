import json
import pickle
from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rummy5000 import Round, Rules
from rummy5000.bots import create_bot
from rummy5000.coach.hints import hint
from rummy5000.lab import evaluate
from rummy5000.records.position import PositionError, read_position, write_position
from support.coached_rounds import TABLES, positions
from support.commands import call_command

PRINTED = """\
wild: 7, stock: 31
pile: 9C 4S
m1: 4H 7S=5H 6H
m2: KC KD KH
seat 0: 4C 4D 5H 10S JS; 30 on the table
seat 1: 5 in hand; 110 on the table
seat 2: 3 in hand; 0 on the table
seat 0 to move: pickup"""


def on_the_table(view):
    melds = [[(c.card, c.stands_for, c.points) for c in meld.cards] for meld in view.melds]
    turn = view.to_move, view.phase, view.debts, view.banned, view.last_turns
    return melds, turn, view.hand, view.hand_sizes, view.pile, view.stock, view.points, view.rules


@pytest.mark.parametrize("seed", range(len(TABLES)))
def test_a_printed_or_written_position_reads_back_with_the_same_moves(seed):
    for view in positions(seed):
        printed = read_position(str(Round.sample(view, Random(0)))).view
        written = read_position(write_position(view)).view
        for read in (printed, written):
            assert on_the_table(read) == on_the_table(view)
            assert set(read.legal_moves) == set(view.legal_moves)
        assert written.melds == view.melds


def test_a_written_position_is_the_same_whatever_the_hidden_cards_are():
    view = next(islice(positions(1), 20, None))
    other = Round.sample(view, Random(5)).view(view.seat)
    assert write_position(other) == write_position(view)


def test_owners_are_worked_out_from_the_points():
    melds = read_position(PRINTED).view.melds
    assert [{card.owner for card in meld.cards} for meld in melds] == [{1}, {0}]


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + PRINTED.replace("\n", "  \r\n\r\n").lower(),
        PRINTED.replace(" ", "\u00a0").replace("H", "♥\ufe0f").replace("10S", "T♠"),
        "```\n# last night\nWild: 7s\nPile: 9c, 4s\nMeld 1: 4h 7s 6h (player 2)\n"
        "meld: kc, kd and kh; seat 1\n"
        "Player 1: 4c 4d 5h 10s js\nPlayer 2: 5 cards\nPlayer 3: 3\n```",
        "hand: 4C 4D 5H 10S JS\nseat 1: 5\nseat 2: 3 cards\nwild 7\npile 9C 4S\n"
        "m1: 4H 7S = 5H 6H\nm2: KC@0 KD@0 KH@0",
    ],
)
def test_a_typed_position_reads_as_the_printed_one(typed):
    assert read_position(typed).view == read_position(PRINTED).view


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("9C 4S", "9C 5H", "The 5♥ is there 2 times"),
        ("9C 4S", "9C JK", "no joker in the deck"),
        ("9C 4S", "9C 4X", "Line 2: '4x' is not a card"),
        ("KC KD KH", "KC KD QH", "Meld 2:"),
        ("KC KD KH", "8C 7D 7H", "Meld 2: That could mean"),
        ("stock: 31", "stock: 30", "a stock of 31, not 30"),
        ("5 in hand", "50 in hand", "the deck has 52"),
        ("5 in hand", "1 in hand 2C 3C", "more cards than the hand holds"),
        ("4C 4D 5H 10S JS", "5 in hand", "Name every card"),
        ("seat 2:", "seat 4:", "seat 2 holds"),
        ("seat 2:", "seat 1:", "Line 7: That has been given already"),
        ("wild: 7,", "", "which rank is wild"),
        ("wild: 7,", "wild: 7 8,", "only one rank"),
        ("pickup", "play, must meld 4C\nrules: steal=off", "no way to meld the 4♣"),
        ("pickup", "play, must meld 2S", "The 2♠ is not in that hand"),
        ("pickup", "offer", "no “Rummy!” to call"),
        ("seat 0 to move: pickup", "over", "That round is over"),
        ("pickup", "pickup\ntotals: 1 2", "one total for each"),
        ("pickup", "pickup\nrules: jokerz=2", "jokers"),
        ("pickup", "pickup" + " " * 4000, "at most 4,000"),
    ],
)
def test_an_impossible_position_says_why(old, new, cause):
    with pytest.raises(PositionError, match=cause):
        read_position(PRINTED.replace(old, new))


WORDS = [
    *PRINTED.replace("\n", " \n ").split(" "),
    "play,",
    "offer",
    "is out; to play: 1",
    "0",
    "@9",
]


@settings(max_examples=150, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, len(WORDS) - 6), st.sampled_from([*WORDS, ""])), max_size=3)
)
def test_a_garbled_position_is_refused_or_can_be_played(changes):
    words = WORDS[:-5]
    for place, word in changes:
        words[place] = word
    try:
        view = read_position(" ".join(words).replace("stock: 31", "")).view
    except PositionError:
        return
    assert create_bot("medium").choose(view) in view.legal_moves


def test_a_round_plays_on_from_a_position_and_keeps_its_secrets():
    entered = read_position(PRINTED.replace("5 in hand", "5 in hand AS"))
    round_ = entered.deal(Random(3))
    assert "AS" in round_.view(1).hand
    assert "10S" not in repr(replace(round_.view(1), hand=()))
    while (seat := round_.to_move) is not None:
        view = round_.view(seat)
        assert Round.sample(view, Random(seat)).view(seat) == view
        round_.play(create_bot("medium").choose(view))
    assert pickle.loads(pickle.dumps(round_)).scores() == round_.scores()


def test_the_lab_and_the_hint_agree_on_a_position():
    best, *others = evaluate(PRINTED, playouts=20)
    assert {"take 1", "steal 5H m1.2"} <= set(map(str, best.moves))
    assert best.moves == hint(read_position(PRINTED).view).moves
    assert all(best.value >= other.value and other.wins is None for other in others)


def test_a_turn_that_wins_the_game_is_certain():
    text = "wild: 7\nhand: 4C 4D 4H 9S\nseat 1: 5\ntotals: 4,990 100\nseat 0 to move: play"
    best = evaluate(text, playouts=20)[0]
    assert (best.moves[-1].kind, best.goes_out, best.wins) == ("discard", 1, 1)


def test_rules_come_from_the_text_or_else_from_the_caller():
    text = "wild: 7\nhand: JK 4D\nseat 1: 5"
    assert read_position(text, Rules(jokers=2)).view.stock == 47
    assert read_position(f"{text}\nrules: jokers=1", Rules(jokers=2)).view.stock == 46


def test_the_command_ranks_the_ways_to_play(tmp_path):
    (file := tmp_path / "hand.txt").write_text(PRINTED, encoding="utf-16")
    found = json.loads(call_command("analyse", str(file), "--json").stdout)
    assert len(found["unseen"]) == 39
    assert "KS" in found["helpful"]
    values = [option["value"] for option in found["options"]]
    assert values == sorted(values, reverse=True)
    for option in found["options"]:
        round_ = read_position(PRINTED).deal(Random(0))
        for move in option["moves"]:
            round_.play(move)
        assert option["error"] >= 0
    assert "; ".join(found["options"][0]["moves"]) in call_command("analyse", str(file)).stdout
