"""Who may talk to this server, and what a browser may do with its pages."""

import ipaddress
import re
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from rummy5000.app.exchange import Refused
from rummy5000.server.settings import Settings
from rummy5000.words import t

HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+))(?::[0-9]{1,5})?")
# Names that nobody on the internet can register, and so cannot point at this computer.
HOME_SUFFIXES = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal", ".test")

# Firefox checks an external <use>, which draws every card, against default-src and not img-src.
POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "object-src 'none'; frame-src 'none'; connect-src 'self' {sockets}; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    # An address is an invitation, so it goes to no other site.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}


def host_header(connection: HTTPConnection) -> str:
    return connection.headers.get("host", "").lower()


def check_host(connection: HTTPConnection, settings: Settings) -> None:
    """Refuse a name that is not ours: another site could point its own at us (DNS rebinding)."""
    match = HOST.fullmatch(host_header(connection))
    if match is None:
        raise Refused(400, t("The request does not say which server it is for."))
    name = (match["ipv6"] or match["name"]).rstrip(".")
    if is_home_name(name):
        return
    if settings.public_url is None or name != urlsplit(settings.public_url).hostname:
        refusal = t(
            "This server does not answer to {name}. Its host can allow it with --public-url.",
            name=name,
        )
        raise Refused(421, refusal)


def is_home_name(name: str) -> bool:
    """Whether it is an address, or a name that means something only on a home network."""
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return "." not in name or name.endswith(HOME_SUFFIXES)
    return True


def check_origin(connection: HTTPConnection, settings: Settings) -> None:
    """Refuse a form or socket from another site's page. Programs name no origin, and may pass."""
    if connection.scope.get("method") in ("GET", "HEAD"):
        return
    origin = connection.headers.get("origin")
    if origin is None:
        allowed = connection.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    elif settings.public_url:
        allowed = origin.lower() == settings.public_url
    else:
        allowed = origin.lower().partition("://")[2] == host_header(connection)
    if not allowed:
        raise Refused(403, t("That came from another site's page, so it was refused."))


def security_headers(connection: HTTPConnection, settings: Settings) -> dict[str, str]:
    # Older Safari does not count a page's own WebSocket as 'self'.
    host = HOST.fullmatch(host_header(connection))
    own = f"http://{host[0]}" if host and host["name"] else ""
    sockets = (settings.public_url or own).replace("http", "ws", 1)
    headers = {**HEADERS, "Content-Security-Policy": POLICY.format(sockets=sockets)}
    if settings.behind_tls:
        headers["Strict-Transport-Security"] = "max-age=15552000"
    return headers
