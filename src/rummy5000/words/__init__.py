"""Words are made last: logic yields a `Message`, which becomes text in one reader's language."""

from rummy5000.words.errors import ExplainedError, reason_of
from rummy5000.words.language import ENGLISH, Language, language_codes, language_for
from rummy5000.words.message import Message, Text, capitalised, in_turn, listed, render, t, tc, tn

__all__ = [
    "ENGLISH",
    "ExplainedError",
    "Language",
    "Message",
    "Text",
    "capitalised",
    "in_turn",
    "language_codes",
    "language_for",
    "listed",
    "reason_of",
    "render",
    "t",
    "tc",
    "tn",
]
