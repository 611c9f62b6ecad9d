"""What one change to a scorepad costs at 20 rounds and at 990, over HTTP on this machine.

python benchmarks/scorepad.py

The two scorepads take turns, so that a busy machine slows both alike. Time is the processor time
of client and server together, which share this process.
"""

import secrets
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.scorers import Scorer
from support.servers import running_server

SIZES = (20, 990)
REPEATS = 40
NAMES = ("Ann", "Bob", "Cy", "Dot")
# So that the game is still going at 990 rounds.
RULES = {"target": 100_000}


def totals(first: int) -> dict[str, Any]:
    return {"kind": "totals", "dealer": 0, "wild": "7", "scores": [first, 40, 15, 60]}


class Pad:
    def __init__(self, scorer: Scorer, rounds: int) -> None:
        self.scorer = scorer.start(*NAMES, rules=RULES)
        self.version = 0
        self.costs: dict[str, list[tuple[float, int]]] = defaultdict(list)
        self.first, *_ = [self.change("add", entry=totals(5)) for _ in range(rounds)]
        self.costs.clear()

    def change(self, kind: str, **keys: object) -> str:
        change_id = secrets.token_hex(6)
        address = f"{self.scorer.pad}/changes?since={self.version}"
        began = time.process_time()
        answer = self.scorer.post_json(address, {"type": kind, "id": change_id, **keys})
        self.costs[kind].append((1000 * (time.process_time() - began), len(answer.content)))
        self.version = answer.json()["version"]
        return change_id

    def change_in_every_way(self, repeat: int) -> None:
        self.change("undo", change=self.change("add", entry=totals(10)))
        self.change("correct", round=self.first, entry=totals(5 * repeat))
        self.change("deal", after=self.first, dealer=repeat % len(NAMES), wild="K")
        self.change("rename", names=[f"{name} {repeat}" for name in NAMES])
        self.change("rules", rules=RULES | {"value_wild_ace": 5 * repeat})


def main() -> None:
    with running_server() as server, Scorer(server) as one, Scorer(server) as other:
        pads = [Pad(one, SIZES[0]), Pad(other, SIZES[1])]
        for repeat in range(REPEATS):
            for pad in pads:
                pad.change_in_every_way(repeat)
    print(f"Medians of {REPEATS}, at {SIZES[0]} rounds and at {SIZES[1]}")
    for kind in pads[0].costs:
        (ms, size), (long_ms, long_size) = (
            map(median, zip(*pad.costs[kind], strict=True)) for pad in pads
        )
        print(
            f"{kind:8} {ms:5.1f} ms {long_ms:5.1f} ms  x{long_ms / ms:.2f}"
            f"  {size:7,.0f} B {long_size:7,.0f} B  x{long_size / size:.2f}"
        )


if __name__ == "__main__":
    main()
