"""What the cards gave each seat in a round, in points of lead over the others' average.

A draw's luck is the value of the card that came, less the mean value of all that could have. So
it averages nothing however roughly a position is valued, and whoever is playing.
"""

from collections.abc import Iterable, Sequence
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
from rummy5000.records.game_file import GameRecord, replay

Leads = NDArray[np.float64]  # by seat

DEAL_PLAYOUTS = 200
DRAW_PLAYOUTS = 60
# Playouts see every hand but play crudely, and the network plays well but sees one hand. Both
# overstate what a card is worth to real players: these shares predicted the bots' results best.
DEAL_SHARE, PLAYOUT_SHARE, NETWORK_SHARE = 0.68, 0.12, 0.55


def leads(scores: Sequence[float]) -> Leads:
    own = np.array(scores, float)
    return own - (own.sum() - own) / (len(own) - 1)


@lru_cache(maxsize=256)  # each seat's review asks
def luck_of(single: GameRecord) -> tuple[float, ...]:
    """`single` is a game of one round. The dealer's wild counts as luck: the deal goes round."""
    [whole] = replay(single).rounds
    round_, rng = rewound(whole), Random(0)
    luck = DEAL_SHARE * _deal(position_of(round_), rng)
    for _, move in whole.moves:
        if move.kind == "draw":
            luck += PLAYOUT_SHARE * _draw_by_playouts(position_of(round_), rng)
            luck += NETWORK_SHARE * _draw_by_network(round_)
        round_.play(move)
    return tuple(luck.tolist())


def _deal(position: Position, rng: Random) -> Leads:
    stock = sorted(position.stock[: position.stock_size])
    stocks = (rng.sample(stock, len(stock)) for _ in range(DEAL_PLAYOUTS))
    return _mean_leads(position, stocks)


def _draw_by_playouts(position: Position, rng: Random) -> Leads:
    """Each playout is matched by one in which the card has changed places with another."""
    *others, drawn = position.stock[: position.stock_size]
    others.sort()
    if not others:
        return np.zeros(position.players)
    stocks, swapped = [], []
    for _ in range(DRAW_PLAYOUTS):
        rng.shuffle(others)
        place = rng.randrange(len(others))
        stocks.append([*others, drawn])
        swapped.append([*others[:place], drawn, *others[place + 1 :], others[place]])
    gain = _mean_leads(position, stocks) - _mean_leads(position, swapped)
    return gain * len(others) / (len(others) + 1)


def _draw_by_network(round_: Round) -> Leads:
    """What the player who draws gains, the others lose equally."""
    position = position_of(round_)
    outlook, stock = recall(round_.view(position.seat)), position.stock[: position.stock_size]
    values = {card: quick_value(outlook.after_drawing(card)) for card in set(stock)}
    gain = values[stock[-1]] - fmean(values[card] for card in stock)
    luck = np.full(position.players, -gain / (position.players - 1))
    luck[position.seat] = gain
    return luck


def _mean_leads(position: Position, stocks: Iterable[Sequence[int]]) -> Leads:
    scores = []
    for stock in stocks:
        world = position.copy()
        world.stock = bytes(stock)
        play_out(world)
        worth = world.hands_worth()
        scores.append([world.score(seat, worth) for seat in range(world.players)])
    return leads(np.mean(scores, axis=0))
