"""Rounds of a network against itself, and what each choice in them turned out to be worth.

It never meets another bot, and its seeds are strings, so no benchmark's deal is among them.
"""

from dataclasses import dataclass, field
from random import Random
from time import thread_time
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rummy5000 import Round, Rules
from rummy5000.bots.evaluation.feature_names import CLUE_NAMES
from rummy5000.bots.evaluation.features import unit
from rummy5000.bots.evaluation.guess import thieves_of
from rummy5000.bots.evaluation.network import Appraisal, Network, Rows, clues
from rummy5000.bots.evaluation.patterns import ACES, completers, near
from rummy5000.bots.memory import Memory, Outlook, look
from rummy5000.bots.search.planner import Line, best_first, lead, plan
from rummy5000.engine.core.legal import legal_moves
from rummy5000.engine.core.moves import DRAW
from rummy5000.engine.core.position import OFFER, OVER, PICKUP, Position
from rummy5000.engine.round import position_of
from rummy5000.engine.rules import PRESETS
from rummy5000.engine.scoring import lead_of

Numbers = NDArray[np.float32]

LAMBDA = 0.7
WIDTH = 2
RIVALS = 5  # a plan gets this share of the expert's effort, which few turns need more than
PICKUPS_PLANNED = 3  # those that look best if the quick player ends the turn
WHIM = 3.0  # points of noise on each choice, so that close seconds get tried too
BLUNDERS = 0.01  # of choices are made at random, since the review must judge those too
GUESSED = 0.05  # of choices are kept to learn the guess from, since each gives many rows
NOTICED = 0.7  # the share of one seat's luck that shows in another's values in time to count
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
    {"twos": False},
    {"runs": False},
    {"one_wild": True},
    {"upcard_counts": True},
    {"pickup_pair": True},
    {"last_turns": "first_lap"},
    {"last_turns": "everyone"},
    dict(PRESETS["twenty-five-hundred"]),
]


class Played(NamedTuple):
    """Some trails end to end, each of `lengths` choices."""

    rows: Rows
    leads: Numbers
    luck: Numbers
    lengths: NDArray[np.int64]
    results: Numbers
    clues: Rows
    held: Numbers
    seconds: NDArray[np.float64]  # of processor time


@dataclass
class Trail:
    """One seat's choices in a round. Leads and luck are in the network's units."""

    rows: list[Rows] = field(default_factory=list)
    leads: list[float] = field(default_factory=list)
    luck: list[float] = field(default_factory=list)  # between each choice and the next
    result: float = 0.0
    clues: list[Rows] = field(default_factory=list)  # a row for an unseen card
    held: list[float] = field(default_factory=list)  # whether the next player held that card


def some_round(rng: Random) -> Round:
    players = rng.choices(list(TABLE_SIZES), list(TABLE_SIZES.values()))[0]
    keys: dict[str, object] = {}
    if rng.random() < HOUSE_RULE_CHANCE:
        for variation in rng.sample(VARIATIONS, rng.randint(1, 3)):
            keys |= variation
    if keys.get("twos") is False:
        keys.pop("always_wild", None)  # 2s that are left out cannot be wild
    return Round.shuffled(players, 0, rng.getrandbits(64), Rules(**keys))


def options(appraisal: Appraisal) -> list[Line]:
    """A draw and whole turns, best first."""
    position, judge = appraisal.outlook.position, appraisal.judge
    if position.phase not in (PICKUP, OFFER):
        return plan(Line(position, []), judge, WIDTH, RIVALS)
    legal = legal_moves(position)
    starts = [Line(position.after(move), [move]) for move in legal if move != DRAW]
    lines = []
    if DRAW in legal:
        lines.append(Line(position, [DRAW]))
        lines[0].value = appraisal.before_drawing()
    if len(starts) > PICKUPS_PLANNED:
        judge(starts)
        starts = best_first(starts)
    for start in starts[:PICKUPS_PLANNED]:
        lines += plan(start, judge, WIDTH, RIVALS * len(legal))
    return best_first(lines)


def choose(appraisal: Appraisal, rng: Random) -> tuple[Line, float]:
    """A draw or the rest of a turn, and the points that it gives away if it is a blunder."""
    lines = options(appraisal)
    if rng.random() < BLUNDERS:
        blunder = rng.choice(lines)
        return blunder, lines[0].value - blunder.value
    return max(lines[:4], key=lambda line: rng.gauss(line.value, WHIM)), 0.0


