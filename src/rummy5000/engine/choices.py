"""Read-only questions for the seat to move: what can I do with these cards, or this depth?

The answers depend only on what that seat can see.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Literal

from rummy5000.engine.core import legal, moves
from rummy5000.engine.core.cards import NAMES, NO_CARD, names_of, parse_card
from rummy5000.engine.core.debts import payments
from rummy5000.engine.core.melds import picture
from rummy5000.engine.core.moves import Move
from rummy5000.engine.core.position import NOBODY, Position
from rummy5000.engine.errors import IllegalMove, MalformedMove
from rummy5000.engine.names import card_symbol
from rummy5000.engine.notation.readings import lay_off_readings, meld_readings, roles_of, try_moves
from rummy5000.engine.notation.refusals import cannot_play, not_a_meld
from rummy5000.engine.round import Round, hand_of, position_of
from rummy5000.engine.view import MeldView
from rummy5000.words import Text, t

PlayKind = Literal["meld", "lay", "steal"]
DiscardWarning = Literal["wild", "playable"]


@dataclass(frozen=True)
class Play:
    """One way to put all the chosen cards on the table."""

    kind: PlayKind
    meld: int  # its number, new or old
    moves: tuple[Move, ...]
    picture: MeldView  # the meld afterwards
    points: int
    floats: bool
    goes_out: bool


@dataclass(frozen=True)
class Choices:
    plays: tuple[Play, ...]
    why_not: Text | None  # when there is no play
    discard: Move | None
    discard_why_not: Text | None
    discard_warning: DiscardWarning | None


@dataclass(frozen=True)
class Pickup:
    cards: tuple[str, ...]  # deepest first
    debt: str | None
    way: tuple[Move, ...]  # one way to pay it
    why_not: Text | None


def after_moves(round_: Round, moves: Iterable[Move | str]) -> Round:
    """A copy of the round with these moves made."""
    trial = round_.copy()
    for move in moves:
        trial.play(move)
    return trial


def moves_meant(round_: Round, typed: Iterable[str]) -> list[Move]:
    """The moves that the engine makes of some notation, where a long meld is several."""
    return [move for _, move in after_moves(round_, typed).moves[len(round_.moves) :]]


def with_cards(round_: Round, cards: Sequence[str]) -> Choices:
    position = position_of(round_)
    chosen = [parse_card(card) for card in cards]
    if NO_CARD in chosen:
        raise MalformedMove("malformed", t("Those are not all cards."))
    plays, why_not = _plays(position, chosen)
    if len(chosen) != 1:
        return Choices(plays, why_not, None, t("Choose one card to discard."), None)
    discard = moves.discard(chosen[0])
    after = try_moves(position, [discard])
    if isinstance(after, IllegalMove):
        return Choices(plays, why_not, None, after.message, None)
    return Choices(plays, why_not, Move(discard), None, _warning(position, chosen[0]))


def with_depth(round_: Round, depth: int) -> Pickup:
    position = position_of(round_)
    depth = max(0, min(depth, len(position.pile) + 1))
    cards = names_of(position.pile[-depth:]) if depth else ()
    after = try_moves(position, [moves.take(depth)])
    if isinstance(after, IllegalMove):
        return Pickup(cards, None, (), after.message)
    way = tuple(Move(play) for play in payments(after))
    return Pickup(cards, cards[0] if after.in_debt() else None, way, None)


def ready_melds(round_: Round, including: Sequence[str] = ()) -> tuple[Play, ...]:
    """The new melds that need no wild, each as long as the hand can make it. The richest first."""
    position = position_of(round_)
    naturals = [
        card
        for card in map(parse_card, hand_of(round_, position.seat))
        if not position.terms.is_wild(card)
    ]

    def new_melds(cards: Counter[int]) -> list[Play]:
        return [play for play in _plays(position, [*cards.elements()])[0] if play.kind == "meld"]

    found: list[Counter[int]] = []
    for move in legal.legal_moves(position):
        if moves.kind_of(move) != moves.MELD or moves.wild_places_of(move):
            continue
        cards = Counter(moves.cards_of(move))
        if any(cards <= longer for longer in found):
            continue
        while grown := [
            more for card in Counter(naturals) - cards if new_melds(more := cards + Counter([card]))
        ]:
            cards = grown[0]
        found.append(cards)
    wanted = Counter(map(parse_card, including))
    plays = [play for cards in found if wanted <= cards for play in new_melds(cards)]
    return tuple(sorted(plays, key=lambda play: -play.points))


def thieves(before: Round, after: Round, number: int) -> tuple[str, ...] | None:
    """The cards that could steal the wilds just put in a meld, or None if no wild was put there."""
    old, new = (position_of(round_).table.melds for round_ in (before, after))
    index = number - 1
    earlier = picture(old[index], index).cards if index < len(old) else ()
    cards = picture(new[index], index).cards
    added = Counter((laid.card, laid.stands_for) for laid in cards if laid.wild)
    added -= Counter((laid.card, laid.stands_for) for laid in earlier)
    places = [place for place, laid in enumerate(cards) if (laid.card, laid.stands_for) in added]
    if not places:
        return None
    # A natural on the table never leaves it.
    melded = Counter(NAMES[card] for meld in new for card in meld.cards)
    fitting = reduce(or_, map(new[index].thieves, places))
    return tuple(
        name
        for card, name in enumerate(NAMES)
        if fitting >> card & 1 and melded[name] < after.deck.count(name)
    )


def _warning(position: Position, card: int) -> DiscardWarning | None:
    if position.hand().size == 1:
        return None  # it goes out, and nobody can call it
    if position.terms.is_wild(card):
        return "wild"
    return "playable" if position.playable() >> card & 1 else None


def _plays(position: Position, cards: list[int]) -> tuple[tuple[Play, ...], Text | None]:
    if error := cannot_play(position, cards):
        return (), error.message
    if not cards:
        return (), t("Choose the cards to play.")
    plays: list[Play] = []
    errors: list[IllegalMove] = []
    for kind, index, series in _candidates(position, cards):
        after = try_moves(position, series)
        if isinstance(after, IllegalMove):
            errors.append(after)
        else:
            plays.append(_play(position, after, kind, index, series))
    if plays:
        return tuple(plays), None
    if errors:
        return (), errors[0].message
    if len(cards) == 1 and position.table.melds:
        card = card_symbol(NAMES[cards[0]])
        return (), t("The {card} fits no meld, and a new one needs three cards.", card=card)
    return (), not_a_meld(position, cards).message


def _candidates(position: Position, cards: list[int]) -> Iterator[tuple[PlayKind, int, list[int]]]:
    melds = position.table.melds
    if len(cards) >= 3:
        for reading in meld_readings(position, cards, roles_of(position, cards)):
            yield "meld", len(melds), reading.plays(position)
    for index, meld in enumerate(melds):
        for series in lay_off_readings(position, cards, index):
            yield "lay", index, series
        for place in range(meld.size if len(cards) == 1 else 0):
            if meld.thieves(place) >> cards[0] & 1:
                yield "steal", index, [moves.steal(cards[0], index, place)]


def _play(before: Position, after: Position, kind: PlayKind, index: int, series: list[int]) -> Play:
    hand = after.hands[before.seat]
    goes_out = after.went_out == before.seat
    return Play(
        kind=kind,
        meld=index + 1,
        moves=tuple(Move(move) for move in series),
        picture=picture(after.table.melds[index], index),
        points=hand.points - before.hand().points,
        floats=hand.size == 0 and after.went_out == NOBODY,
        goes_out=goes_out,
    )
