"""A number for every move. docs/bots.md lays the numbers out."""

from itertools import accumulate, combinations_with_replacement

from rummy5000 import Move, View
from rummy5000.engine.core.cards import ACE, RANKS, SUITS
from rummy5000.engine.core.moves import RUN, shape_of
from rummy5000.env.sizes import CARD_NUMBERS, CARDS, Sizes

# Where a meld says which rank is meant, a card is one of five things: a suit, or any wild.
_WILD = len(SUITS)
_FACES = _WILD + 1
_SETS: dict[tuple[int, ...], int] = {
    faces: at for at, faces in enumerate(combinations_with_replacement(range(_FACES), 3))
}
_RUN_STARTS = 12  # from A-2-3 to Q-K-A
_WILD_PATTERNS = 8
_ENDS = 2


class Actions:
    """Blocks of numbers, one for each kind of move.

    No two of a view's legal moves share a number. Numbers say where a card goes rather than which
    card it is wherever the table already implies that, which keeps the space small.
    """

    def __init__(self, sizes: Sizes) -> None:
        self._places = sizes.places
        lengths = {
            "draw": 1,
            "pass": 1,
            "discard": len(CARDS),
            "set": len(RANKS) * len(_SETS),
            "run": len(SUITS) * _RUN_STARTS * _WILD_PATTERNS,
            "take": sizes.cards,
            "rummy": sizes.melds * _ENDS,
            "lay": sizes.melds * _ENDS * _FACES,
            "steal": sizes.melds * sizes.places * len(SUITS),
        }
        self.count = sum(lengths.values())
        self.blocks = {
            name: range(end - lengths[name], end)
            for name, end in zip(lengths, accumulate(lengths.values()), strict=True)
        }

    def number(self, move: Move, view: View) -> int:
        """The action for one of the view's legal moves."""
        block, offset = self._locate(move, view)
        return self.blocks[block][offset]

    def _locate(self, move: Move, view: View) -> tuple[str, int]:
        meld = (move.meld or 1) - 1
        end = meld * _ENDS + (move.end == "high")
        match move.kind:
            case "discard":
                return "discard", CARD_NUMBERS[move.cards[0]]
            case "meld":
                return _locate_meld(move, view)
            case "take":
                return "take", move.count - 1
            case "rummy":
                return "rummy", end
            case "lay":
                return "lay", end * _FACES + _face(move.cards[0], view)
            case "steal":
                place = (move.place or 1) - 1
                return "steal", (meld * self._places + place) * len(SUITS) + _thief(move, view)
        return move.kind, 0


def _face(card: str, view: View) -> int:
    return _WILD if view.is_wild(card) else SUITS.index(card[-1])


def _locate_meld(move: Move, view: View) -> tuple[str, int]:
    shape = shape_of(move.code)
    if not shape & RUN:
        faces = tuple(sorted(_face(card, view) for card in move.cards))
        return "set", (shape - ACE) * len(_SETS) + _SETS[faces]
    suit, low = divmod(shape - RUN, 16)
    wilds = sum(view.is_wild(card) << place for place, card in enumerate(move.cards))
    return "run", (suit * _RUN_STARTS + low - ACE) * _WILD_PATTERNS + wilds


def _thief(move: Move, view: View) -> int:
    """In a set, the suit put in. In a run, 0 for the wild's own card and 1 for the other end."""
    assert move.meld is not None
    assert move.place is not None
    meld = view.melds[move.meld - 1]
    if meld.kind == "set":
        return _face(move.cards[0], view)
    return int(move.cards[0] != meld.cards[move.place - 1].stands_for)
