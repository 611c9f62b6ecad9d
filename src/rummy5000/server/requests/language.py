"""The language that a request asks for, and answers in it."""

import contextlib

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response

from rummy5000.server.requests.identity import LIFETIME_SECONDS
from rummy5000.words import Language, language_for

COOKIE = "rummy5000-language"
LANGUAGE_KEY = "rummy5000.language"
MOST_TAGS = 20


def language_of(connection: HTTPConnection) -> Language:
    """By `?lang=`, or else the visitor's choice, or else the browser's."""
    browser = accepted(connection.headers.get("accept-language", ""))
    language = language_for(*chosen(connection), *browser)
    connection.scope[LANGUAGE_KEY] = language.code
    return language


def chosen(connection: HTTPConnection) -> tuple[str, str]:
    return connection.query_params.get("lang", ""), connection.cookies.get(COOKIE, "")


def remember_choice(connection: HTTPConnection, page: Response) -> None:
    """The page's socket then speaks as it does. And Safari keeps a script's cookie only a week."""
    if any(chosen(connection)):
        code = language_of(connection).code
        page.set_cookie(COOKIE, code, LIFETIME_SECONDS, secure=connection.url.is_secure)


def declare_language(connection: HTTPConnection, headers: MutableHeaders) -> None:
    """If anything asked for the reader's language, the response says that it depends on it."""
    if code := connection.scope.get(LANGUAGE_KEY):
        headers["Content-Language"] = code
        headers.add_vary_header("Accept-Language, Cookie")


def accepted(header: str) -> list[str]:
    """The tags of an Accept-Language header, the most wanted first."""
    weights = {}
    for item in header.replace(" ", "").split(",")[:MOST_TAGS]:
        tag, _, weight = item.partition(";q=")
        with contextlib.suppress(ValueError):
            weights[tag] = float(weight or 1)
    return sorted((tag for tag in weights if weights[tag] > 0), key=lambda tag: -weights[tag])
