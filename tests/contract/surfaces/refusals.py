"""One refused move for each of the engine's codes."""

import pytest

from rummy5000 import IllegalMove
from support.decks import draw_and_discard, stacked_round

# 2s are wild. The first seat draws the 9♣, and has a run of hearts.
HANDS = ("6H 4H 5H 7H 2D 2C 2H", "3C 9D JS QD", "2S 10C KD")
RUN = "draw; meld 4H 5H 6H"
SHORT = ("3H 4H 5H 6H", "2S 10C KD")

# The code: the moves before, the refused move, and any changes to the deal or the rules.
CASES = {
    "malformed": ("", "dance", {}),
    "ambiguous": ("draw", "meld 2D 5H 4H", {}),
    "not_wild": ("draw", "meld 4H 5H 7H=6H", {}),
    "round_over": (f"{RUN}; lay 3H m1; discard 9C", "draw", {"hands": SHORT}),
    "pick_up_first": ("", "discard 4H", {}),
    "already_picked_up": ("draw", "draw", {}),
    "cannot_pass": ("", "pass", {}),
    "call_or_pass": (f"{RUN}; discard 7H", "draw", {}),
    "nothing_to_call": (RUN, "rummy m1 high", {}),
    "caller_must_discard": (f"{RUN}; discard 7H; rummy m1 high", "draw", {}),
    "pile_too_small": ("", "take 9", {}),
    "floating": (
        f"{RUN}; lay 3H m1; lay 7H m1; draw; discard KD",
        "take 1",
        {"hands": SHORT, "stock": "7H 9C"},
    ),
    "not_in_hand": ("draw", "discard KD", {}),
    "not_a_meld": ("draw", "meld 4H 7H 9C", {}),
    "needs_natural": ("draw", "meld 2D=9 2C=9 2H=9", {"all_wild_melds": False}),
    "no_such_meld": (RUN, "lay 7H m5", {}),
    "does_not_fit": (RUN, "lay 9C m1", {}),
    "meld_full": (
        "draw; meld 9C 2D=9 2C=9; lay 2H m1; discard 4H; draw",
        "lay 9D m1",
        {"set_limit": True},
    ),
    "no_stealing": ("draw; meld 4H 5H 2D=6H", "steal 6H m1.3", {"steal": "off"}),
    "no_wild_there": (RUN, "steal 7H m1.1", {}),
    "cannot_steal": ("draw; meld 4H 5H 2D=6H", "steal 9C m1.3", {}),
    "in_debt": ("take 1", "discard 4H", {"top_discard": "meld"}),
    "just_taken": ("take 1", "discard 8S", {}),
    "must_lay_off": (
        f"{RUN}; lay 3H m1; lay 7H m1; draw; discard KD; draw",
        "discard 8H",
        {"hands": SHORT, "stock": "7H 9C 8H"},
    ),
    "cannot_finish": ("", "take 1", {"hands": SHORT, "top_discard": "meld"}),
}


def refusal(round_, move):
    with pytest.raises(IllegalMove) as refused:
        round_.play(move)
    return {"code": refused.value.code, "reason": str(refused.value)}


def dealt(moves, hands=HANDS, stock="9C", **rules):
    return stacked_round(*hands, pile="8S", stock=stock, moves=moves, **rules)


def observe():
    facts = {
        code: refusal(dealt(moves, **changes), move)
        for code, (moves, move, changes) in CASES.items()
    }
    emptied = dealt("")
    draw_and_discard(emptied, emptied.view(None).stock)
    return facts | {"stock_empty": refusal(emptied, "draw")}
