"""A view as one flat array. docs/bots.md lists its parts."""

from collections.abc import Iterable
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from rummy5000 import Rules, View
from rummy5000.engine.core.cards import RANKS
from rummy5000.engine.sampling import SeenDeck
from rummy5000.env.sizes import CARD_NUMBERS, CARDS, Sizes

Vector = NDArray[np.float32]

_PHASES = ("pickup", "play", "offer", "discard", "over")
_MOST_COPIES = 4  # two jokers in each of two packs
_MOST_FOR_A_CARD = 1000
_SCORE_UNIT = 100


class Observer:
    """Lays views out. Seats are counted clockwise from the observer, who is 0."""

    def __init__(self, sizes: Sizes, rules: Rules) -> None:
        self._sizes = sizes
        self._target = rules.target
        players, places = sizes.players, sizes.melds * sizes.places
        # Each part's length, and its least and greatest value.
        layout = {
            "hand": (len(CARDS), 0, _MOST_COPIES),
            "wild": (len(CARDS), 0, 1),
            "debts": (len(CARDS), 0, sizes.cards),
            "banned": (len(CARDS), 0, 1),
            "pile": (len(CARDS), 0, _MOST_COPIES),
            "table": (len(CARDS), 0, _MOST_COPIES),
            "known": ((players - 1) * len(CARDS), 0, _MOST_COPIES),
            "pile_order": (sizes.cards, 0, len(CARDS)),
            "meld_shapes": (sizes.melds * 2, 0, len(CARDS)),
            "meld_cards": (places, 0, len(CARDS)),
            "meld_owners": (places, 0, players),
            "hand_sizes": (players, 0, sizes.cards),
            "points": (players, 0, sizes.cards * _MOST_FOR_A_CARD / _SCORE_UNIT),
            "totals": (players, -1, 1),
            "dealer": (players, 0, 1),
            "to_move": (players, 0, 1),
            "phase": (len(_PHASES), 0, 1),
            "stock": (1, 0, sizes.cards),
            "top_is_debt": (1, 0, 1),
        }
        lengths, lows, highs = zip(*layout.values(), strict=True)
        self.parts = {
            name: slice(end - length, end)
            for name, length, end in zip(layout, lengths, accumulate(lengths), strict=True)
        }
        self.low: Vector = np.repeat(lows, lengths).astype(np.float32)
        self.high: Vector = np.repeat(highs, lengths).astype(np.float32)

    def encode(self, view: View) -> Vector:
        vector = np.zeros_like(self.low)
        part = {name: vector[place] for name, place in self.parts.items()}
        assert view.seat is not None
        seats = [(view.seat + step) % view.players for step in range(view.players)]

        _tally(part["hand"], view.hand)
        _tally(part["wild"], filter(view.is_wild, CARDS))
        _tally(part["debts"], view.debts)
        _tally(part["banned"], [view.banned] if view.banned else [])
        _tally(part["pile"], view.pile)
        _tally(part["table"], (laid.card for meld in view.melds for laid in meld.cards))
        known = SeenDeck(view).known
        for row, seat in zip(part["known"].reshape(-1, len(CARDS)), seats[1:], strict=True):
            _tally(row, known[seat])

        part["pile_order"][: len(view.pile)] = [CARD_NUMBERS[card] + 1 for card in view.pile[::-1]]
        self._encode_melds(view, seats, part)

        part["hand_sizes"][:] = [view.hand_sizes[seat] for seat in seats]
        part["points"][:] = [view.points[seat] / _SCORE_UNIT for seat in seats]
        part["totals"][:] = np.clip([view.totals[seat] / self._target for seat in seats], -1, 1)
        part["dealer"][:] = [seat == view.dealer for seat in seats]
        part["to_move"][:] = [seat == view.to_move for seat in seats]
        part["phase"][_PHASES.index(view.phase)] = 1
        part["stock"][0] = view.stock
        part["top_is_debt"][0] = view.top_is_debt
        return vector

    def _encode_melds(self, view: View, seats: list[int], part: dict[str, Vector]) -> None:
        shapes = part["meld_shapes"].reshape(self._sizes.melds, 2)
        cards = part["meld_cards"].reshape(self._sizes.melds, self._sizes.places)
        owners = part["meld_owners"].reshape(cards.shape)
        for row, meld in enumerate(view.melds):
            first = meld.cards[0].stands_for
            if meld.kind == "set":
                shapes[row, 0] = RANKS.index(first) + 1
            else:
                shapes[row, 1] = CARD_NUMBERS[first] + 1
            for place, laid in enumerate(meld.cards):
                cards[row, place] = CARD_NUMBERS[laid.card] + 1
                owners[row, place] = seats.index(laid.owner) + 1


def _tally(counts: Vector, cards: Iterable[str]) -> None:
    for card in cards:
        counts[CARD_NUMBERS[card]] += 1
