"""QR codes for links. Always dark on white, which every phone's camera can read."""

import io

import segno


def qr_data_uri(link: str) -> str:
    """For the `src` of an image."""
    return segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)


def qr_text(link: str) -> str:
    """For a terminal."""
    text = io.StringIO()
    segno.make_qr(link).terminal(out=text, compact=True, border=2)
    return text.getvalue()
