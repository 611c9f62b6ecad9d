"""Turns in debt, made up rather than played, with a few cards that all bear on each other."""

from itertools import cycle

from rummy5000 import Rules
from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import CARD_OF, JOKER, RANKS
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.melds import Meld
from rummy5000.engine.core.position import PLAY, Position
from rummy5000.engine.core.terms import terms_for
from support import brute_force

# Each rule that bears on a debt: its unusual value, and how often it has it.
_RULES = {
    "one_wild": (True, 0.65),
    "runs": (False, 0.15),
    "twos": (False, 0.3),
    "all_wild_melds": (False, 0.3),
    "set_limit": (True, 0.5),
    "steal": ("exact", 0.15),
    "stolen_wild": ("keep", 0.3),
    "wild_back": (False, 0.4),
    "last_card": ("forbid", 0.35),
}


def tight_spot(rng):
    """One turn, as the engine's position and as the brute force's. Every wild is a joker or 9."""
    rules = Rules(**{key: value for key, (value, odds) in _RULES.items() if rng.random() < odds})
    ranks = [rank for rank in RANKS if rank != "9" and (rules.twos or rank != "2")]
    set_ranks = rng.sample(ranks, 2)
    melds = [_some_meld(rng, rules, set_ranks) for _ in range(rng.choice([0, 1, 1, 2, 2, 3]))]
    cards = [rank + "H" for rank in ranks] * 2 + [r + suit for r in set_ranks for suit in "CDS"]
    naturals = rng.sample(cards, rng.randint(1, 4))
    wilds = rng.choice([0, 1, 1, 2, 2, 3, 4])
    debts = ["*"] * rng.choice([0, 0, wilds, rng.randint(0, wilds)])
    if not debts or rng.random() < 0.7:
        debts.append(naturals[0])
    if rules.stolen_wild == "keep":
        debts = debts[-1:]  # only the deepest card can be owed
    closed = {at for at in range(len(melds)) if not rules.wild_back and rng.random() < 0.2}
    hand = tuple(sorted(naturals + ["*"] * wilds))
    limit = 4 if rules.set_limit else 999
    turn = brute_force.Turn(
        rules, limit, hand, tuple(melds), tuple(sorted(debts)), frozenset(closed)
    )
    return as_position(turn), turn


def _some_meld(rng, rules, set_ranks):
    if not rules.runs or rng.random() < 0.3:
        wilds = tuple(rng.random() < 0.4 for _ in range(rng.choice([3, 4, 4])))
        return brute_force.Meld(rng.choice(set_ranks), "", 0, wilds)
    lowest = 0 if rules.twos else 2
    size = min(rng.choice([3, 3, 3, 4, 5, 11, 12, 13]), 14 - lowest)
    low = rng.randint(lowest, 14 - size)
    ranks = brute_force.PLACES[low : low + size]
    return brute_force.Meld("", "H", low, tuple(r == "9" or rng.random() < 0.5 for r in ranks))


def as_position(turn):
    terms = terms_for(turn.rules, 1, ("9",))
    hand, other = Hand(terms), Hand(terms)
    other.add(CARD_OF["KC"])
    wilds = iter(["9C", "9D", "9H", "9S"])
    for card in turn.hand:
        hand.add(CARD_OF[next(wilds) if card == "*" else card])
    # A hand can hold four jokers and two of each nine, however many it steals.
    laid_wilds = cycle([JOKER] * 4 + [CARD_OF[nine] for nine in ("9S", "9H", "9D", "9C")])
    position = Position(terms, [hand, other], b"", b"", 0)
    for index, meld in enumerate(turn.melds):
        shape = RANKS.index(meld.rank) + 1 if meld.rank else moves.run_shape(2, meld.low + 1)
        names = [meld.rank + "C" if meld.rank else meld.card_at(at) for at in range(13)]
        cards = bytes(
            next(laid_wilds) if wild else CARD_OF[names[at]] for at, wild in enumerate(meld.wilds)
        )
        places = sum(wild << at for at, wild in enumerate(meld.wilds))
        laid = Meld(terms, shape, cards, bytes(len(cards)), places)
        position.table = position.table.with_meld(index, laid, 0)
    position.phase = PLAY
    position.closed = sum(1 << index for index in turn.robbed)
    position.wild_debts = turn.debts.count("*")
    position.debt = next((CARD_OF[card] for card in turn.debts if card != "*"), position.debt)
    return position