def luck_of_the_draw(position: Position) -> float:
    """Roughly what the next card is worth, less the stock's mean.

    It averages nothing, so taking it out of the targets removes noise and adds no bias.
    """
    table, wilds = position.table, position.terms.wilds
    cards, own = position.hand().naturals(), thieves_of(table, position.seat)
    aces, ready = ACES & ~wilds, (table.fits | completers(cards, 0)) & ~wilds
    prizes = [  # in units, fitted to self-play
        (wilds, 1.5),
        (table.steals & ~own, 1.35),
        (own, 0.5),
        (ready, 0.43),
        (near(cards & aces) & ~wilds, 0.36),
        (aces, 0.33),
        (aces & ready, 0.1),
    ]
    kinds, worths = zip(*prizes, strict=True)
    stock = np.frombuffer(position.stock, np.uint8, position.stock_size)
    by_card = (np.array(kinds) >> stock[:, None] & 1).dot(worths)
    return float(by_card[-1] - by_card.sum() / len(stock))


def note_luck(trails: list[Trail], seat: int, luck: float) -> None:
    for other, trail in enumerate(trails):
        if trail.luck:
            trail.luck[-1] += luck if other == seat else -luck * NOTICED / (len(trails) - 1)


def note_hidden_cards(outlook: Outlook, trail: Trail) -> None:
    rival, rows = outlook.position.left_of(outlook.seat), clues(outlook)
    hand, shown = outlook.position.hands[rival], outlook.memory.shown[rival]
    for card in sorted(set(outlook.unseen.cards())) if outlook.hidden(rival) else []:
        trail.clues.append(rows[card])
        trail.held.append(float(hand.copies(card) > shown.copies(card)))


def play_round(network: Network, rng: Random) -> list[Trail]:
    round_ = some_round(rng)
    position = position_of(round_)
    memory, points = Memory(position, round_.view(None)), unit(position.terms)
    trails = [Trail() for _ in position.hands]
    while position.phase != OVER:
        appraisal, seat = network.appraisal(look(position, memory)), position.seat
        line, given_away = choose(appraisal, rng)
        trail, drawing = trails[seat], line.moves == [DRAW]
        note_luck(trails, seat, -given_away / points)
        trail.rows.append(appraisal.rows([line.position], drawing))
        trail.leads.append(lead(line.position, seat) / points)
        trail.luck.append(0.0)
        if drawing:
            note_luck(trails, seat, luck_of_the_draw(position))
        if rng.random() < GUESSED:
            note_hidden_cards(appraisal.outlook, trail)
        for move in line.moves:
            memory.watch(position, move)
            position.apply(move)
    scores = position.scores()
    for score, trail in zip(scores, trails, strict=True):
        trail.result = lead_of(score, sum(scores), len(scores)) / points
    return trails


def play(network: Network, seed: str, rounds: int) -> Played:
    began, rng = thread_time(), Random(seed)
    # Twice as fast as the expert's doubles, and here a tie may break either way.
    network = Network(*([each.astype(np.float32) for each in layers] for layers in network))
    trails = [trail for _ in range(rounds) for trail in play_round(network, rng)]
    clue_rows = [row for trail in trails for row in trail.clues]
    return Played(
        rows=np.concatenate([row for trail in trails for row in trail.rows]),
        leads=np.array([each for trail in trails for each in trail.leads], np.float32),
        luck=np.array([each for trail in trails for each in trail.luck], np.float32),
        lengths=np.array([len(trail.rows) for trail in trails]),
        results=np.array([trail.result for trail in trails], np.float32),
        clues=np.array(clue_rows, np.uint8).reshape(-1, len(CLUE_NAMES)),
        held=np.array([each for trail in trails for each in trail.held], np.float32),
        seconds=np.array([thread_time() - began]),
    )


def targets(played: Played, outputs: Numbers) -> Numbers:
    """What was still to come after each choice: partly as it went, partly as later judged.

    The judging is by today's network. That of the network that chose would be too hopeful, since
    it chose where it erred upwards, and training on it runs away.
    """
    wanted, ends, final = np.empty_like(outputs), played.lengths.cumsum(), played.results.copy()
    for back in range(1, played.lengths.max() + 1):  # from the end of every trail at once
        trails = played.lengths >= back
        at = ends[trails] - back
        target = final[trails] - played.luck[at]
        wanted[at] = target - played.leads[at]
        final[trails] = LAMBDA * target + (1 - LAMBDA) * (played.leads[at] + outputs[at])
    return wanted
