"""A position's melds: what each card stands for, and who scores it."""

from collections.abc import Sequence
from dataclasses import replace

from rummy5000.engine.core.cards import CARD_OF, JOKER
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.melds import picture
from rummy5000.engine.core.position import NOBODY, PLAY, Position
from rummy5000.engine.core.terms import Terms
from rummy5000.engine.errors import AmbiguousMove, IllegalMove
from rummy5000.engine.notation.parser import read_move
from rummy5000.engine.view import MeldView
from rummy5000.records.position.entered import PositionError
from rummy5000.words import t

Laid = tuple[str, str, int]  # a card, its "=" and role if it has them, and its owner or NOBODY

_GUESSES_KEPT = 100


def read_meld(number: int, laid: Sequence[Laid], terms: Terms) -> MeldView:
    """The engine reads it as a move, so a position has only melds that could be made."""
    hand = Hand(terms)
    for code in (*(CARD_OF[card] for card, _, _ in laid), JOKER):  # and one to discard
        hand.add(code)
    position = Position(terms, [hand, Hand(terms)], b"", b"", 0)
    position.phase = PLAY
    try:
        for move in read_move(position, f"meld {' '.join(card + role for card, role, _ in laid)}"):
            position.apply(move)
    except IllegalMove as error:
        readings = error.readings if isinstance(error, AmbiguousMove) else ()
        reason = t("Meld {number}: {reason}", number=number, reason=error.message)
        raise PositionError(reason, meld=number, readings=readings) from None

    meld = picture(position.table.melds[0], 0)
    typed, cards = dict(enumerate(laid)), {}
    for card in meld.cards:
        place = next(at for at in typed if typed[at][0] == card.card)
        cards[place] = replace(card, owner=typed.pop(place)[2])
    places = sorted(cards) if meld.kind == "set" else cards  # a steal names its wild by place
    return MeldView(number, meld.kind, tuple(cards[place] for place in places))


def with_owners(
    melds: Sequence[MeldView], points: Sequence[int | None], otherwise: int
) -> list[MeldView]:
    """Cards with no owner go where they best add up to each seat's points, in whole melds.

    What no seat's points account for goes to a seat whose points are not given, `otherwise` first.
    """
    seats = sorted(range(len(points)), key=lambda seat: (seat - otherwise) % len(points))
    # The points still to account for, and the last owner: how often a meld was split, and by whom.
    guesses: dict[tuple[tuple[int, ...], int], tuple[int, tuple[int, ...]]]
    guesses = {(tuple(each or 0 for each in points), NOBODY): (0, ())}
    for meld in melds:
        for place, card in enumerate(meld.cards):
            onward = []
            for (left, last), (splits, owners) in guesses.items():
                for seat in seats if card.owner == NOBODY else [card.owner]:
                    less = 0 if points[seat] is None else card.points
                    after = (*left[:seat], left[seat] - less, *left[seat + 1 :])
                    split = splits + (place > 0 and seat != last)
                    onward.append(((after, seat), (split, (*owners, seat))))
            onward.sort(key=lambda guess: (-min(*guess[0][0], 0), guess[1][0]))
            guesses = {}
            for key, guess in onward:
                if len(guesses) < _GUESSES_KEPT:
                    guesses.setdefault(key, guess)
    best = min(guesses, key=lambda key: sum(map(abs, key[0])))
    found = iter(guesses[best][1])
    return [replace(m, cards=tuple(replace(c, owner=next(found)) for c in m.cards)) for m in melds]
