"""What a run keeps on disk, so that it can stop at any moment and go on later."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from self_play import Played


def write_whole(path: Path, write: Callable[[BinaryIO], object]) -> None:
    """A run that is stopped leaves the old file or the new one, never half of either."""
    partial = path.with_name(f"{path.name}.part")
    with partial.open("wb") as file:
        write(file)
    partial.replace(path)


def write_json(path: Path, content: dict[str, Any]) -> None:
    write_whole(path, lambda file: file.write(json.dumps(content, indent=2).encode() + b"\n"))


class RunFolder:
    def __init__(self, folder: Path, settings: dict[str, Any]) -> None:
        """Raises `ValueError` if the folder holds a run with other settings."""
        self._rounds = folder / "rounds"
        self._rounds.mkdir(parents=True, exist_ok=True)
        self.checkpoint, self.candidate = folder / "checkpoint.pt", folder / "candidate.npz"
        kept = folder / "settings.json"
        if not kept.exists():
            write_json(kept, settings)
        earlier = json.loads(kept.read_bytes())
        for key, value in settings.items():
            if earlier.get(key) != value:
                raise ValueError(
                    f"{folder} holds a run with {key} {earlier.get(key)}, not {value}. "
                    "Delete it to start again."
                )

    def has(self, generation: int, share: int) -> bool:
        return self._path(generation, share).exists()

    def save(self, generation: int, share: int, played: Played) -> None:
        write_whole(self._path(generation, share), lambda file: np.savez(file, **played._asdict()))

    def load(self, generations: range, shares: int) -> Played:
        parts = []
        for generation in generations:
            for share in range(shares):
                with np.load(self._path(generation, share)) as arrays:
                    parts.append(Played(**arrays))
        return Played(*map(np.concatenate, zip(*parts, strict=True)))

    def forget(self, generation: int) -> None:
        for path in self._rounds.glob(f"{generation}-*"):
            path.unlink()

    def _path(self, generation: int, share: int) -> Path:
        return self._rounds / f"{generation}-{share}.npz"
