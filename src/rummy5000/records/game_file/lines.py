"""The words of a game file, before they mean anything."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from rummy5000.records.game_file.record import GameFileError
from rummy5000.words import Text, t

MAX_LINE_LENGTH = 2000
MAX_LINES = 80_000

_LINE_END = re.compile(r"\r\n|\r|\n")
_WORD = re.compile(
    r"""
    "(?:[^"\\]|\\.)*"   # a JSON string
    | “[^“”]*”          # the same, after a word processor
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

    def error(self, cause: Text) -> GameFileError:
        return GameFileError(cause, self.number)

    def only_word(self, example: str) -> str:
        if len(self.words) != 1:
            raise self.error(
                t(
                    "expected one word after {keyword}, as in: {example}",
                    keyword=self.keyword,
                    example=example,
                )
            )
        return self.words[0]

    def integer(self, word: str) -> int:
        digits = word.replace("−", "-")
        if not _NUMBER.fullmatch(digits):
            raise self.error(t("expected a whole number, found {text}", text=excerpt(word)))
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
                t(
                    "{text} lacks its closing quotation mark, or has a stray backslash",
                    text=excerpt(word),
                )
            ) from None


def split_lines(text: str) -> Iterator[Line]:
    """The lines of a file, without blank ones and comments."""
    for number, line in enumerate(_LINE_END.split(text, maxsplit=MAX_LINES), start=1):
        if number > MAX_LINES:
            raise GameFileError(t("a game file may have at most {limit} lines", limit=MAX_LINES))
        if len(line) > MAX_LINE_LENGTH:
            raise GameFileError(
                t("a line may hold at most {limit} characters", limit=MAX_LINE_LENGTH), number
            )
        words = [word for word in _WORD.findall(line) if not word.startswith("#")]
        if words:
            yield Line(number, words[0].lower(), tuple(words[1:]))


def excerpt(text: str) -> str:
    """Enough of the user's text for a message to point at."""
    return f"'{text}'" if len(text) <= 40 else f"'{text[:40]}…'"
