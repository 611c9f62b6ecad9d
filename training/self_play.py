"""Trains the expert's network by self-play, with TD(λ) targets.

    python training/self_play.py --generations 60 --out src/rummy5000/bots/network.npz

Each generation plays some rounds with the network so far, then fits it to the latest rounds. It
never meets another bot, and its seeds are strings, so no benchmark's deal is among them.
"""

import argparse
import os
import time
from collections import deque
from pathlib import Path
from random import Random

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are too small to share out

import numpy as np
from fitting import Fitter

from rummy5000 import Round, Rules
from rummy5000.bots.features import features, house_features, unit
from rummy5000.bots.memory import Memory, Outlook, look
from rummy5000.bots.network import Network
from rummy5000.bots.planner import Line, best_first, lead, plan
from rummy5000.engine.legal import legal_moves
from rummy5000.engine.moves import DRAW
from rummy5000.engine.position import OFFER, OVER, PICKUP
from rummy5000.engine.round import position_of

LAMBDA = 0.6
WIDTH = 2
WHIM = 4.0  # points of noise on each choice, so that close seconds get tried too
BLUNDERS = 0.03  # of choices are made at random, since the review must judge those too
GENERATIONS_KEPT = 8
TABLE_SIZES = {2: 55, 3: 12, 4: 20, 5: 4, 6: 4, 7: 2, 8: 3}
HOUSE_RULE_CHANCE = 0.2
VARIATIONS: list[dict[str, object]] = [
    {"packs": 2},
    {"jokers": 2},
    {"always_wild": ["2"]},
    {"value_wild_ace": 200},
    {"value_wild": 200, "value_wild_ace": 200, "value_joker": 200},
    {"value_wild": 50, "value_wild_ace": 50, "value_joker": 50},
    {"value_ace": 15},
    {"value_ace": 50},
    {"value_low": 20, "value_high": 40},
    {"steal": "off"},
    {"stolen_wild": "keep"},
    {"top_discard": "meld"},
    {"rummy_call": False},
    {"last_card": "out"},
    {"last_card": "forbid"},
    {"going_out_bonus": False},
    {"deduct_hand": True},
    {"deduct_hand": True, "going_out_bonus": False},
]


def some_round(rng: Random) -> Round:
    players = rng.choices(list(TABLE_SIZES), list(TABLE_SIZES.values()))[0]
    keys: dict[str, object] = {}
    if rng.random() < HOUSE_RULE_CHANCE:
        for variation in rng.sample(VARIATIONS, rng.randint(1, 3)):
            keys |= variation
    return Round.shuffled(players, 0, rng.getrandbits(64), Rules(**keys))


def choose(outlook: Outlook, network: Network, rng: Random) -> tuple[Line, float, bytes]:
    """A draw, or the rest of a turn; the best value on offer; and the choice's features."""
    position, judge, house = outlook.position, network.judge(outlook), house_features(outlook)
    lines = [] if position.phase in (PICKUP, OFFER) else plan(Line(position, []), judge, WIDTH)
    for move in legal_moves(position) if position.phase in (PICKUP, OFFER) else []:
        if move == DRAW:
            draw = Line(position, [DRAW])
            output = network.outputs([house + features(outlook, position, True)])[0]
            draw.value = lead(position, outlook.seat) + output * unit(position.terms)
            lines.append(draw)
        else:
            lines += plan(Line(position.after(move), [move]), judge, WIDTH)
    lines = best_first(lines)
    if rng.random() < BLUNDERS:
        line = rng.choice(lines)
    else:
        line = max(lines[:4], key=lambda line: rng.gauss(line.value, WHIM))
    row = house + features(outlook, line.position, line.moves == [DRAW])
    return line, lines[0].value, row


def play_round(network: Network, rng: Random, rows: list[bytes], targets: list[float]) -> None:
    round_ = some_round(rng)
    position = position_of(round_)
    memory = Memory(position, round_.view(None))
    trails: list[list[tuple[bytes, float, float, float]]] = [[] for _ in position.hands]
    while position.phase != OVER:
        seat = position.seat
        line, best, row = choose(look(position, memory), network, rng)
        trails[seat].append((row, lead(line.position, seat), line.value, best))
        for move in line.moves:
            memory.watch(position, move)
            position.apply(move)
    worth = position.hands_worth()
    scores = [position.score(seat, worth) for seat in range(position.players)]
    for seat, trail in enumerate(trails):
        target = scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1)
        for row, lead_then, value, best in reversed(trail):
            rows.append(row)
            targets.append((target - lead_then) / unit(position.terms))
            target = best + LAMBDA * (target - value)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the expert's network by self-play.")
    parser.add_argument("--generations", type=int, default=60)
    parser.add_argument("--rounds", type=int, default=3000, help="in each generation")
    parser.add_argument("--rate", type=float, nargs=2, default=(1e-3, 5e-5), help="first and last")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--seed", default="self-play")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()

    rng = Random(args.seed)
    round_ = some_round(rng)
    position = position_of(round_)
    outlook = look(position, Memory(position, round_.view(None)))
    inputs = len(house_features(outlook) + features(outlook, position, False))
    fitter = Fitter(inputs, np.random.default_rng(rng.getrandbits(64)), args.start)
    played = deque(maxlen=GENERATIONS_KEPT)
    for generation, rate in enumerate(np.geomspace(*args.rate, args.generations), start=1):
        began = time.process_time()
        network = Network(fitter.weights())
        rows: list[bytes] = []
        targets: list[float] = []
        for _ in range(args.rounds):
            play_round(network, rng, rows, targets)
        played.append((np.frombuffer(b"".join(rows), np.uint8).reshape(-1, inputs), targets))
        error = fitter.fit(*(np.concatenate(part) for part in zip(*played, strict=True)), rate)
        fitter.save(args.out)
        seconds = time.process_time() - began
        print(f"{generation}: {len(rows)} choices, error {error:.3f}, {seconds:.0f} s", flush=True)


if __name__ == "__main__":
    main()
