"""One round, from the deal to the score."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from rummy5000.engine.core import legal
from rummy5000.engine.core.cards import CARD_OF, NAMES, NO_CARD, lowest, names_of
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.history import Step, debts_of
from rummy5000.engine.core.melds import picture
from rummy5000.engine.core.moves import DISCARDS, Move
from rummy5000.engine.core.position import NOBODY, OFFER, OVER, PHASES, Position
from rummy5000.engine.core.referee import objection
from rummy5000.engine.core.terms import terms_for
from rummy5000.engine.deal import (
    check_deal,
    check_dealer,
    deal_order,
    read_deck,
    shuffled_deck,
    wild_card_place,
    wild_ranks,
)
from rummy5000.engine.errors import IllegalMove
from rummy5000.engine.layout import set_out
from rummy5000.engine.notation.diagram import diagram, read_line, write_line
from rummy5000.engine.notation.parser import read_move
from rummy5000.engine.notation.refusals import refusal
from rummy5000.engine.rules import STANDARD, Rules
from rummy5000.engine.sampling import SeenDeck
from rummy5000.engine.scoring import score_round, starting_totals
from rummy5000.engine.view import Layout, SeatScore, View

_SAMPLING_TRIES = 100_000
_NONE_LISTED: Final[list[int]] = []


@final
class _Deal:
    """What never changes in a round, and so is shared by its copies."""

    def __init__(
        self,
        players: int,
        dealer: int,
        deck: list[str],
        rules: Rules,
        totals: Sequence[int] | None,
        number: int,
        layout: Layout | None,
    ) -> None:
        packs = rules.packs_for(players)
        check_dealer(dealer, players)
        cards = bytes([CARD_OF[name] for name in deck])
        self.dealer = dealer
        self.number = number
        self.totals = tuple(starting_totals(totals, players))
        self.deck = tuple(deck)
        self.layout = layout
        self.upcards: tuple[str, ...] = ()
        self.extra_card: str | None = None
        self.first_discard = ""
        if layout is not None:
            self.dealt = layout.hand_sizes
            self.start = set_out(layout, terms_for(rules, packs, layout.wild_ranks), self.deck)
            return
        check_deal(deck, players, rules)
        order = deal_order(deck[:players], dealer, rules)
        self.upcards = tuple([deck[(seat - dealer - 1) % players] for seat in range(players)])
        self.first_discard = self.deck[len(order)]
        wild_place = wild_card_place(order, players, rules)
        self.extra_card = self.deck[wild_place] if wild_place >= players else None

        terms = terms_for(rules, packs, wild_ranks(self.deck[wild_place], rules))
        hands = [Hand(terms) for _ in range(players)]
        for place, seat in enumerate(order):
            hands[seat].add(cards[place])
        self.dealt = tuple([hand.size for hand in hands])
        pile, stock = cards[len(order) : len(order) + 1], cards[: len(order) : -1]
        self.start = Position(terms, hands, stock, pile, order[0])


@final
@mypyc_attr(acyclic=True, serializable=True)  # so that copy() can skip __init__
class Round:
    """A round in play. `deck` is already cut, top card first.

    With a `layout` there is no deal, and the deck gives only the cards that the layout hides.
    """

    def __init__(
        self,
        players: int,
        dealer: int,
        deck: Iterable[str],
        rules: Rules | None = None,
        totals: Sequence[int] | None = None,
        number: int = 1,
        layout: Layout | None = None,
    ) -> None:
        rules = rules or STANDARD
        cards = read_deck(deck, rules, players)
        self._begin(_Deal(players, dealer, cards, rules, totals, number, layout))

    def _begin(self, deal: _Deal) -> None:
        self._deal = deal
        self._position = deal.start.copy()
        self._steps: list[Step] = []
        self._listed = _NONE_LISTED  # moves known to be legal now, which need no referee

    @staticmethod
    def shuffled(
        players: int,
        dealer: int = 0,
        seed: int | None = None,
        rules: Rules | None = None,
        totals: Sequence[int] | None = None,
    ) -> "Round":
        """A round from a seeded shuffle, repeated after a misdeal."""
        rules = rules or STANDARD
        deck = shuffled_deck(rules, players, dealer, Random(seed))
        round_ = Round.__new__(Round)  # this deck needs no checking
        round_._begin(_Deal(players, dealer, deck, rules, totals, 1, None))
        return round_

    @staticmethod
    def sample(view: View, rng: Random) -> "Round":
        """A whole round that agrees with a view, with the unseen cards dealt at random."""
        seen = SeenDeck(view)
        for _ in range(_SAMPLING_TRIES):
            round_ = dealt_from(view, seen.deck(rng))
            try:
                for event in view.history:
                    round_.play(event.move)
            except IllegalMove:
                continue  # another seat is in debt, and these cards would not let it pay
            return round_
        raise ValueError("No deal was found that agrees with this view.")

    @staticmethod
    def from_text(line: str) -> "Round":
        """The round that `to_text` wrote."""
        arguments, moves = read_line(line)
        try:
            round_ = Round(**arguments)
        except TypeError as error:
            raise ValueError(f"That position's deal cannot be used: {error}.") from None
        for move in moves:
            round_.play(move)
        return round_

    def to_text(self) -> str:
        """The whole position on one line, hidden cards and all."""
        if self._deal.layout is not None:
            raise ValueError("This round was not dealt, so it has no line. Use str() instead.")
        return write_line(self.view(None), self.deck)

    def __str__(self) -> str:
        return diagram(self.view(None), [hand_of(self, seat) for seat in range(self.players)])

    def copy(self) -> "Round":
        other = Round.__new__(Round)
        other._deal = self._deal
        other._position = self._position.copy()
        other._steps = self._steps.copy()
        other._listed = self._listed
        return other

    def __reduce__(self) -> tuple[object, ...]:
        deal = (self.players, self.dealer, self.deck, self.rules, self.totals, self.number)
        return _replayed, ((*deal, self._deal.layout), [move for _, move in self.moves])

    @property
    def players(self) -> int:
        return self._position.players

    @property
    def dealer(self) -> int:
        return self._deal.dealer

    @property
    def rules(self) -> Rules:
        return self._position.terms.rules

    @property
    def deck(self) -> tuple[str, ...]:
        return self._deal.deck

    @property
    def totals(self) -> tuple[int, ...]:
        """The scores before this round."""
        return self._deal.totals

    @property
    def number(self) -> int:
        """Its place in its game, from 1."""
        return self._deal.number

    @property
    def moves(self) -> tuple[tuple[int, Move], ...]:
        """Every move so far, with the seat that made it."""
        return tuple([(step.seat, Move(step.move)) for step in self._steps])

    @property
    def over(self) -> bool:
        return self._position.phase == OVER

    @property
    def to_move(self) -> int | None:
        """The seat that must decide, in a "Rummy!" offer too; None once the round is over."""
        return None if self._position.phase == OVER else self._position.seat

    @property
    def offered(self) -> tuple[int, ...]:
        """The seats that a "Rummy!" offer has yet to ask, in order."""
        position = self._position
        if position.phase != OFFER:
            return ()
        seats = self.rules.callers(position.discarder, position.players)
        return tuple(seats[seats.index(position.seat) :])

    def calls(self) -> list[Move]:
        """What any seat in `offered` could call."""
        offer = self._position.phase == OFFER
        return [Move(code) for code in legal.calls(self._position)] if offer else []

    def legal_moves(self) -> list[Move]:
        self._listed = legal.all_but_discards(self._position)
        found, cards = [Move(code) for code in self._listed], legal.discards(self._position)
        while cards:
            found.append(DISCARDS[lowest(cards)])
            cards &= cards - 1
        return found

    def play(self, move: Move | str) -> None:
        """Make a move. A refusal raises `IllegalMove` and changes nothing."""
        if isinstance(move, Move):
            if not self._was_listed(move.code) and objection(self._position, move.code):
                raise refusal(self._position, move.code)
            self._apply(move.code)
        else:
            for code in read_move(self._position, move):
                self._apply(code)

    def _was_listed(self, move: i64) -> bool:
        return any(code == move for code in self._listed)

    def _apply(self, move: i64) -> None:
        self._listed = _NONE_LISTED
        self._steps.append(Step(self._position, move))
        self._position.apply(move)

    def scores(self) -> list[int]:
        """Each seat's score, as if the round ended now."""
        return self._position.scores()

    def result(self) -> tuple[SeatScore, ...]:
        """The scores, itemised. This shows every hand."""
        position = self._position
        hands = position.hands
        laid = [card for meld in self.view(None).melds for card in meld.cards]
        lines = score_round(
            [hand.points for hand in hands],
            [hand.worth() for hand in hands],
            _someone(position.went_out),
            self.rules,
        )
        return tuple(
            SeatScore(
                tuple([card for card in laid if card.owner == seat]),
                hand.points,
                names_of(hand.cards()),
                *lines[seat],
            )
            for seat, hand in enumerate(hands)
        )

    def view(self, seat: int | None) -> View:
        """What a seat knows, or a watcher for None."""
        position, deal = self._position, self._deal
        if seat is not None and not 0 <= seat < position.players:
            raise ValueError(f"The seats are 0 to {position.players - 1}; there is no seat {seat}.")
        viewer: i64 = NOBODY if seat is None else seat
        return View(
            seat=seat,
            players=position.players,
            dealer=deal.dealer,
            rules=position.terms.rules,
            totals=deal.totals,
            wild_ranks=position.terms.wild_ranks,
            upcards=deal.upcards,
            extra_card=deal.extra_card,
            dealt=deal.dealt,
            first_discard=deal.first_discard,
            hand=() if seat is None else hand_of(self, seat),
            hand_sizes=tuple([hand.size for hand in position.hands]),
            melds=tuple([picture(meld, index) for index, meld in enumerate(position.table.melds)]),
            pile=names_of(position.pile),
            stock=position.stock_size,
            points=tuple([hand.points for hand in position.hands]),
            to_move=self.to_move,
            phase=PHASES[position.phase],
            debts=debts_of(position, self._steps, deal.layout),
            banned=None if position.banned == NO_CARD else NAMES[position.banned],
            top_is_debt=position.top_is_debt(),
            stalled=position.stalled(),
            discarder=position.discarder if position.phase == OFFER else None,
            went_out=_someone(position.went_out),
            history=tuple([step.seen_by(viewer) for step in self._steps]),
            legal_moves=tuple(self.legal_moves()) if viewer == position.seat else (),
            round_number=deal.number,
            closed=_numbers(position.closed),
            began_floating=position.began_floating,
            layout=deal.layout,
            last_turns=tuple(position.still_to_play()),
        )


def dealt_from(view: View, deck: list[str]) -> Round:
    """The view's round before its first move, if this was its deck."""
    return Round(
        view.players, view.dealer, deck, view.rules, view.totals, view.round_number, view.layout
    )


def position_of(round_: Round) -> Position:
    """A copy of a round's inner state, for the engine's questions and the bots' search."""
    return round_._position.copy()


def hand_of(round_: Round, seat: int) -> tuple[str, ...]:
    """A seat's cards, for a caller that does not need its whole view."""
    return names_of(round_._position.hands[seat].cards())


def _someone(seat: i64) -> int | None:
    return None if seat == NOBODY else seat


def _numbers(melds: i64) -> tuple[int, ...]:
    """Those of the melds in a mask."""
    return tuple([index + 1 for index in range(63) if melds >> index & 1]) if melds else ()


def _replayed(arguments: tuple[Any, ...], moves: list[Move]) -> Round:
    round_ = Round(*arguments)
    for move in moves:
        round_.play(move)
    return round_
