"""The browsers' push services: which addresses are theirs, and one post to one of them."""

import asyncio
import base64
import json
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from rummy5000.ports.people import Subscription

# Chrome and its kin, Firefox, Safari and Edge. A visitor can send any address at all.
KNOWN_ORIGIN = re.compile(
    r"https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)
ENDPOINT = re.compile(r"(?P<origin>https?://[a-z0-9.:-]+)/[!-\[\]-~]*")
CURVE = ec.SECP256R1()
AUTH_BYTES = 16
# In seconds.
TIME_TO_ANSWER = 15
KEPT_FOR = 7 * 24 * 3600
SIGNED_FOR = 12 * 3600


@dataclass(frozen=True, slots=True)
class Answer:
    """`status` is None if none came. `wait` is the seconds that the service asks for."""

    status: int | None
    wait: float = 0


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


def sealed(to: Subscription, words: dict[str, str], key: str) -> tuple[bytes, dict[str, str]]:
    """The message encrypted for one browser, and its signed headers."""
    # These bring two HTTP clients with them, which a server that never sends need not load.
    from py_vapid import Vapid
    from pywebpush import WebPusher

    pusher = WebPusher({"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}})
    body = pusher.encode(json.dumps(words, ensure_ascii=False).encode())["body"]
    service = urlsplit(to.endpoint)
    claims = {
        "aud": f"{service.scheme}://{service.netloc}",
        "sub": to.site,
        "exp": int(time.time()) + SIGNED_FOR,
    }
    headers = Vapid(read_key(key), conf={"no-strict": True}).sign(claims)
    return body, headers | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEPT_FOR),
    }


async def post(to: Subscription, words: dict[str, str], key: str) -> Answer:
    """pywebpush's own `send` would follow a redirect."""
    body, headers = await asyncio.to_thread(sealed, to, words, key)
    import aiohttp  # which `sealed` has loaded, off the event loop

    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(TIME_TO_ANSWER)) as client,
            client.post(to.endpoint, data=body, headers=headers, allow_redirects=False) as reply,
        ):
            return Answer(reply.status, seconds_in(reply.headers.get("Retry-After", "")))
    except (aiohttp.ClientError, TimeoutError):
        return Answer(None)


def seconds_in(retry_after: str) -> float:
    """The header holds a number of seconds, or a date."""
    if retry_after.isascii() and retry_after.isdigit():
        return float(retry_after)
    try:
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    except ValueError:
        return 0
