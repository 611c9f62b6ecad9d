"""What a seat knows, as one flat row of small numbers. docs/lab.md lists its parts."""

from typing import Final, final

from mypy_extensions import i64

from rummy5000.engine.core.cards import EVERY_SUIT, JOKER, NO_CARD, ONE_SUIT, bit, card_at, lowest
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.melds import EMPTY_TABLE, MeldTable
from rummy5000.engine.core.position import OVER, PHASES, Position
from rummy5000.lab.actions import CARDS, Sizes, card_number, end_to_end

_MOST_COPIES: Final = 4  # two jokers in each of two packs
_MOST_FOR_A_CARD: Final = 1000
POINTS_UNIT: Final = 100
_REAL_CARDS: Final = ONE_SUIT * EVERY_SUIT | 1  # with the joker, and none of the gaps between suits


def layout(sizes: Sizes) -> dict[str, tuple[int, int, int]]:
    """Each part's length, and its least and greatest value."""
    players, places = sizes.players, sizes.melds * sizes.places
    return {
        "hand": (CARDS, 0, _MOST_COPIES),
        "wild": (CARDS, 0, 1),
        "debts": (CARDS, 0, sizes.cards),
        "banned": (CARDS, 0, 1),
        "pile": (CARDS, 0, _MOST_COPIES),
        "table": (CARDS, 0, _MOST_COPIES),
        "known": ((players - 1) * CARDS, 0, _MOST_COPIES),
        "pile_order": (sizes.cards, 0, CARDS),
        "meld_shapes": (sizes.melds * 2, 0, CARDS),
        "meld_cards": (places, 0, CARDS),
        "meld_owners": (places, 0, players),
        "hand_sizes": (players, 0, sizes.cards),
        "points": (players, 0, sizes.cards * _MOST_FOR_A_CARD // POINTS_UNIT),
        "totals": (players, -1, 1),
        "dealer": (players, 0, 1),
        "to_move": (players, 0, 1),
        "phase": (len(PHASES), 0, 1),
        "stock": (1, 0, sizes.cards),
        "top_is_debt": (1, 0, 1),
        "went_out": (players if sizes.last_turns else 0, 0, 1),
        "last_turns": (players if sizes.last_turns else 0, 0, 1),
    }


@final
class Parts:
    """Where each part starts in the row, as attributes for compiled code's sake."""

    def __init__(self, sizes: Sizes) -> None:
        at = self.ranges = end_to_end({name: part[0] for name, part in layout(sizes).items()})
        self.hand: i64 = at["hand"].start
        self.wild: i64 = at["wild"].start
        self.debts: i64 = at["debts"].start
        self.banned: i64 = at["banned"].start
        self.pile: i64 = at["pile"].start
        self.table: i64 = at["table"].start
        self.known: i64 = at["known"].start
        self.pile_order: i64 = at["pile_order"].start
        self.meld_shapes: i64 = at["meld_shapes"].start
        self.meld_cards: i64 = at["meld_cards"].start
        self.meld_owners: i64 = at["meld_owners"].start
        self.hand_sizes: i64 = at["hand_sizes"].start
        self.dealer: i64 = at["dealer"].start
        self.to_move: i64 = at["to_move"].start
        self.phase: i64 = at["phase"].start
        self.stock: i64 = at["stock"].start
        self.top_is_debt: i64 = at["top_is_debt"].start
        self.went_out: i64 = at["went_out"].start
        self.last_turns: i64 = at["last_turns"].start
        self.length: i64 = at["last_turns"].stop
        self.places = sizes.places


@final
class Sight:
    """One seat's row, in which only what has changed is written again.

    Seats are counted clockwise from this one, which is 0. `points` and `totals` do not fit in
    bytes, and are left to `Watched`.
    """

    def __init__(self, parts: Parts, seat: i64, dealer: i64, position: Position) -> None:
        self.row = bytearray(parts.length)
        self._at, self._seat, self._players = parts, seat, position.players
        self._hands = [Hand(position.terms) for _ in position.hands]
        self._table = EMPTY_TABLE
        self._pile = b""
        self._debts = b""
        self._banned: i64 = NO_CARD
        self._phase: i64 = 0
        wilds = position.terms.wilds & _REAL_CARDS
        while wilds:
            self.row[parts.wild + card_number(lowest(wilds))] = 1
            wilds &= wilds - 1
        self.row[parts.dealer + self._place_of(dealer)] = 1

    def update(self, position: Position, shown: list[Hand], debts: bytes) -> None:
        row, at, seat = self.row, self._at, self._seat
        for place in range(self._players):
            hand = position.hands[seat]
            row[at.hand_sizes + place] = hand.size
            row[at.to_move + place] = 1 if seat == position.seat and position.phase != OVER else 0
            if position.terms.last_turns:
                row[at.went_out + place] = 1 if seat == position.went_out else 0
                row[at.last_turns + place] = position.last_turns >> seat & 1
            if place:
                self._write_hand(at.known + (place - 1) * CARDS, self._hands[place], shown[seat])
            else:
                self._write_hand(at.hand, self._hands[0], hand)
            seat = position.left_of(seat)
        if position.table is not self._table:
            self._write_melds(position.table)
        if position.pile is not self._pile:
            self._write_pile(position.pile)
        if debts is not self._debts:
            self._tally(at.debts, self._debts, debts)
        if self._banned != NO_CARD:
            row[at.banned + card_number(self._banned)] = 0
        if position.banned != NO_CARD:
            row[at.banned + card_number(position.banned)] = 1
        row[at.phase + self._phase] = 0
        row[at.phase + position.phase] = 1
        row[at.stock] = position.stock_size
        row[at.top_is_debt] = 1 if position.top_is_debt() else 0
        self._debts, self._banned, self._phase = debts, position.banned, position.phase

    def _write_hand(self, start: i64, written: Hand, hand: Hand) -> None:
        changed = (written.once ^ hand.once) | (written.twice ^ hand.twice)
        if changed & ~_REAL_CARDS:  # where a hand counts its third and fourth jokers
            changed = changed & _REAL_CARDS | bit(JOKER)
        while changed:
            self.row[start + card_number(lowest(changed))] = hand.copies(lowest(changed))
            changed &= changed - 1
        written.once, written.twice = hand.once, hand.twice

    def _write_pile(self, pile: bytes) -> None:
        row, start, size = self.row, self._at.pile_order, i64(len(pile))
        self._tally(self._at.pile, self._pile, pile)
        for depth in range(size):
            row[start + depth] = card_number(pile[size - 1 - depth]) + 1
        for depth in range(size, i64(len(self._pile))):
            row[start + depth] = 0
        self._pile = pile

    def _write_melds(self, table: MeldTable) -> None:
        """A meld keeps its place, and never shrinks."""
        row, at, written = self.row, self._at, self._table.melds
        for index in range(i64(len(table.melds))):
            meld, is_new = table.melds[index], index >= len(written)
            if not is_new and meld is written[index]:
                continue
            self._tally(at.table, b"" if is_new else written[index].cards, meld.cards)
            shape, first = at.meld_shapes + 2 * index, index * at.places
            if meld.is_run:
                row[shape + 1] = card_number(card_at(meld.suit(), meld.low())) + 1
            else:
                row[shape] = meld.shape
            for place in range(meld.size):
                row[at.meld_cards + first + place] = card_number(meld.cards[place]) + 1
                row[at.meld_owners + first + place] = self._place_of(meld.owners[place]) + 1
        self._table = table

    def _tally(self, start: i64, gone: bytes, come: bytes) -> None:
        row = self.row
        for index in range(i64(len(gone))):
            row[start + card_number(gone[index])] -= 1
        for index in range(i64(len(come))):
            row[start + card_number(come[index])] += 1

    def _place_of(self, seat: i64) -> i64:
        return seat - self._seat if seat >= self._seat else seat - self._seat + self._players
