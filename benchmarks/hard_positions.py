"""How long the list of legal moves takes in the hardest positions that we can build (rule 15).

Each has two packs, a pile of 40 and a table full of wilds. A hill climb then swaps cards between
the hand, the pile and the stock for as long as that makes the list slower.
"""

import argparse
from dataclasses import dataclass, replace
from random import Random
from time import process_time

from rummy5000 import Rules
from rummy5000.engine.build import COMPILED
from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import ACE, CARD_OF, HIGH_ACE, KING, card_at
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.legal import legal_moves
from rummy5000.engine.core.melds import EMPTY_TABLE, Meld, MeldTable
from rummy5000.engine.core.position import Position
from rummy5000.engine.core.terms import Terms, terms_for
from rummy5000.engine.deal import full_deck

PILE = 40
HOUSES = {
    "standard": Rules(packs=2),
    "28 wilds": Rules(packs=2, jokers=2, always_wild=["2", "9"]),
    "no room": Rules(packs=2, jokers=2, always_wild=["2", "9"], set_limit=True),
    "keep a card": Rules(packs=2, jokers=2, always_wild=["2", "9"], last_card="forbid"),
    "one wild": Rules(packs=2, jokers=2, always_wild=["2", "9"], one_wild=True),
}


@dataclass(frozen=True)
class Layout:
    terms: Terms
    table: MeldTable
    held: int
    cards: list[int]  # the hand, then the pile, then the stock

    def position(self) -> Position:
        hand = Hand(self.terms)
        for card in self.cards[: self.held]:
            hand.add(card)
        pile, stock = self.cards[self.held : self.held + PILE], self.cards[self.held + PILE :]
        position = Position(self.terms, [hand, Hand(self.terms)], bytes(stock), bytes(pile), 0)
        position.table = self.table
        return position


def some_layout(rules: Rules, held: int, rng: Random) -> Layout:
    """All the wilds, or nearly, are melded with as few other cards as the rest can spare."""
    terms = terms_for(rules, 2, ("6", *rules.always_wild))
    deck = [CARD_OF[card] for card in full_deck(rules, 2)]
    rng.shuffle(deck)
    wilds = [card for card in deck if terms.is_wild(card)]
    rest = [card for card in deck if not terms.is_wild(card)]
    table, kept, share = EMPTY_TABLE, rng.randrange(3), rng.uniform(0.3, 1)
    while len(wilds) > kept + 2:
        size = 8 if rules.set_limit else 3
        rank, suit, low = rng.randint(ACE, KING), rng.randrange(4), rng.randint(ACE, HIGH_ACE - 2)
        if rules.set_limit or rng.random() < 0.3:
            shape, wanted = rank, [card_at(place % 4, rank) for place in range(size)]
        else:
            shape, wanted = moves.run_shape(suit, low), [card_at(suit, low + n) for n in range(3)]
        cards = []
        for card in wanted:
            if card in rest and len(rest) > held + PILE and rng.random() > share:
                cards.append(rest.pop(rest.index(card)))
            elif wilds:
                cards.append(wilds.pop())
        places = sum(terms.is_wild(card) << place for place, card in enumerate(cards))
        meld = Meld(terms, shape, bytes(cards), bytes([1] * len(cards)), places)
        table = table.with_meld(len(table.melds), meld, 0)
    return Layout(terms, table, held, rng.sample(rest + wilds, len(rest + wilds)))


def milliseconds(layout: Layout) -> float:
    """The slowest of three lists: the pickups, and the plays after the deepest and a middle one."""
    position = layout.position()
    takes = [move for move in legal_moves(position) if moves.kind_of(move) == moves.TAKE]
    slowest = 0.0
    for each in (position, *(position.after(takes[at]) for at in (len(takes) // 2, -1))):
        began = process_time()
        legal_moves(each)
        slowest = max(slowest, process_time() - began)
    return slowest * 1000


def hardest(rules: Rules, held: int, tries: int, rng: Random) -> float:
    worst = max((some_layout(rules, held, rng) for _ in range(tries)), key=milliseconds)
    record = milliseconds(worst)
    for _ in range(tries):
        cards = worst.cards.copy()
        one, other = rng.sample(range(len(cards)), 2)
        cards[one], cards[other] = cards[other], cards[one]
        if (time := milliseconds(replace(worst, cards=cards))) > record:
            worst, record = replace(worst, cards=cards), time
    return min(milliseconds(worst) for _ in range(3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tries", type=int, default=400)
    args = parser.parse_args()
    print(f"{'Compiled' if COMPILED else 'Pure Python'} engine; the slowest list found, in ms")
    for name, rules in HOUSES.items():
        times = [
            f"{hardest(rules, held, args.tries, Random(1)):>7.1f} with {held}" for held in (5, 30)
        ]
        print(f"{name:<12}{''.join(times)} cards in hand", flush=True)


if __name__ == "__main__":
    main()
