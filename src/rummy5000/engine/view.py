"""What one seat knows. Plain frozen data, which pickles and compares in every build."""

from dataclasses import dataclass
from typing import Literal

from rummy5000.engine.core.moves import Move
from rummy5000.engine.names import debts_named, rank_plural, suit_name
from rummy5000.engine.rules import Rules
from rummy5000.engine.scoring import card_value, is_wild
from rummy5000.words import Message, t


@dataclass(frozen=True, slots=True)
class TableCard:
    card: str
    owner: int  # the seat that scores it
    wild: bool
    stands_for: str  # a rank in a set, a card in a run
    points: int


@dataclass(frozen=True, slots=True)
class MeldView:
    number: int
    kind: Literal["set", "run"]
    cards: tuple[TableCard, ...]

    @property
    def name(self) -> Message:
        """Such as "the set of 8s", or "the run of hearts"."""
        first = self.cards[0].stands_for
        if self.kind == "set":
            return t("the set of {ranks}", ranks=rank_plural(first))
        return t("the run of {suit}", suit=suit_name(first[-1]))


@dataclass(frozen=True, slots=True)
class Event:
    """A move that was made."""

    seat: int
    move: Move
    cards: tuple[str, ...]  # drawn (one's own only), taken (deepest first), stolen or called
    offer: bool  # it answered a "Rummy!" offer, and was not a turn


@dataclass(frozen=True, slots=True)
class SeatScore:
    """One seat's score for a round, itemised."""

    table: tuple[TableCard, ...]
    table_points: int
    hand: tuple[str, ...]
    bonus: int
    penalty: int
    score: int


@dataclass(frozen=True, slots=True)
class Layout:
    """What everyone knows of a round in mid-play. A round can start from one, with no deal.

    The fields mean what they do in a `View`.
    """

    wild_ranks: tuple[str, ...]
    melds: tuple[MeldView, ...]
    pile: tuple[str, ...]
    known: tuple[tuple[str, ...], ...]  # the cards that all have seen go into each hand
    hand_sizes: tuple[int, ...]
    points: tuple[int, ...]
    to_move: int
    phase: str = "pickup"
    debts: tuple[str, ...] = ()
    banned: str | None = None
    closed: tuple[int, ...] = ()
    began_floating: bool = False
    stalled: bool = False
    discarder: int | None = None
    went_out: int | None = None
    last_turns: tuple[int, ...] = ()

    @property
    def cards(self) -> list[str]:
        laid = [card.card for meld in self.melds for card in meld.cards]
        return [*laid, *self.pile, *(card for hand in self.known for card in hand)]

    def hidden(self, seat: int) -> int:
        return self.hand_sizes[seat] - len(self.known[seat])


@dataclass(frozen=True)
class View:
    """All that an attentive player knows. Tuples of numbers and of upcards go by seat."""

    seat: int | None  # None for a watcher
    players: int
    dealer: int
    rules: Rules
    totals: tuple[int, ...]  # before this round
    wild_ranks: tuple[str, ...]
    upcards: tuple[str, ...]
    extra_card: str | None  # the dealer's second face-up card, under wild_from="extra_card"
    dealt: tuple[int, ...]  # hand sizes after the deal
    first_discard: str
    hand: tuple[str, ...]
    hand_sizes: tuple[int, ...]
    melds: tuple[MeldView, ...]
    pile: tuple[str, ...]  # bottom first
    stock: int
    points: tuple[int, ...]  # on the table
    to_move: int | None
    phase: str  # "pickup", "play", "offer", "discard" (a caller's) or "over"
    debts: tuple[str, ...]  # of the seat to move; any wild pays a wild
    banned: str | None  # the lone top card taken this turn, while it may not go back
    top_is_debt: bool
    stalled: bool  # rule 24 is in force
    discarder: int | None  # during an offer
    went_out: int | None
    history: tuple[Event, ...]
    legal_moves: tuple[Move, ...]  # empty unless this seat is to move
    round_number: int = 1  # in its game, which the house rule `rounds` may end
    last_turns: tuple[int, ...] = ()  # after `went_out`: the seats still to play, in order
    closed: tuple[int, ...] = ()  # the melds that a steal has closed to wilds for this turn
    began_floating: bool = False  # the seat to move had no cards when its turn began
    layout: Layout | None = None  # what the round started from, if it had no deal and no upcards

    @property
    def over(self) -> bool:
        return self.to_move is None

    @property
    def stock_low(self) -> bool:
        """It may not last a lap of the table."""
        return self.stock <= max(self.players, 4)

    @property
    def calls_allowed(self) -> bool:
        """Whether a discard that fits a meld can be called: never once somebody has gone out."""
        return self.rules.rummy_call and self.went_out is None

    @property
    def owed(self) -> Message:
        """The debts in words, such as "the 7♥ and 2 wilds". There must be some."""
        natural = next((card for card in self.debts if not self.is_wild(card)), None)
        return debts_named(natural, sum(map(self.is_wild, self.debts)))

    def floating(self, seat: int) -> bool:
        """Whether a seat is still in the round with no cards."""
        if self.went_out is not None and self.rules.last_turns != "none":
            return self.hand_sizes[seat] == 0 and seat in self.last_turns
        return self.hand_sizes[seat] == 0 and seat != self.went_out

    def is_wild(self, card: str) -> bool:
        return is_wild(card, self.wild_ranks)

    def value(self, card: str) -> int:
        return card_value(card, self.rules, self.wild_ranks)
