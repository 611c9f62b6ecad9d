"""What a view tells of the deck, and decks that agree with it."""

from random import Random
from typing import final

from rummy5000.engine.deal import deal_order, full_deck, shuffle, wild_card_place
from rummy5000.engine.view import Layout, View

_UNSEEN = ""


@final
class SeenDeck:
    """The deck as one seat has seen it.

    A card that a player shows from their hidden cards is taken to be the one they have had longest,
    which keeps every past move possible.
    """

    def __init__(self, view: View) -> None:
        players = view.players
        self.unseen = full_deck(view.rules, players)
        self.known: list[list[str]] = [[] for _ in range(players)]  # seen to be in each hand
        self._deck = [_UNSEEN] * len(self.unseen)
        self._hidden: list[list[int]] = [[] for _ in range(players)]  # places in the deck
        # Under `pickup_pair`, a take proves a hidden card's rank but not its suit: (place, rank).
        self._proved: list[list[tuple[int, str]]] = [[] for _ in range(players)]
        self._follow(view, self._deal(view) if view.layout is None else self._set_out(view.layout))

    def _set_out(self, layout: Layout) -> int:
        """Returns the place of the stock's top card, as `_deal` does."""
        cards = layout.cards
        for place, card in enumerate(cards):
            self._see(place, card)
        top = len(cards)
        for seat, known in enumerate(layout.known):
            self.known[seat].extend(known)
            self._hidden[seat].extend(range(top, top + layout.hidden(seat)))
            top += layout.hidden(seat)
        return top

    def _deal(self, view: View) -> int:
        players = view.players
        upcards = [view.upcards[(view.dealer + 1 + step) % players] for step in range(players)]
        order = deal_order(upcards, view.dealer, view.rules)
        face_up = dict(enumerate(upcards))
        if view.extra_card is not None:
            face_up[wild_card_place(order, players, view.rules)] = view.extra_card
        for place, seat in enumerate(order):
            self._give(seat, place, face_up.get(place, _UNSEEN))
        self._see(len(order), view.first_discard)
        return len(order) + 1

    def _see(self, place: int, card: str) -> None:
        self._deck[place] = card
        self.unseen.remove(card)

    def _give(self, seat: int, place: int, card: str) -> None:
        if card == _UNSEEN:
            self._hidden[seat].append(place)
        else:
            self._see(place, card)
            self.known[seat].append(card)

    def _show(self, seat: int, card: str) -> None:
        for proved in self._proved[seat]:
            if proved[1] == card[:-1]:
                self._proved[seat].remove(proved)
                self._give(seat, proved[0], card)
                return
        self._give(seat, self._hidden[seat].pop(0), card)

    def _prove_pair(self, seat: int, rank: str) -> None:
        ranks = [card[:-1] for card in self.known[seat]] + [held for _, held in self._proved[seat]]
        for _ in range(2 - ranks.count(rank)):
            self._proved[seat].append((self._hidden[seat].pop(0), rank))

    def _follow(self, view: View, stock_top: int) -> None:
        lone_card = _UNSEEN
        for event in view.history:
            seat, kind = event.seat, event.move.kind
            for card in event.move.cards:
                # A lone top card only goes straight back from a hand of nothing but its twins.
                while kind == "discard" and card == lone_card and self._hidden[seat]:
                    self._show(seat, card)
                if card not in self.known[seat]:
                    self._show(seat, card)
                self.known[seat].remove(card)
                if kind == "discard" or card == lone_card:
                    lone_card = _UNSEEN
            if kind == "draw":
                self._give(seat, stock_top, event.cards[0] if event.cards else _UNSEEN)
                stock_top += 1
            elif kind in ("take", "steal"):
                if kind == "take" and view.rules.pickup_pair:
                    self._prove_pair(seat, event.cards[0][:-1])
                self.known[seat].extend(event.cards)
                if event.move.count == 1 and not view.rules.throw_back:
                    lone_card = event.cards[0]
        if view.seat is not None:
            for card in view.hand:
                if self.known[view.seat].count(card) < view.hand.count(card):
                    self._show(view.seat, card)

    def deck(self, rng: Random) -> list[str]:
        """The deck, with the unseen cards shuffled into its gaps."""
        unseen = self.unseen.copy()
        deck = self._deck.copy()
        for proved in self._proved:
            for place, rank in proved:
                deck[place] = rng.choice([card for card in unseen if card[:-1] == rank])
                unseen.remove(deck[place])
        shuffle(unseen, rng)
        return [card or unseen.pop() for card in deck]
