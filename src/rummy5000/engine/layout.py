"""Setting out the cards of a round that starts in mid-play, and not from a deal."""

from rummy5000.engine.core.cards import CARD_OF, NO_CARD, RANKS, bit, rank_of, suit_of
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.melds import Meld
from rummy5000.engine.core.moves import run_shape
from rummy5000.engine.core.position import IDLE_LAPS, NOBODY, PHASES, Position
from rummy5000.engine.core.terms import Terms
from rummy5000.engine.view import Layout, MeldView


def set_out(layout: Layout, terms: Terms, deck: tuple[str, ...]) -> Position:
    """The deck's other cards fill the hands, seat by seat, and the rest are the stock."""
    rest = list(deck)
    for card in layout.cards:
        rest.remove(card)
    hands = [Hand(terms) for _ in layout.known]
    for seat, hand in enumerate(hands):
        hand.points = layout.points[seat]
        for card in (*layout.known[seat], *(rest.pop(0) for _ in range(layout.hidden(seat)))):
            hand.add(CARD_OF[card])

    position = Position(terms, hands, _codes(rest[::-1]), _codes(layout.pile), layout.to_move)
    for index, meld in enumerate(_meld(each, terms) for each in layout.melds):
        position.table = position.table.with_meld(index, meld, sum(map(bit, set(meld.cards))))
    position.phase = PHASES.index(layout.phase)
    if layout.discarder is not None:
        position.turn = position.discarder = layout.discarder
    position.went_out = NOBODY if layout.went_out is None else layout.went_out
    # Where only the first lap earns a last turn, that lap is taken to be over.
    if layout.went_out is not None or terms.first_lap_only:
        position.last_turns = sum(bit(seat) for seat in layout.last_turns if seat != layout.to_move)
    owed = _codes(layout.debts)
    position.debt = next((card for card in owed if not terms.is_wild(card)), NO_CARD)
    position.wild_debts = sum(map(terms.is_wild, owed))
    position.banned = NO_CARD if layout.banned is None else CARD_OF[layout.banned]
    position.closed = sum(bit(number - 1) for number in set(layout.closed))
    position.began_floating = layout.began_floating
    position.idle_turns = IDLE_LAPS * len(hands) * layout.stalled
    return position


def _codes(cards: tuple[str, ...] | list[str]) -> bytes:
    return bytes(CARD_OF[card] for card in cards)


def _meld(meld: MeldView, terms: Terms) -> Meld:
    first = meld.cards[0].stands_for
    if meld.kind == "set":
        shape = RANKS.index(first) + 1
    else:
        shape = run_shape(suit_of(CARD_OF[first]), rank_of(CARD_OF[first]))
    cards, owners = _codes([c.card for c in meld.cards]), bytes(c.owner for c in meld.cards)
    wilds = sum(card.wild << place for place, card in enumerate(meld.cards))
    return Meld(terms, shape, cards, owners, wilds)
