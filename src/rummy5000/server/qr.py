"""QR codes for links. Always dark on white, which every phone's camera can read."""

import io

import segno
from starlette.responses import Response


def qr_data_uri(link: str) -> str:
    """For the `src` of an image."""
    return segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)


def qr_response(link: str) -> Response:
    image = io.BytesIO()
    segno.make_qr(link, error="m").save(image, kind="svg", light="#fff", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")


def qr_text(link: str) -> str:
    """For a terminal."""
    text = io.StringIO()
    segno.make_qr(link).terminal(out=text, compact=True, border=2)
    return text.getvalue()
