"""The most that a table can hold, which fixes the shapes of the spaces."""

from dataclasses import dataclass
from typing import Self

from rummy5000 import Rules
from rummy5000.engine.core.cards import RANKS, SUITS
from rummy5000.engine.deal import full_deck

# A card's number: clubs from the ace up, then diamonds, hearts and spades, and last the joker.
CARDS = (*(rank + suit for suit in SUITS for rank in RANKS), "JK")
CARD_NUMBERS = {card: number for number, card in enumerate(CARDS)}


@dataclass(frozen=True)
class Sizes:
    players: int
    cards: int
    melds: int
    places: int  # in the longest meld

    @classmethod
    def of(cls, players: int, rules: Rules) -> Self:
        cards = len(full_deck(rules, players))
        ranks_in_a_set = 2 + len(rules.always_wild)  # its own, and those that are wild
        largest_set = (ranks_in_a_set * len(SUITS) + rules.jokers) * rules.packs_for(players)
        return cls(players, cards, melds=cards // 3, places=max(len(RANKS), largest_set))
