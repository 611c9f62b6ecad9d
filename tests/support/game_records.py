"""Game records made by random play."""

import random
from dataclasses import replace

from rummy5000 import Game
from rummy5000.records.game_file import GameRecord, Player, RoundRecord


def random_game(seed, players=2, rules=None, rounds=2):
    """A game after so many rounds, or fewer if it is won sooner."""
    rng = random.Random(seed)
    game = Game(players, rules=rules, seed=seed)
    while len(game.rounds) < rounds and not game.over:
        round_ = game.deal()
        while not round_.over:
            round_.play(rng.choice(round_.legal_moves()))
    return game


def record_of(game, **changes):
    record = GameRecord(
        players=tuple(Player(f"P{seat}") for seat in range(game.players)),
        rules=game.rules,
        rounds=tuple(RoundRecord.of(round_) for round_ in game.rounds),
    )
    return replace(record, **changes)
