"""What a score sheet holds, and what can be wrong with one."""

import unicodedata
from dataclasses import dataclass

from rummy5000.records.rules_entries import NamedRules
from rummy5000.words import ExplainedError, listed, t

MIN_PLAYERS = 2
MAX_PLAYERS = 8
MAX_NAME_LENGTH = 40
MAX_ROUNDS = 1000
MAX_SCORE = 999_999

# Zero-width spaces and direction overrides. Joiners stay: emoji and several scripts need them.
_INVISIBLE = set("\u200b\u2060\ufeff\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_NOT_IN_XML = set("\ufffe\uffff")


@dataclass(frozen=True)
class SheetRound:
    scores: tuple[int, ...]
    dealer: int | None = None
    wild: str | None = None
    """The rank that the dealer turned up, or "JK" for a joker."""


@dataclass(frozen=True)
class ScoreSheet:
    names: tuple[str, ...]
    rounds: tuple[SheetRound, ...] = ()
    start: tuple[int, ...] | None = None
    """Totals brought from elsewhere, before the first round."""
    rules: NamedRules | None = None
    """The house rules, which an export carries."""
    stopped: bool = False
    """Whether the players agreed to finish short of the target."""

    @property
    def totals(self) -> tuple[int, ...]:
        start = self.start or (0,) * len(self.names)
        rows = [start, *(round_.scores for round_ in self.rounds)]
        return tuple(sum(column) for column in zip(*rows, strict=True))


class SheetError(ExplainedError, ValueError):
    """A sheet that cannot be read. The message says where, and what was found there."""


class SeveralWorksheets(SheetError):
    """A workbook in which more than one worksheet holds scores."""

    def __init__(self, titles: list[str]) -> None:
        names = listed(map(quoted, titles), "")
        super().__init__(t("Several worksheets hold scores: {names}. Choose one.", names=names))
        self.titles = titles


def tidy(text: str) -> str:
    """Text on one line, with single spaces and nothing that could steer a terminal."""
    spaced = " ".join(text.split())
    visible = "".join(
        letter
        for letter in spaced
        if letter not in _INVISIBLE
        and letter not in _NOT_IN_XML
        and unicodedata.category(letter) not in ("Cc", "Cs")
    )
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def quoted(text: str) -> str:
    """A user's text as a message shows it."""
    text = tidy(text[:200])
    return f"“{text}”" if len(text) <= 60 else f"“{text[:60]}…”"
