"""What is chosen before a game: who sits, by which rules, and how the table runs."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

from rummy5000.bots import LEVELS
from rummy5000.engine.errors import RulesError
from rummy5000.engine.players import name_key
from rummy5000.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from rummy5000.engine.rules.house_rules import check_playable
from rummy5000.engine.view import Layout
from rummy5000.protocol.refusal import Refusal
from rummy5000.protocol.state import Calls, Goal, Speed
from rummy5000.records import rules_entries
from rummy5000.records.position import read_position
from rummy5000.table.model.mode import DAILY, EXERCISE, LIVE, PUZZLE, Mode
from rummy5000.table.model.names import clean_name, free_bot_name, free_number
from rummy5000.table.model.tagged import Tagged
from rummy5000.words import listed, reason_of, t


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
    slow: bool = False
    turn_days: int | None = None
    messages: bool = True

    @property
    def turn_limit(self) -> tuple[int | None, int | None]:
        """In seconds and in days. Both are remembered, but only one is in force."""
        return (None, self.turn_days) if self.slow else (self.turn_seconds, None)


@dataclass(frozen=True, slots=True)
class Seat:
    """Held by a visitor or by a bot of some level, never both.

    A `companion` plays on the device of a visitor who has a seat of their own too.
    A `program` is a visitor's own bot, which plays over the socket.
    """

    name: str
    visitor: str | None = None
    bot: str | None = None
    stand_in: bool = False
    companion: bool = False
    program: bool = False

    @property
    def played_by_bot(self) -> bool:
        return self.bot is not None or self.stand_in


class Private(Tagged, tag="private"):
    """A game that nobody else can open. It is dealt at once."""


class Friends(Tagged, tag="friends"):
    """A game that opens as a lobby, for anyone who has its link."""


class Lesson(Tagged, tag="lesson"):
    name: str


@dataclass(frozen=True, slots=True)
class Challenge:
    """A puzzle's task and answer. It is stored whole, so a table outlives the collection."""

    id: str
    goal: Goal
    themes: tuple[str, ...]
    rating: int
    points: int
    solution: tuple[str, ...]
    shown: bool  # the player asked to be led through the answer


class Practice(Tagged, tag="practice"):
    """The moves that lead from the first given deck to a position, and the page to go back to."""

    moves: tuple[str, ...]
    back: str
    round: int = 1  # its number in the game that it comes from
    puzzle: Challenge | None = None  # play is then one turn, with no draw
    scores: tuple[int, ...] | None = None  # what the round came to in its game
    position: str | None = None  # as text: the round starts from it, with no deal


class Daily(Tagged, tag="daily"):
    """One attempt at a day's deal, which ends with its last given deck."""

    day: str  # as 2026-12-25


Kind = Annotated[Private | Friends | Lesson | Practice | Daily, Field(discriminator="type")]


@dataclass(frozen=True, slots=True)
class Setup:
    """A new table.

    `carried` are totals brought from a scorepad, by name. `decks` are dealt as they stand, one for
    each round, before any shuffling starts. The bots play the moves of `script` in order, calls
    included, and choose for themselves where the next one is illegal or none is left.
    """

    seats: tuple[Seat, ...]
    kind: Kind = field(default_factory=Private)
    rules: StoredRules = field(default_factory=Rules)
    settings: Settings = field(default_factory=Settings)
    first_dealer: int | None = None
    carried: tuple[tuple[str, int], ...] = ()
    decks: tuple[tuple[str, ...], ...] = ()
    script: tuple[str, ...] = ()
    rules_name: str = ""
    # From a scorepad: the name of the player whose deal it is, and a link to the earlier rounds.
    carried_dealer: str | None = None
    earlier: str | None = None
    # The id of the family room that lists this game.
    room: str | None = None

    @property
    def with_friends(self) -> bool:
        return isinstance(self.kind, Friends)

    @property
    def first_round(self) -> int:
        return self.kind.round if isinstance(self.kind, Practice) else 1

    @property
    def lead_up(self) -> tuple[str, ...]:
        """The moves that are made before the table is shown."""
        return self.kind.moves if isinstance(self.kind, Practice) else ()

    @property
    def layout(self) -> Layout | None:
        """What the round starts from, in place of a deal."""
        position = self.kind.position if isinstance(self.kind, Practice) else None
        return None if position is None else read_position(position, self.rules).layout

    @property
    def day(self) -> str | None:
        """The date of a daily deal."""
        return self.kind.day if isinstance(self.kind, Daily) else None

    @property
    def mode(self) -> Mode:
        """While it is not a slow game, which the host may choose later."""
        match self.kind:
            case Practice(puzzle=Challenge()):
                return PUZZLE
            case Lesson() | Practice():
                return EXERCISE
            case Daily():
                return DAILY
        return LIVE


def read_kind(stored: Any) -> Any:
    """A log from 0.1.0 holds the kind as the keys `friends`, `lesson`, `practice` and `daily`."""
    if not isinstance(stored, dict) or "kind" in stored:
        return stored
    kind: Kind | dict[str, Any] = Friends() if stored["friends"] else Private()
    if stored.get("lesson"):
        kind = Lesson(stored["lesson"])
    elif practice := stored.get("practice"):
        kind = {**practice, "type": "practice"}
    elif stored.get("daily"):
        kind = Daily(stored["daily"])
    return {**stored, "kind": kind}


StoredSetup = Annotated[Setup, BeforeValidator(read_kind)]


def choose_rules(preset: str | None, changes: dict[str, Any]) -> Rules:
    try:
        rules = Rules.preset(preset or "standard").replace(**changes)
        check_playable(rules, MIN_PLAYERS)  # and again at the deal, when the seats are known
    except ValueError as error:
        raise Refusal("not_allowed", reason_of(error)) from None
    return rules


def name_rules(typed: str) -> str:
    try:
        return rules_entries.clean_name(typed)
    except RulesError as error:
        raise Refusal("malformed", error.message) from None


def seat_bots(seats: Iterable[Seat], levels: Iterable[str]) -> tuple[Seat, ...]:
    """These seats, followed by a bot of each level under a name that is still free."""
    seated = list(seats)
    for level in levels:
        if level not in LEVELS:
            reason = t("A bot's level must be one of {levels}.", levels=listed(LEVELS, ""))
            raise Refusal("malformed", reason)
        check_room(seated)
        seated.append(Seat(free_bot_name(seat.name for seat in seated), bot=level))
    return tuple(seated)


def seat_companions(seats: Iterable[Seat], visitor: str, names: Iterable[str]) -> tuple[Seat, ...]:
    """These seats, followed by people who share the visitor's device. A name may be blank."""
    seated = list(seats)
    for typed in names:
        check_room(seated)
        taken = [seat.name for seat in seated]
        name = clean_name(typed, taken) if typed.strip() else free_number(taken)
        seated.append(Seat(name, visitor, companion=True))
    return tuple(seated)


def check_room(seats: Iterable[Seat]) -> None:
    if len(list(seats)) >= MAX_PLAYERS:
        raise Refusal("not_allowed", t("The table is full: it seats {most}.", most=MAX_PLAYERS))


def starting_totals(seats: Iterable[Seat], carried: Iterable[tuple[str, int]]) -> tuple[int, ...]:
    """Each carried total goes to the seat of its name, and any left over to the rest in order."""
    names = [name_key(seat.name) for seat in seats]
    by_name = {name_key(name): total for name, total in carried}
    left_over = (total for name, total in by_name.items() if name not in names)
    return tuple(by_name[name] if name in by_name else next(left_over, 0) for name in names)
