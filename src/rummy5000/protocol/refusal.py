"""The one way in which a table says no."""

from typing import Literal

from rummy5000.words import ExplainedError, Text

Code = Literal[
    "malformed",
    "too_large",
    "too_fast",
    "stale",
    "too_late",
    "wrong_call",
    "not_your_turn",
    "not_seated",
    "not_host",
    "not_now",
    "not_allowed",
    "lesson",
]


class Refusal(ExplainedError, ValueError):
    """A command that changed nothing, with a stable code and a sentence for the player."""

    def __init__(self, code: Code, reason: Text) -> None:
        super().__init__(reason)
        self.code = code
