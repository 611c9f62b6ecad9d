"""What a score sheet holds, and what can be wrong with one."""

import unicodedata
from dataclasses import dataclass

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

    @property
    def totals(self) -> tuple[int, ...]:
        start = self.start or (0,) * len(self.names)
        rows = [start, *(round_.scores for round_ in self.rounds)]
        return tuple(sum(column) for column in zip(*rows, strict=True))


class SheetError(ValueError):
    """A sheet that cannot be read. The message says where, and what was found there."""


class SeveralWorksheets(SheetError):
    """A workbook in which more than one worksheet holds scores."""

    def __init__(self, titles: list[str]) -> None:
        listed = ", ".join(quoted(title) for title in titles)
        super().__init__(f"Several worksheets hold scores: {listed}. Choose one.")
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


def name_key(name: str) -> str:
    """What two spellings of one player's name have in common."""
    return tidy(name).casefold()


def quoted(text: str) -> str:
    """A user's text as a message shows it."""
    text = tidy(text[:200])
    return f"“{text}”" if len(text) <= 60 else f"“{text[:60]}…”"
