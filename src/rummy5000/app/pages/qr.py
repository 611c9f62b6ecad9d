"""QR codes for links. Always dark on white, which every phone's camera can read."""

import io

HALF_BLOCKS = "▀▄█"


def qr_data_uri(link: str) -> str:
    """For the `src` of an image."""
    import segno  # which a phone has no use for, and lacks

    return segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)


def qr_text(link: str, encoding: str) -> str:
    """For a terminal. One whose code page has no half blocks gets larger squares, of spaces."""
    import segno

    text = io.StringIO()
    has_blocks = HALF_BLOCKS.encode(encoding, "replace").decode(encoding) == HALF_BLOCKS
    segno.make_qr(link).terminal(out=text, compact=has_blocks, border=2)
    return text.getvalue()
