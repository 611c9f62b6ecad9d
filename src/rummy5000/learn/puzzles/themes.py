"""What the themes are called."""

from typing import NamedTuple

from rummy5000.engine.rules.option_kinds import Cards, cards
from rummy5000.learn.puzzles.missed import LEAST_MISSED
from rummy5000.words import Text, t, tc

ANY, OWN_GAMES = "", "own"


class Theme(NamedTuple):
    title: Text
    summary: Text
    emblem: Cards


THEMES = {
    ANY: Theme(t("A bit of everything"), t("Any theme, at your level."), cards("JH QH KH")),
    "go_out": Theme(
        tc("a puzzle's theme", "Going out"),
        t("Play all but one card, and discard that."),
        cards("8D 9D 10D"),
    ),
    "deep_pickup": Theme(
        tc("a puzzle's theme", "Deep pickups"),
        t("The answer lies three cards down the pile, or more."),
        cards("9C 4D 9S"),
    ),
    "steal": Theme(
        tc("a puzzle's theme", "Steals"),
        t("Free a wild from the table, and use it again."),
        cards("5H 2S* 7H"),
    ),
    "steal_chain": Theme(
        t("Chains of steals"),
        t("Two steals or more in one turn."),
        cards("2D* 8S 2C*"),
    ),
    "wild_placement": Theme(
        t("Placing a wild"),
        t("The obvious place for it is the wrong one."),
        cards("AS AD 2H*"),
    ),
    "floating": Theme(
        tc("a puzzle's theme", "Floating"),
        t("Play every card, or keep one back to go out?"),
        cards("3C 4C 5C"),
    ),
    OWN_GAMES: Theme(
        t("From your own games"),
        t("Turns where you missed going out, or {points} points or more.", points=LEAST_MISSED),
        cards("back back AH"),
    ),
}
