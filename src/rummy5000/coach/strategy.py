"""What each tip of the strategy page is worth. `benchmarks/strategy.py` writes the figures."""

import json
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def measured() -> dict[str, Any]:
    figures: dict[str, Any] = json.loads((files("rummy5000.coach") / "strategy.json").read_bytes())
    return figures
