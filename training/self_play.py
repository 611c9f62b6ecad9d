"""Rounds of a network against itself, and what each choice in them turned out to be worth.

It never meets another bot, and its seeds are strings, so no benchmark's deal is among them.
"""

from dataclasses import dataclass, field
from random import Random

from rummy5000 import Round, Rules
from rummy5000.bots.evaluation.features import unit
from rummy5000.bots.evaluation.guess import thieves_of
from rummy5000.bots.evaluation.network import Appraisal, Network, clues
from rummy5000.bots.evaluation.patterns import ACES, completers, near
from rummy5000.bots.memory import Memory, Outlook, look
from rummy5000.bots.search.planner import Line, best_first, lead, plan
from rummy5000.engine.core.legal import legal_moves
from rummy5000.engine.core.moves import DRAW
from rummy5000.engine.core.position import OFFER, OVER, PICKUP, Position
from rummy5000.engine.round import position_of

LAMBDA = 0.7
WIDTH = 2
WHIM = 3.0  # points of noise on each choice, so that close seconds get tried too
BLUNDERS = 0.01  # of choices are made at random, since the review must judge those too
GUESSED = 0.05  # of choices are kept to learn the guess from, since each gives many rows
NOTICED = 0.7  # the share of one seat's luck that shows in another's values in time to count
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
    """One seat's choices in a round. Leads and luck are in the network's units."""

    rows: list[bytes] = field(default_factory=list)
    leads: list[float] = field(default_factory=list)
    luck: list[float] = field(default_factory=list)  # between each choice and the next
    result: float = 0.0
    clues: list[bytes] = field(default_factory=list)  # a row for an unseen card
    held: list[float] = field(default_factory=list)  # whether the next player held that card


def some_round(rng: Random) -> Round:
    players = rng.choices(list(TABLE_SIZES), list(TABLE_SIZES.values()))[0]
    keys: dict[str, object] = {}
    if rng.random() < HOUSE_RULE_CHANCE:
        for variation in rng.sample(VARIATIONS, rng.randint(1, 3)):
            keys |= variation
    return Round.shuffled(players, 0, rng.getrandbits(64), Rules(**keys))


def choose(appraisal: Appraisal, rng: Random) -> tuple[Line, float]:
    """A draw or the rest of a turn, and the points that it gives away if it is a blunder."""
    position, judge = appraisal.outlook.position, appraisal.judge
    lines = [] if position.phase in (PICKUP, OFFER) else plan(Line(position, []), judge, WIDTH)
    for move in legal_moves(position) if position.phase in (PICKUP, OFFER) else []:
        if move == DRAW:
            lines.append(Line(position, [DRAW]))
            lines[-1].value = appraisal.before_drawing()
        else:
            lines += plan(Line(position.after(move), [move]), judge, WIDTH)
    lines = best_first(lines)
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
    worths = [
        sum(worth for kind, worth in prizes if kind >> card & 1)
        for card in position.stock[: position.stock_size]
    ]
    return worths[-1] - sum(worths) / len(worths)


def note_luck(trails: list[Trail], seat: int, luck: float) -> None:
    for other, trail in enumerate(trails):
        if trail.luck:
            trail.luck[-1] += luck if other == seat else -luck * NOTICED / (len(trails) - 1)


def note_hidden_cards(outlook: Outlook, trail: Trail) -> None:
    rival, rows = outlook.position.left_of(outlook.seat), clues(outlook)
    hand, shown = outlook.position.hands[rival], outlook.memory.shown[rival]
    for card in sorted(set(outlook.unseen.cards())) if outlook.hidden(rival) else []:
        trail.clues.append(rows[card].tobytes())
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
        trail.rows.append(appraisal.row(line.position, drawing))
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
        trail.result = (score - (sum(scores) - score) / (len(scores) - 1)) / points
    return trails


def play(network: Network, seed: str) -> list[Trail]:
    rng = Random(seed)
    return [trail for _ in range(SHARE) for trail in play_round(network, rng)]


def targets(trails: list[Trail], outputs: list[float]) -> list[float]:
    """What was still to come after each choice: partly as it went, partly as later judged.

    The judging is by today's network. That of the network that chose would be too hopeful, since
    it chose where it erred upwards, and training on it runs away.
    """
    backwards = []
    for trail in reversed(trails):
        target = trail.result
        for lead_then, luck in zip(trail.leads[::-1], trail.luck[::-1], strict=True):
            target -= luck
            backwards.append(target - lead_then)
            target = LAMBDA * target + (1 - LAMBDA) * (lead_then + outputs.pop())
    return backwards[::-1]
