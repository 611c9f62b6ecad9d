"""Pages and downloads as responses."""

from typing import Any

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from rummy5000.server.requests.identity import secret_of
from rummy5000.server.requests.language import language_of, remember_choice
from rummy5000.web.downloads import attachment
from rummy5000.web.templates import render_page


def render(
    request: HTTPConnection, template: str, /, *, status_code: int = 200, **context: Any
) -> HTMLResponse:
    if status_code < 400:
        secret_of(request)  # so that the page's socket and forms all come from one visitor
    page = render_page(template, language_of(request), request=request, **context)
    response = HTMLResponse(page.encode(errors="replace"), status_code)
    remember_choice(request, response)
    return response


def download(content: str | bytes, filename: str, media_type: str) -> Response:
    return Response(content, media_type=media_type, headers=attachment(filename))
