"""Rule 15 is exact: the legal moves are those that a brute-force search finds."""

import os
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from rummy5000 import IllegalMove, Rules
from rummy5000.engine.core.debts import STUCK, _steals_may_help, can_finish, next_payment, payments
from rummy5000.engine.core.legal import legal_plays
from rummy5000.engine.core.moves import Move
from rummy5000.engine.core.referee import objection
from rummy5000.engine.round import position_of
from support import brute_force
from support.decks import stacked_round
from support.random_play import positions, random_round
from support.tight_spots import as_position, tight_spot

ENOUGH = int(os.environ.get("RUMMY5000_POSITIONS", "20"))  # of each kind
KINDS = ("in debt", "free", "take", "no take")
FEWEST_SEEDS = 5  # each seats a different number of players
SMALL = 7  # cards in hand
SHORT_DEALS = {"deal_ace": 2, "deal_faces": [2, 3, 4], "deal_joker": 2}
TABLES = {
    "any rules": {},
    "many wilds": {"jokers": 2, "always_wild": ["5", "9"]},
    "no room": {"set_limit": True, "all_wild_melds": False, "always_wild": ["2", "Q"]},
    "keep a card": {"last_card": "forbid", "top_discard": "meld", "always_wild": ["8"]},
    "no wild back": {"wild_back": False, "steal": "either_end", "always_wild": ["4", "J"]},
    "one wild": {"one_wild": True, "runs": True, "jokers": 2, "always_wild": ["3", "10"]},
    "a pair to take": {"pickup_pair": True, "packs": 2, "twos": False},
}


def compare(view, seen):
    if view.phase == "play" and len(view.hand) <= SMALL:
        plays = [move for move in view.legal_moves if move.kind != "discard"]
        listed = sorted(brute_force.plain_text(view, move) for move in plays)
        assert listed == sorted(brute_force.legal_plays(view)), view
        seen["in debt" if view.debts else "free"] += 1
    if view.phase == "pickup":
        for depth in range(1, min(len(view.pile), SMALL - len(view.hand)) + 1):
            listed = any(move.count == depth for move in view.legal_moves)
            assert listed == brute_force.may_take(view, depth), (depth, view)
            seen["take" if listed else "no take"] += 1


@pytest.mark.parametrize("table", TABLES)
def test_nothing_is_missing_and_nothing_is_extra(table):
    seen = Counter()
    for seed in range(ENOUGH * 2):
        rng = Random(f"{table} {seed}")
        for round_ in positions(
            random_round(rng, 2 + seed % 7, **SHORT_DEALS | TABLES[table]), rng
        ):
            compare(round_.view(round_.to_move), seen)
        brute_force.can_finish.cache_clear()
        if seed + 1 >= FEWEST_SEEDS and min(seen[kind] for kind in KINDS) >= ENOUGH:
            return
    pytest.fail(f"too few positions of some kind: {seen}")


def test_no_play_from_a_large_hand_strands_a_debt():
    """These hands are beyond the brute force, and are where the search takes its short cuts."""
    house = {"wild_back": True, "last_card": "float", "steal": "either_end"}
    tried = 0
    for seed in range(ENOUGH * 10):
        rng = Random(seed)
        for round_ in positions(random_round(rng, 2 + seed % 7, **house), rng):
            position = position_of(round_)
            for play in round_.legal_moves() if position.in_debt() else ():
                assert next_payment(position.after(play.code)) != STUCK, (round_.to_text(), play)
                tried += 1
    assert tried > 1000


@pytest.mark.parametrize("seed", range(4))
def test_crowded_tables_agree_with_the_brute_force(seed):
    """Random play seldom gets to a debt that needs long bridges, steals and new melds at once."""
    outcomes = Counter()
    nines_wild = stacked_round("2C", "9S").view(None)
    for case in range(ENOUGH * 25):
        position, turn = tight_spot(Random(f"{seed} {case}"))
        payable = brute_force.can_finish(turn)
        assert can_finish(position) == (next_payment(position) != STUCK) == payable, (case, turn)
        if payable and case % 5 == 0:
            plays = {
                brute_force.plain_text(nines_wild, Move(play)) for play in legal_plays(position)
            }
            assert plays == brute_force.finishing_plays(turn), (case, turn)
        for move in payments(position) if payable else ():
            assert not objection(position, move), (case, turn)
            position.apply(move)
        outcomes[payable] += 1
        brute_force.can_finish.cache_clear()
    assert min(outcomes[True], outcomes[False]) > ENOUGH * 3


def test_a_debt_out_of_reach_is_refused_without_trying_every_set_of_steals():
    """The K♥ is nine wilds from the run, and eight can be stolen, in millions of ways."""
    ranks = ["2", "3", "4", "5", "6", "7", "8", "10"]
    sets = [brute_force.Meld(rank, "", 0, (False, False, True)) for rank in ranks]
    melds = (*sets, brute_force.Meld("", "H", 0, (False,) * 3))
    hand = ("KH", *(rank + suit for rank in ranks for suit in "CDS"))
    turn = brute_force.Turn(Rules(one_wild=True), 999, hand, melds, ("KH",), frozenset())
    assert not _steals_may_help(as_position(turn))
    assert can_finish(as_position(replace(turn, hand=(*hand, "*"))))


@pytest.mark.parametrize("set_limit", [False, True])
def test_a_debt_may_steal_only_if_the_wild_then_has_a_place(set_limit):
    hands = ("7C 7D 7H 2C KC", "3C 9D JS QD", "2S 10C KD")
    moves = "draw; meld 7C 7D 2C; lay 7H m1; discard KC"
    round_ = stacked_round(*hands, pile="7S", moves=moves, set_limit=set_limit)
    assert ("take 2" in map(str, round_.legal_moves())) != set_limit


def test_a_refusal_says_so_where_a_card_must_be_kept():
    hands = ("8C 8D", "3C 9D JS QD")
    moves = "draw; discard KC; draw; discard 4D"
    round_ = stacked_round(*hands, stock="KC 4D", pile="8S", moves=moves, last_card="forbid")
    with pytest.raises(IllegalMove, match=r"keep a card to discard\. To take 2 cards .* the K♣"):
        round_.play("take 2")
