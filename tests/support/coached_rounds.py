"""Seeded positions, with all that the coach claims of them."""

from random import Random

from rummy5000 import Round, Rules
from rummy5000.bots import create_bot
from rummy5000.bots.memory import recall
from rummy5000.coach.hints import steps_of
from rummy5000.coach.reasons import explain
from rummy5000.coach.shortcuts import plainest
from rummy5000.coach.valuing import ranked_turns

TABLES = (
    (2, Rules()),
    (3, Rules()),
    (4, Rules(last_card="out", caller_may_meld=True, stolen_wild="keep", steal_credit="thief")),
    (6, Rules.preset("jokers")),
    (3, Rules(last_card="forbid", top_discard="meld", going_out_bonus=False, set_limit=True)),
    (3, Rules(wild_back=False, throw_back=True, discarder_may_call=True)),
    (2, Rules(deduct_hand=True, wild_from="extra_card", rummy_call=False, target=500)),
    (3, Rules.preset("twenty-five-hundred")),
    (4, Rules(last_turns="everyone", one_wild=True, upcard_counts=True)),
)


def positions(seed):
    """Each view of the seat to move, in a round between careless and careful bots."""
    players, rules = TABLES[seed % len(TABLES)]
    round_ = Round.shuffled(players, seed=seed, rules=rules)
    bots = [create_bot(("beginner", "medium", "easy")[seat % 3], seed) for seat in range(players)]
    while not round_.over:
        yield (view := round_.view(round_.to_move))
        round_.play(bots[view.seat].choose(view))


def claimed(view, seed):
    """Yields claims, the view, the advised turn and its rival, for a review and for a hint."""
    best, *others = ranked_turns(view)
    best = plainest(recall(view), best)
    if others:
        rival = Random(seed).choice(others)
        yield explain(view, best, rival), view, best, rival
    round_, rest = Round.sample(view, Random(seed)), best
    for step in steps_of(best, view):
        yield step.claims, round_.view(view.seat), rest, step.rival
        rest = rest[len(step.moves) :]
        for move in step.moves:
            round_.play(move)
