"""Rounds of a network against itself, and what each choice in them turned out to be worth.

It never meets another bot, and its seeds are strings, so no benchmark's deal is among them.
"""

from dataclasses import dataclass, field
from random import Random

from rummy5000 import Round, Rules
from rummy5000.bots.evaluation.features import features, house_features, unit
from rummy5000.bots.evaluation.network import Matrix, Network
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
SHARE = 100  # rounds that a process plays at a time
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
    scores = position.scores()
    for score, trail in zip(scores, trails, strict=True):
        trail.result = (score - (sum(scores) - score) / (len(scores) - 1)) / points
    return trails


def play(weights: list[Matrix], seed: str) -> list[Trail]:
    network, rng = Network(weights), Random(seed)
    return [trail for _ in range(SHARE) for trail in play_round(network, rng)]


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
