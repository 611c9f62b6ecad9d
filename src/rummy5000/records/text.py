"""Text on its way in from a user's file, and on its way out to a terminal."""

import unicodedata

# Overrides and isolates, which would reorder the text printed after them.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Rare encodings that a short file in Windows-1252 is too often taken for.
_LOOKALIKES = (
    *("utf-7", "hz", "hp-roman8", "cp1257", "cp1258", "iso8859-4", "iso8859-13"),
    *("mac-cyrillic", "mac-greek", "mac-iceland", "mac-latin2", "mac-turkish"),
)


def decode_text(data: bytes) -> str:
    """A file's text. Bytes that are no text become U+FFFD, so that a reader can name the line."""
    import chardet  # slow to import, and only a file from outside needs it

    eras = chardet.EncodingEra.ALL & ~(chardet.EncodingEra.DOS | chardet.EncodingEra.MAINFRAME)
    found = chardet.detect(
        data, encoding_era=eras, exclude_encodings=_LOOKALIKES, max_bytes=len(data) + 1
    )
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def printable(text: str) -> str:
    """The text, with whatever a terminal would obey or fail to encode shown as an escape."""
    return "".join(f"\\u{ord(char):04x}" if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in {"Cc", "Cs", "Zl", "Zp"} or char in _DIRECTION_CONTROLS
