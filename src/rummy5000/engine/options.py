"""One description of each house rule: its key, and the values that it may take."""

from dataclasses import dataclass

from rummy5000.engine.cards import RANKS, tidy
from rummy5000.engine.errors import RulesError

Value = bool | int | str | tuple[int, ...] | tuple[str, ...]


@dataclass(frozen=True)
class Option:
    key: str

    @property
    def allowed(self) -> str:
        raise NotImplementedError

    def read(self, value: object) -> Value | None:
        """The value in its stored form, or None if it is not allowed."""
        raise NotImplementedError

    def checked(self, value: object) -> Value:
        stored = self.read(value)
        if stored is None:
            raise RulesError(f"{self.key} must be {self.allowed}, not {value!r:.60}.", self.key)
        return stored


@dataclass(frozen=True)
class Number(Option):
    least: int
    most: int

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.least} to {self.most}"

    def read(self, value: object) -> int | None:
        return value if type(value) is int and self.least <= value <= self.most else None


@dataclass(frozen=True)
class Choice(Option):
    values: tuple[bool | int | str, ...]

    @property
    def allowed(self) -> str:
        words = [
            f'"{value}"' if isinstance(value, str) else str(value).lower() for value in self.values
        ]
        return f"{', '.join(words[:-1])} or {words[-1]}"

    def read(self, value: object) -> Value | None:
        # The types must match too, since True == 1.
        return next((v for v in self.values if type(v) is type(value) and v == value), None)


@dataclass(frozen=True)
class Faces(Option):
    each: Number

    @property
    def allowed(self) -> str:
        return f"a list of three numbers, for J, Q and K, each {self.each.allowed}"

    def read(self, value: object) -> tuple[int, ...] | None:
        if not isinstance(value, list | tuple) or len(value) != 3:
            return None
        return None if any(self.each.read(number) is None for number in value) else tuple(value)


@dataclass(frozen=True)
class Ranks(Option):
    @property
    def allowed(self) -> str:
        return 'a list of up to two different ranks, such as ["2"]'

    def read(self, value: object) -> tuple[str, ...] | None:
        if not isinstance(value, list | tuple) or len(value) > 2:
            return None
        named = {tidy(str(rank)) for rank in value}
        ranks = tuple(rank for rank in RANKS if rank in named)
        return ranks if len(ranks) == len(value) else None


_SWITCH = (True, False)

OPTIONS: dict[str, Option] = {
    option.key: option
    for option in (
        Number("target", 100, 100_000),
        Choice("packs", ("auto", 1, 2)),
        Choice("jokers", (0, 1, 2)),
        Number("deal_ace", 1, 15),
        Faces("deal_faces", Number("deal_faces", 1, 15)),
        Number("deal_joker", 1, 20),
        Choice("wild_from", ("upcard", "extra_card")),
        Ranks("always_wild"),
        Number("value_low", 0, 1000),
        Number("value_high", 0, 1000),
        Number("value_ace", 0, 1000),
        Number("value_low_ace", 0, 1000),
        Number("value_wild", 0, 1000),
        Number("value_wild_ace", 0, 1000),
        Number("value_joker", 0, 1000),
        Choice("set_limit", _SWITCH),
        Choice("all_wild_melds", _SWITCH),
        Choice("steal", ("either_end", "exact", "off")),
        Choice("stolen_wild", ("meld", "keep")),
        Choice("steal_credit", ("owner", "thief")),
        Choice("top_discard", ("keep", "meld")),
        Choice("rummy_call", _SWITCH),
        Choice("caller_may_meld", _SWITCH),
        Choice("after_rummy", ("resume", "caller")),
        Choice("last_card", ("float", "out", "forbid")),
        Choice("stock_out", ("all_pass", "first_pass")),
        Choice("going_out_bonus", _SWITCH),
        Choice("deduct_hand", _SWITCH),
    )
}
