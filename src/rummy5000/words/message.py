"""A message: a whole sentence in English, which is also its key, and the values that go into it.

Its `str()` is English. A value is another message, a whole number, or text that is shown as it is,
such as a name.
"""

import re
from collections.abc import Iterable
from typing import Any, Literal

from rummy5000.words.language import ENGLISH, Language


class Message:
    """Not a dataclass, which a JSON encoder would take apart instead of asking for its text."""

    __slots__ = ("parts",)

    def __init__(self, *parts: Any) -> None:
        self.parts = parts

    def render(self, language: Language) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.render(ENGLISH)

    def __repr__(self) -> str:
        return f"<Message {str(self)!r}>"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.parts == self.parts

    def __hash__(self) -> int:
        return hash(str(self))


Text = Message | str
Value = Text | int


class _Phrase(Message):
    __slots__ = ()

    def render(self, language: Language) -> str:
        context, english, plural, values = self.parts
        translations = language.translations
        if plural is not None:
            pattern = translations.ngettext(english, plural, abs(values["count"]))
        elif context is not None:
            pattern = translations.pgettext(context, english)
        else:
            pattern = translations.gettext(english)
        return pattern.format_map({key: render(value, language) for key, value in values.items()})


class _List(Message):
    __slots__ = ()

    def render(self, language: Language) -> str:
        items, word = self.parts
        *most, last = (render(item, language) for item in items)
        if not most:
            return last
        first = _COMMA.render(language).join(most)
        if word == "and" and _I_SOUND.match(last):
            ends = tc("before an i sound", "{first} and {last}", first=first, last=last)
        elif word == "and":
            ends = t("{first} and {last}", first=first, last=last)
        elif word == "or" and _O_SOUND.match(last):
            ends = tc("before an o sound", "{first} or {last}", first=first, last=last)
        elif word == "or":
            ends = t("{first} or {last}", first=first, last=last)
        else:
            return _COMMA.render(language).join((first, last))
        return ends.render(language)


class _Sentences(Message):
    __slots__ = ()

    def render(self, language: Language) -> str:
        return " ".join(render(sentence, language) for sentence in self.parts)


class _Capitalised(Message):
    __slots__ = ()

    def render(self, language: Language) -> str:
        text = render(self.parts[0], language)
        return text[:1].upper() + text[1:]


def t(english: str, /, **values: Value) -> Message:
    """`t("{name} went out.", name=name)`. The English must be a literal, to be extracted."""
    return _Phrase(None, english, None, values)


def tn(one: str, many: str, count: int, /, **values: Value) -> Message:
    """`tn("{count} card", "{count} cards", 3)`."""
    return _Phrase(None, one, many, {"count": count, **values})


def tc(context: str, english: str, /, **values: Value) -> Message:
    """For English with two meanings: `tc("a tie", "Draw")`."""
    return _Phrase(context, english, None, values)


def listed(items: Iterable[Value], word: Literal["and", "or", ""] = "and") -> Message:
    """One or more items, as "a, b and c"."""
    return _List(tuple(items), word)


def in_turn(*sentences: Text) -> Message:
    """Whole sentences, one after another."""
    return _Sentences(*sentences)


def capitalised(text: Text) -> Message:
    """For a sentence that may begin with a value, or a name that stands as a heading."""
    return _Capitalised(text)


_COMMA = tc("between the items of a list", ", ")
# Some languages change the word before these: "Ana e Inés", "siete u ocho".
_I_SOUND = re.compile("h?[ií](?![aeoáéó])", re.IGNORECASE)
_O_SOUND = re.compile("h?[oó]|8", re.IGNORECASE)
_THOUSANDS = tc("between thousands, as in 5,000", ",")


def render(value: Value, language: Language) -> str:
    if isinstance(value, Message):
        return value.render(language)
    if isinstance(value, int) and abs(value) >= 1000:
        return f"{value:,}".replace(",", _THOUSANDS.render(language))
    return str(value)
