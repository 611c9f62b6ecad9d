"""The meaning of one cell: a score, a round's number, a date, a rank or a name."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import pairwise

from rummy5000.records.score_sheet.headings import heading_of, is_numbered_player, label_of
from rummy5000.records.text import quoted
from rummy5000.words import Message, t

_RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K JK"
_RANK_WORDS = "ace two|deuce three four five sixe? seven eight nine t|ten jack queen king j[oó]ker"
_AFTER_RANK = r"(['’]?s| ?[cdh♣♦♥♠]\ufe0f?| of (club|diamond|heart|spade)s|[.,]0+)?"

_MINUS = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-"))
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?"
    r"(?P<digits>\d{1,15}|[1-9]\d{0,2}(?P<mark>[,. '’])\d{3}(?:(?P=mark)\d{3}){0,4})"
    r"(?:[.,]0{1,2})?"
)
_SCIENTIFIC = re.compile(r"-?\d(\.\d{1,15})?[Ee]\+0?\d")
_STARS = "*★☆✱∗＊⭐✓✔†\ufe0f "
_ROUND_NUMBER = re.compile(
    r"(?:[^\W\d]{1,20}\.? ?(?:n[º°o.]{1,2} ?)?)?#?(\d{1,9})[.):]?"
    r"|第?(\d{1,3})[.°-]? ?[^\W\d]{1,20}(?: \w{1,20})?"
)
_DATE = re.compile(
    r"\b(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|[0-3]?\d[/.][0-3]?\d|\d{1,2}:\d\d(:\d\d)?|20[0-4]\d)\b"
)
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def whole_number(text: str, *, dots_group: bool = False) -> int | None:
    """The number in a cell, or None.

    `1.205` is a thousand and more only where `dots_group` says that the sheet is written that
    way, and `120.000` never is: it may as well be 120 with three decimals.
    """
    text = text.translate(_MINUS).removeprefix("'")
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    elif text.endswith("-"):
        text = f"-{text[:-1]}"
    if _SCIENTIFIC.fullmatch(text):
        text = f"{float(text):.12g}"
    found = _NUMBER.fullmatch(text)
    if found is None:
        return None
    if found["mark"] == "." and (not dots_group or text.endswith(".000")):
        return None
    return int(found["sign"] + re.sub(r"\D", "", found["digits"]))


@lru_cache(maxsize=4096)
def score_of(text: str, dots_group: bool = True) -> int | None:
    """A whole number, perhaps starred for going out, or a dash for nothing."""
    text = text.strip(_STARS).removesuffix("(*)")
    return 0 if is_dash(text) else whole_number(text, dots_group=dots_group)


@lru_cache(maxsize=4096)
def is_dash(text: str) -> bool:
    return text.translate(_MINUS) in ("-", "--", "---", "ー", "―")


@lru_cache(maxsize=4096)
def is_figure(text: str) -> bool:
    """A score in digits. Behind an apostrophe, a number is a player's name."""
    return score_of(text) is not None and has_digits(text) and not text.startswith("'")


def has_digits(text: str) -> bool:
    return any(map(str.isdecimal, text))


def without_dates(text: str) -> str:
    return _DATE.sub("", text)


@lru_cache(maxsize=4096)
def round_number(text: str) -> int | None:
    """The number in `3`, `3.`, `#3`, `3rd`, `R3`, `Round 3` or `3. Runde`."""
    if text.startswith("'"):  # a player's name, as in `is_figure`
        return None
    found = _ROUND_NUMBER.fullmatch(text)
    return int(found[1] or found[2]) if found else whole_number(text)


def counts_on(texts: Iterable[str]) -> bool:
    numbers = [number for text in texts if (number := round_number(text)) is not None]
    return len(numbers) > 1 and all(abs(b - a) == 1 for a, b in pairwise(numbers))


@lru_cache(maxsize=4096)
def could_be_name(text: str) -> bool:
    if text.startswith("'") or is_numbered_player(text):
        return True
    is_data = score_of(text) is not None or round_number(text) is not None or _DATE.search(text)
    return not (is_data or heading_of(text) or label_of(text))


def why_no_number(text: str) -> Message:
    why = t("{text} is not a number.")
    if text.startswith("="):
        why = t("{text} is a formula with no result. Open it in a spreadsheet and save it again.")
    elif re.fullmatch(r"\W?\d+[.,]\d+", text):
        why = t("{text} is not plainly a whole number. Write it in digits alone, like 1205.")
    return why.filled(text=quoted(text))


def repeat_themselves(texts: Collection[str]) -> bool:
    """As a second row of headings does: Score, Total, Score, Total."""
    repeated = sum(count for count in Counter(texts).values() if count > 1)
    return repeated >= max(len(texts) - 1, 2) and not any(map(has_digits, texts))


def rank_of(text: str) -> str | None:
    """The rank in `7`, `7s`, `sevens`, `7♥` or `7 of hearts`."""
    for rank, words in zip(_RANKS.split(), _RANK_WORDS.split(), strict=True):
        if re.fullmatch(f"({rank.lower()}|{words}){_AFTER_RANK}", text.casefold()):
            return rank
    return None


def protect(name: str) -> str:
    """A name behind an apostrophe, if a spreadsheet or our reader would take it for more."""
    return f"'{name}" if _could_be_misread(name) else name


def unprotect(text: str) -> str:
    """Undo `protect`. The apostrophe of a name like 'Arry is its own, and stays."""
    return text[1:] if text.startswith("'") and _could_be_misread(text) else text


def _could_be_misread(name: str) -> bool:
    name = name.lstrip("'")
    return name.startswith(_FORMULA_STARTS) or name[:1].isdigit() or not could_be_name(name)
