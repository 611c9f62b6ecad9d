"""Trains the expert's network by self-play, with TD(λ) targets.

    python training/self_play.py --out src/rummy5000/bots/evaluation/network.npz

Each generation plays some rounds with the network so far, then fits it to the latest rounds. It
never meets another bot, and its seeds are strings, so no benchmark's deal is among them.
"""

import argparse
import os
import time
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are too small to share out

import numpy as np
from fitting import Fitter

from rummy5000 import Round, Rules
from rummy5000.bots.evaluation.features import features, house_features, unit
from rummy5000.bots.evaluation.network import Network
from rummy5000.bots.memory import Memory, Outlook, look
from rummy5000.bots.search.planner import Line, best_first, lead, plan
from rummy5000.engine.core.legal import legal_moves
from rummy5000.engine.core.moves import DRAW
from rummy5000.engine.core.position import OFFER, OVER, PICKUP
from rummy5000.engine.round import position_of

LAMBDA = 0.75
WIDTH = 2
WHIM = 4.0  # points of noise on each choice, so that close seconds get tried too
BLUNDERS = 0.02  # of choices are made at random, since the review must judge those too
GENERATIONS_KEPT = 12
TABLE_SIZES = {2: 58, 3: 12, 4: 22, 5: 3, 6: 2, 7: 1, 8: 2}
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


@dataclass
class Trail:
    """One seat's choices in a round. Leads are in the network's units."""

    rows: list[bytes] = field(default_factory=list)
    leads: list[float] = field(default_factory=list)
    result: float = 0.0


def some_round(rng: Random) -> Round:
    players = rng.choices(list(TABLE_SIZES), list(TABLE_SIZES.values()))[0]
    keys: dict[str, object] = {}
    if rng.random() < HOUSE_RULE_CHANCE:
        for variation in rng.sample(VARIATIONS, rng.randint(1, 3)):
            keys |= variation
    return Round.shuffled(players, 0, rng.getrandbits(64), Rules(**keys))


def choose(outlook: Outlook, network: Network, rng: Random) -> Line:
    """A draw, or the rest of a turn."""
    position, judge = outlook.position, network.judge(outlook)
    lines = [] if position.phase in (PICKUP, OFFER) else plan(Line(position, []), judge, WIDTH)
    for move in legal_moves(position) if position.phase in (PICKUP, OFFER) else []:
        if move == DRAW:
            lines.append(Line(position, [DRAW]))
            lines[-1].value = network.before_drawing(outlook)
        else:
            lines += plan(Line(position.after(move), [move]), judge, WIDTH)
    if rng.random() < BLUNDERS:
        return rng.choice(lines)
    return max(best_first(lines)[:4], key=lambda line: rng.gauss(line.value, WHIM))


def play_round(network: Network, rng: Random) -> list[Trail]:
    round_ = some_round(rng)
    position = position_of(round_)
    memory, points = Memory(position, round_.view(None)), unit(position.terms)
    trails = [Trail() for _ in position.hands]
    while position.phase != OVER:
        outlook = look(position, memory)
        line, trail = choose(outlook, network, rng), trails[position.seat]
        drawing = line.moves == [DRAW]
        trail.rows.append(house_features(outlook) + features(outlook, line.position, drawing))
        trail.leads.append(lead(line.position, position.seat) / points)
        for move in line.moves:
            memory.watch(position, move)
            position.apply(move)
    scores = [position.score(seat, position.hands_worth()) for seat in range(position.players)]
    for score, trail in zip(scores, trails, strict=True):
        trail.result = (score - (sum(scores) - score) / (len(scores) - 1)) / points
    return trails


def targets(trails: list[Trail], outputs: list[float]) -> list[float]:
    """What was still to come after each choice: partly as it went, partly as later judged.

    The judging is by today's network. That of the network that chose would be too hopeful, since
    it chose where it erred upwards, and training on it runs away.
    """
    backwards = []
    for trail in reversed(trails):
        target = trail.result
        for lead_then in reversed(trail.leads):
            backwards.append(target - lead_then)
            target = LAMBDA * target + (1 - LAMBDA) * (lead_then + outputs.pop())
    return backwards[::-1]


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the expert's network by self-play.")
    parser.add_argument("--generations", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=2000, help="in each generation")
    parser.add_argument("--rate", type=float, nargs=2, default=(3e-3, 1e-3), help="first and last")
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
    played: deque[list[Trail]] = deque(maxlen=GENERATIONS_KEPT)
    for generation, rate in enumerate(np.geomspace(*args.rate, args.generations), start=1):
        began = time.process_time()
        network = Network(fitter.weights())
        played.append([trail for _ in range(args.rounds) for trail in play_round(network, rng)])
        trails = [trail for each in played for trail in each]
        rows = np.frombuffer(b"".join(row for trail in trails for row in trail.rows), np.uint8)
        rows = rows.reshape(-1, inputs)
        outputs = fitter.outputs(rows)
        error = fitter.fit(rows, np.array(targets(trails, outputs.tolist())), rate)
        fitter.save(args.out)
        seconds = time.process_time() - began
        # A lead is as often negative as positive, so a mean far from zero shows a fault.
        print(f"{generation}: mean {outputs.mean():+.2f}, error {error:.3f}, {seconds:.0f} s")


if __name__ == "__main__":
    main()
