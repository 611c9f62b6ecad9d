"""Short codes and secrets, and the one way that JSON is stored."""

import hashlib
import json
import re
import secrets
import unicodedata

# No vowels, so no words; nothing that looks like a digit or like another letter.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 6

encode = json.JSONEncoder(separators=(",", ":")).encode


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str | None:
    """A short code as someone typed it, in any case and with any spaces or dashes."""
    code = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper()
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_LETTERS) else None


def new_secret() -> str:
    return secrets.token_hex(32)


def is_secret(text: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{64}", text) is not None


def digest(text: str) -> str:
    """128 bits of SHA-256. Secrets are random, so they need no salt and no slow hash."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]
