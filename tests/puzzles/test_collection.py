"""The puzzles that ship, the solver that proved them, and the miner."""

import json
import runpy
from collections import Counter
from pathlib import Path

import pytest

from rummy5000 import Round, Rules
from rummy5000.engine.round import position_of
from rummy5000.learn.puzzles.collection import collection
from rummy5000.learn.puzzles.composing import compose, mine
from rummy5000.learn.puzzles.greedy import greedy_turn
from rummy5000.learn.puzzles.missed import biggest_miss
from rummy5000.learn.puzzles.puzzle import THEMES
from rummy5000.learn.puzzles.solver import options
from support.commands import call_command
from support.decks import stacked_round
from support.puzzles import prove, steal_puzzle, steal_round

PUZZLES = list(collection().values())
BY_THEME = {theme: [each for each in PUZZLES if theme in each.themes] for theme in THEMES}
# The easiest, a middling and a hard one of each theme.
SAMPLE = {each.id: each for found in BY_THEME.values() for each in found[:: len(found) * 2 // 5]}


def test_the_command_prints_puzzles_that_replay_to_their_goals():
    printed = json.loads(call_command("puzzles", "--json").stdout)["puzzles"]
    assert len({puzzle["id"] for puzzle in printed}) == len(printed) >= 1000
    for puzzle in printed:
        round_ = Round(puzzle["players"], puzzle["dealer"], puzzle["deck"])
        for move in puzzle["moves"]:
            round_.play(move)
        seat, before = round_.to_move, round_.view(None)
        for move in puzzle["solution"]:
            assert round_.to_move == seat
            round_.play(move)
        after = round_.view(None)
        assert [str(move) for _, move in round_.moves] == puzzle["moves"] + puzzle["solution"]
        assert (before.phase, after.stock) == ("pickup", before.stock)
        assert after.to_move != seat
        assert (after.went_out == seat) == (puzzle["goal"] == "go_out")
        assert after.points[seat] - before.points[seat] == puzzle["points"]

        themes, turn = puzzle["themes"], [move for _, move in round_.moves[len(before.history) :]]
        steals = sum(move.kind == "steal" for move in turn)
        assert themes
        assert ("steal" in themes, "steal_chain" in themes) == (steals > 0, steals > 1)
        assert "deep_pickup" not in themes or turn[0].count >= 3
        assert "floating" not in themes or not after.hand_sizes[seat]


def test_the_command_counts_each_theme():
    counts = Counter(theme for puzzle in PUZZLES for theme in puzzle.themes)
    printed = call_command("puzzles").stdout.replace(",", "").split()
    assert {theme: int(printed[printed.index(theme) + 1]) for theme in THEMES} == counts


@pytest.mark.parametrize("puzzle", SAMPLE.values(), ids=SAMPLE)
def test_a_brute_force_finds_the_same_answer_and_greed_does_not(puzzle):
    start = puzzle.start()
    most, can_go_out = prove(start.view(start.to_move))
    position = position_of(start)
    greedy = [greedy_turn(position, pickup, puzzle.goal) for pickup in options(position)]
    assert can_go_out == (puzzle.goal == "go_out")
    if can_go_out:
        assert all(turn.cards_left != 1 for turn in greedy)
    else:
        assert max(turn.points for turn in greedy) < most == puzzle.points


def test_the_miner_still_finds_what_ships():
    miner = runpy.run_path(str(Path(__file__).parents[2] / "scripts/mine_puzzles.py"))
    assert [mine(puzzle.start()) for puzzle in PUZZLES[::100]] == PUZZLES[::100]
    found = [puzzle for seed in range(10) for puzzle in miner["from_round"](seed)]
    assert found
    assert all(puzzle.themes for puzzle in found)


def test_a_steal_beats_the_lay_off():
    puzzle = steal_puzzle()
    assert (puzzle.goal, puzzle.points, puzzle.themes) == ("most_points", 110, ("steal",))
    assert puzzle.solution[:2] == ("take 1", "steal 9H m1.3")


def test_a_position_past_the_cap_is_dropped_and_not_guessed_at():
    assert compose(steal_round(), most_positions=3) is None


def test_an_obvious_turn_is_no_puzzle():
    round_ = stacked_round("3C 3D 9H KS", "7C 9C 9D QH 2H 4S 8D 10S", pile="3H")
    assert (compose(round_).points, mine(round_)) == (15, None)


def test_a_missed_chance_comes_back_and_a_taken_one_does_not():
    missed = steal_round("draw", "lay 9H m1", "discard KS")
    assert biggest_miss(missed, 0).id == f"own-{steal_puzzle().id}"
    assert biggest_miss(steal_round(*steal_puzzle().solution), 0) is None

    for rules, found in ((Rules.preset("quick"), True), (Rules(value_wild=50), False)):
        other = Round(2, missed.dealer, missed.deck, rules)
        for _, move in missed.moves:
            other.play(move)
        assert bool(biggest_miss(other, 0)) == found
