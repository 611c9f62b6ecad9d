"""Text on its way in from a user's file, and on its way out to a terminal."""

import unicodedata

from rummy5000.words.controls import CONTROLS

# Zero-width spaces, and what XML cannot hold. Joiners stay: emoji and some scripts need them.
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\ufffe\uffff"))

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = "cp1252"


def likely_encodings(data: bytes, among: tuple[str, ...]) -> list[str]:
    """The encodings that the bytes could be in, the likeliest first."""
    import chardet  # slow to import, and only a file from outside needs it

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        include_encodings=among,
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    return [guess["encoding"] or "utf-8" for guess in guesses]


def decode_text(data: bytes) -> str:
    """A file in one of our own formats. Bad bytes become U+FFFD, so that a line can be named."""
    return data.decode(likely_encodings(data, (*UNICODE, WESTERN))[0], errors="replace")


def tidy(text: str) -> str:
    """Text on one line, with single spaces and nothing that could steer a terminal."""
    spaced = " ".join(text.split())
    if spaced.isascii() and spaced.isprintable():
        return spaced
    visible = CONTROLS.sub("", spaced).translate(_INVISIBLE)
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def quoted(text: str) -> str:
    """A user's text as a message shows it."""
    text = tidy(text[:200])
    return f"“{text}”" if len(text) <= 60 else f"“{text[:60]}…”"


def printable(text: str) -> str:
    """The text, with whatever a terminal would obey or fail to encode shown as an escape."""
    return CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
