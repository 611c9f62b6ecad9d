"""The one description of each house rule: its values, its words and its pictures.

`Rules` checks its keys against these. The editor, the comments in a rules file, the rulebook and
docs/house-rules.md are all made from them.
"""

from dataclasses import dataclass

from rummy5000.engine.rules.option_kinds import (
    Choice,
    Faces,
    Moot,
    Number,
    Option,
    Ranks,
    Way,
    cards,
)


@dataclass(frozen=True)
class Group:
    title: str
    options: tuple[Option, ...]


_NO_JOKERS = Moot("jokers", 0, "There are no jokers.")
_WILD_ACES = Moot("always_wild", "A", "Aces are always wild.")
_NO_STEALS = Moot("steal", "off", "Wilds cannot be stolen.")
_NO_CALLS = Moot("rummy_call", False, "Nobody calls “Rummy!”.")

# fmt: off
_COMMON = (
    Number(
        key="target", title="Play to", says="The game is played to {}.",
        least=100, most=100_000, usual=(1500, 2000, 2500, 5000, 10_000),
    ),
    Choice(key="jokers", title="Jokers in each pack", ways=(
        Way(0, "None", "There are no jokers."),
        Way(1, "One", "Each pack has one joker, which is always wild.", (cards("JK"),)),
        Way(2, "Two", "Each pack has two jokers, which are always wild.", (cards("JK JK"),)),
    )),
    Number(
        key="value_wild_ace", title="A wild ace scores", picture=(cards("AS* AH*"),),
        says="When aces are wild, each scores {}.", usual=(100, 200),
    ),
    Choice(key="steal", title="Stealing wilds", ways=(
        Way(
            "either_end", "Either end",
            "You may steal a wild from any meld with the card it stands for, or from one end of "
            "a run with the card that continues the other end.",
            (cards("9S* 5H 6H", "wild as 4♥"), "+", cards("7H"), "→", cards("5H 6H 7H")),
        ),
        Way(
            "exact", "Exact card",
            "You may steal a wild from any meld, but only with the card it stands for.",
            (cards("9S* 5H 6H", "wild as 4♥"), "+", cards("4H"), "→", cards("4H 5H 6H")),
        ),
        Way("off", "Never", "A wild stays where it is laid: nobody may steal it."),
    )),
    Choice(key="rummy_call", title="Calling “Rummy!”", ways=(
        Way(
            True, "Yes",
            "When a discard fits a meld, anyone but the discarder may call “Rummy!” and lay it "
            "off.",
            (cards("8C", "discard"), "→", cards("8H 8D 8S 8C")),
        ),
        Way(False, "No", "Nobody may call “Rummy!” on a discard, even one that fits a meld."),
    )),
    Choice(key="last_card", title="Melding your last card", ways=(
        Way(
            "float", "You float",
            "If you meld your last card you have nothing to discard, so you float and the round "
            "goes on.",
        ),
        Way("out", "You go out", "Melding your last card goes out too, with no discard."),
        Way("forbid", "Not allowed", "You may not meld your last card: keep one to discard."),
    )),
    Choice(key="going_out_bonus", title="Bonus for going out", ways=(
        Way(
            True, "Yes", "Whoever goes out also scores every card left in the other hands.",
            (cards("AS KD 4C", "their hand"), "→", "your score"),
        ),
        Way(False, "No", "There is no bonus for going out."),
    )),
    Choice(key="deduct_hand", title="Cards left in your hand", ways=(
        Way(False, "Cost nothing", "Cards left in your hand are not taken off your score."),
        Way(
            True, "Count against you", "Cards left in your hand are taken off your score.",
            ("your score", "−", cards("AS KD 4C", "your hand")),
        ),
    )),
)

_DEAL = (
    Choice(key="packs", title="Packs", picture=(cards("back back"),), ways=(
        Way("auto", "As needed", "Up to four players use one pack, and five or more use two."),
        Way(1, "One", "There is one pack, so no more than four can play."),
        Way(2, "Two", "There are two packs, however many play."),
    )),
    Number(
        key="deal_ace", title="An ace brings", picture=(cards("AD back back"),),
        says="A face-up ace brings {}.", unit="more card", least=1, most=15, usual=(1, 11, 15),
    ),
    Faces(
        key="deal_faces", title="A jack, queen and king bring", picture=(cards("JC QH KS"),),
        least=1, most=15,
    ),
    Number(
        key="deal_joker", title="A joker brings", picture=(cards("JK back back"),),
        says="A face-up joker brings {}.", unit="more card", least=1, most=20, usual=(10, 20),
        moot=_NO_JOKERS,
    ),
    Choice(key="wild_from", title="The wild rank comes from", ways=(
        Way(
            "upcard", "The dealer’s first card",
            "The dealer’s face-up card sets the wild rank for the round.",
            (cards("7S* back back", "dealer"), "→", cards("7C* 7D* 7H* 7S*")),
        ),
        Way(
            "extra_card", "An extra card",
            "After the deal the dealer takes one more card, face up, and it sets the wild rank "
            "for the round.",
            (cards("4D back back 7S*", "dealer"), "→", cards("7C* 7D* 7H* 7S*")),
        ),
    )),
    Ranks(
        key="always_wild", title="Wild in every round", picture=(cards("2C* 2H*", "such as 2s"),),
    ),
)

