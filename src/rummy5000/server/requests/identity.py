"""The cookie that says who a visitor is."""

from starlette.requests import HTTPConnection

from rummy5000.server.host import host_of
from rummy5000.storage import keys

COOKIE = "rummy5000"
# Browsers let no other host, and no plain-HTTP page, set a cookie with this prefix.
SECURE_COOKIE = f"__Host-{COOKIE}"
LIFETIME_SECONDS = 400 * 24 * 3600  # the longest that browsers allow; each visit renews it
SECRET_KEY = "rummy5000.secret"


def cookie_name(connection: HTTPConnection) -> str:
    return SECURE_COOKIE if host_of(connection).settings.behind_tls else COOKIE


def secret_of(connection: HTTPConnection) -> str:
    """This device's secret, made now if it has none. The response will carry it."""
    if SECRET_KEY not in connection.scope:
        sent = connection.cookies.get(cookie_name(connection), "")
        set_secret(connection, sent if keys.is_secret(sent) else keys.new_secret())
    return str(connection.scope[SECRET_KEY])


def set_secret(connection: HTTPConnection, secret: str) -> None:
    connection.scope[SECRET_KEY] = secret


def cookie_header(connection: HTTPConnection) -> str | None:
    """The Set-Cookie value, if anything asked who this is."""
    secret = connection.scope.get(SECRET_KEY)
    if secret is None:
        return None
    name = cookie_name(connection)
    cookie = f"{name}={secret}; Max-Age={LIFETIME_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
    return f"{cookie}; Secure" if name == SECURE_COOKIE else cookie
