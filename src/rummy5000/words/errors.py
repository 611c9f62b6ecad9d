"""Errors whose cause can be told in the reader's language."""

from rummy5000.words.message import Text


class ExplainedError(Exception):
    """`str()` is English, and `message` is the same sentence for any language."""

    def __init__(self, message: Text) -> None:
        super().__init__(str(message))
        self.message = message


def reason_of(error: BaseException) -> Text:
    return error.message if isinstance(error, ExplainedError) else str(error)
