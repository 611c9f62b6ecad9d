"""How a command tells its user about a mistake."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rummy5000.records.text import printable
from rummy5000.words import ExplainedError


class UserError(Exception):
    """A mistake that the user can mend. It ends the command with one message, no traceback.

    The message may quote a file or a far end, so nothing in it can steer the terminal.
    """

    def __str__(self) -> str:
        return "\n  ".join(printable(str(line)) for line in self.args)


@contextmanager
def reading(path: Path | str) -> Iterator[None]:
    """Whatever is wrong with the file, or with what it holds, becomes a `UserError`."""
    try:
        yield
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    except ExplainedError as error:
        raise UserError(f"{path}: {error}") from None
