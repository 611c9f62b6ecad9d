"""What the cards gave each seat in a round, in points of lead over the others' average.

A draw's luck is the value of the card that came, less the mean value of all that could have. So
it averages nothing however roughly a position is valued, and whoever is playing.
"""

from functools import lru_cache
from random import Random
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from rummy5000.bots.memory import recall
from rummy5000.bots.search.playout import play_out
from rummy5000.coach.rounds import rewound
from rummy5000.coach.valuing import quick_value
from rummy5000.engine.core.position import Position
from rummy5000.engine.round import Round, position_of
from rummy5000.engine.scoring import leads
from rummy5000.records.game_file import GameRecord, replay

Leads = NDArray[np.float64]  # by seat

DEAL_PLAYOUTS = 200
# The playouts and the network suppose better play than most people's, which overstates what a
# card is worth, unless it is a wild. These shares predicted the results of several bots best.
DEAL_SHARE, DRAW_SHARE, WILD_SHARE = 0.78, 0.66, 0.35


@lru_cache(maxsize=256)  # each seat's review asks
def luck_of(single: GameRecord) -> tuple[float, ...]:
    """`single` is a game of one round. The dealer's wild counts as luck: the deal goes round."""
    [whole] = replay(single).rounds
    round_ = rewound(whole)
    luck = DEAL_SHARE * _deal(position_of(round_))
    for _, move in whole.moves:
        if move.kind == "draw":
            luck += _draw(round_)
        round_.play(move)
    return tuple(luck.tolist())


def _deal(position: Position) -> Leads:
    """Played out with every hand known, and the stock shuffled afresh."""
    stock, rng, scores = sorted(position.stock[: position.stock_size]), Random(0), []
    for _ in range(DEAL_PLAYOUTS):
        rng.shuffle(stock)
        world = position.copy()
        world.stock = bytes(stock)
        play_out(world)
        scores.append(world.scores())
    return np.array(leads(np.mean(scores, axis=0).tolist()))


def _draw(round_: Round) -> Leads:
    """What the player who draws gains, the others lose equally."""
    position = position_of(round_)
    outlook, terms = recall(round_.view(position.seat)), position.terms
    stock = position.stock[: position.stock_size]
    values = {
        card: DRAW_SHARE * quick_value(outlook.after_drawing(card))
        + WILD_SHARE * (terms.values[card] if terms.is_wild(card) else 0)
        for card in set(stock)
    }
    gain = values[stock[-1]] - fmean(values[card] for card in stock)
    luck = np.full(round_.players, -gain / (round_.players - 1))
    luck[position.seat] = gain
    return luck
