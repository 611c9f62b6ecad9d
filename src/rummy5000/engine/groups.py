"""What a table marks in a hand: the cards that can be played, and the melds that lie ready."""

from collections import Counter

from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import NAMES
from rummy5000.engine.core.new_melds import add_all_melds
from rummy5000.engine.round import Round, position_of
from rummy5000.engine.view import View


def playable_cards(view: View) -> list[str]:
    plays = [move for move in view.legal_moves if move.kind in ("meld", "lay", "steal")]
    cards = {card for move in plays for card in move.cards}
    # The legal moves name only the best wild, and any other could take its place.
    any_wild = any(map(view.is_wild, cards))
    return [card for card in view.hand if card in cards or (any_wild and view.is_wild(card))]


def ready_groups(round_: Round, seat: int) -> list[list[str]]:
    """Melds that need no wild and share no card. Where two want a card, the longer has it.

    It need not be the seat's turn.
    """
    hand = position_of(round_).hands[seat].copy()
    while hand.wilds:
        hand.remove(hand.best_wild())
    groups: list[list[str]] = []
    while True:
        melds: list[int] = []
        add_all_melds(hand, melds)
        if not melds:
            return groups
        threes = [Counter(moves.cards_of(meld)) for meld in melds]
        longest = max((_grown(three, threes) for three in threes), key=len)
        for card in longest:
            hand.remove(card)
        groups.append([NAMES[card] for card in longest])


def _grown(first: Counter[int], threes: list[Counter[int]]) -> list[int]:
    """Melds of three that share two cards are parts of one longer meld."""
    cards = first
    for three in threes[threes.index(first) :]:
        if (three & cards).total() >= 2:
            cards = cards | three
    return list(cards.elements())
