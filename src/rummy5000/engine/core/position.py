"""The whole state of a round, and what each move does to it (rules 11 to 24).

`apply` trusts its move. The referee says whether a move may be made.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import BYTE, EVERY_CARD, NO_CARD, bit, lowest
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.melds import EMPTY_TABLE, Meld, MeldTable
from rummy5000.engine.core.moves import CALL, DISCARD, DRAW, LAY, LOW, MELD, STEAL, TAKE
from rummy5000.engine.core.terms import Terms
from rummy5000.engine.scoring import bonus_and_penalty

PICKUP: Final = 0
PLAY: Final = 1
OFFER: Final = 2  # a discard can be called
CALLED: Final = 3  # the caller may only discard
OVER: Final = 4
PHASES: Final = ("pickup", "play", "offer", "discard", "over")

NOBODY: Final = -1
IDLE_LAPS: Final = 3  # rule 24: play has stalled after so many idle turns each
_OWN_THREE: Final = [seat * 3 for seat in BYTE]  # the owners of a new meld


@final
@mypyc_attr(acyclic=True)
class Position:
    def __init__(self, terms: Terms, hands: list[Hand], stock: bytes, pile: bytes, seat: i64):
        self.terms = terms
        self.hands = hands
        self.players: i64 = len(hands)
        self.table: MeldTable = EMPTY_TABLE
        self.pile = pile  # bottom first
        self.stock = stock  # bottom first; only the first `stock_size` cards are still there
        self.stock_size: i64 = len(stock)
        self.phase: i64 = PICKUP
        self.seat = seat  # who must decide
        self._hand = hands[seat]
        self.turn = seat  # whose turn it is or last was; during a call, not the seat deciding
        self.discarder: i64 = NOBODY
        self.went_out: i64 = NOBODY
        # A mask of the seats that are owed a last turn, or would be if somebody went out now.
        self.last_turns: i64 = 0
        if terms.last_turns:
            self.last_turns = bit(self.players) - 1
        if terms.first_lap_only:
            self.last_turns &= ~bit(seat)
        self.debt: i64 = NO_CARD  # the natural card that must be melded this turn
        self.wild_debts: i64 = 0
        self.banned: i64 = NO_CARD  # the lone top card taken, which may not go straight back
        self.closed: i64 = 0  # a mask of the melds closed to wilds this turn, without `wild_back`
        self.began_floating = False
        self.passes: i64 = 0
        self.idle_turns: i64 = 0
        self.idle = True  # nobody has drawn or put a card on the table in this turn, so far

    def copy(self) -> "Position":
        return self._holding([hand.copy() for hand in self.hands])

    def _holding(self, hands: list[Hand]) -> "Position":
        other = Position(self.terms, hands, self.stock, self.pile, self.seat)
        other.table = self.table
        other.stock_size = self.stock_size
        other.phase = self.phase
        other.turn = self.turn
        other.discarder = self.discarder
        other.went_out = self.went_out
        other.last_turns = self.last_turns
        other.debt = self.debt
        other.wild_debts = self.wild_debts
        other.banned = self.banned
        other.closed = self.closed
        other.began_floating = self.began_floating
        other.passes = self.passes
        other.idle_turns = self.idle_turns
        other.idle = self.idle
        return other

    def after(self, move: i64) -> "Position":
        other = self.copy()
        other.apply(move)
        return other

    def trying(self, move: i64) -> "Position":
        """As `after`, but it shares the hands that the move leaves alone: never `apply` to it."""
        hands = self.hands.copy()
        hands[self.seat] = self._hand.copy()
        if moves.kind_of(move) == STEAL:
            loser = self.table.melds[moves.index_of(move)].owners[moves.spot_of(move)]
            hands[loser] = hands[loser].copy()
        other = self._holding(hands)
        other.apply(move)
        return other

    def hand(self) -> Hand:
        return self._hand

    def left_of(self, seat: i64) -> i64:
        if seat + 1 == self.players:
            return 0
        return seat + 1

    def _move_left_of(self, seat: i64) -> None:
        self.seat = self.left_of(seat)
        self._hand = self.hands[self.seat]

    def top_discard(self) -> i64:
        return self.pile[len(self.pile) - 1]

    def in_debt(self) -> bool:
        return self.debt != NO_CARD or self.wild_debts > 0

    def stalled(self) -> bool:
        return self.idle_turns >= IDLE_LAPS * self.players

    def top_is_debt(self) -> bool:
        return self.terms.top_discard_is_debt or self.stalled()

    def is_closed(self, index: i64, card: i64) -> bool:
        """Whether a steal this turn keeps this card off that meld."""
        return self.closed & bit(index) != 0 and self.terms.is_wild(card)

    def room_for_wilds(self) -> i64:
        room = self.table.room
        closed = self.closed
        while closed:
            room -= self.table.melds[lowest(closed)].room
            closed &= closed - 1
        return room

    def takeable(self) -> i64:
        """The cards that may be the deepest taken from the pile, rule 15 aside."""
        if self.began_floating:
            return 0
        return self._hand.paired() if self.terms.pickup_pair else EVERY_CARD

    def playable(self) -> i64:
        """The cards that could be laid off somewhere."""
        room = self.room_for_wilds() if self.closed else self.table.room
        return self.table.fits | self.terms.wilds if room else self.table.fits

    def discardable(self) -> i64:
        if self.in_debt():
            return 0
        cards = self._hand.once
        if self.banned != NO_CARD and cards != bit(self.banned):
            cards &= ~bit(self.banned)
        return cards & ~self.playable() if self.began_floating else cards

    def still_to_play(self) -> list[int]:
        """During last turns, the seat to move and then those that follow it. Otherwise nobody."""
        if self.went_out == NOBODY or self.phase == OVER:
            return []
        others = [(self.seat + step) % self.players for step in range(1, self.players)]
        return [self.seat, *[seat for seat in others if self.last_turns & bit(seat)]]

    def hands_worth(self) -> i64:
        total: i64 = 0
        for hand in self.hands:
            total += hand.worth()
        return total

    def score(self, seat: i64, hands_worth: i64) -> i64:
        hand, terms = self.hands[seat], self.terms
        bonus, penalty = bonus_and_penalty(
            hand.worth(),
            hands_worth,
            seat == self.went_out,
            terms.going_out_bonus,
            terms.deduct_hand,
        )
        return hand.points + bonus - penalty

    def scores(self) -> list[int]:
        worth = self.hands_worth()
        return [self.score(seat, worth) for seat in range(self.players)]

    def apply(self, move: i64) -> None:
        kind = moves.kind_of(move)
        if kind == DRAW:
            self._draw()
        elif kind == DISCARD:
            self._discard(moves.card_of(move))
        elif kind == TAKE:
            self._take(moves.depth_of(move))
        elif kind == MELD:
            self._meld(move)
        elif kind == LAY:
            self._spend(moves.card_of(move))
            self._lay(moves.card_of(move), moves.index_of(move), moves.spot_of(move))
            self._after_play()
        elif kind == STEAL:
            self._steal(moves.card_of(move), moves.index_of(move), moves.spot_of(move))
        elif kind == CALL:
            self._call(moves.index_of(move), moves.spot_of(move))
        elif self.phase == OFFER:
            self._ask_next()
        else:
            self._pass_turn()

    def _draw(self) -> None:
        self.stock_size -= 1
        self._hand.add(self.stock[self.stock_size])
        self.idle = False
        self.phase = PLAY

    def _take(self, depth: i64) -> None:
        left: i64 = len(self.pile) - depth
        deepest: i64 = self.pile[left]
        hand = self._hand
        for place in range(left, left + depth):
            hand.add(self.pile[place])
        self.pile = self.pile[:left]
        if depth == 1 and not self.terms.throw_back:
            self.banned = deepest
        if depth > 1 or self.top_is_debt():
            if self.terms.is_wild(deepest):
                self.wild_debts = 1
            else:
                self.debt = deepest
        self.passes = 0
        self.phase = PLAY

    def _spend(self, card: i64) -> None:
        """Take a card from the hand for the table."""
        self._hand.remove(card)
        self.idle = False
        if card == self.debt:
            self.debt = NO_CARD
        elif self.wild_debts and self.terms.is_wild(card):
            self.wild_debts -= 1
        if card == self.banned:
            self.banned = NO_CARD

    def _meld(self, move: i64) -> None:
        cards = BYTE[moves.meld_card(move, 0)] + BYTE[moves.meld_card(move, 1)]
        cards = cards + BYTE[moves.meld_card(move, 2)]
        owners = _OWN_THREE[self.seat]
        meld = Meld(self.terms, moves.shape_of(move), cards, owners, moves.wild_places_of(move))
        laid = bit(cards[0]) | bit(cards[1]) | bit(cards[2])
        self.table = self.table.with_meld(len(self.table.melds), meld, laid)
        for place in range(meld.size):
            self._spend(cards[place])
            self._hand.points += meld.points_at(place)
        self._after_play()

    def _lay(self, card: i64, index: i64, end: i64) -> None:
        meld = self.table.melds[index].with_card(card, end, self.seat)
        self.table = self.table.with_meld(index, meld, bit(card))
        self._hand.points += meld.points_at(0) if end == LOW else meld.points_at(meld.size - 1)

    def _steal(self, thief: i64, index: i64, place: i64) -> None:
        before = self.table.melds[index]
        loser: i64 = before.owners[place]
        owner = self.seat if self.terms.thief_scores else loser
        meld = before.after_steal(thief, place, owner)
        self.table = self.table.with_meld(index, meld, bit(thief))
        self.hands[loser].points -= before.points_at(place)
        self.hands[owner].points += meld.points_at(before.landing(thief, place))
        self._spend(thief)
        self._hand.add(before.cards[place])
        if self.terms.stolen_wild_is_debt:
            self.wild_debts += 1
        if not self.terms.wild_back:
            self.closed |= bit(index)

    def _after_play(self) -> None:
        if self._hand.size == 0:
            if self.terms.last_card_goes_out:
                self._go_out()
            elif self.terms.cards_to_keep == 0:
                self._next_turn()

    def _discard(self, card: i64) -> None:
        self._hand.remove(card)
        self.pile = self.pile + BYTE[card]
        self.banned = NO_CARD
        self.closed = 0
        self.began_floating = False
        if self._hand.size == 0:
            self._go_out()
        elif self.terms.calls and self.went_out == NOBODY and self.playable() & bit(card):
            self.phase = OFFER
            self.discarder = self.seat
            self._move_left_of(self.seat)
        else:
            self._next_turn()

    def _ask_next(self) -> None:
        """The offer goes round to the discarder, who is asked only under `discarder_may_call`."""
        last = self.seat if self.terms.discarder_may_call else self.left_of(self.seat)
        if last == self.discarder:
            self._next_turn()
        else:
            self._move_left_of(self.seat)

    def _call(self, index: i64, end: i64) -> None:
        self._lay(self.top_discard(), index, end)
        self.pile = self.pile[: len(self.pile) - 1]
        self.idle = False
        if self.terms.caller_leads:
            self.turn = self.seat
        if self._hand.size == 0:
            self._next_turn()
        else:
            self.phase = PLAY if self.terms.caller_may_meld else CALLED

    def _pass_turn(self) -> None:
        self.passes += 1
        if self.went_out == NOBODY and (self.terms.first_pass_ends or self.passes == self.players):
            self.phase = OVER
        else:
            self._next_turn()

    def _go_out(self) -> None:
        """Only the first to empty their hand goes out. In a last turn it just ends the turn."""
        if self.went_out == NOBODY:
            self.went_out = self.seat
            self.last_turns &= ~bit(self.seat)
        self._next_turn()

    def _next_turn(self) -> None:
        closing = self.went_out != NOBODY
        if closing and not self.last_turns:
            self.phase = OVER
            return
        self.idle_turns += 1
        if not self.idle:
            self.idle_turns = 0
        self.idle = True
        self.closed = 0
        self._move_left_of(self.turn)
        while closing and self.last_turns & bit(self.seat) == 0:
            self._move_left_of(self.seat)
        if closing or self.terms.first_lap_only:
            self.last_turns &= ~bit(self.seat)
        self.turn = self.seat
        self.phase = PICKUP
        self.began_floating = self._hand.size == 0
