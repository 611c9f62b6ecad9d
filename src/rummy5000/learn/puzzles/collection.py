"""The puzzles that ship with the game: one JSON object a line, compressed."""

import gzip
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from pydantic import TypeAdapter

from rummy5000.learn.puzzles.puzzle import Puzzle

FILE_NAME = "collection.jsonl.gz"
_STORED = TypeAdapter(Puzzle)


@cache
def collection() -> dict[str, Puzzle]:
    """By id, from the easiest to the hardest."""
    packed = files("rummy5000.learn.puzzles").joinpath(FILE_NAME).read_bytes()
    puzzles = map(_STORED.validate_json, gzip.decompress(packed).splitlines())
    return {puzzle.id: puzzle for puzzle in puzzles}


def pack(puzzles: Iterable[Puzzle]) -> bytes:
    ordered = sorted(puzzles, key=lambda puzzle: (puzzle.rating, puzzle.id))
    return gzip.compress(b"\n".join(map(_STORED.dump_json, ordered)), mtime=0)
