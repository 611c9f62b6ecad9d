"""What a seat knows, as one flat row of small numbers. docs/lab.md lists its parts."""

from typing import Final, final

from mypy_extensions import i64

from rummy5000.bots.memory import Memory
from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import CARD_OF, EVERY_SUIT, NO_CARD, ONE_SUIT, card_at, lowest
from rummy5000.engine.core.history import Step, debts_of
from rummy5000.engine.core.position import OVER, PHASES, Position
from rummy5000.engine.round import Round, position_of
from rummy5000.lab.actions import CARDS, Actions, Sizes, card_number, end_to_end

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
    }


@final
class Parts:
    """Where each part lies in the row."""

    def __init__(self, sizes: Sizes) -> None:
        self.ranges = end_to_end({name: part[0] for name, part in layout(sizes).items()})
        self.starts = {name: part.start for name, part in self.ranges.items()}
        self.length: i64 = self.ranges["top_is_debt"].stop
        self.places = sizes.places


@final
class Watched:
    """A round followed from its deal, so that each seat's row is quick to write at any time."""

    def __init__(self, dealt: Round, parts: Parts, actions: Actions) -> None:
        self.position = position_of(dealt)
        self._dealer: i64 = dealt.dealer
        self._shares = [max(-1.0, min(1.0, total / dealt.rules.target)) for total in dealt.totals]
        self._memory = Memory(self.position, dealt.view(None))
        self._pickups: list[Step] = []
        self._parts, self._actions = parts, actions
        self._legal: dict[int, int] | None = None

    def apply(self, move: i64) -> None:
        if moves.kind_of(move) in (moves.TAKE, moves.STEAL):
            self._pickups.append(Step(self.position, move))
        self._memory.watch(self.position, move)
        self.position.apply(move)
        self._legal = None

    def legal(self) -> dict[int, int]:
        if self._legal is None:
            self._legal = self._actions.legal(self.position)
        return self._legal

    def write_mask(self, seat: i64, mask: bytearray, start: i64) -> None:
        if seat == self.position.seat:
            for action in self.legal():
                mask[start + action] = 1

    def add_fractions(self, seat: i64, fractions: list[float]) -> None:
        """The parts `points` and `totals`, which lie side by side and do not fit in bytes."""
        position = self.position
        for _ in range(position.players):
            fractions.append(float(position.hands[seat].points) / POINTS_UNIT)
            seat = position.left_of(seat)
        for _ in range(position.players):
            fractions.append(self._shares[seat])
            seat = position.left_of(seat)

    def write(self, seat: i64, row: bytearray, start: i64) -> None:
        """The other parts, over zeros. Seats are counted clockwise from this one, which is 0."""
        position, at = self.position, self._parts.starts
        _tally(row, start + at["hand"], position.hands[seat].cards())
        wilds = position.terms.wilds & _REAL_CARDS
        while wilds:
            row[start + at["wild"] + card_number(lowest(wilds))] = 1
            wilds &= wilds - 1
        if position.in_debt():
            debts = debts_of(position, self._pickups)
            _tally(row, start + at["debts"], bytes([CARD_OF[debt] for debt in debts]))
        if position.banned != NO_CARD:
            row[start + at["banned"] + card_number(position.banned)] = 1
        _tally(row, start + at["pile"], position.pile)
        bottom: i64 = start + at["pile_order"] + len(position.pile) - 1
        for height, card in enumerate(position.pile):
            row[bottom - height] = card_number(card) + 1
        self._write_melds(seat, row, start)
        for step in range(position.players):
            other = (seat + step) % position.players
            row[start + at["hand_sizes"] + step] = position.hands[other].size
            if step:
                known = self._memory.shown[other].cards()
                _tally(row, start + at["known"] + (step - 1) * CARDS, known)
        row[start + at["dealer"] + _from(seat, self._dealer, position)] = 1
        if position.phase != OVER:
            row[start + at["to_move"] + _from(seat, position.seat, position)] = 1
        row[start + at["phase"] + position.phase] = 1
        row[start + at["stock"]] = position.stock_size
        row[start + at["top_is_debt"]] = int(position.top_is_debt())

    def _write_melds(self, seat: i64, row: bytearray, start: i64) -> None:
        position, at = self.position, self._parts.starts
        table: i64 = start + at["table"]
        shape: i64 = start + at["meld_shapes"]
        cards: i64 = start + at["meld_cards"]
        owners: i64 = start + at["meld_owners"]
        for meld in position.table.melds:
            _tally(row, table, meld.cards)
            if meld.is_run:
                row[shape + 1] = card_number(card_at(meld.suit(), meld.low())) + 1
            else:
                row[shape] = meld.shape
            for place in range(meld.size):
                row[cards + place] = card_number(meld.cards[place]) + 1
                row[owners + place] = _from(seat, meld.owners[place], position) + 1
            shape += 2
            cards += self._parts.places
            owners += self._parts.places


def write_rows(
    seats: list[tuple[Watched, int]], length: i64, actions: i64
) -> tuple[bytearray, bytearray, list[float]]:
    """The rows, masks and fractions of these seats, each end to end."""
    rows, masks = bytearray(len(seats) * length), bytearray(len(seats) * actions)
    fractions: list[float] = []
    for number, (watched, seat) in enumerate(seats):
        watched.write(seat, rows, number * length)
        watched.write_mask(seat, masks, number * actions)
        watched.add_fractions(seat, fractions)
    return rows, masks, fractions


def _from(seat: i64, other: i64, position: Position) -> i64:
    return other - seat if other >= seat else other - seat + position.players


def _tally(row: bytearray, start: i64, cards: bytes) -> None:
    for card in cards:
        place = start + card_number(card)
        row[place] = row[place] + 1
