"""Real games, written down in every layout: each reads back right, or the reader asks."""

import random
from collections import Counter
from functools import cache
from itertools import chain

import pytest

from rummy5000 import Game, Rules
from rummy5000.bots import create_bot
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.score_sheet.reader import read_games
from rummy5000.records.spreadsheets.formats import read_grids
from support.sheet_layouts import HABITS, write_down


@cache
def played(players, preset):
    """The scores of one whole game's rounds."""
    game = Game(players, rules=Rules.preset(preset), seed=players)
    bot = create_bot("easy", seed=players)
    while not game.over and len(game.rounds) < 16:
        round_ = game.deal()
        while not round_.over:
            round_.play(bot.choose(round_.view(round_.to_move)))
    return [list(round_.scores()) for round_ in game.rounds]


def outcome(rounds, written, rules, choices=()):
    """ "right", "asks" if some answers make it right, or else what went wrong."""
    [grid] = read_grids(written.data)
    reading, *others = read_games(grid, dict(choices), rules)
    if others:
        return "cut into games"
    if reading.asked:
        question = reading.asked.question
        answered = ((*choices, (question.choice, answer)) for answer in question.answers)
        is_settled = any(
            outcome(rounds, written, rules, more) in ("right", "asks") for more in answered
        )
        return "asks" if is_settled else f"no answer settles: {question.text}"
    if reading.sheet is None:
        return f"refused: {reading.fault}"
    found = list(reading.sheet.names), [list(round_.scores) for round_ in reading.sheet.rounds]
    return "right" if found == (written.names, rounds) else f"misread: {found}"


def trials(preset, seeds, **habits):
    rules = NamedRules(Rules.preset(preset))
    for seed in seeds:
        rng = random.Random(seed)
        game = played(rng.choice([2, 2, 3, 4, 6, 8]), preset)
        rounds = rng.sample(game, min(len(game), rng.choice([2, 3, 3, 4, 5, 8, 16])))
        # Somebody who never scores, and never writes a nought, is an empty column.
        idle = not all(map(any, zip(*rounds, strict=True)))
        written = write_down(rounds, rng, **habits, **({"nothing": "0"} if idle else {}))
        yield seed, written, outcome(rounds, written, rules)


def test_a_real_game_in_any_layout_reads_back_right_or_asks():
    results, read_unasked = Counter(), set()
    presets = enumerate(["standard", "jokers", "penalty"])
    every = chain(*(trials(preset, range(first, 330, 3)) for first, preset in presets))
    for seed, written, result in every:
        assert result in ("right", "asks"), f"seed {seed}:\n{written.data.decode()}"
        results[result] += 1
        if result == "right":
            read_unasked |= set(written.habits.items())
    assert results["asks"] < results["right"] / 4
    assert read_unasked == {(habit, way) for habit, ways in HABITS.items() for way in ways}


@pytest.mark.parametrize(("first", "preset"), list(enumerate(["standard", "penalty"])))
def test_a_slip_in_the_adding_never_gives_a_wrong_game(first, preset):
    for seed, written, result in trials(preset, range(first, 150, 2), scores="rounds", slip=True):
        assert result in ("right", "asks"), f"seed {seed}:\n{written.data.decode()}"


def test_running_totals_that_dip_are_not_summed_though_the_rules_deduct_nothing():
    """Such a family forgot to say that it deducts hands."""
    for seed in range(50):
        rng = random.Random(seed)
        rounds = played(rng.choice([2, 3, 4]), "penalty")[: rng.randint(5, 12)]
        written = write_down(rounds, rng, scores="running", nothing="0")
        result = outcome(rounds, written, NamedRules(Rules()))
        assert result in ("right", "asks"), f"seed {seed}:\n{written.data.decode()}"
