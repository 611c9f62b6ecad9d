"""A message: a whole sentence in English, which is also its key, and the values that go into it.

Its `str()` is English. A value is another message, a whole number, or text that is shown as it is,
such as a name.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any, Literal

from rummy5000.words.language import ENGLISH, Language


class Message:
    """`wording` makes its text, from a language and the `parts`.

    Not a dataclass, which a JSON encoder would take apart instead of asking for its text.
    """

    __slots__ = ("parts", "wording")

    def __init__(self, wording: Callable[..., str], *parts: Any) -> None:
        self.wording, self.parts = wording, parts

    def render(self, language: Language) -> str:
        return self.wording(language, *self.parts)

    def filled(self, /, **values: "Value") -> "Message":
        """A sentence that `t` made with no values, as a table holds it, with its values put in."""
        return Message(self.wording, *self.parts[:-1], values)

    def __str__(self) -> str:
        return self.render(ENGLISH)

    def __repr__(self) -> str:
        return f"<Message {str(self)!r}>"

    def __eq__(self, other: object) -> bool:
        return type(other) is Message and (other.wording, other.parts) == (self.wording, self.parts)

    def __hash__(self) -> int:
        return hash(str(self))


Text = Message | str
Value = Text | int


def _phrase(
    language: Language, context: str | None, english: str, many: str | None, values: dict[str, Any]
) -> str:
    translations = language.translations
    if many is not None:
        pattern = translations.ngettext(english, many, abs(values["count"]))
    elif context is not None:
        pattern = translations.pgettext(context, english)
    else:
        pattern = translations.gettext(english)
    return pattern.format_map({key: render(value, language) for key, value in values.items()})


def _list(language: Language, items: tuple[Value, ...], word: str) -> str:
    *most, last = (render(item, language) for item in items)
    if not (most and word):
        return render(_COMMA, language).join((*most, last)) if most else last
    usual, sound, before_it = _JOINS[word]
    join = before_it if sound.match(last) else usual
    return render(join.filled(first=render(_COMMA, language).join(most), last=last), language)


def _sentences(language: Language, *sentences: Text) -> str:
    return " ".join(render(sentence, language) for sentence in sentences)


def _capitalised(language: Language, sentence: Text) -> str:
    text = render(sentence, language)
    return text[:1].upper() + text[1:]


def t(english: str, /, **values: Value) -> Message:
    """`t("{name} went out.", name=name)`. The English must be a literal, to be extracted."""
    return Message(_phrase, None, english, None, values)


def tn(one: str, many: str, count: int, /, **values: Value) -> Message:
    """`tn("{count} card", "{count} cards", 3)`."""
    return Message(_phrase, None, one, many, {"count": count, **values})


def tc(context: str, english: str, /, **values: Value) -> Message:
    """For English with two meanings: `tc("a tie", "Draw")`."""
    return Message(_phrase, context, english, None, values)


def listed(items: Iterable[Value], word: Literal["and", "or", ""] = "and") -> Message:
    """One or more items, as "a, b and c"."""
    return Message(_list, tuple(items), word)


def in_turn(*sentences: Text) -> Message:
    """Whole sentences, one after another."""
    return Message(_sentences, *sentences)


def capitalised(text: Text) -> Message:
    """For a sentence that may begin with a value, or a name that stands as a heading."""
    return Message(_capitalised, text)


_COMMA = tc("between the items of a list", ", ")
# Some languages change the word before these: "Ana e Inés", "siete u ocho".
_I_SOUND = re.compile("h?[ií](?![aeoáéó])", re.IGNORECASE)
_O_SOUND = re.compile("h?[oó]|8", re.IGNORECASE)
_JOINS = {
    "and": (t("{first} and {last}"), _I_SOUND, tc("before an i sound", "{first} and {last}")),
    "or": (t("{first} or {last}"), _O_SOUND, tc("before an o sound", "{first} or {last}")),
}
_THOUSANDS = tc("between thousands, as in 5,000", ",")


def render(value: Value, language: Language) -> str:
    if isinstance(value, Message):
        return value.wording(language, *value.parts)
    if isinstance(value, int) and abs(value) >= 1000:
        return f"{value:,}".replace(",", _THOUSANDS.render(language))
    return str(value)
