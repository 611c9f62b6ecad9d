"""The rules in force for one round, as plain numbers and flags that compiled loops read fast.

What may be melded is said here and nowhere else, as masks and limits. The referee, the list of
moves, the debt search and the bots' playouts all read these, and never ask which rule set them.
"""

from functools import lru_cache
from typing import Final, final

from mypy_extensions import i64

from rummy5000.engine.core.cards import ACE, HIGH_ACE, NAMES, ONE_SUIT, bit, count, span
from rummy5000.engine.core.moves import RUN
from rummy5000.engine.rules import Rules
from rummy5000.engine.scoring import card_value, is_wild

NO_LIMIT: Final = 1000
LONGEST_RUN: Final = 13


@final
class Terms:
    def __init__(self, rules: Rules, packs: int, wild_ranks: tuple[str, ...]) -> None:
        self.rules = rules
        self.wild_ranks = wild_ranks
        self.wilds: i64 = _wild_cards(wild_ranks)
        self.values = [card_value(name, rules, wild_ranks) for name in NAMES]
        self.low_values = [card_value(name, rules, wild_ranks, low_ace=True) for name in NAMES]

        self.set_ranks: i64 = ONE_SUIT if rules.twos else ONE_SUIT & ~bit(2)
        self.set_limit: i64 = 4 * packs if rules.set_limit else NO_LIMIT
        # The positions that a run may cover, from the low ace at 1 to the high ace at 14.
        self.run_places: i64 = span(ACE if rules.twos else 3, HIGH_ACE) if rules.runs else 0
        self.run_limit: i64 = min(count(self.run_places), LONGEST_RUN)
        # Among the three cards that start a meld.
        self.most_wilds: i64 = 1 if rules.one_wild else 3 if rules.all_wild_melds else 2

        self.steals = rules.steal != "off"
        self.steals_either_end = rules.steal == "either_end"
        self.stolen_wild_is_debt = rules.stolen_wild == "meld"
        self.wild_back = rules.wild_back
        self.thief_scores = rules.steal_credit == "thief"
        self.top_discard_is_debt = rules.top_discard == "meld" or rules.pickup_pair
        self.pickup_pair = rules.pickup_pair
        self.throw_back = rules.throw_back
        self.calls = rules.rummy_call
        self.discarder_may_call = rules.discarder_may_call
        self.caller_may_meld = rules.caller_may_meld
        self.caller_leads = rules.after_rummy == "caller"
        self.last_card_goes_out = rules.last_card == "out"
        self.cards_to_keep: i64 = 1 if rules.last_card == "forbid" else 0
        self.last_turns = rules.last_turns != "none"
        self.first_lap_only = rules.last_turns == "first_lap"
        self.first_pass_ends = rules.stock_out == "first_pass"
        self.going_out_bonus = rules.going_out_bonus
        self.deduct_hand = rules.deduct_hand

    def limit_for(self, shape: i64) -> i64:
        """The most cards that a meld of this shape may hold."""
        return self.run_limit if shape & RUN else self.set_limit

    def is_wild(self, card: i64) -> bool:
        return self.wilds & bit(card) != 0

    def value(self, card: i64) -> i64:
        return self.values[card]


def _wild_cards(wild_ranks: tuple[str, ...]) -> i64:
    cards: i64 = 0
    for card, name in enumerate(NAMES):
        if is_wild(name, wild_ranks):
            cards |= bit(card)
    return cards


terms_for: Final = lru_cache(maxsize=512)(Terms)
