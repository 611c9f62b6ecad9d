"""Answer a failed request: with a page for a browser, and `{"detail": …}` for a script."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.websockets import WebSocket, WebSocketState

from rummy5000 import words
from rummy5000.server.pages import render
from rummy5000.server.requests.language import language_of
from rummy5000.storage import StorageError
from rummy5000.words import ENGLISH, Text, reason_of, t
from rummy5000.workers import WorkerError

TITLES = {
    403: t("Not allowed"),
    404: t("Nothing here"),
    413: t("Too large"),
    429: t("One moment"),
    500: t("Something went wrong"),
    503: t("Back in a moment"),
}
# In place of the bare phrases that the framework raises.
MESSAGES = {
    404: t("There is nothing at this address. Check that the whole link was copied."),
    405: t("This address cannot be opened that way."),
}
TRY_AGAIN_LATER = 1013


def error_response(
    connection: HTTPConnection, status: int, message: Text, headers: Mapping[str, str] | None = None
) -> Response:
    message = words.render(message, language_of(connection)).encode(errors="replace").decode()
    if "text/html" not in connection.headers.get("accept", ""):
        return JSONResponse({"detail": message}, status, headers)
    title = TITLES.get(status, t("That did not work"))
    page = render(
        connection,
        "pages/error/error.html",
        status_code=status,
        status=status,
        title=title,
        message=message,
    )
    page.headers.update(headers or {})
    return page


def refusal_response(connection: HTTPConnection, refusal: HTTPException) -> Response:
    status = refusal.status_code
    message: Text = refusal.detail
    if message == HTTPStatus(status).phrase:
        message = MESSAGES.get(status, message)
    return error_response(connection, status, message, refusal.headers)


async def on_refusal(connection: HTTPConnection, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return refusal_response(connection, error)


async def on_bad_input(connection: HTTPConnection, error: Exception) -> Response:
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    field = ".".join(str(part) for part in first["loc"][1:]) or t("the request")
    # The validator gives its details in English only.
    if language_of(connection) is ENGLISH:
        return error_response(connection, 400, f"Cannot read {field}: {first['msg']}.")
    if first["type"] == "missing":
        return error_response(connection, 400, t("A value is missing for {field}.", field=field))
    return error_response(connection, 400, t("Cannot use the value of {field}.", field=field))


async def on_outage(connection: HTTPConnection, error: Exception) -> Response | None:
    if isinstance(connection, WebSocket):
        if connection.application_state == WebSocketState.CONNECTED:
            await connection.close(TRY_AGAIN_LATER, str(error))
        if connection.application_state != WebSocketState.CONNECTING:
            return None
    return error_response(connection, 503, reason_of(error), {"Retry-After": "5"})


def handle_errors(app: FastAPI) -> None:
    app.exception_handler(HTTPException)(on_refusal)
    app.exception_handler(RequestValidationError)(on_bad_input)
    app.exception_handler(StorageError)(on_outage)
    app.exception_handler(WorkerError)(on_outage)
