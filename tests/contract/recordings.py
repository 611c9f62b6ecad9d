"""Each surface that the manual describes, and what the latest release showed there.

To record a surface, run this from `tests/` with the release installed, never a later build:

    python -m contract.recordings socket
"""

import json
import sys
from pathlib import Path

from contract.comparison import same_type, same_value
from contract.surfaces import commands, python, refusals, routes, socket

RELEASED = Path(__file__).parent / "released"
SURFACES = {
    "python": (python.observe, same_value),
    "engine-refusals": (refusals.observe, same_type),
    "flags": (commands.observe_flags, same_value),
    "command-json": (commands.observe_json, same_type),
    "routes": (routes.observe, same_type),
    "socket": (socket.observe, same_type),
}


def released(name):
    return json.loads((RELEASED / f"{name}.json").read_text("utf-8"))


def record(name):
    observe, _ = SURFACES[name]
    entries = [
        f"{json.dumps(key, ensure_ascii=False)}: {json.dumps(value, ensure_ascii=False)}"
        for key, value in observe().items()
    ]
    (RELEASED / f"{name}.json").write_text("{\n" + ",\n".join(entries) + "\n}\n", "utf-8")


if __name__ == "__main__":
    for surface in sys.argv[1:]:
        record(surface)
