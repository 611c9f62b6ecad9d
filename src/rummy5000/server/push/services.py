"""The browsers' push services: which addresses are theirs, and the keys that they work with."""

import base64
import re
from collections.abc import Sequence

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

# Chrome, Chromium, Firefox, Safari and Edge. A visitor can send any address at all.
KNOWN_ORIGIN = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)
ENDPOINT = re.compile(r"(?P<origin>https?://[a-z0-9.:-]+)/[!-\[\]-~]*")
CURVE = ec.SECP256R1()
AUTH_BYTES = 16
SECONDS_TO_ANSWER = 15


def is_allowed(endpoint: str, mocks: Sequence[str] | None) -> bool:
    """A test's `mocks` are origins that replace the real services."""
    match = ENDPOINT.fullmatch(endpoint)
    if match is None:
        return False
    origin = match["origin"]
    return bool(KNOWN_ORIGIN.fullmatch(origin)) if mocks is None else origin in mocks


def encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text: str) -> bytes:
    return base64.b64decode(text.rstrip("=") + "=" * (-len(text.rstrip("=")) % 4), b"-_", True)


def are_keys(p256dh: str, auth: str) -> bool:
    try:
        point = decoded(p256dh)
        ec.EllipticCurvePublicKey.from_encoded_point(CURVE, point)
        return point[0] == 4 and len(decoded(auth)) == AUTH_BYTES  # 4 marks an uncompressed point
    except ValueError:
        return False


def new_private_key() -> str:
    return encoded(ec.generate_private_key(CURVE).private_numbers().private_value.to_bytes(32))


def read_key(private_key: str) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int.from_bytes(decoded(private_key)), CURVE)


def public_key(private_key: str) -> str:
    public = read_key(private_key).public_key()
    return encoded(public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
