"""One message to one browser, by way of its push service (RFC 8030, 8291 and 8292)."""

import asyncio
import json
import logging
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

import http_ece
import httpx
from cachetools.func import ttl_cache
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid

from rummy5000.ports.people import Subscription
from rummy5000.server.push.services import CURVE, SECONDS_TO_ANSWER, decoded, read_key
from rummy5000.server.requests.security import is_home_name
from rummy5000.storage.keys import digest

# In seconds. Apple asks that a signature be renewed at most once an hour.
SIGNED_FOR, SIGNATURE_REUSED_FOR = 12 * 3600, 3600
# A signature must name a site, and Apple refuses one such as localhost. This name is nobody's.
NO_SITE = "https://example.org"

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Answer:
    """`status` is None if none came. `wait` is the seconds that the service asks for."""

    status: int | None
    wait: float = 0


class Poster:
    def __init__(self) -> None:
        # httpx brings root certificates of its own, which Python on a Mac may lack.
        trust = httpx.create_ssl_context()
        self._client = httpx.AsyncClient(verify=trust, trust_env=False, timeout=None)

    async def close(self) -> None:
        await self._client.aclose()

    async def post(
        self, to: Subscription, words: dict[str, str], key: str, *, seconds: int, urgent: bool
    ) -> Answer:
        """The service keeps it for `seconds`. An `urgent` one wakes a sleeping phone."""
        service = urlsplit(to.endpoint)
        headers = {
            "Authorization": authorization(f"{service.scheme}://{service.netloc}", to.site, key),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(seconds),
            "Urgency": "high" if urgent else "normal",
            # This replaces a waiting message of the same table, without giving away the table's id.
            "Topic": digest(to.auth + words["tag"]),
        }
        body = http_ece.encrypt(
            json.dumps(words, ensure_ascii=False).encode(),
            private_key=ec.generate_private_key(CURVE),
            dh=decoded(to.p256dh),
            auth_secret=decoded(to.auth),
        )
        try:
            async with asyncio.timeout(SECONDS_TO_ANSWER):
                reply = await self._client.post(to.endpoint, content=body, headers=headers)
        except (httpx.HTTPError, TimeoutError) as error:
            cause = {"service": service.hostname, "cause": repr(error)}
            logger.warning("a push service could not be reached", extra=cause)
            return Answer(None)
        return Answer(reply.status_code, seconds_in(reply.headers.get("Retry-After", "")))


# By the wall clock, which goes on while a computer sleeps.
@ttl_cache(maxsize=256, ttl=SIGNATURE_REUSED_FOR, timer=lambda: time.time())
def authorization(service: str, site: str, key: str) -> str:
    subject = NO_SITE if is_home_name(site.removeprefix("https://")) else site
    claims = {"aud": service, "sub": subject, "exp": int(time.time()) + SIGNED_FOR}
    return str(Vapid(read_key(key), conf={"no-strict": True}).sign(claims)["Authorization"])


def seconds_in(retry_after: str) -> float:
    """The header holds a number of seconds, or a date."""
    if retry_after.isascii() and retry_after.isdigit():
        return float(retry_after)
    try:
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    except ValueError:
        return 0
