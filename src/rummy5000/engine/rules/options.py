"""The one description of each house rule: its values, its words and its pictures.

`Rules` checks its keys against these. The editor, the comments in a rules file, the rulebook and
docs/house-rules.md are all made from them.
"""

from dataclasses import dataclass

from rummy5000.engine.names import points
from rummy5000.engine.rules.option_kinds import (
    Choice,
    Faces,
    Lines,
    Moot,
    Number,
    Option,
    Ranks,
    Way,
    cards,
)
from rummy5000.words import Message, t, tc, tn


@dataclass(frozen=True)
class Group:
    title: Message
    options: tuple[Option, ...]


_NO_JOKERS = (Moot("jokers", 0, t("There are no jokers.")),)
_WILD_ACES = (Moot("always_wild", "A", t("Aces are always wild.")),)
_NO_LOW_ACES = (
    Moot("twos", False, t("With no 2s, an ace is never low.")),
    Moot("runs", False, t("There are no runs.")),
    *_WILD_ACES,
)
_ONE_WILD = (Moot("one_wild", True, t("A new meld starts with at most one wild.")),)
_NO_STEALS = (Moot("steal", "off", t("Wilds cannot be stolen.")),)
_ALWAYS_OWED = (Moot("pickup_pair", True, t("A card taken with a pair must always be melded.")),)
_NO_CALLS = (Moot("rummy_call", False, t("Nobody calls “Rummy!”.")),)
_ALLOWED = tc("a way to play a rule", "Allowed")
_NOT_ALLOWED = tc("a way to play a rule", "Not allowed")
_CARDS = tc("a unit", "cards")
_RUN_WITH_WILD = cards("9S* 5H 6H", t("wild as {card}", card="4♥"))


def _round_limit(rounds: int) -> Message:
    if not rounds:
        return t("There is no limit on the number of rounds.")
    return tn(
        "The game also ends after {count} round, or as soon after it as one player leads.",
        "The game also ends after {count} rounds, or as soon after them as one player leads.",
        rounds,
    )


# fmt: off
_COMMON = (
    Number(
        key="target", title=t("Play to"),
        says=lambda n: t("The game is played to {points}.", points=points(n)),
        least=100, most=100_000, usual=(1500, 2000, 2500, 5000, 10_000),
    ),
    Number(
        key="rounds", title=t("Limit on rounds"), unit=t("rounds"),
        says=_round_limit, most=100, usual=(0, 5, 10), nought=tc("a limit", "None"),
    ),
    Choice(key="jokers", title=t("Jokers in each pack"), ways=(
        Way(0, tc("how many", "None"), t("There are no jokers.")),
        Way(
            1, tc("how many", "One"), t("Each pack has one joker, which is always wild."),
            (cards("JK"),),
        ),
        Way(
            2, tc("how many", "Two"), t("Each pack has two jokers, which are always wild."),
            (cards("JK JK"),),
        ),
    )),
    Number(
        key="value_wild_ace", title=t("A wild ace scores"), picture=(cards("AS* AH*"),),
        says=lambda n: t("When aces are wild, each scores {points}.", points=points(n)),
        usual=(100, 200),
    ),
    Choice(key="steal", title=t("Stealing wilds"), ways=(
        Way(
            "either_end", t("Either end"),
            t("You may steal a wild from any meld with the card it stands for, or from one end of "
              "a run with the card that continues the other end."),
            (_RUN_WITH_WILD, "+", cards("7H"), "→", cards("5H 6H 7H")),
        ),
        Way(
            "exact", t("Exact card"),
            t("You may steal a wild from any meld, but only with the card it stands for."),
            (_RUN_WITH_WILD, "+", cards("4H"), "→", cards("4H 5H 6H")),
        ),
        Way("off", t("Never"), t("A wild stays where it is laid: nobody may steal it.")),
    )),
    Choice(key="rummy_call", title=t("Calling “Rummy!”"), ways=(
        Way(
            True, t("Yes"),
            t("When a discard fits a meld, a player may call “Rummy!” and lay it off."),
            (cards("8C", tc("a caption", "discard")), "→", cards("8H 8D 8S 8C")),
        ),
        Way(False, t("No"), t("Nobody may call “Rummy!” on a discard, even one that fits a meld.")),
    )),
    Choice(key="last_card", title=t("Melding your last card"), ways=(
        Way(
            "float", t("You float"),
            t("If you meld your last card you have nothing to discard, so you float and the round "
              "goes on."),
            (cards("8H 8D 8S", t("play goes on")),),
        ),
        Way(
            "out", t("You go out"), t("Melding your last card goes out too, with no discard."),
            (cards("8H 8D 8S", t("no discard")),),
        ),
        Way(
            "forbid", _NOT_ALLOWED, t("You may not meld your last card: keep one to discard."),
            (cards("8H 8D 8S"), cards("4C", tc("a caption", "discard"))),
        ),
    )),
    Choice(key="going_out_bonus", title=t("Bonus for going out"), ways=(
        Way(
            True, t("Yes"), t("Whoever goes out also scores every card left in the other hands."),
            (cards("AS KD 4C", t("their hand")), "→", t("your score")),
        ),
        Way(False, t("No"), t("There is no bonus for going out.")),
    )),
    Choice(key="deduct_hand", title=t("Cards left in your hand"), ways=(
        Way(False, t("Cost nothing"), t("Cards left in your hand are not taken off your score.")),
        Way(
            True, t("Count against you"), t("Cards left in your hand are taken off your score."),
            (t("your score"), "−", cards("AS KD 4C", t("your hand"))),
        ),
    )),
)

