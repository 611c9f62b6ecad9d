"""How to play by a given set of house rules, in words and pictures.

What a house rule decides is said in that option's own sentence. The rest is written here.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from rummy5000.engine.core.cards import RANKS
from rummy5000.engine.deal import deal_count
from rummy5000.engine.rules import Rules
from rummy5000.engine.rules.house_rules import changed_keys, moot_options, sentence
from rummy5000.engine.rules.option_kinds import Cards, Picture, cards
from rummy5000.words import Message, Text, in_turn, t, tc


@dataclass(frozen=True)
class Sentence:
    text: Message
    house: bool = False  # it differs from the standard game


@dataclass(frozen=True)
class Passage:
    sentences: tuple[Sentence, ...]
    lead: Text = ""
    picture: Picture = ()

    @property
    def text(self) -> Message:
        said = in_turn(*(sentence.text for sentence in self.sentences))
        return t("{lead}: {text}", lead=self.lead, text=said) if self.lead else said


@dataclass(frozen=True)
class Worth:
    cards: Cards
    points: int
    sentence: Sentence


@dataclass(frozen=True)
class Chapter:
    anchor: str  # its place in the page, in every language
    title: Message
    passages: tuple[Passage, ...]
    values: tuple[Worth, ...] = ()

    @property
    def paragraphs(self) -> list[Message]:
        """All of it, for a reader with no pictures."""
        return [it.text for it in self.passages] + [it.sentence.text for it in self.values]


def rulebook(rules: Rules) -> list[Chapter]:
    book = _Writer(rules)
    chapters = [
        Chapter("the-aim", t("The aim"), (book.aim(),)),
        Chapter("the-deal", t("The deal"), tuple(book.deal())),
        Chapter("melds", t("Melds"), tuple(book.melds())),
        Chapter("your-turn", t("Your turn"), tuple(book.turn())),
        Chapter("stealing-wilds", t("Stealing wilds"), tuple(book.steals())),
        Chapter("rummy", t("“Rummy!”"), (book.calls(),)),
        Chapter("the-end-of-a-round", t("The end of a round"), tuple(book.round_end())),
        Chapter("scoring", t("Scoring"), (book.scoring(),), book.values()),
    ]
    if rules.customs:
        chapters.append(Chapter("customs", t("Customs"), (book.passage(book.rule("customs")),)))
    return chapters


class _Writer:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.changed = changed_keys(rules)
        self.moot = moot_options(rules)
        natural = self.natural(*RANKS[3:], *RANKS[1:3])
        runs = (RANKS[start : start + 4] for start in (3, 1, 2, *range(4, 10)))
        self.run = next(run for run in runs if all(rank in natural for rank in run))
        self.set, self.wild, self.other, *_ = (rank for rank in natural if rank not in self.run)

    def natural(self, *ranks: str) -> list[str]:
        """Those that a picture may show as plain cards: in the pack, and not always wild."""
        unusable = (*self.rules.always_wild, *(() if self.rules.twos else ("2",)))
        return [rank for rank in ranks if rank not in unusable]

    def unusual(self, key: str) -> Sentence | None:
        """For a rule that goes without saying while it is standard."""
        return self.rule(key) if key in self.changed else None

    def rule(self, key: str) -> Sentence | None:
        return (
            None if key in self.moot else Sentence(sentence(self.rules, key), key in self.changed)
        )

    def passage(
        self, *said: Sentence | Message | None, lead: Text = "", show: Picture = ()
    ) -> Passage:
        sentences = (Sentence(s) if isinstance(s, Message) else s for s in said if s)
        return Passage(tuple(sentences), lead, show)

    def aim(self) -> Passage:
        return self.passage(
            t("Score points by laying cards on the table, round after round."),
            self.rule("target"),
            t(
                "When a round ends with someone at that total or past it, the highest total wins. "
                "If it is shared, everyone plays on until one player is alone in front."
            ),
            self.unusual("rounds"),
        )

    def deal(self) -> Iterator[Passage]:
        rules, wild = self.rules, self.wild
        low = self.natural(*RANKS[1:7])
        more = {card: deal_count(card, rules) for card in (f"{low[0]}D", f"{low[2]}C")}
        hands = tuple(
            cards(f"{'back ' * count} {card}", t("{count} more", count=count))
            for card, count in more.items()
        )
        wilds = cards(" ".join(f"{wild}{suit}*" for suit in "CDHS"), t("all wild"))
        yield self.passage(
            self.rule("packs"), self.unusual("twos"), self.rule("jokers"), lead=t("The cards")
        )
        yield self.passage(
            t("Everyone is dealt one card face up, and the rest face down."),
            *map(self.rule, ("upcard_counts", "deal_faces", "deal_ace", "deal_joker")),
            lead=t("Uneven hands"),
            show=hands,
        )
        yield self.passage(
            self.rule("wild_from"),
            t("If it is a joker, it makes no rank wild.") if rules.jokers else None,
            self.unusual("always_wild"),
            t("A wild stands for any card: say which as you lay it."),
            lead=t("Wild cards"),
            show=(cards(f"{wild}S*", tc("a caption", "dealer")), "→", wilds),
        )
        yield self.passage(
            t(
                "The next card starts the discard pile, which is spread so that all of it shows. "
                "The rest is the stock. The dealer’s left plays first, and deals the next round."
            ),
            lead=t("The pile and the stock"),
        )

    def melds(self) -> Iterator[Passage]:
        a, b, c, d = self.run
        rank, wild = self.set, self.wild
        yield self.passage(
            t("Three or more cards of one rank."),
            self.unusual("runs"),
            self.rule("set_limit"),
            self.unusual("one_wild"),
            self.rule("all_wild_melds"),
            lead=t("A set"),
            show=(cards(f"{rank}H {rank}D {rank}S"), cards(f"{c}C {c}D {wild}H*")),
        )
        if self.rules.runs:
            yield self.passage(
                t("Three or more cards in a row, in one suit."),
                t("An ace is low or high, never both: king, ace, 2 is no run.")
                if self.rules.twos
                else t("An ace is always high."),
                lead=t("A run"),
                show=(cards(f"{a}H {b}H {c}H"), cards(f"{b}S {wild}D* {d}S")),
            )
            meld, fit = f"{a}H {b}H {c}H", f"{d}H"
            how = t(
                "Add a card to anyone’s meld, at either end of a run, even before you have "
                "melded. It scores for you. Melds are never split, joined or rearranged."
            )
        else:
            meld, fit = f"{rank}H {rank}D {rank}S", f"{rank}C"
            how = t(
                "Add a card to anyone’s set, even before you have melded. It scores for you. "
                "Sets are never split or joined."
            )
        yield self.passage(how, lead=t("Laying off"), show=(cards(meld), "+", cards(fit)))

    def turn(self) -> Iterator[Passage]:
        a, _, c, _ = self.run
        rank = self.set
        plays = t("If you wish, meld, lay off and steal wilds, as often as you like.")
        if self.rules.steal == "off":
            plays = t("If you wish, meld and lay off, as often as you like.")
        may_keep = self.rules.top_discard == "keep"
        yield self.passage(
            t(
                "Draw from the stock, or take as many cards as you like from the top of the pile. "
                "If you take two or more, the deepest must go on the table this turn."
            ),
            self.unusual("pickup_pair"),
            self.rule("top_discard"),
            lead=t("1. Pick up"),
            show=(
                cards(f"{rank}S {a}C {self.other}D", t("take three")),
                "→",
                cards(f"{rank}H {rank}D {rank}S", t("meld the deepest")),
            ),
        )
        yield self.passage(plays, lead=t("2. Play"))
        yield self.passage(
            t("Put one card face up on the pile."),
            self.rule("throw_back") if may_keep or self.rules.throw_back else None,
            lead=t("3. Discard"),
            show=(cards(f"{c}S", t("your hand")), "→", cards(f"{a}D {c}S", t("the pile"))),
        )

    def steals(self) -> Iterator[Passage]:
        if self.rules.steal == "off":
            yield self.passage(self.rule("steal"))
            return
        if self.rules.runs:
            a, b, c, d = self.run
            put_in, left = (a, (a, b, c)) if self.rules.steal == "exact" else (d, (b, c, d))
            said = self.rule("steal"), t("In a set, any card of its rank will do.")
            before = cards(f"{self.wild}S* {b}H {c}H", t("wild as {card}", card=a + "♥"))
            thief, after = f"{put_in}H", " ".join(f"{rank}H" for rank in left)
        else:
            rank = self.set
            said = self.unusual("steal"), t("Any card of a set’s rank may steal a wild from it.")
            before = cards(f"{rank}H {rank}D {self.wild}S*")
            thief, after = f"{rank}C", f"{rank}H {rank}D {rank}C"
        yours = cards(thief, tc("a caption", "yours"))
        yield self.passage(*said, show=(before, "+", yours, "→", cards(after)))
        yield self.passage(
            t("The wild goes to your hand."),
            *map(self.rule, ("stolen_wild", "wild_back", "steal_credit")),
        )

    def calls(self) -> Passage:
        if not self.rules.rummy_call:
            return self.passage(self.rule("rummy_call"))
        rank = self.set
        return self.passage(
            self.rule("rummy_call"),
            self.rule("discarder_may_call"),
            t("The first to call scores it."),
            self.rule("caller_may_meld"),
            self.rule("after_rummy"),
            t("A discard that ends the round cannot be called."),
            show=(
                cards(f"{rank}C", tc("a caption", "discard")),
                "→",
                cards(f"{rank}H {rank}D {rank}S {rank}C", t("“Rummy!”")),
            ),
        )

    def round_end(self) -> Iterator[Passage]:
        out = t("Discard your last card and you go out, which ends the round.")
        if self.rules.last_turns != "none":
            out = t("Discard your last card and you go out.")
        floats = self.rules.last_card == "float"
        yield self.passage(out, None if floats else self.rule("last_card"), lead=t("Going out"))
        if floats:
            yield self.passage(
                self.rule("last_card"),
                t(
                    "On each turn after that you draw from the stock, never the pile. If the card "
                    "fits a meld you must play it, and float on. If not, discard it and go out."
                ),
                t("You may still call “Rummy!”.") if self.rules.rummy_call else None,
                lead=tc("a heading", "Floating"),
            )
        if self.rules.last_turns != "none":
            yield self.passage(
                self.rule("last_turns"),
                t(
                    "They play in their usual order, and then the round ends. A player who "
                    "runs out of cards in a last turn does not count as going out."
                ),
                t("Nobody may call “Rummy!” once a player has gone out.")
                if self.rules.rummy_call
                else None,
                lead=t("Last turns"),
            )
        yield self.passage(
            t("With nothing to draw, take from the pile or pass."),
            self.rule("stock_out"),
            t(
                "If nobody has drawn or put a card on the table for three turns each, even a lone "
                "top discard must be melded."
            )
            if self.rules.top_discard == "keep" and not self.rules.pickup_pair
            else None,
            lead=t("No stock"),
        )

    def values(self) -> tuple[Worth, ...]:
        rules = self.rules
        low = self.natural("2", "9", "3", "8", "4")
        high = self.natural("10", "K", "J", "Q")
        pictures = {
            "value_low": cards(f"{low[0]}C {low[1]}H", t("2 to 9") if rules.twos else t("3 to 9")),
            "value_high": cards(f"{high[0]}D {high[1]}S", t("10 to king")),
            "value_ace": cards("AS", t("ace")),
            "value_low_ace": cards("AH", t("low ace in a run")),
            "value_wild": cards(f"{self.wild}D*", tc("a caption", "wild")),
            "value_wild_ace": cards("AC*", t("wild ace")),
            "value_joker": cards("JK", t("joker")),
        }
        if rules.value_low_ace == rules.value_ace:
            del pictures["value_low_ace"]
        if rules.value_wild_ace == rules.value_wild and "value_wild_ace" not in self.changed:
            del pictures["value_wild_ace"]
        return tuple(
            Worth(picture, getattr(rules, key), said)
            for key, picture in pictures.items()
            if (said := self.rule(key))
        )

    def scoring(self) -> Passage:
        return self.passage(
            t("Everyone scores the cards that they have on the table."),
            self.rule("going_out_bonus"),
            self.rule("deduct_hand"),
        )
