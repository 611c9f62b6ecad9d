"""The salted hash that binds a dealer to a shuffle before it is cut."""

import hashlib
import secrets
from collections.abc import Sequence


def new_salt() -> str:
    """128 random bits, without which the hash could be tested against guesses at the deck."""
    return secrets.token_hex(16)


def commit_to_deck(deck: Sequence[str], salt: str) -> str:
    """The SHA-256, in hex, of `SALT:CARD CARD ...`, with the uncut deck's top card first."""
    return hashlib.sha256(f"{salt}:{' '.join(deck)}".encode()).hexdigest()
