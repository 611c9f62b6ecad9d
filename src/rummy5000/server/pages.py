"""Render pages. Whatever goes into a template is escaped."""

import re
import zlib
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from rummy5000.server.identity import secret_of

templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


def sprite_address(name: str) -> str:
    """Browsers keep pictures, so the address changes with the drawings that scripts rely on."""
    path = f"static/img/{name}.svg"
    return f"/{path}?v={zlib.crc32((Path(__file__).parent / path).read_bytes()):08x}"


templates.globals["sprites"] = {name: sprite_address(name) for name in ("cards", "icons")}


def render(
    request: HTTPConnection, template: str, /, *, status_code: int = 200, **context: Any
) -> HTMLResponse:
    if status_code < 400:
        secret_of(request)  # so that the page's socket and forms all come from one visitor
    page = templates.get_template(template).render(request=request, **context)
    return HTMLResponse(page.encode(errors="replace"), status_code)


def download(content: str | bytes, filename: str, media_type: str) -> Response:
    """A file to save, under a name that may hold anything a person typed."""
    name = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", filename)
    plain = re.sub(r"[^\w. -]", "_", name, flags=re.ASCII)
    encoded = quote(name, safe="", errors="replace")
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
