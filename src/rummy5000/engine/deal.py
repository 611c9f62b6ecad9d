"""The deck and the uneven deal (rules 1 to 5)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Final

from mypy_extensions import i64

from rummy5000.engine.core.cards import JOKER, NAMES, NO_CARD, RANKS, SUITS, card_at, parse_card
from rummy5000.engine.errors import DeckError, Misdeal, SetupError
from rummy5000.engine.rules import Rules
from rummy5000.words import Message, t

_PACK: Final = [rank + suit for suit in SUITS for rank in RANKS]
_PACK_WITHOUT_TWOS: Final = [card for card in _PACK if card[:-1] != "2"]


def full_deck(rules: Rules, players: int) -> list[str]:
    pack = _PACK if rules.twos else _PACK_WITHOUT_TWOS
    return (pack + ["JK"] * rules.jokers) * rules.packs_for(players)


def read_deck(deck: Iterable[object], rules: Rules, players: int) -> list[str]:
    """The deck as it is printed, once it is known to be exactly the packs in play."""
    cards: list[int] = []
    for text in deck.split() if isinstance(deck, str) else deck:
        card = parse_card(text) if isinstance(text, str) else NO_CARD
        if card == NO_CARD:
            raise DeckError(
                t(
                    "Card {number} of the deck, {text}, is not a card.",
                    number=len(cards) + 1,
                    text=repr(text)[:20],
                )
            )
        cards.append(card)
    wanted = full_deck(rules, players)
    if not _whole_packs(cards, len(wanted), rules, players):
        raise DeckError(_deck_fault(Counter([NAMES[card] for card in cards]), Counter(wanted)))
    return [NAMES[card] for card in cards]


def _whole_packs(cards: list[int], size: int, rules: Rules, players: int) -> bool:
    """With the right size and no card too often, none can be missing."""
    packs = rules.packs_for(players)
    spare = [packs] * len(NAMES)
    spare[JOKER] = packs * rules.jokers
    for suit in range(0 if rules.twos else 4):
        spare[card_at(suit, 2)] = 0
    for card in cards:
        if spare[card] == 0:
            return False
        spare[card] -= 1
    return len(cards) == size


def _deck_fault(found: Counter[str], wanted: Counter[str]) -> Message:
    count, lacking, extra = wanted.total(), _some(wanted - found), _some(found - wanted)
    if not extra:
        return t(
            "The deck must be the {count} cards in play, but it lacks {cards}.",
            count=count,
            cards=lacking,
        )
    if not lacking:
        return t(
            "The deck must be the {count} cards in play, but it has too many of {cards}.",
            count=count,
            cards=extra,
        )
    return t(
        "The deck must be the {count} cards in play, but it lacks {lacking} "
        "and has too many of {extra}.",
        count=count,
        lacking=lacking,
        extra=extra,
    )


def _some(cards: Counter[str]) -> str:
    return " ".join(list(cards)[:6]) + (" …" if len(cards) > 6 else "")


def check_dealer(dealer: int, players: int) -> None:
    if not 0 <= dealer < players:
        raise SetupError(
            t(
                "The dealer must be a seat from 0 to {last}, not {seat}.",
                last=players - 1,
                seat=str(dealer),
            )
        )


def deal_count(upcard: str, rules: Rules) -> int:
    """How many more cards an upcard brings, face down."""
    return _number_of(upcard, rules) - (1 if rules.upcard_counts else 0)


def _number_of(upcard: str, rules: Rules) -> int:
    rank = upcard[:-1]
    if upcard == "JK":
        return rules.deal_joker
    if rank == "A":
        return rules.deal_ace
    return int(rank) if rank.isdigit() else rules.deal_faces["JQK".index(rank)]


def wild_ranks(card: str, rules: Rules) -> tuple[str, ...]:
    """The ranks that are wild when the dealer turns up this card, its own first."""
    turned = () if card == "JK" or card[:-1] in rules.always_wild else (card[:-1],)
    return (*turned, *rules.always_wild)


def deal_order(upcards: Sequence[str], dealer: int, rules: Rules) -> list[int]:
    """The seat that gets each card from the top of the deck. `upcards` are in the order dealt."""
    players = len(upcards)
    seats = [(dealer + 1 + step) % players for step in range(players)]
    counts = [deal_count(upcard, rules) for upcard in upcards]
    order = seats.copy()
    for lap in range(max(counts)):
        for step in range(players):
            if lap < counts[step]:
                order.append(seats[step])
    if rules.wild_from == "extra_card":
        order.append(dealer)
    return order


def wild_card_place(order: list[int], players: int, rules: Rules) -> int:
    """Where in the deck the card is that sets the wild rank."""
    return len(order) - 1 if rules.wild_from == "extra_card" else players - 1


def check_deal(deck: Sequence[str], players: int, rules: Rules) -> None:
    needed = players + (1 if rules.wild_from == "extra_card" else 0)
    for place in range(players):
        needed += deal_count(deck[place], rules)
    if needed + 2 > len(deck):
        raise Misdeal(
            t(
                "A misdeal: these upcards call for {needed} of the {count} cards, "
                "and the pile and the stock need one each. Shuffle again.",
                needed=needed,
                count=len(deck),
            )
        )


def shuffle(cards: list[str], rng: Random) -> None:
    """What `rng.shuffle` does, number for number, but compiled. It takes up to 255 cards.

    Each try at a place uses the top bits of one 32-bit word. Those words are fetched together, but
    never more of them than are sure to be needed.
    """
    size: i64 = len(cards)
    while size > 1:
        words = rng.randbytes(4 * (size - 1))
        for top in range(i64(3), i64(len(words)), 4):
            place = i64(words[top]) >> (8 - int(size).bit_length())
            if place < size:
                size -= 1
                cards[place], cards[size] = cards[size], cards[place]


def shuffled_deck(rules: Rules, players: int, dealer: int, rng: Random) -> list[str]:
    """A shuffled deck that is no misdeal."""
    deck = full_deck(rules, players)
    while True:
        shuffle(deck, rng)
        try:
            check_deal(deck, players, rules)
        except Misdeal:
            continue
        return deck


def cut(deck: Sequence[str], place: int) -> list[str]:
    """The deck with its top `place` cards moved to the bottom."""
    return [*deck[place:], *deck[:place]]