_DEAL = (
    Choice(key="packs", title=t("Packs"), picture=(cards("back back"),), ways=(
        Way(
            "auto", t("As needed"), t("Up to four players use one pack, and five or more use two."),
        ),
        Way(1, tc("how many", "One"), t("There is one pack, so no more than four can play.")),
        Way(2, tc("how many", "Two"), t("There are two packs, however many play.")),
    )),
    Choice(key="twos", title=t("The 2s"), ways=(
        Way(True, t("In the pack"), t("The 2s are in the pack."), (cards("AH 2H 3H 4H"),)),
        Way(
            False, t("Left out"),
            t("The 2s are left out of the packs, and no wild stands for one."),
            (cards("3H 4H 5H", t("3 is the lowest")),),
        ),
    )),
    Choice(key="upcard_counts", title=t("A face-up 5 gets you"), ways=(
        Way(
            False, t("Five more cards"),
            t("Your face-up card says how many more you get, so a 5 makes a hand of six."),
            (cards("back back back back back 5D", t("{count} more", count=5)),),
        ),
        Way(
            True, t("Five cards in all"),
            t("Your face-up card says how many you get in all, so a 5 makes a hand of five."),
            (cards("back back back back 5D", t("{count} in all", count=5)),),
        ),
    )),
    Number(
        key="deal_ace", title=t("An ace counts as"), picture=(cards("AD back back"),),
        says=lambda n: t("In the deal, a face-up ace counts as {count}.", count=n),
        unit=_CARDS, least=1, most=15, usual=(1, 11, 14, 15),
    ),
    Faces(
        key="deal_faces", title=t("A jack, queen and king count as"), picture=(cards("JC QH KS"),),
        least=1, most=15,
    ),
    Number(
        key="deal_joker", title=t("A joker counts as"), picture=(cards("JK back back"),),
        says=lambda n: t("In the deal, a face-up joker counts as {count}.", count=n),
        unit=_CARDS, least=1, most=20, usual=(10, 20), moot=_NO_JOKERS,
    ),
    Choice(key="wild_from", title=t("The wild rank comes from"), ways=(
        Way(
            "upcard", t("The dealer’s first card"),
            t("The dealer’s face-up card sets the wild rank for the round."),
            (cards("7S* back back", tc("a caption", "dealer")), "→", cards("7C* 7D* 7H* 7S*")),
        ),
        Way(
            "extra_card", t("An extra card"),
            t("After the deal the dealer takes one more card, face up, and it sets the wild rank "
              "for the round."),
            (cards("4D back back 7S*", tc("a caption", "dealer")), "→", cards("7C* 7D* 7H* 7S*")),
        ),
    )),
    Ranks(
        key="always_wild", title=t("Wild in every round"),
        picture=(cards("2C* 2H*", t("such as 2s")),),
    ),
)