_VALUES = (
    Number(
        key="value_low", title="2 to 9 score", picture=(cards("3C 6H 9S"),),
        says="Cards from 2 to 9 score {} each.",
    ),
    Number(
        key="value_high", title="10 to king score", picture=(cards("10D JC KH"),),
        says="Tens, jacks, queens and kings score {} each.",
    ),
    Number(
        key="value_ace", title="An ace scores", picture=(cards("AS"),), says="An ace scores {}.",
        moot=_WILD_ACES,
    ),
    Number(
        key="value_low_ace", title="A low ace scores", picture=(cards("AH 2H 3H"),),
        says="An ace at the low end of a run scores {}.", follows="value_ace", moot=_WILD_ACES,
    ),
    Number(
        key="value_wild", title="A wild scores", picture=(cards("7S*"),),
        says="A wild scores {}, whatever it stands for.",
    ),
    Number(
        key="value_joker", title="A joker scores", picture=(cards("JK"),),
        says="A joker scores {}.", moot=_NO_JOKERS,
    ),
)

_MELDS = (
    Choice(key="set_limit", title="The size of a set", ways=(
        Way(False, "No limit", "A set may grow to any size.", (cards("8H 8D 8S 8C 7S*"),)),
        Way(
            True, "Four for each pack", "A set holds at most four cards for each pack.",
            (cards("8H 8D 8S 7S*", "full"),),
        ),
    )),
    Choice(key="all_wild_melds", title="A meld of wilds alone", ways=(
        Way(True, "Allowed", "A meld may be all wilds.", (cards("7C* 7D* 7S*"),)),
        Way(
            False, "Not allowed", "A new meld needs at least one card that is not wild.",
            (cards("KH 7D* 7S*"),),
        ),
    )),
    Choice(key="stolen_wild", title="A stolen wild", moot=_NO_STEALS, ways=(
        Way("meld", "Must be played", "A stolen wild must go back on the table that same turn."),
        Way("keep", "May be kept", "You may keep a stolen wild in your hand."),
    )),
    Choice(key="steal_credit", title="The card left in its place", moot=_NO_STEALS, ways=(
        Way(
            "owner", "Scores for the loser",
            "The card put in a stolen wild’s place scores for the player who lost the wild.",
        ),
        Way(
            "thief", "Scores for the thief",
            "The card put in a stolen wild’s place scores for the thief.",
        ),
    )),
)

_TURN = (
    Choice(key="top_discard", title="Taking only the top discard", ways=(
        Way(
            "keep", "You may keep it",
            "If you take only the top discard, you may keep it in your hand.",
            (cards("4C JD 9H", "pile"), "→", cards("2S KC 9H", "your hand")),
        ),
        Way(
            "meld", "You must meld it",
            "Even if you take only the top discard, it must go on the table that turn.",
            (cards("4C JD 9H", "pile"), "→", cards("9S 9C 9H", "the table")),
        ),
    )),
    Choice(key="caller_may_meld", title="After your call", moot=_NO_CALLS, ways=(
        Way(False, "Only discard", "The caller then discards, and plays nothing else."),
        Way(True, "Meld, then discard", "The caller may play other cards too, and then discards."),
    )),
    Choice(key="after_rummy", title="Who plays after a call", moot=_NO_CALLS, ways=(
        Way("resume", "Whoever was next", "After a call, play goes on with whoever was next."),
        Way("caller", "The caller’s left", "After a call, play goes on from the caller’s left."),
    )),
    Choice(key="stock_out", title="With no stock, the round ends", ways=(
        Way(
            "all_pass", "When all pass",
            "Once the stock is gone, the round ends when everyone has passed in a row.",
        ),
        Way(
            "first_pass", "At the first pass",
            "Once the stock is gone, the first pass ends the round.",
        ),
    )),
)
# fmt: on

GROUPS = (
    Group("The common choices", _COMMON),
    Group("The deal and the wild rank", _DEAL),
    Group("What cards score", _VALUES),
    Group("Melds and steals", _MELDS),
    Group("Turns and calls", _TURN),
)

OPTIONS: dict[str, Option] = {option.key: option for group in GROUPS for option in group.options}
