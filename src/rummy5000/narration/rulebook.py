"""How to play by a given set of house rules, in words and pictures.

What a house rule decides is said in that option's own sentence. The rest is written here.
"""

import re
from dataclasses import dataclass

from rummy5000.engine.core.cards import RANKS
from rummy5000.engine.rules import Rules
from rummy5000.engine.rules.house_rules import changed_keys, moot_options, sentence
from rummy5000.engine.rules.option_kinds import Cards, Picture, cards


@dataclass(frozen=True)
class Sentence:
    text: str
    house: bool = False  # it differs from the standard game


@dataclass(frozen=True)
class Passage:
    sentences: tuple[Sentence, ...]
    lead: str = ""
    picture: Picture = ()


@dataclass(frozen=True)
class Worth:
    cards: Cards
    points: int
    sentence: Sentence


@dataclass(frozen=True)
class Chapter:
    title: str
    passages: tuple[Passage, ...]
    values: tuple[Worth, ...] = ()

    @property
    def anchor(self) -> str:
        return "-".join(re.findall("[a-z]+", self.title.lower()))


def rulebook(rules: Rules) -> list[Chapter]:
    book = _Writer(rules)
    chapters = (
        book.aim,
        book.deal,
        book.melds,
        book.turn,
        book.steals,
        book.calls,
        book.round_end,
        book.scoring,
    )
    return [write() for write in chapters]


