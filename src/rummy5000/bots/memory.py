"""What an attentive player remembers of a round."""

from random import Random
from typing import Final, final

from mypy_extensions import i64

from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import BYTE, CARD_OF
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.history import cards_brought
from rummy5000.engine.core.moves import DISCARD, DRAW, LAY, MELD, STEAL, TAKE
from rummy5000.engine.core.position import PICKUP, PLAY, Position
from rummy5000.engine.round import Round, dealt_from, position_of
from rummy5000.engine.sampling import SeenDeck
from rummy5000.engine.view import Layout, View

_ANY_SEED: Final = 0
_USUAL_HAND: Final = 8  # cards dealt


@final
class Memory:
    """What the whole table has seen. Every list goes by seat."""

    def __init__(self, start: Position, view: View) -> None:
        self.shown = [Hand(start.terms) for _ in start.hands]  # seen to be in that hand
        self.unplayed = [0] * start.players  # cards it could have played, when it last discarded
        self.declined = [b""] * start.players  # the pile, when it last drew instead
        self.discards = [b""] * start.players
        self.left = [start.table] * start.players  # the melds, when it last discarded
        self.draws = [0] * start.players
        self.quiet = [0] * start.players  # turns begun since it last put a card on the table
        self.dealt = view.dealt
        self.turns: i64 = 0
        self.round_number = view.round_number
        for seat, upcard in enumerate(view.upcards):
            self.shown[seat].add(CARD_OF[upcard])
        if view.extra_card is not None:
            self.shown[view.dealer].add(CARD_OF[view.extra_card])
        if view.layout is not None:
            self._suppose(start, view.layout)

    def _suppose(self, start: Position, layout: Layout) -> None:
        """The turns before a layout were not seen, so take them to have been the usual ones."""
        in_hands = sum(layout.hand_sizes)
        laid = sum([len(meld.cards) for meld in layout.melds])
        drawn = in_hands + laid + len(start.pile) - 1 - _USUAL_HAND * start.players
        self.turns = max(drawn, len(start.pile) - 1, len(layout.melds))
        laps = self.turns // start.players
        self.draws = [laps] * start.players
        self.dealt = tuple([max(size, _USUAL_HAND) for size in layout.hand_sizes])
        for seat in range(start.players):
            self.quiet[seat] = min(laps, 1) if layout.points[seat] else laps
            if laps and start.phase == PICKUP:
                self.unplayed[seat] = start.table.fits | start.table.steals
            for card in layout.known[seat]:
                self.shown[seat].add(CARD_OF[card])

    def watch(self, position: Position, move: i64) -> None:
        """Note a move that is about to be made."""
        seat, kind = position.seat, moves.kind_of(move)
        self.watch_hand(position, move)
        if kind in (DRAW, TAKE):
            self.turns += 1
            self.quiet[seat] += 1
            self.draws[seat] += 1 if kind == DRAW else 0
            self.declined[seat] = position.pile if kind == DRAW else b""
        elif kind in (MELD, LAY, STEAL):
            self.quiet[seat] = 0
        elif kind == DISCARD and position.phase == PLAY:
            self.unplayed[seat] = position.table.fits | position.table.steals
            self.discards[seat] += BYTE[moves.card_of(move)]
            self.left[seat] = position.table

    def watch_hand(self, position: Position, move: i64) -> None:
        """Note only what the move shows of its player's hand."""
        shown, kind = self.shown[position.seat], moves.kind_of(move)
        if kind == DISCARD and moves.card_of(move) == position.banned:
            # A lone top card only goes straight back from a hand of nothing but its twins.
            while not position.terms.throw_back and shown.size < position.hand().size:
                shown.add(position.banned)
        for place in range(3 if kind == MELD else 1 if kind in (LAY, STEAL, DISCARD) else 0):
            if shown.holds(moves.meld_card(move, place)):
                shown.remove(moves.meld_card(move, place))
        if kind in (TAKE, STEAL):
            for card in cards_brought(position, move):
                shown.add(card)


@final
class Outlook:
    """A round as the seat to move sees it.

    The position's hidden cards are only placeholders: `unseen` is all that is known of them.
    """

    def __init__(self, position: Position, memory: Memory, unseen: Hand) -> None:
        self.position = position
        self.memory = memory
        self.unseen = unseen
        self.seat: i64 = position.seat
        self.unseen_worth: float = float(unseen.worth()) / max(1.0, float(unseen.size))
        self.shown_by_others: i64 = 0
        for seat in range(position.players):
            if seat != self.seat:
                self.shown_by_others |= memory.shown[seat].once

    def hidden(self, seat: i64) -> i64:
        """How many of another seat's cards are unseen."""
        return self.position.hands[seat].size - self.memory.shown[seat].size

    def likely_worth(self, seat: i64) -> float:
        """What another seat's hand is worth, on average."""
        return float(self.memory.shown[seat].worth()) + float(self.hidden(seat)) * self.unseen_worth

    def after_drawing(self, card: i64) -> "Outlook":
        position, unseen = self.position.copy(), self.unseen.copy()
        position.stock = position.stock[: position.stock_size - 1] + BYTE[card]
        position.apply(DRAW)
        unseen.remove(card)
        return Outlook(position, self.memory, unseen)


def look(position: Position, memory: Memory) -> Outlook:
    unseen = Hand(position.terms)
    for place in range(position.stock_size):
        unseen.add(position.stock[place])
    for seat in range(position.players):
        if seat != position.seat:
            for card in position.hands[seat].cards():
                unseen.add(card)
            for card in memory.shown[seat].cards():
                unseen.remove(card)
    return Outlook(position, memory, unseen)


def as_dealt(view: View) -> Round:
    """The view's round before its first move, with placeholders for the cards not seen."""
    return dealt_from(view, SeenDeck(view).deck(Random(_ANY_SEED)))


def recall(view: View) -> Outlook:
    """Follow the round again, from the view of the seat to move."""
    position = position_of(as_dealt(view))
    memory = Memory(position, view)
    for event in view.history:
        memory.watch(position, event.move.code)
        position.apply(event.move.code)
    return look(position, memory)
