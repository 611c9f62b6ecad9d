"""The puzzles that ship with the game: one JSON object a line, compressed."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import asdict
from functools import cache
from importlib.resources import files

from rummy5000.learn.puzzles.puzzle import Puzzle

FILE_NAME = "collection.jsonl.gz"


@cache
def collection() -> dict[str, Puzzle]:
    """By id, from the easiest to the hardest."""
    packed = files("rummy5000.learn.puzzles").joinpath(FILE_NAME).read_bytes()
    return {puzzle.id: puzzle for puzzle in map(_read, gzip.decompress(packed).splitlines())}


def _read(line: bytes) -> Puzzle:
    fields = json.loads(line)
    lists = {key: tuple(value) for key, value in fields.items() if isinstance(value, list)}
    return Puzzle(**(fields | lists))


def pack(puzzles: Iterable[Puzzle]) -> bytes:
    ordered = sorted(puzzles, key=lambda puzzle: (puzzle.rating, puzzle.id))
    lines = [json.dumps(asdict(puzzle), separators=(",", ":")) for puzzle in ordered]
    return gzip.compress("\n".join(lines).encode(), mtime=0)
