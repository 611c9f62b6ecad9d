"""The words of a game file, before they mean anything."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from rummy5000.records.game_file.record import GameFileError

MAX_LINE_LENGTH = 2000

_LINE_END = re.compile(r"\r\n|\r|\n")
_WORD = re.compile(
    r"""
    "(?:[^"\\]|\\.)*"   # a JSON string
    | “[^”]*”           # the same, after a word processor
    | \#.*              # a comment
    | [^\s\#]+
    """,
    re.VERBOSE,
)
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")


@dataclass(frozen=True)
class Line:
    """A line with something on it: a keyword in lower case, and the words after it."""

    number: int
    keyword: str
    words: tuple[str, ...]

    def error(self, cause: str) -> GameFileError:
        return GameFileError(cause, self.number)

    def only_word(self, example: str) -> str:
        if len(self.words) != 1:
            raise self.error(f"expected one word after {self.keyword}, as in: {example}")
        return self.words[0]

    def integer(self, word: str) -> int:
        digits = word.replace("−", "-")
        if not _NUMBER.fullmatch(digits):
            raise self.error(f"expected a whole number, found {excerpt(word)}")
        return int(digits)

    def text(self, word: str) -> str:
        """A word without its quotation marks, if it has any."""
        if word.startswith("“") and word.endswith("”"):
            return word[1:-1]
        if not word.startswith(('"', "“")):
            return word
        try:
            return str(json.loads(word, strict=False))
        except ValueError:
            raise self.error(
                f"{excerpt(word)} lacks its closing quotation mark, or has a stray backslash"
            ) from None


def split_lines(text: str) -> Iterator[Line]:
    """The lines of a file, without blank ones and comments."""
    for number, line in enumerate(_LINE_END.split(text), start=1):
        if len(line) > MAX_LINE_LENGTH:
            raise GameFileError(f"a line may hold at most {MAX_LINE_LENGTH:,} characters", number)
        words = [word for word in _WORD.findall(line) if not word.startswith("#")]
        if words:
            yield Line(number, words[0].lower(), tuple(words[1:]))


def excerpt(text: str) -> str:
    """Enough of the user's text for a message to point at."""
    return f"'{text}'" if len(text) <= 40 else f"'{text[:40]}…'"
