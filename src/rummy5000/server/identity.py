"""The cookie that says who a visitor is."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from rummy5000.server.site import site_of
from rummy5000.storage import Visitor, keys

COOKIE = "rummy5000"
# Browsers let no other host, and no plain-HTTP page, set a cookie with this prefix.
SECURE_COOKIE = f"__Host-{COOKIE}"
LIFETIME_SECONDS = 400 * 24 * 3600  # the longest that browsers allow; each visit renews it
SECRET_KEY = "rummy5000.secret"


def is_secure(connection: HTTPConnection) -> bool:
    return (site_of(connection).settings.public_url or "").startswith("https:")


def secret_of(connection: HTTPConnection) -> str:
    """This device's secret, made now if it has none. The response will carry it."""
    if SECRET_KEY not in connection.scope:
        sent = connection.cookies.get(SECURE_COOKIE if is_secure(connection) else COOKIE, "")
        set_secret(connection, sent if keys.is_secret(sent) else keys.new_secret())
    return str(connection.scope[SECRET_KEY])


def set_secret(connection: HTTPConnection, secret: str) -> None:
    connection.scope[SECRET_KEY] = secret


def cookie_header(connection: HTTPConnection) -> str | None:
    """The Set-Cookie value, if anything asked who this is."""
    secret = connection.scope.get(SECRET_KEY)
    if secret is None:
        return None
    flags = f"Max-Age={LIFETIME_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
    if is_secure(connection):
        return f"{SECURE_COOKIE}={secret}; {flags}; Secure"
    return f"{COOKIE}={secret}; {flags}"


async def visitor_of(connection: HTTPConnection) -> Visitor:
    return await site_of(connection).store.visitors.identify(secret_of(connection))


CurrentVisitor = Annotated[Visitor, Depends(visitor_of)]