_VALUES = (
    Number(
        key="value_low", title=t("2 to 9 score"), picture=(cards("3C 6H 9S"),),
        says=lambda n: t("Cards from 2 to 9 score {points} each.", points=points(n)),
    ),
    Number(
        key="value_high", title=t("10 to king score"), picture=(cards("10D JC KH"),),
        says=lambda n: t("Tens, jacks, queens and kings score {points} each.", points=points(n)),
    ),
    Number(
        key="value_ace", title=t("An ace scores"), picture=(cards("AS"),),
        says=lambda n: t("An ace scores {points}.", points=points(n)),
        moot=_WILD_ACES,
    ),
    Number(
        key="value_low_ace", title=t("A low ace scores"), picture=(cards("AH 2H 3H"),),
        says=lambda n: t("An ace at the low end of a run scores {points}.", points=points(n)),
        follows="value_ace", moot=_NO_LOW_ACES,
    ),
    Number(
        key="value_wild", title=t("A wild scores"), picture=(cards("7S*"),),
        says=lambda n: t("A wild scores {points}, whatever it stands for.", points=points(n)),
    ),
    Number(
        key="value_joker", title=t("A joker scores"), picture=(cards("JK"),),
        says=lambda n: t("A joker scores {points}.", points=points(n)),
        moot=_NO_JOKERS,
    ),
)

_MELDS = (
    Choice(key="runs", title=t("What you may meld"), ways=(
        Way(
            True, t("Sets and runs"), t("You may meld sets and runs."),
            (cards("8H 8D 8S"), cards("4H 5H 6H")),
        ),
        Way(
            False, t("Only sets"), t("Only sets may be melded: there are no runs."),
            (cards("8H 8D 8S"),),
        ),
    )),
    Choice(key="set_limit", title=t("The size of a set"), ways=(
        Way(False, t("No limit"), t("A set may grow to any size."), (cards("8H 8D 8S 8C 7S*"),)),
        Way(
            True, t("Four for each pack"), t("A set holds at most four cards for each pack."),
            (cards("8H 8D 8S 7S*", tc("a caption", "full")),),
        ),
    )),
    Choice(key="one_wild", title=t("Wilds in a new meld"), ways=(
        Way(
            False, t("Any number"), t("A new meld may start with more than one wild."),
            (cards("KH 7D* 7S*"),),
        ),
        Way(
            True, t("At most one"),
            t("A new meld starts as three cards with at most one wild. More may be laid off on it "
              "at once."),
            (cards("KH KC 7S*"),),
        ),
    )),
    Choice(key="all_wild_melds", title=t("A meld of wilds alone"), moot=_ONE_WILD, ways=(
        Way(True, _ALLOWED, t("A meld may be all wilds."), (cards("7C* 7D* 7S*"),)),
        Way(
            False, _NOT_ALLOWED, t("A new meld needs at least one card that is not wild."),
            (cards("KH 7D* 7S*"),),
        ),
    )),
    Choice(key="stolen_wild", title=t("A stolen wild"), moot=_NO_STEALS, ways=(
        Way(
            "meld", t("Must be played"),
            t("A stolen wild must go back on the table that same turn."),
        ),
        Way("keep", t("May be kept"), t("You may keep a stolen wild in your hand.")),
    )),
    Choice(key="wild_back", title=t("Wilds on a meld you stole from"), moot=_NO_STEALS, ways=(
        Way(True, _ALLOWED, t("A stolen wild may go back on the meld that it came from.")),
        Way(
            False, _NOT_ALLOWED,
            t("Once you steal from a meld, you may lay no wild on it for the rest of that turn."),
        ),
    )),
    Choice(key="steal_credit", title=t("The card left in its place"), moot=_NO_STEALS, ways=(
        Way(
            "owner", t("Scores for the loser"),
            t("The card put in a stolen wild’s place scores for the player who lost the wild."),
        ),
        Way(
            "thief", t("Scores for the thief"),
            t("The card put in a stolen wild’s place scores for the thief."),
        ),
    )),
)

