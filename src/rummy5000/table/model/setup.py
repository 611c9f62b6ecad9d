"""What is chosen before a game: who sits, by which rules, and how the table runs."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field, PlainSerializer, PlainValidator

from rummy5000.bots import LEVELS
from rummy5000.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from rummy5000.engine.rules.house_rules import check_playable
from rummy5000.protocol.refusal import Refusal

MAX_NAME = 24
BOT_NAMES = ("Max", "Bea", "Otto", "Ivy", "Gus", "Nell", "Rex", "Dot")

# Controls, lone surrogates and line breaks. Joiners stay, because emoji and many scripts need them.
UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
# These would turn round the rest of any sentence that the name stood in.
DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

Calls = Literal["race", "relaxed", "sharp"]
Speed = Literal["slow", "normal", "fast"]
CallSeconds = Annotated[int, Field(ge=3, le=60)]
TurnSeconds = Annotated[int, Field(ge=15, le=600)]


def read_rules(stored: Any) -> Rules:
    return stored if isinstance(stored, Rules) else Rules(**stored)


# Every key is stored, so that a game keeps its rules even if a default changes.
StoredRules = Annotated[
    Rules, PlainValidator(read_rules), PlainSerializer(lambda rules: rules.as_dict())
]


@dataclass(frozen=True, slots=True)
class Settings:
    """How the table runs. Unlike the house rules, these may change during a game."""

    calls: Calls = "race"
    call_seconds: int = 10
    turn_seconds: int | None = None
    speed: Speed = "normal"
    hints: bool = True


@dataclass(frozen=True, slots=True)
class Seat:
    """Held by a visitor or by a bot of some level, never both."""

    name: str
    visitor: str | None = None
    bot: str | None = None
    stand_in: bool = False

    @property
    def played_by_bot(self) -> bool:
        return self.bot is not None or self.stand_in


@dataclass(frozen=True, slots=True)
class Practice:
    """The moves that lead from the first given deck to a position, and the page to go back to."""

    moves: tuple[str, ...]
    back: str


@dataclass(frozen=True, slots=True)
class Setup:
    """A new table. With `friends` it opens as a lobby; without, it is private and deals at once.

    `carried` are totals brought from a scorepad, by name. `decks` are dealt as they stand, one for
    each round, before any shuffling starts. The bots play the moves of `script` in order, calls
    included, and choose for themselves where the next one is illegal or none is left.
    """

    seats: tuple[Seat, ...]
    friends: bool = False
    rules: StoredRules = field(default_factory=Rules)
    settings: Settings = field(default_factory=Settings)
    first_dealer: int | None = None
    carried: tuple[tuple[str, int], ...] = ()
    decks: tuple[tuple[str, ...], ...] = ()
    script: tuple[str, ...] = ()
    lesson: str | None = None
    practice: Practice | None = None

    @property
    def is_exercise(self) -> bool:
        """An exercise has one round, and is not listed among a visitor's games."""
        return self.lesson is not None or self.practice is not None


def choose_rules(preset: str | None, changes: dict[str, Any]) -> Rules:
    try:
        rules = Rules.preset(preset or "standard").replace(**changes)
        check_playable(rules, MIN_PLAYERS)  # and again at the deal, when the seats are known
    except ValueError as error:
        raise Refusal("not_allowed", str(error)) from None
    return rules


def seat_bots(seats: Iterable[Seat], levels: Iterable[str]) -> tuple[Seat, ...]:
    """These seats, followed by a bot of each level under a name that is still free."""
    seated = list(seats)
    for level in levels:
        if level not in LEVELS:
            raise Refusal("malformed", f"A bot's level must be one of {', '.join(LEVELS)}.")
        check_room(seated)
        seated.append(Seat(free_bot_name(seated), bot=level))
    return tuple(seated)


def check_room(seats: Iterable[Seat]) -> None:
    if len(list(seats)) >= MAX_PLAYERS:
        raise Refusal("not_allowed", f"The table is full: it seats {MAX_PLAYERS}.")


def free_bot_name(seats: Iterable[Seat]) -> str:
    taken = {name_key(seat.name) for seat in seats}
    return next(name for name in BOT_NAMES if name_key(name) not in taken)


def name_key(name: str) -> str:
    """Equal for names that people would take to be the same."""
    return unicodedata.normalize("NFKC", name).casefold()


def clean_name(typed: str, others: Iterable[Seat] = ()) -> str:
    """The name as typed, less stray spaces, if it can be shown and nobody else has it."""
    name = " ".join(typed.split())
    if len(name) > MAX_NAME:
        raise Refusal("malformed", f"A name can have at most {MAX_NAME} characters.")
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name):
        raise Refusal("malformed", "Type a name, so that the others know who you are.")
    if any(
        unicodedata.category(letter) in UNPRINTABLE
        or unicodedata.bidirectional(letter) in DIRECTION_OVERRIDES
        for letter in name
    ):
        raise Refusal("malformed", "That name has a character that cannot be shown.")
    if any(name_key(seat.name) == name_key(name) for seat in others):
        raise Refusal("not_allowed", f"Someone here is already called {name}. Add an initial?")
    return name


def starting_totals(seats: Iterable[Seat], carried: Iterable[tuple[str, int]]) -> tuple[int, ...]:
    """Each carried total goes to the seat of its name, and any left over to the rest in order."""
    names = [name_key(seat.name) for seat in seats]
    by_name = {name_key(name): total for name, total in carried}
    left_over = (total for name, total in by_name.items() if name not in names)
    return tuple(by_name[name] if name in by_name else next(left_over, 0) for name in names)
