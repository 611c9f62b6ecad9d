"""The header that makes a response a file to save."""

import re
from urllib.parse import quote


def attachment(filename: str) -> dict[str, str]:
    """The name may hold anything that a person typed."""
    name = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", filename)
    plain = re.sub(r"[^\w. -]", "_", name, flags=re.ASCII)
    encoded = quote(name, safe="", errors="replace")
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}"
    return {"Content-Disposition": disposition}
