"""The strategy page's tips, and what each is worth. `benchmarks/strategy.py` measures that."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from rummy5000.engine.rules.option_kinds import Picture, cards
from rummy5000.words import Text, t, tn


@dataclass(frozen=True)
class Tip:
    title: Text
    text: Text
    picture: Picture
    rival: Text  # the habit that it was measured against


TIPS = {
    "steal": Tip(
        t("Steal every wild you can"),
        t(
            "A stolen wild scores 100 points for you, and its owner scores your card instead. "
            "Before you lay a card off, look for a wild that it could replace."
        ),
        (cards("4H 7S* 6H"), "+", cards("5H"), "→", cards("4H 5H 6H"), "+", cards("7S*")),
        t("The other bot never steals."),
    ),
    "meld_early": Tip(
        t("Do not hoard aces and wilds"),
        t(
            "They score only on the table, and whoever goes out first collects them from your "
            "hand. Meld aces as soon as you can, even if it takes a wild to bring two aces down."
        ),
        (
            cards("AS AD", t("in hand")),
            "+",
            cards("7C*"),
            "→",
            cards("AS AD 7C*", tn("{count} point", "{count} points", 300)),
        ),
        t("The other bot keeps aces and wilds back until it can go out."),
    ),
    "hide_wilds": Tip(
        t("Put wilds out of reach"),
        t(
            "Count the cards that could steal it. In the middle of a run there is one. At the end "
            "of a run, or beside a pair, there are two. On a set of all four suits there are none."
        ),
        (
            cards("9C 9D 7S*", t("two thieves")),
            cards("4H 7S* 6H", t("one thief")),
            cards("KC KD KH KS 7S*", t("no thieves")),
        ),
        t("The other bot puts a wild in the first place it fits."),
    ),
    "save_wilds": Tip(
        t("With no safe place, wait a little"),
        t(
            "Early in a round, keep a wild that could be stolen, unless it brings an ace down. "
            "Play it as soon as an opponent is down to three cards."
        ),
        (
            cards("back back back back back back", t("time to wait")),
            cards("back back back", t("play it now")),
        ),
        t("The other bot plays every wild at once."),
    ),
    "leave_scraps": Tip(
        t("Do not dig for small change"),
        t(
            "A handful of discards for a 15-point meld leaves you further from going out, with "
            "more to be caught holding. Draw instead: the stock is where the aces and wilds are."
        ),
        (
            cards("3D QS 9H 5C JD", t("five cards")),
            "→",
            cards("3D 3H 3S", tn("{count} point", "{count} points", 15)),
        ),
        t("The other bot digs for any meld or lay-off."),
    ),
    "dig": Tip(
        t("Dig for a prize"),
        t(
            "Read the whole pile every turn, and go deep when it brings an ace, a wild or a steal."
            " Careful opponents seldom leave one there, so against them the chance is rare."
        ),
        (cards("8C AH 4S", t("the pile")), "+", cards("8D 8S", t("your pair"))),
        t("The other bot takes only the top discard."),
    ),
    "read_discards": Tip(
        t("Watch what the next player takes"),
        t(
            "Their upcard and their pickups show what they are collecting. Of two cards that you "
            "can spare, discard the one that is no use to them. Small cards are all that is at "
            "stake."
        ),
        (cards("9H", t("they took")), cards("9S 10H", t("so keep")), cards("2C", t("and discard"))),
        t("The other bot discards its cheapest loose card."),
    ),
    "short_melds": Tip(
        t("Short melds or long?"),
        t(
            "Three cards laid now are safe, but give everyone a place to lay off. Waiting for a "
            "fourth keeps that from them, at the risk of being caught. The two came out even."
        ),
        (cards("5C 6C 7C", t("now")), t("or"), cards("5C 6C 7C 8C", t("later"))),
        t("The other bot waits for a fourth card."),
    ),
    "keep_aces": Tip(
        t("Cling to a lone ace?"),
        t(
            "It is worth 100 if you meld it, and 100 to whoever catches you with it. Always "
            "picking one up and keeping it did no better than treating it as a dear but ordinary "
            "card."
        ),
        (cards("AH 4C 9D JS"),),
        t("The other bot leaves a lone ace, and discards one when its other cards are paired."),
    ),
}


@cache
def measured() -> dict[str, Any]:
    figures: dict[str, Any] = json.loads((files("rummy5000.learn") / "strategy.json").read_bytes())
    return figures
