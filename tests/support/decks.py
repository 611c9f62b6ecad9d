"""Stacked decks, written as the hands that they deal."""

import pytest

from rummy5000 import IllegalMove, Round, Rules
from rummy5000.engine.deal import deal_order, full_deck


def stacked_deck(*hands, pile="", stock="", dealer=None, rules=None):
    """A deck that deals these hands, by seat. The last seat deals, unless `dealer` says otherwise.

    A hand's first card is its upcard, so the dealer's is the wild rank. A hand that is shorter than
    its upcard calls for is filled up with unused cards. `stock` is top first.
    """
    rules = rules or Rules()
    players = len(hands)
    dealer = players - 1 if dealer is None else dealer
    held = [hand.split() for hand in hands]
    spare = full_deck(rules, players)
    for card in " ".join([*hands, pile, stock]).split():
        spare.remove(card)
    upcards = [held[(dealer + 1 + step) % players][0] for step in range(players)]
    deck = [
        held[seat].pop(0) if held[seat] else spare.pop()
        for seat in deal_order(upcards, dealer, rules)
    ]
    assert not any(held), f"the upcards do not call for these cards: {held}"
    return [*deck, pile or spare.pop(), *stock.split(), *spare]


def stacked_round(*hands, pile="", stock="", moves="", totals=None, **house_rules):
    """A round that the last seat dealt, after `moves`, which are separated by semicolons."""
    rules = Rules(**house_rules)
    deck = stacked_deck(*hands, pile=pile, stock=stock, rules=rules)
    round_ = Round(len(hands), len(hands) - 1, deck, rules, totals)
    play(round_, moves)
    return round_


def play(round_, moves):
    for move in filter(str.strip, moves.split(";")):
        round_.play(move)


def legal(round_):
    return [str(move) for move in round_.legal_moves()]


def refused(round_, move):
    """The code with which a move is refused."""
    with pytest.raises(IllegalMove) as refusal:
        round_.play(move)
    return refusal.value.code


def table(round_):
    """Each meld as its cards, with what the wilds stand for."""
    return [
        " ".join(f"{c.card}={c.stands_for}" if c.wild else c.card for c in meld.cards)
        for meld in round_.view(None).melds
    ]


def draw_and_discard(round_, turns):
    """Turns in which the player throws away what they draw, and nobody calls."""
    for _ in range(turns):
        round_.play("draw")
        round_.play(f"discard {round_.view(round_.to_move).history[-1].cards[0]}")
        while round_.offered:
            round_.play("pass")
