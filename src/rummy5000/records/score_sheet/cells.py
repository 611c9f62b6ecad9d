"""The meaning of one cell: a score, a heading, a row's label, a rank or a name."""

import re
from enum import Enum, auto


class Heading(Enum):
    ROUND = auto()
    DEALER = auto()
    WILD = auto()
    REMARK = auto()


class Label(Enum):
    TOTAL = auto()
    START = auto()


_HEADINGS = {
    Heading.ROUND: r"(round|hand|deal|rd|rnd)s?( (no|nr|number))?|no|nr|number|players?|names?",
    Heading.DEALER: r"dealers?|dealt by",
    Heading.WILD: r"wilds?( ?(card|rank)s?)?",
    Heading.REMARK: r"(note|comment|remark|date|time|winner|total)s?|sum|went out",
}
_LABELS = {
    Label.TOTAL: r"((grand|final|running|sub) ?)?totals?( (score|point)s?)?|sum|final( scores?)?",
    Label.START: r"start(ing totals?)?|(brought|carried) (forward|over)",
}
_RANK_WORDS = {
    "A": "a|ace",
    "2": "2|two|deuce",
    "3": "3|three",
    "4": "4|four",
    "5": "5|five",
    "6": "6|six|sixe",
    "7": "7|seven",
    "8": "8|eight",
    "9": "9|nine",
    "10": "10|t|ten",
    "J": "j|jack",
    "Q": "q|queen",
    "K": "k|king",
    "JK": "jk|joker",
}
_AFTER_RANK = r"(['’]?s| ?[cdh♣♦♥♠]\ufe0f?| of (club|diamond|heart|spade)s|[.,]0+)?"

_MINUS = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-"))
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?"
    r"(?P<digits>\d{1,15}|[1-9]\d{0,2}(?P<mark>[,. '’])\d{3}(?:(?P=mark)\d{3}){0,4})"
    r"(?:[.,]0{1,2})?"
)
_SCIENTIFIC = re.compile(r"-?\d\.\d{1,15}[Ee]\+0?\d")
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


def heading_of(text: str) -> Heading | None:
    if text in ("#", "№"):
        return Heading.ROUND
    words = _bare(text)
    return next((kind for kind, form in _HEADINGS.items() if re.fullmatch(form, words)), None)


def label_of(text: str) -> Label | None:
    words = _bare(text)
    return next((kind for kind, form in _LABELS.items() if re.fullmatch(form, words)), None)


def round_number(text: str) -> int | None:
    """The number in `3`, `3.`, `#3`, `3rd`, `R3` or `Round 3`."""
    found = re.fullmatch(r"(?:[^\W\d]+\.?)? ?#?(\d{1,9})(?:st|nd|rd|th|[.):])?", text.casefold())
    return int(found[1]) if found else whole_number(text)


def rank_of(text: str) -> str | None:
    """The rank in `7`, `7s`, `sevens`, `7♥` or `7 of hearts`."""
    for rank, words in _RANK_WORDS.items():
        if re.fullmatch(f"({words}){_AFTER_RANK}", text.casefold()):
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
    return (
        name.startswith(_FORMULA_STARTS)
        or name[:1].isdigit()
        or whole_number(name) is not None
        or heading_of(name) is not None
        or label_of(name) is not None
    )


def _bare(text: str) -> str:
    return " ".join(text.casefold().replace("_", " ").replace("-", " ").split()).rstrip(":.# ")
