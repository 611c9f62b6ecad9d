"""A number for every move. docs/lab.md lays the numbers out."""

from itertools import combinations_with_replacement
from typing import Final, final

from mypy_extensions import i64

from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import JOKER, bit, card_at, rank_of, suit_of
from rummy5000.engine.core.position import Position
from rummy5000.engine.deal import full_deck
from rummy5000.engine.rules import Rules

CARDS: Final = 53
# Where a meld says which rank is meant, a card is one of five things: a suit, or any wild.
_WILD: Final[i64] = 4
_FACES: Final = 5
_SETS: Final = list(combinations_with_replacement(range(_FACES), 3))
_SET_NUMBERS: Final = {sum([4**face for face in faces]): at for at, faces in enumerate(_SETS)}
_RUN_STARTS: Final = 12  # from A-2-3 to Q-K-A
_WILD_PATTERNS: Final = 8


def card_number(card: i64) -> i64:
    """Clubs from the ace up, then diamonds, hearts and spades, and last the joker."""
    if card == JOKER:
        return CARDS - 1
    return suit_of(card) * 13 + rank_of(card) - 1


def end_to_end(lengths: dict[str, int]) -> dict[str, range]:
    ranges, start = {}, 0
    for name, length in lengths.items():
        ranges[name] = range(start, start + length)
        start += length
    return ranges


@final
class Sizes:
    """The most that a table can hold, which fixes the shapes of the arrays."""

    def __init__(self, players: int, rules: Rules) -> None:
        ranks_in_a_set = 2 + len(rules.always_wild)  # its own, and those that are wild
        largest_set = (ranks_in_a_set * 4 + rules.jokers) * rules.packs_for(players)
        self.players: i64 = players
        self.cards: i64 = len(full_deck(rules, players))
        self.melds: i64 = self.cards // 3
        self.places: i64 = max(13, largest_set)  # in the longest meld
        self.last_turns = rules.last_turns != "none"


@final
class Actions:
    """Blocks of numbers, one for each kind of move. No two legal moves share a number.

    Numbers say where a card goes rather than which card it is wherever the table already implies
    that, which keeps the space small.
    """

    def __init__(self, sizes: Sizes) -> None:
        self._places = sizes.places
        self.blocks = end_to_end(
            {
                "draw": 1,
                "pass": 1,
                "discard": CARDS,
                "set": 13 * len(_SETS),
                "run": 4 * _RUN_STARTS * _WILD_PATTERNS,
                "take": sizes.cards,
                "rummy": sizes.melds * 2,
                "lay": sizes.melds * 2 * _FACES,
                "steal": sizes.melds * sizes.places * 4,
            }
        )
        self.count: i64 = self.blocks["steal"].stop
        # As attributes, which compiled code reads many times faster than a dictionary.
        self._draw: i64 = self.blocks["draw"].start
        self._pass: i64 = self.blocks["pass"].start
        self._discard: i64 = self.blocks["discard"].start
        self._set: i64 = self.blocks["set"].start
        self._run: i64 = self.blocks["run"].start
        self._take: i64 = self.blocks["take"].start
        self._rummy: i64 = self.blocks["rummy"].start
        self._lay: i64 = self.blocks["lay"].start
        self._steal: i64 = self.blocks["steal"].start

    def number(self, move: i64, position: Position) -> i64:
        kind = moves.kind_of(move)
        card, meld, spot = moves.card_of(move), moves.index_of(move), moves.spot_of(move)
        end = meld * 2 + (1 if spot == moves.HIGH else 0)
        if kind == moves.DISCARD:
            return self.discard(card)
        if kind == moves.MELD:
            return self._new_meld(move, position)
        if kind == moves.TAKE:
            return self._take + moves.depth_of(move) - 1
        if kind == moves.CALL:
            return self._rummy + end
        if kind == moves.LAY:
            return self._lay + end * _FACES + _face(card, position)
        if kind == moves.STEAL:
            return self._steal + (meld * self._places + spot) * 4 + _thief(move, position)
        return self._draw if kind == moves.DRAW else self._pass

    def discard(self, card: i64) -> i64:
        return self._discard + card_number(card)

    def _new_meld(self, move: i64, position: Position) -> i64:
        shape = moves.shape_of(move)
        if shape & moves.RUN:
            run = (shape >> 4 & 3) * _RUN_STARTS + (shape & 15) - 1
            return self._run + run * _WILD_PATTERNS + moves.wild_places_of(move)
        faces: i64 = 0
        for card in moves.cards_of(move):
            faces += bit(2 * _face(card, position))
        return self._set + (shape - 1) * len(_SETS) + _SET_NUMBERS[faces]


def _face(card: i64, position: Position) -> i64:
    return _WILD if position.terms.is_wild(card) else suit_of(card)


def _thief(steal: i64, position: Position) -> i64:
    """In a set, the suit put in. In a run, 0 for the wild's own card and 1 for the other end."""
    meld, card = position.table.melds[moves.index_of(steal)], moves.card_of(steal)
    if not meld.is_run:
        return suit_of(card)
    return 0 if card == card_at(meld.suit(), meld.low() + moves.spot_of(steal)) else 1
