"""Seeded positions, with all that the coach says of them."""

from random import Random

from rummy5000 import Round, Rules
from rummy5000.bots import create_bot
from rummy5000.coach.hints import steps_of
from rummy5000.coach.reasons.differences import explain
from rummy5000.coach.reasons.sentences import in_words
from rummy5000.coach.valuing import ranked_turns
from support.sentences import Told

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


def said(view, seed):
    """What the coach says there, in a review and in a hint, each with what it is said of."""
    best, *others = ranked_turns(view)
    if others:
        rival = Random(seed).choice(others)
        yield str(in_words(explain(view, best, rival))), Told(view, best, rival=rival)
    round_, rest = Round.sample(view, Random(seed)), best
    for step in steps_of(best, view):
        yield str(step.message), Told(round_.view(view.seat), rest, step.moves)
        rest = rest[len(step.moves) :]
        for move in step.moves:
            round_.play(move)
