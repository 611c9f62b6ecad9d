"""Aces and wilds that chance handed a seat, against those it could expect."""

from dataclasses import dataclass
from statistics import fmean

from rummy5000.engine.deal import deal_order, wild_card_place
from rummy5000.engine.round import Round


@dataclass(frozen=True)
class Prizes:
    received: int
    expected: float


def prizes_of(round_: Round, seat: int) -> Prizes:
    """Counts the deal and the stock. A card taken from the pile, or stolen, was earned."""
    view, players = round_.view(None), round_.players
    prizes = [view.is_wild(card) or card[0] == "A" for card in round_.deck]
    order = deal_order(round_.deck[:players], round_.dealer, round_.rules)
    sets_the_wild = wild_card_place(order, players, round_.rules)

    def chance_from(first: int) -> float:
        return fmean(prizes[at] for at in range(first, len(prizes)) if at != sets_the_wild)

    def chance(place: int) -> float:
        if place == sets_the_wild:
            return 1.0
        if place >= len(order):
            return chance_from(place)
        # The upcards decide how many more are dealt, so they are counted apart from the rest.
        return chance_from(0 if place < players else players)

    # Who got each card of the deck. The one after the deal starts the pile.
    owners = [*order, None, *(mover for mover, move in round_.moves if move.kind == "draw")]
    places = [at for at, owner in enumerate(owners) if owner == seat]
    return Prizes(sum(prizes[place] for place in places), sum(map(chance, places)))
