"""What the people and the bots at a table are called."""

import unicodedata
from collections.abc import Iterable, Sequence

from rummy5000.engine.players import name_key
from rummy5000.engine.rules import MAX_PLAYERS
from rummy5000.protocol.refusal import Refusal
from rummy5000.words import Text, language_codes, language_for, render, t, tc

MAX_NAME = 24
BOT_NAMES = ("Max", "Bea", "Otto", "Ivy", "Gus", "Nell", "Rex", "Dot")

# Someone who gave no name is stored under one of these, and shown in each reader's language.
YOU, HOST = "You", "Host"
DEFAULT_NAMES = {YOU: tc("a player's name", "You"), HOST: tc("a player's name", "Host")}
# For someone who has erased their data. It is stored as a name, so it reads well in any language.
ERASED_NAME = "Anon"
# Starts the id that stands for them in every game.
ERASED_PREFIX = "erased-"
# People who share a device cannot all be "You".
NUMBERED = [f"Player {number}" for number in range(1, MAX_PLAYERS + 1)]
DEFAULT_NAMES |= {name: t("Player {number}", number=n) for n, name in enumerate(NUMBERED, 1)}

# Controls, lone surrogates and line breaks. Joiners stay, because emoji and many scripts need them.
UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
# These would turn round the rest of any sentence that the name stood in.
DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def shown_name(name: str) -> Text:
    return DEFAULT_NAMES.get(name, name)


def spellings(name: str) -> set[str]:
    """Every way in which a stored name may appear on a screen."""
    if name not in DEFAULT_NAMES:
        return {name}
    return {render(shown_name(name), language_for(code)) for code in language_codes()}


def is_taken(name: str, others: Iterable[str]) -> bool:
    taken = {name_key(spelling) for other in others for spelling in spellings(other)}
    return any(name_key(spelling) in taken for spelling in spellings(name))


def free_bot_name(others: Iterable[str]) -> str:
    taken = set(map(name_key, others))
    return next(name for name in BOT_NAMES if name_key(name) not in taken)


def free_number(others: Sequence[str]) -> str:
    """The numbered name of the next seat, or else any that is free."""
    return next(name for name in NUMBERED[len(others) :] + NUMBERED if not is_taken(name, others))


def is_blank(text: str) -> bool:
    return all(unicodedata.category(letter) in ("Cf", "Zs") for letter in text)


def is_unprintable(letter: str) -> bool:
    direction = unicodedata.bidirectional(letter)
    return unicodedata.category(letter) in UNPRINTABLE or direction in DIRECTION_OVERRIDES


def clean_name(typed: str, others: Iterable[str] = ()) -> str:
    """The name as typed, less stray spaces, if it can be shown and nobody else has it."""
    name = " ".join(typed.split())
    if len(name) > MAX_NAME:
        raise Refusal("malformed", t("A name can have at most {most} characters.", most=MAX_NAME))
    if is_blank(name):
        raise Refusal("malformed", t("Type a name, so that the others know who you are."))
    if any(map(is_unprintable, name)):
        raise Refusal("malformed", t("That name has a character that cannot be shown."))
    if is_taken(name, others):
        reason = t("Someone here is already called {name}. Add an initial?", name=name)
        raise Refusal("not_allowed", reason)
    return name
