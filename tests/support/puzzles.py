"""Small puzzles with known answers, and a prover that shares nothing with the solver."""

from dataclasses import replace
from functools import cache

from rummy5000.learn.puzzles.composing import compose
from support import brute_force
from support.decks import stacked_round

WORTH = {"*": 100, "A": 100, "10": 10, "J": 10, "Q": 10, "K": 10}


def worth(card):
    return WORTH.get(card[:-1] or card, 5)


def prove(view):
    """The most points that a turn with no draw can add, and whether one can go out.

    `own` has, for each meld, which of its cards score for the player.
    """

    @cache
    def best(turn, own):
        found = [] if turn.debts else [(0, len(turn.hand) == 1)]
        for text, after in brute_force.plays(turn):
            gain, now_own = scored(text, turn, after, own)
            if rest := best(after, now_own):
                found.append((gain + rest[0], rest[1]))
        return (max(points for points, _ in found), any(out for _, out in found)) if found else None

    start = brute_force.turn_of(view)
    own = tuple(tuple(card.owner == view.seat for card in meld.cards) for meld in view.melds)
    found = []
    for depth in range(1, len(view.pile) + 1):
        if brute_force.may_take(view, depth):
            taken = view.pile[-depth:]
            owed = taken[:1] if depth > 1 or view.top_is_debt else ()
            hand, debts = brute_force.plain(view, view.hand + taken), brute_force.plain(view, owed)
            found.append(best(replace(start, hand=hand, debts=debts), own))
    return max(points for points, _ in found), any(out for _, out in found)


def scored(text, before, after, own):
    kind, *words = text.split()
    if kind == "meld":
        return sum(worth(word.split("=")[0]) for word in words), (*own, (True,) * 3)
    number, _, place = words[1][1:].partition(".")
    index = int(number) - 1
    row = list(own[index])
    if kind == "lay":
        gain = worth(words[0])
        row.insert(0 if words[-1] == "low" else len(row), True)
    else:
        # The card put in scores for whoever lost the wild, and may go to the run's other end.
        mine = row.pop(int(place) - 1)
        gain = (worth(words[0]) - worth("*")) * mine
        shift = after.melds[index].low - before.melds[index].low
        row.insert({0: int(place) - 1, 1: len(row), -1: 0}[shift], mine)
    return gain, (*own[:index], tuple(row), *own[index + 1 :])


def steal_round(*more):
    """Bob deals, with sevens wild. Ann holds KS 3C 3D 9H 6S JD, and Bob's 7C stands for a 9."""
    round_ = stacked_round(
        "5D KS 3C 3D 9H 6S", "7C 9C 9D QH 2H 4S 8D 10S", pile="8C", stock="JD 2C"
    )
    for move in ("draw", "discard 5D", "draw", "meld 9C 9D 7C=9", "discard QH", *more):
        round_.play(move)
    return round_


def steal_puzzle():
    return compose(steal_round())
