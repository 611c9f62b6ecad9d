"""Puts bots in a person's seat, and sees what rating each gets.

python benchmarks/rating.py [BOT…] [--trials N] [--rounds N]

A trial is a fresh rating at each size of table, against bots from beginner to medium. With no bots
named it tries the levels, whose ratings are known. Their looseness is what the ladder should hold.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise, product
from random import Random
from statistics import fmean

from rummy5000 import Round
from rummy5000.arena import Entrant
from rummy5000.bots import create_bot
from rummy5000.learn.rating.ladder import LADDER, RatedRound, looseness, rating_of
from rummy5000.learn.rating.losses import losses_in
from rummy5000.learn.rating.standing import rated_round
from rummy5000.records.game_file import GameRecord, Player, RoundRecord

TABLE_SIZES = (2, 3, 4)
OPPONENTS = ("beginner", "easy", "steady", "medium")


def play(bot: str, rounds: int, trial: tuple[int, int]) -> list[RatedRound]:
    rng, make, played = Random(f"{bot} {trial}"), Entrant.parse(bot).load(), []
    players, _ = trial
    for number in range(rounds):
        levels, seed = rng.choices(OPPONENTS, k=players - 1), rng.getrandbits(32)
        bots = [make(seed), *(create_bot(level, rng.getrandbits(32)) for level in levels)]
        round_ = Round.shuffled(players, number % players, rng.getrandbits(64))
        while (seat := round_.to_move) is not None:
            round_.play(bots[seat].choose(round_.view(seat)))
        seats = (Player("Person"), *(Player(level, level) for level in levels))
        single = GameRecord(seats, rounds=(RoundRecord.of(round_),))
        played.append(rated_round(single, 0, losses_in(single, 0)))
    return played


def report(played: dict[str, dict[tuple[int, int], list[RatedRound]]]) -> None:
    print("bot, its rating; mean with 2, 3 and 4; margin shown; trials within it; looseness")
    values = {}
    for bot, trials in played.items():
        ratings = {trial: rating_of(rounds) for trial, rounds in trials.items()}
        values[bot] = [rating.value for rating in ratings.values()]
        means = [
            fmean(r.value for (n, _), r in ratings.items() if n == size) for size in TABLE_SIZES
        ]
        true = LADDER[bot].rating if bot in LADDER else None
        held = true and sum(abs(value - true) <= 1.96 * error for value, error in ratings.values())
        print(
            f"{bot:10} {true};",
            *(f"{mean:.0f}" for mean in means),
            f"; ±{1.96 * fmean(rating.error for rating in ratings.values()):.0f};",
            f"{held} of {len(ratings)};",
            f"{looseness(each.losses for rounds in trials.values() for each in rounds):+.2f}",
        )
    for better, worse in pairwise(level for level in LADDER if level in values):
        ahead = fmean(one > other for one, other in product(values[better], values[worse]))
        print(f"{better} is rated above {worse} in {ahead:.0%} of pairs of trials")


def main() -> None:
    parser = argparse.ArgumentParser(description="See what rating bots get in a person's seat.")
    parser.add_argument("bots", nargs="*", default=list(LADDER))
    parser.add_argument("--trials", type=int, default=4)
    parser.add_argument("--rounds", type=int, default=40)
    args = parser.parse_args()
    trials, played = list(product(TABLE_SIZES, range(args.trials))), {}
    with ProcessPoolExecutor() as pool:
        for bot in args.bots:
            rounds = pool.map(partial(play, bot, args.rounds), trials)
            played[bot] = dict(zip(trials, rounds, strict=True))
    report(played)


if __name__ == "__main__":
    main()