_TURN = (
    Choice(key="pickup_pair", title=t("To take from the pile"), ways=(
        Way(
            False, t("No pair needed"), t("You need no pair in your hand to take from the pile."),
            (cards("8H", tc("a caption", "pile")), "→", cards("6H 7H 8H", t("the table"))),
        ),
        Way(
            True, t("Hold a pair"),
            t("To take from the pile you must already hold two cards of the deepest card’s rank, "
              "which may not be wild. That card must go on the table, even if it is the only one."),
            (cards("9H", tc("a caption", "pile")), "+", cards("9S 9C", t("your hand"))),
        ),
    )),
    Choice(key="top_discard", title=t("Taking only the top discard"), moot=_ALWAYS_OWED, ways=(
        Way(
            "keep", t("You may keep it"),
            t("If you take only the top discard, you may keep it in your hand."),
            (cards("4C JD 9H", tc("a caption", "pile")), "→", cards("2S KC 9H", t("your hand"))),
        ),
        Way(
            "meld", t("You must meld it"),
            t("Even if you take only the top discard, it must go on the table that turn."),
            (cards("4C JD 9H", tc("a caption", "pile")), "→", cards("9S 9C 9H", t("the table"))),
        ),
    )),
    Choice(key="throw_back", title=t("Putting the top discard straight back"),
           moot=_ALWAYS_OWED, ways=(
        Way(
            False, _NOT_ALLOWED,
            t("If you took only the top discard, you may not put it straight back, unless it is "
              "your last card."),
        ),
        Way(
            True, _ALLOWED,
            t("If you took only the top discard and need not meld it, you may put it straight "
              "back."),
        ),
    )),
    Choice(key="discarder_may_call", title=t("Calling your own discard"), moot=_NO_CALLS, ways=(
        Way(False, _NOT_ALLOWED, t("You may not call your own discard.")),
        Way(True, _ALLOWED, t("You may call your own discard too.")),
    )),
    Choice(key="caller_may_meld", title=t("After your call"), moot=_NO_CALLS, ways=(
        Way(False, t("Only discard"), t("The caller then discards, and plays nothing else.")),
        Way(
            True, t("Meld, then discard"),
            t("The caller may play other cards too, and then discards."),
        ),
    )),
    Choice(key="after_rummy", title=t("Who plays after a call"), moot=_NO_CALLS, ways=(
        Way(
            "resume", t("Whoever was next"), t("After a call, play goes on with whoever was next."),
        ),
        Way(
            "caller", t("The caller’s left"),
            t("After a call, play goes on from the caller’s left."),
        ),
    )),
    Choice(key="last_turns", title=t("When a player goes out"), ways=(
        Way(
            "none", t("The round ends"), t("The round ends as soon as a player goes out."),
            (cards("9C", t("last card")), "→", t("the round ends")),
        ),
        Way(
            "everyone", t("One more turn each"),
            t("When a player goes out, each of the others has one last turn."),
            (cards("9C", t("last card")), "→", t("one more turn each")),
        ),
        Way(
            "first_lap", t("Finish the first lap"),
            t("When a player goes out, anyone who has had no turn in that round still gets one."),
            (cards("9C", t("last card")), "→", t("everyone has had a turn")),
        ),
    )),
    Choice(key="stock_out", title=t("With no stock, the round ends"), ways=(
        Way(
            "all_pass", t("When all pass"),
            t("Once the stock is gone, the round ends when everyone has passed in a row."),
        ),
        Way(
            "first_pass", t("At the first pass"),
            t("Once the stock is gone, the first pass ends the round."),
        ),
    )),
)

_CUSTOMS = Lines(
    key="customs", title=t("Anything that no rule covers"),
    example=t("The winner picks the music."),
)
# fmt: on

GROUPS = (
    Group(t("The common choices"), _COMMON),
    Group(t("The deal and the wild rank"), _DEAL),
    Group(t("What cards score"), _VALUES),
    Group(t("Melds and steals"), _MELDS),
    Group(t("Turns and calls"), _TURN),
    Group(t("Your own customs"), (_CUSTOMS,)),
)

OPTIONS: dict[str, Option] = {option.key: option for group in GROUPS for option in group.options}
