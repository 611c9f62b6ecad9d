"""Cards in a player's words."""

from collections.abc import Iterable

from rummy5000.engine.core.cards import SUIT_SYMBOLS, SUITS
from rummy5000.words import Message, Text, listed, t, tn

_JOKER = t("joker")
_RANKS = {"A": t("ace"), "J": t("jack"), "Q": t("queen"), "K": t("king")}
_RANK_PLURALS = {
    "A": t("aces"),
    "2": t("2s"),
    "3": t("3s"),
    "4": t("4s"),
    "5": t("5s"),
    "6": t("6s"),
    "7": t("7s"),
    "8": t("8s"),
    "9": t("9s"),
    "10": t("10s"),
    "J": t("jacks"),
    "Q": t("queens"),
    "K": t("kings"),
    "JK": t("jokers"),
}
_SUITS = dict(zip(SUITS, (t("clubs"), t("diamonds"), t("hearts"), t("spades")), strict=True))
_SYMBOLS = dict(zip(SUITS, SUIT_SYMBOLS, strict=True))


def rank_name(rank: str) -> Text:
    return _RANKS.get(rank, rank)


def rank_plural(rank: str) -> Message:
    """Such as "8s", "aces" or, for "JK", "jokers"."""
    return _RANK_PLURALS[rank]


def suit_name(suit: str) -> Message:
    return _SUITS[suit]


def card_name(card: str) -> Message:
    """A card as it is spoken: "7 of hearts"."""
    if card == "JK":
        return _JOKER
    return t("{rank} of {suit}", rank=rank_name(card[:-1]), suit=suit_name(card[-1]))


def card_symbol(card: str) -> Text:
    """A card as it is written: "7♥"."""
    return _JOKER if card == "JK" else card[:-1] + _SYMBOLS[card[-1]]


def card_list(cards: Iterable[str]) -> Message:
    """Such as "7♥, 8♥ and 9♥"."""
    return listed(map(card_symbol, cards))


def points(count: int) -> Message:
    return tn("{count} point", "{count} points", count)


def count(number: int, noun: str) -> str:
    """For the command line, which is English: "1 card", or "1,200 rounds"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def debts_named(natural: str | None, wilds: int) -> Message:
    """Such as "the 7♥ and 2 wilds". Wilds are alike, so they are counted."""
    owed = [t("the {card}", card=card_symbol(natural))] if natural else []
    if wilds == 1:
        owed.append(t("a wild"))
    elif wilds:
        owed.append(tn("{count} wild", "{count} wilds", wilds))
    return listed(owed)
