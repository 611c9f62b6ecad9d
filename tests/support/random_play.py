"""Seeded rounds under random house rules."""

from rummy5000 import Round, Rules

_CHOICES = {
    "packs": [2],
    "jokers": [1, 2],
    "deal_ace": [1, 15],
    "deal_faces": [[1, 2, 3], [11, 12, 13]],
    "deal_joker": [1, 20],
    "wild_from": ["extra_card"],
    "always_wild": [["2"], ["A", "K"], ["7", "8"]],
    "value_low": [0, 50],
    "value_high": [25],
    "value_ace": [15, 1000],
    "value_low_ace": [5],
    "value_wild": [0, 200],
    "value_wild_ace": [200],
    "value_joker": [50, 500],
    "set_limit": [True],
    "all_wild_melds": [False],
    "steal": ["exact", "off"],
    "stolen_wild": ["keep"],
    "steal_credit": ["thief"],
    "top_discard": ["meld"],
    "rummy_call": [False],
    "caller_may_meld": [True],
    "after_rummy": ["caller"],
    "last_card": ["out", "forbid"],
    "stock_out": ["first_pass"],
    "going_out_bonus": [False],
    "deduct_hand": [True],
    "wild_back": [False],
    "throw_back": [True],
    "discarder_may_call": [True],
    "twos": [False],
    "runs": [False],
    "one_wild": [True],
    "upcard_counts": [True],
    "pickup_pair": [True],
    "last_turns": ["everyone", "first_lap"],
}


def random_rules(rng, **fixed):
    keys = {key: rng.choice(values) for key, values in _CHOICES.items() if rng.random() < 0.3}
    if "2" in (keys | fixed).get("always_wild", ()):
        keys.pop("always_wild" if "twos" in fixed else "twos", None)
    return Rules(**keys | fixed)


def random_round(rng, players, **fixed):
    rules = random_rules(rng, **fixed)
    return Round.shuffled(players, rng.randrange(players), rng.getrandbits(32), rules)


def positions(round_, rng):
    """Plays at random to the end, and yields the round before each move."""
    while not round_.over:
        yield round_
        moves = round_.legal_moves()
        kind = rng.choice(sorted({move.kind for move in moves}))  # so rare kinds get their turn
        round_.play(rng.choice([move for move in moves if move.kind == kind]))
