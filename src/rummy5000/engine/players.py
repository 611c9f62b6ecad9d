"""When two names are one player's."""

import unicodedata


def name_key(name: str) -> str:
    """Equal for names that people would take to be the same.

    It ignores case, spacing, invisible characters and the ways to encode one letter.
    """
    words = unicodedata.normalize("NFKC", name).casefold().split()
    visible = (c for c in " ".join(words) if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join(unicodedata.normalize("NFKC", "".join(visible)).split())
