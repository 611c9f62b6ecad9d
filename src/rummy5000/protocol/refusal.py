"""The ways in which a table says no."""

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


class NotSaved(ExplainedError):
    """The store failed. The command may be sent again, under the same id."""


class StoreLost(NotSaved):
    """The store failed, and what it held may be gone."""


class Busy(ExplainedError):
    """A job gave no result: nothing was free to run it in time, or it failed."""