class _Writer:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.changed = changed_keys(rules)
        self.moot = moot_options(rules)
        # The pictures' ranks, chosen so that none is wild in every round.
        natural = [rank for rank in RANKS[3:] + RANKS[1:3] if rank not in rules.always_wild]
        runs = (RANKS[start : start + 4] for start in (3, 1, 2, *range(4, 10)))
        self.run = next(run for run in runs if all(rank in natural for rank in run))
        self.set, self.wild, self.other, *_ = (rank for rank in natural if rank not in self.run)

    def rule(self, key: str) -> Sentence | None:
        return (
            None if key in self.moot else Sentence(sentence(self.rules, key), key in self.changed)
        )

    def passage(self, *said: Sentence | str | None, lead: str = "", show: Picture = ()) -> Passage:
        sentences = (Sentence(s) if isinstance(s, str) else s for s in said if s)
        return Passage(tuple(sentences), lead, show)

    def aim(self) -> Chapter:
        aim = self.passage(
            "Score points by laying cards on the table, round after round.",
            self.rule("target"),
            "When a round ends with someone at that total or past it, the highest total wins. "
            "If it is shared, everyone plays on until one player is alone in front.",
        )
        return Chapter("The aim", (aim,))

    def deal(self) -> Chapter:
        rules, wild = self.rules, self.wild
        low = [rank for rank in RANKS[1:6] if rank not in rules.always_wild]
        hands = tuple(
            cards(f"{'back ' * int(rank)} {rank}{suit}", f"{rank} more")
            for rank, suit in ((low[0], "D"), (low[2], "C"))
        )
        wilds = cards(" ".join(f"{wild}{suit}*" for suit in "CDHS"), "all wild")
        return Chapter(
            "The deal",
            (
                self.passage(self.rule("packs"), self.rule("jokers"), lead="The cards"),
                self.passage(
                    "Everyone is dealt one card face up, and it says how many more they get face "
                    "down: a 2 to 10 brings its own number.",
                    self.rule("deal_faces"),
                    self.rule("deal_ace"),
                    self.rule("deal_joker"),
                    lead="Uneven hands",
                    show=hands,
                ),
                self.passage(
                    self.rule("wild_from"),
                    "If it is a joker, it makes no rank wild." if rules.jokers else None,
                    self.rule("always_wild") if rules.always_wild else None,
                    "A wild stands for any card: say which as you lay it.",
                    lead="Wild cards",
                    show=(cards(f"{wild}S*", "dealer"), "→", wilds),
                ),
                self.passage(
                    "The next card starts the discard pile, which is spread so that all of it "
                    "shows. The rest is the stock. The dealer’s left plays first, and deals the "
                    "next round.",
                    lead="The pile and the stock",
                ),
            ),
        )

    def melds(self) -> Chapter:
        a, b, c, d = self.run
        rank, wild = self.set, self.wild
        return Chapter(
            "Melds",
            (
                self.passage(
                    "Three or more cards of one rank.",
                    self.rule("set_limit"),
                    self.rule("all_wild_melds"),
                    lead="A set",
                    show=(cards(f"{rank}H {rank}D {rank}S"), cards(f"{c}C {c}D {wild}H*")),
                ),
                self.passage(
                    "Three or more cards in a row, in one suit. An ace is low or high, never "
                    "both: king, ace, 2 is no run.",
                    lead="A run",
                    show=(cards(f"{a}H {b}H {c}H"), cards(f"{b}S {wild}D* {d}S")),
                ),
                self.passage(
                    "Add a card to anyone’s meld, at either end of a run, even before you have "
                    "melded. It scores for you. Melds are never split, joined or rearranged.",
                    lead="Laying off",
                    show=(cards(f"{a}H {b}H {c}H"), "+", cards(f"{d}H")),
                ),
            ),
        )

    def turn(self) -> Chapter:
        a, _, c, _ = self.run
        rank = self.set
        plays = "meld and lay off" if self.rules.steal == "off" else "meld, lay off and steal wilds"
        may_keep = self.rules.top_discard == "keep"
        return Chapter(
            "Your turn",
            (
                self.passage(
                    "Draw from the stock, or take as many cards as you like from the top of the "
                    "pile. If you take two or more, the deepest must go on the table this turn.",
                    self.rule("top_discard"),
                    lead="1. Pick up",
                    show=(
                        cards(f"{rank}S {a}C {self.other}D", "take three"),
                        "→",
                        cards(f"{rank}H {rank}D {rank}S", "meld the deepest"),
                    ),
                ),
                self.passage(f"If you wish, {plays}, as often as you like.", lead="2. Play"),
                self.passage(
                    "Put one card face up on the pile.",
                    "If you took only the top discard, you may not put it straight back, unless "
                    "it is your last card."
                    if may_keep
                    else None,
                    lead="3. Discard",
                    show=(cards(f"{c}S", "your hand"), "→", cards(f"{a}D {c}S", "the pile")),
                ),
            ),
        )

    def steals(self) -> Chapter:
        if self.rules.steal == "off":
            return Chapter("Stealing wilds", (self.passage(self.rule("steal")),))
        a, b, c, d = self.run
        put_in, left = (a, (a, b, c)) if self.rules.steal == "exact" else (d, (b, c, d))
        picture = (
            cards(f"{self.wild}S* {b}H {c}H", f"wild as {a}♥"),
            "+",
            cards(f"{put_in}H", "yours"),
            "→",
            cards(" ".join(f"{rank}H" for rank in left)),
        )
        return Chapter(
            "Stealing wilds",
            (
                self.passage(
                    self.rule("steal"), "In a set, any card of its rank will do.", show=picture
                ),
                self.passage(
                    "The wild goes to your hand.",
                    self.rule("stolen_wild"),
                    self.rule("steal_credit"),
                ),
            ),
        )

    def calls(self) -> Chapter:
        if not self.rules.rummy_call:
            return Chapter("“Rummy!”", (self.passage(self.rule("rummy_call")),))
        rank = self.set
        meld = f"{rank}H {rank}D {rank}S"
        call = self.passage(
            self.rule("rummy_call"),
            "The first to call scores it.",
            self.rule("caller_may_meld"),
            self.rule("after_rummy"),
            "A discard that ends the round cannot be called.",
            show=(cards(f"{rank}C", "discard"), "→", cards(f"{meld} {rank}C", "“Rummy!”")),
        )
        return Chapter("“Rummy!”", (call,))

    def round_end(self) -> Chapter:
        out = "Discard your last card and you go out, which ends the round."
        if self.rules.last_card == "float":
            floating = self.passage(
                self.rule("last_card"),
                "On each turn after that you draw from the stock, never the pile. If the card "
                "fits a meld you must play it, and float on. If not, discard it and go out.",
                "You may still call “Rummy!”." if self.rules.rummy_call else None,
                lead="Floating",
            )
            going_out = [self.passage(out, lead="Going out"), floating]
        else:
            going_out = [self.passage(out, self.rule("last_card"), lead="Going out")]
        stock_out = self.passage(
            "With nothing to draw, take from the pile or pass.",
            self.rule("stock_out"),
            "If nobody has drawn or put a card on the table for three turns each, even a lone "
            "top discard must be melded."
            if self.rules.top_discard == "keep"
            else None,
            lead="No stock",
        )
        return Chapter("The end of a round", (*going_out, stock_out))

    def scoring(self) -> Chapter:
        rules = self.rules
        low = [rank for rank in ("2", "9", "3", "8") if rank not in rules.always_wild]
        high = [rank for rank in ("10", "K", "J", "Q") if rank not in rules.always_wild]
        pictures = {
            "value_low": cards(f"{low[0]}C {low[1]}H", "2 to 9"),
            "value_high": cards(f"{high[0]}D {high[1]}S", "10 to king"),
            "value_ace": cards("AS", "ace"),
            "value_low_ace": cards("AH", "low ace in a run"),
            "value_wild": cards(f"{self.wild}D*", "wild"),
            "value_wild_ace": cards("AC*", "wild ace"),
            "value_joker": cards("JK", "joker"),
        }
        if rules.value_low_ace == rules.value_ace:
            del pictures["value_low_ace"]
        if rules.value_wild_ace == rules.value_wild and "value_wild_ace" not in self.changed:
            del pictures["value_wild_ace"]
        values = tuple(
            Worth(picture, getattr(rules, key), said)
            for key, picture in pictures.items()
            if (said := self.rule(key))
        )
        scores = self.passage(
            "Everyone scores the cards that they have on the table.",
            self.rule("going_out_bonus"),
            self.rule("deduct_hand"),
        )
        return Chapter("Scoring", (scores,), values)
