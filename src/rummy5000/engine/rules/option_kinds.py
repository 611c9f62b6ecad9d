"""The kinds of house rule: what values each takes, and how it says one in words."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from rummy5000.engine.core.cards import RANKS, tidy
from rummy5000.engine.errors import BadRuleValue
from rummy5000.engine.names import rank_plural
from rummy5000.words import Message, Text, capitalised, listed, t
from rummy5000.words.controls import CONTROLS

_POINTS = t("points")

Value = bool | int | str | tuple[int, ...] | tuple[str, ...]


@dataclass(frozen=True)
class Cards:
    """Cards that lie together in a picture. One that is face down is called "back"."""

    cards: tuple[str, ...]
    wild: tuple[str, ...]
    label: Text


# Groups of cards, and the signs or words between them.
Picture = tuple[Cards | Text, ...]


def cards(text: str, label: Text = "") -> Cards:
    """Cards written as "4H 7S* 6H", where the star marks a wild."""
    words = text.split()
    wild = [word.rstrip("*") for word in words if word.endswith("*") or word == "JK"]
    return Cards(tuple(word.rstrip("*") for word in words), tuple(wild), label)


def written(value: object) -> str:
    """A value as it stands in a rules file."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(written, value))}]"
    return json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class Moot:
    """When an option has no effect: while the one called `key` has this value, or lists it."""

    key: str
    value: Value
    reason: Message

    def applies(self, other: Value) -> bool:
        return self.value in other if isinstance(other, tuple) else self.value == other


@dataclass(frozen=True, kw_only=True)
class Option:
    kind: ClassVar[str]
    key: str
    title: Message
    picture: Picture = ()
    moot: tuple[Moot, ...] = ()

    @property
    def allowed(self) -> Message:
        raise NotImplementedError

    def read(self, value: object) -> Value | None:
        """The value in its stored form, or None if it is not allowed."""
        raise NotImplementedError

    def sentence(self, value: Any) -> Message:
        """What the rule is when it has this value."""
        raise NotImplementedError

    def checked(self, value: object) -> Value:
        stored = self.read(value)
        if stored is None:
            reason = t(
                "{key} must be {allowed}, not {value}.",
                key=self.key,
                allowed=self.allowed,
                value=repr(value)[:60],
            )
            raise BadRuleValue(reason, self.key)
        return stored


@dataclass(frozen=True, kw_only=True)
class Number(Option):
    kind = "number"
    says: Callable[[int], Message]
    unit: Message = _POINTS  # after the number's field
    least: int = 0
    most: int = 1000
    usual: tuple[int, ...] = ()
    nought: Message | None = None  # what 0 is called, where it is not a count
    follows: str | None = None  # the key whose value it has, unless it is given its own

    @property
    def allowed(self) -> Message:
        return t("a whole number from {least} to {most}", least=self.least, most=str(self.most))

    def read(self, value: object) -> int | None:
        return value if type(value) is int and self.least <= value <= self.most else None

    def sentence(self, value: int) -> Message:
        return self.says(value)


@dataclass(frozen=True)
class Way:
    """One way to play a rule that is a choice."""

    value: bool | int | str
    label: Message
    sentence: Message
    picture: Picture = ()


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    kind = "choice"
    ways: tuple[Way, ...]

    @property
    def values(self) -> tuple[bool | int | str, ...]:
        return tuple(way.value for way in self.ways)

    @property
    def allowed(self) -> Message:
        return listed(map(written, self.values), "or")

    def read(self, value: object) -> Value | None:
        # The types must match too, since True == 1.
        return next((v for v in self.values if type(v) is type(value) and v == value), None)

    def sentence(self, value: bool | int | str) -> Message:
        return self.ways[self.values.index(value)].sentence


@dataclass(frozen=True, kw_only=True)
class Faces(Option):
    """What a jack, a queen and a king count as in the deal."""

    kind = "faces"
    least: int
    most: int

    @property
    def allowed(self) -> Message:
        return t(
            "three whole numbers from {least} to {most}, for J, Q and K",
            least=self.least,
            most=self.most,
        )

    def read(self, value: object) -> tuple[int, ...] | None:
        if not isinstance(value, list | tuple) or len(value) != 3:
            return None
        fits = all(type(count) is int and self.least <= count <= self.most for count in value)
        return tuple(value) if fits else None

    def sentence(self, value: tuple[int, ...]) -> Message:
        jack, queen, king = value
        if jack == queen == king:
            return t("In the deal, a face-up jack, queen or king counts as {count}.", count=jack)
        return t(
            "In the deal, a face-up jack counts as {jack}, a queen as {queen} "
            "and a king as {king}.",
            jack=jack,
            queen=queen,
            king=king,
        )


@dataclass(frozen=True, kw_only=True)
class Ranks(Option):
    """The ranks that are wild in every round."""

    kind = "ranks"
    most: ClassVar = 2
    names: ClassVar = {rank: rank_plural(rank) for rank in RANKS}

    @property
    def allowed(self) -> Message:
        return t('a list of up to two different ranks, such as ["2"]')

    def read(self, value: object) -> tuple[str, ...] | None:
        if not isinstance(value, list | tuple) or len(value) > self.most:
            return None
        named = {tidy(str(rank)) for rank in value}
        ranks = tuple(rank for rank in RANKS if rank in named)
        return ranks if len(ranks) == len(value) else None

    def sentence(self, value: tuple[str, ...]) -> Message:
        if not value:
            return t("No rank is wild in every round.")
        return capitalised(
            t("{ranks} are wild in every round too.", ranks=listed(map(rank_plural, value)))
        )


@dataclass(frozen=True, kw_only=True)
class Lines(Option):
    """A few lines of a family's own words."""

    kind = "lines"
    example: Message
    most_lines: ClassVar = 5
    most: ClassVar = 300

    @property
    def allowed(self) -> Message:
        return t(
            "plain text of up to {lines} lines and {most} characters",
            lines=self.most_lines,
            most=self.most,
        )

    def read(self, value: object) -> str | None:
        if not isinstance(value, str):
            return None
        words = (CONTROLS.sub(" ", line).split() for line in value.splitlines())
        text = "\n".join(" ".join(line) for line in words if line)
        return text if text.count("\n") < self.most_lines and len(text) <= self.most else None

    def sentence(self, value: str) -> Message:
        if not value:
            return t("Customs are shown, shared and printed with the rules, but not enforced.")
        quoted = (t("“{custom}”", custom=line) for line in value.splitlines())
        return t("Customs, which the game does not enforce: {customs}", customs=listed(quoted, ""))
