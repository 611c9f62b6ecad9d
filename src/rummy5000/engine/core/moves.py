"""Moves: one integer inside the engine, and a `Move` outside it.

From the low byte up, a move holds its kind and three fields: a card, a meld's index and an end
or place. A take holds its depth as the first. A new meld holds its three cards there, then its
shape and which of the cards are wild, so that a move prints without its round.
"""

from collections.abc import Sequence
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rummy5000.engine.core.cards import NAMES, RANKS, card_at

DRAW: Final = 1
TAKE: Final = 2
MELD: Final = 3
LAY: Final = 4
STEAL: Final = 5
DISCARD: Final = 6
CALL: Final = 7
PASS: Final = 8
KINDS: Final = ("", "draw", "take", "meld", "lay", "steal", "discard", "rummy", "pass")

ON_SET: Final = 0
LOW: Final = 1
HIGH: Final = 2
ENDS: Final = ("", "low", "high")

# A set's shape is its rank. A run's is this flag, with its suit and lowest position.
RUN: Final = 64


def run_shape(suit: i64, low: i64) -> i64:
    return RUN | (suit << 4) | low


def stands_for(shape: i64, place: i64) -> str:
    """What a card is, at a place counted from 0: a rank in a set, a card in a run."""
    if shape & RUN:
        return NAMES[card_at((shape >> 4) & 3, (shape & 15) + place)]
    return RANKS[shape - 1]


def take(depth: i64) -> i64:
    return TAKE | (depth << 8)


def meld(shape: i64, first: i64, second: i64, third: i64, wild_cards: i64) -> i64:
    wilds = (wild_cards >> first & 1) | (wild_cards >> second & 1) << 1
    wilds |= (wild_cards >> third & 1) << 2
    return MELD | first << 8 | second << 16 | third << 24 | shape << 32 | wilds << 40


def lay(card: i64, index: i64, end: i64) -> i64:
    return LAY | card << 8 | index << 16 | end << 24


def steal(card: i64, index: i64, place: i64) -> i64:
    return STEAL | card << 8 | index << 16 | place << 24


def discard(card: i64) -> i64:
    return DISCARD | card << 8


def call(index: i64, end: i64) -> i64:
    return CALL | index << 16 | end << 24


def kind_of(move: i64) -> i64:
    return move & 255


def depth_of(move: i64) -> i64:
    return (move >> 8) & 255


def card_of(move: i64) -> i64:
    return (move >> 8) & 255


def index_of(move: i64) -> i64:
    return (move >> 16) & 255


def spot_of(move: i64) -> i64:
    """The end of a lay-off or call, or the place of a steal, counted from 0."""
    return (move >> 24) & 255


def meld_card(move: i64, place: i64) -> i64:
    return (move >> (8 + 8 * place)) & 255


def shape_of(move: i64) -> i64:
    return (move >> 32) & 255


def wild_places_of(move: i64) -> i64:
    return move >> 40


def cards_of(move: i64) -> list[int]:
    """The cards that the move takes from the hand."""
    kind = kind_of(move)
    if kind == MELD:
        return [meld_card(move, 0), meld_card(move, 1), meld_card(move, 2)]
    return [card_of(move)] if kind in (LAY, STEAL, DISCARD) else []


def uses(play: i64, card: i64) -> bool:
    if kind_of(play) == MELD and (meld_card(play, 1) == card or meld_card(play, 2) == card):
        return True
    return card_of(play) == card


def meld_text(shape: i64, cards: Sequence[int], wild_places: i64) -> str:
    words = ["meld"]
    for place, card in enumerate(cards):
        declared = "=" + stands_for(shape, place) if wild_places >> place & 1 else ""
        words.append(NAMES[card] + declared)
    return " ".join(words)


def move_text(move: i64) -> str:
    kind = kind_of(move)
    if kind == MELD:
        return meld_text(shape_of(move), cards_of(move), wild_places_of(move))
    words = [KINDS[kind], *[NAMES[card] for card in cards_of(move)]]
    if kind == TAKE:
        words.append(str(depth_of(move)))
    elif kind == STEAL:
        words.append(f"m{index_of(move) + 1}.{spot_of(move) + 1}")
    elif kind in (LAY, CALL):
        words.append(f"m{index_of(move) + 1} {ENDS[spot_of(move)]}".rstrip())
    return " ".join(words)


@final
@mypyc_attr(acyclic=True)
class Move:
    """A move, as `legal_moves()` lists it. `str(move)` is its notation."""

    def __init__(self, code: i64) -> None:
        self.code: Final = code

    @property
    def kind(self) -> str:
        """The first word of the notation."""
        return KINDS[kind_of(self.code)]

    @property
    def cards(self) -> tuple[str, ...]:
        """The cards that leave the hand."""
        return tuple([NAMES[card] for card in cards_of(self.code)])

    @property
    def count(self) -> int:
        """How many cards a take picks up; otherwise 0."""
        return depth_of(self.code) if kind_of(self.code) == TAKE else 0

    @property
    def meld(self) -> int | None:
        """The number of the meld that a lay-off, steal or call goes to."""
        return index_of(self.code) + 1 if kind_of(self.code) in (LAY, STEAL, CALL) else None

    @property
    def place(self) -> int | None:
        """The place of the wild that a steal takes."""
        return spot_of(self.code) + 1 if kind_of(self.code) == STEAL else None

    @property
    def end(self) -> str | None:
        """Where a lay-off or call joins a run: "low" or "high"."""
        return (ENDS[spot_of(self.code)] or None) if kind_of(self.code) in (LAY, CALL) else None

    def __str__(self) -> str:
        return move_text(self.code)

    def __repr__(self) -> str:
        return f"<Move {move_text(self.code)}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self.code == other.code

    def __hash__(self) -> int:
        return self.code

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (self.code,)


# Most legal moves are discards, so these are made once. By card.
DISCARDS: Final = [Move(discard(card)) for card in range(len(NAMES))]
