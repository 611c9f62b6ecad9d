"""Text on its way in from a user's file, and on its way out to a terminal."""

import codecs
import unicodedata

# Overrides and isolates, which would reorder the text printed after them.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def decode_text(data: bytes) -> str:
    """Decode a file as editors save it: UTF-8, UTF-16 or Windows-1252, with or without a BOM.

    Bytes that fit none of them become U+FFFD, so that the reader's own message can name the line.
    """
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if data[1:2] == b"\0":
        return data.decode("utf-16-le", errors="replace")
    if data[:1] == b"\0":
        return data.decode("utf-16-be", errors="replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def printable(text: str) -> str:
    """The text, with whatever a terminal would obey or fail to encode shown as an escape."""
    return "".join(f"\\u{ord(char):04x}" if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in {"Cc", "Cs", "Zl", "Zp"} or char in _DIRECTION_CONTROLS
