"""The short ways to type a move, which the engine's notation does not have."""

import difflib
from collections.abc import Sequence

from rummy5000 import View
from rummy5000.engine.core.cards import CARD_OF, tidy
from rummy5000.engine.core.moves import KINDS

_VERBS = KINDS[1:]
_SHORT = {verb[0]: verb for verb in _VERBS} | {"rummy!": "rummy", "?": "help", "h": "hint"}
_SHORT |= {"u": "undo", "score": "scores", "moves": "more"}


def expand(typed: str, view: View) -> str:
    """What was typed, in lower case, with its first word in full."""
    first, _, rest = typed.lower().replace("*", "").replace("joker", "jk").partition(" ")
    verb = _SHORT.get(first, first)
    if first == "d" and not rest and view.phase == "pickup":
        return "draw"
    if verb == "take" and not rest:
        return "take 1"
    named = tidy(rest if verb == "take" else f"{first} {rest}")
    if named in view.pile and (verb == "take" or view.phase == "pickup"):
        return f"take {view.pile[::-1].index(named) + 1}"
    if view.phase == "offer" and verb in ("y", "yes", "n", "no"):
        return "rummy" if verb.startswith("y") else "pass"
    return f"{verb} {rest}".strip()


def only_cards(text: str) -> list[str]:
    """The cards in `text`, if it holds nothing else."""
    cards = [tidy(word) for word in text.replace(",", " ").split()]
    return cards if all(card in CARD_OF for card in cards) else []


def suggestion(text: str, commands: Sequence[str]) -> str | None:
    """What to say about a first word that is no move; None if it is one."""
    first = text.split()[0]
    if first in _VERBS:
        return None
    if first in commands:
        return f"Type {first} on its own."
    near = difflib.get_close_matches(first, [*_VERBS, *commands], n=1)
    advice = f"Did you mean {near[0]}?" if near else "Type help to see what is."
    return f"'{first[:20]}' is not a move or a command. {advice}"
