"""House rules and presets."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from rummy5000.engine.errors import RulesError
from rummy5000.engine.rules.options import OPTIONS
from rummy5000.words import in_turn, listed, t

MIN_PLAYERS = 2
MAX_PLAYERS = 8
MAX_PLAYERS_FOR_ONE_PACK = 4

PRESETS: dict[str, dict[str, Any]] = {
    "standard": {},
    "quick": {"target": 1500},
    "double-aces": {"value_wild_ace": 200},
    "jokers": {"packs": 2, "jokers": 2, "deal_ace": 15, "deal_joker": 20},
    "penalty": {"deduct_hand": True, "going_out_bonus": False},
    "five-rounds": {"rounds": 5},
    "twenty-five-hundred": {
        "target": 2500,
        "packs": 2,
        "twos": False,
        "runs": False,
        "one_wild": True,
        "upcard_counts": True,
        "pickup_pair": True,
        "deal_faces": [11, 12, 13],
        "deal_ace": 14,
        "last_card": "out",
        "last_turns": "first_lap",
    },
}


def unknown_rule(key: str, known: Iterable[str]) -> RulesError:
    close = get_close_matches(key[:60], known, n=1, cutoff=0.7)
    reason = t("There is no house rule {key}.", key=repr(key)[:60])
    advice = (t("Did you mean {nearest}?", nearest=nearest) for nearest in close)
    return RulesError(in_turn(reason, *advice), key)


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """The house rules of a game. Any key left out has its standard value."""

    target: int = 5000
    rounds: int = 0
    packs: int | str = "auto"
    jokers: int = 0
    twos: bool = True
    upcard_counts: bool = False
    deal_ace: int = 11
    deal_faces: tuple[int, ...] = (10, 10, 10)
    deal_joker: int = 10
    wild_from: str = "upcard"
    always_wild: tuple[str, ...] = ()
    value_low: int = 5
    value_high: int = 10
    value_ace: int = 100
    value_low_ace: int = 100
    value_wild: int = 100
    value_wild_ace: int = 100
    value_joker: int = 100
    set_limit: bool = False
    all_wild_melds: bool = True
    one_wild: bool = False
    runs: bool = True
    steal: str = "either_end"
    stolen_wild: str = "meld"
    steal_credit: str = "owner"
    wild_back: bool = True
    top_discard: str = "keep"
    pickup_pair: bool = False
    throw_back: bool = False
    rummy_call: bool = True
    discarder_may_call: bool = False
    caller_may_meld: bool = False
    after_rummy: str = "resume"
    last_card: str = "float"
    last_turns: str = "none"
    stock_out: str = "all_pass"
    going_out_bonus: bool = True
    deduct_hand: bool = False
    customs: str = ""  # free text, which changes nothing in play

    def __init__(self, /, **keys: object) -> None:
        for key, value in keys.items():
            if key not in OPTIONS:
                raise unknown_rule(key, OPTIONS)
            object.__setattr__(self, key, OPTIONS[key].checked(value))
        if "value_low_ace" not in keys:
            object.__setattr__(self, "value_low_ace", self.value_ace)
        if not self.twos and "2" in self.always_wild:
            raise RulesError(t("The 2s are left out, so they cannot be wild."), "always_wild")

    @classmethod
    def preset(cls, name: str) -> "Rules":
        if name not in PRESETS:
            reason = t(
                "There is no preset {name}. Choose from {presets}.",
                name=repr(name)[:60],
                presets=listed(PRESETS, ""),
            )
            raise RulesError(reason, "preset")
        return cls(**PRESETS[name])

    def as_dict(self) -> dict[str, Any]:
        """Every key with its value, ready for JSON or TOML."""
        values = {key: getattr(self, key) for key in OPTIONS}
        return {key: list(v) if isinstance(v, tuple) else v for key, v in values.items()}

    def changes(self) -> dict[str, Any]:
        """The fewest keys that make these rules."""
        usual = STANDARD.as_dict() | {"value_low_ace": self.value_ace}
        return {key: value for key, value in self.as_dict().items() if value != usual[key]}

    def replace(self, /, **keys: object) -> "Rules":
        return Rules(**self.changes() | keys)

    def packs_for(self, players: int) -> int:
        """How many packs so many players use. Raises if they cannot play by these rules."""
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise RulesError(
                t(
                    "The game is for {least} to {most} players, not {count}.",
                    least=MIN_PLAYERS,
                    most=MAX_PLAYERS,
                    count=str(players),
                )
            )
        if players <= MAX_PLAYERS_FOR_ONE_PACK:
            return 2 if self.packs == 2 else 1
        if self.packs == 1:
            raise RulesError(
                t("One pack serves up to four players, not {count}.", count=players), "packs"
            )
        return 2

    def callers(self, discarder: int, players: int) -> list[int]:
        """The seats that may call a discard, in the order that they are asked (rule 16)."""
        count = players if self.discarder_may_call else players - 1
        return [(discarder + 1 + step) % players for step in range(count)]

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{key}={value!r}' for key, value in self.changes().items())})"


STANDARD = Rules()
