"""What the engine raises. All are `ValueError`s, and all can cross a process boundary."""

from rummy5000.words import ExplainedError, Text


class IllegalMove(ExplainedError, ValueError):
    """A refused move. `code` is stable, and `str()` is a sentence for a player."""

    def __init__(self, code: str, reason: Text) -> None:
        super().__init__(reason)
        self.code = code

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.code, str(self)), self.__dict__


class MalformedMove(IllegalMove):
    """Text that is not a move."""


class AmbiguousMove(IllegalMove):
    """Text with several legal meanings, which `readings` lists in notation."""

    def __init__(self, code: str, reason: Text, readings: tuple[str, ...] = ()) -> None:
        super().__init__(code, reason)
        self.readings = readings


class RulesError(ExplainedError, ValueError):
    """A bad or unknown house rule. `key` names it, where one is to blame."""

    def __init__(self, reason: Text, key: str | None = None) -> None:
        super().__init__(reason)
        self.key = key


class BadRuleValue(RulesError):
    """A known house rule, with a value that it does not take."""


class SetupError(ExplainedError, ValueError):
    """A dealer or totals that do not suit the players, or a deal at the wrong time."""


class DeckError(ExplainedError, ValueError):
    """A deck that is not the packs in play."""


class Misdeal(ExplainedError, ValueError):
    """A deal that leaves no card for the pile or none for the stock."""
