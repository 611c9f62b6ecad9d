"""The ways in which several cards can go on the table together, as series of moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import ACE, HIGH_ACE, KING, ONE_SUIT
from rummy5000.engine.core.melds import cards_for
from rummy5000.engine.core.moves import HIGH, LOW, ON_SET, RUN
from rummy5000.engine.core.position import Position
from rummy5000.engine.core.referee import objection
from rummy5000.engine.core.terms import LONGEST_RUN
from rummy5000.engine.errors import IllegalMove
from rummy5000.engine.notation.refusals import refusal

ANYTHING = -1  # as a mask: every card


@dataclass(frozen=True)
class Reading:
    """A new meld of any length, with its cards in place."""

    shape: int
    cards: tuple[int, ...]
    wild_cards: int

    @property
    def is_run(self) -> bool:
        return bool(self.shape & RUN)

    def __str__(self) -> str:
        wilds = sum((self.wild_cards >> card & 1) << at for at, card in enumerate(self.cards))
        return moves.meld_text(self.shape, self.cards, wilds)

    def plays(self, position: Position) -> list[int]:
        """Three cards and lay-offs, starting from three that hold no more wilds than allowed."""
        cards, index, start = list(self.cards), len(position.table.melds), 0
        wild = [position.terms.is_wild(card) for card in cards]
        most = position.terms.most_wilds
        if self.is_run:
            start = next((at for at in range(len(cards) - 2) if sum(wild[at : at + 3]) <= most), 0)
        else:
            fit = [at for at in range(len(cards)) if not wild[at] or sum(wild[: at + 1]) <= most]
            later = [at for at in range(len(cards)) if at not in fit[:3]]
            cards = [cards[at] for at in fit[:3] + later]
        first, second, third = cards[start : start + 3]
        return [
            moves.meld(self.shape + start, first, second, third, self.wild_cards),
            *(
                moves.lay(card, index, HIGH if self.is_run else ON_SET)
                for card in cards[start + 3 :]
            ),
            *(moves.lay(card, index, LOW) for card in reversed(cards[:start])),
        ]


def roles_of(position: Position, cards: Sequence[int]) -> list[int]:
    """What each card may stand for, as a mask, when nothing is declared."""
    return [ANYTHING if position.terms.is_wild(card) else 1 << card for card in cards]


def meld_readings(position: Position, cards: Sequence[int], roles: Sequence[int]) -> list[Reading]:
    """Every set and run that these three or more cards can be."""
    wild_cards = position.terms.wilds
    narrowest = max(roles, default=ANYTHING)  # a natural card, which rules most shapes out at once
    found = [
        Reading(rank, tuple(cards), wild_cards)
        for rank in range(ACE, KING + 1)
        if narrowest & cards_for(rank, 0) and all(role & cards_for(rank, 0) for role in roles)
    ]
    suits = [suit for suit in range(4) if all(role >> 16 * suit & ONE_SUIT for role in roles)]
    for suit in suits if len(cards) <= LONGEST_RUN else ():
        for low in range(ACE, HIGH_ACE - len(cards) + 2):
            shape = moves.run_shape(suit, low)
            placed = _placed(cards, roles, [cards_for(shape, at) for at in range(len(cards))])
            if placed is not None:
                found.append(Reading(shape, placed, wild_cards))
    return found


def lay_off_readings(position: Position, cards: Sequence[int], index: int) -> list[list[int]]:
    """Every way to lay all these cards off on one meld."""
    meld = position.table.melds[index]
    roles = roles_of(position, cards)
    if not meld.is_run:
        fits = all(role & cards_for(meld.shape, 0) for role in roles)
        return [[moves.lay(card, index, ON_SET) for card in cards]] if fits else []
    found = []
    for below in range(len(cards) + 1):
        above = len(cards) - below
        if meld.low() - below < ACE or meld.high() + above > HIGH_ACE:
            continue
        places = [*range(-1, -below - 1, -1), *range(meld.size, meld.size + above)]
        placed = _placed(cards, roles, [cards_for(meld.shape, at) for at in places])
        if placed is not None:
            ends = [LOW] * below + [HIGH] * above
            found.append([moves.lay(c, index, end) for c, end in zip(placed, ends, strict=True)])
    return found


def _placed(cards: Sequence[int], roles: Sequence[int], gaps: list[int]) -> tuple[int, ...] | None:
    """The cards in the order of the gaps that they fill. Free wilds keep their own order."""
    fillers = reduce(or_, gaps, 0)
    for role in roles:
        if not role & fillers:
            return None
    placed: dict[int, int] = {}
    for card, role in sorted(zip(cards, roles, strict=True), key=lambda pair: pair[1] == ANYTHING):
        gap = next((at for at, gap in enumerate(gaps) if gap & role and at not in placed), None)
        if gap is None:
            return None
        placed[gap] = card
    return tuple(placed[at] for at in range(len(gaps)))


def try_moves(position: Position, plays: Sequence[int]) -> Position | IllegalMove:
    """The position after a series of moves, or the refusal of the first that is illegal."""
    position = position.copy()
    for move in plays:
        if objection(position, move):
            return refusal(position, move)
        position.apply(move)
    return position
