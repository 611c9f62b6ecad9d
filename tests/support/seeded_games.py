"""Prints, as a pickle, which build is running and what it makes of some seeded rounds."""

import pickle
import sys
from random import Random

from rummy5000 import Round
from rummy5000.bots import create_bot
from rummy5000.bots.search import turns as search
from rummy5000.engine.build import COMPILED
from support.random_play import random_round

LEVELS = ("random", "beginner", "easy", "medium")


def last_views(round_, levels):
    bots = [create_bot(levels[seat % len(levels)], seat) for seat in range(round_.players)]
    while not round_.over:
        round_.play(bots[round_.to_move].choose(round_.view(round_.to_move)))
    return [round_.view(seat) for seat in range(round_.players)], round_.scores()


if __name__ == "__main__":
    search.MOST_PLAYOUTS = 100
    rounds = [last_views(random_round(Random(seed), 2 + seed % 7), LEVELS) for seed in range(21)]
    rounds += [last_views(Round.shuffled(2, seed=seed), ["expert"]) for seed in range(2)]
    sys.stdout.buffer.write(pickle.dumps((COMPILED, rounds)))
