"""Mine the puzzles that ship with the game from bots' play. See docs/puzzles.md."""

import argparse
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from rummy5000.bots import create_bot
from rummy5000.engine.round import Round
from rummy5000.learn.puzzles.collection import FILE_NAME, pack
from rummy5000.learn.puzzles.composing import mine
from rummy5000.learn.puzzles.puzzle import THEMES, Puzzle

SHIPPED = Path(__file__).parent.parent / "src" / "rummy5000" / "learn" / "puzzles" / FILE_NAME
PLAYERS = (2, 2, 3, 3, 4)
LEVELS = ("medium", "medium", "easy")
# A chance that one bot passed over is still there for the next, and would be the same puzzle.
MOVES_APART = 12


def from_round(seed: int) -> Iterator[Puzzle]:
    rng = Random(seed)
    players = rng.choice(PLAYERS)
    round_ = Round.shuffled(players, rng.randrange(players), seed)
    bots = [create_bot(rng.choice(LEVELS), seed) for _ in range(players)]
    wait = 0
    while (seat := round_.to_move) is not None:
        if wait <= 0 and (puzzle := mine(round_)):
            wait = MOVES_APART
            yield puzzle
        round_.play(bots[seat].choose(round_.view(seat)))
        wait -= 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1200, help="how many to keep of any theme")
    parser.add_argument("--each", type=int, default=40, help="then go on until each has so many")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="the file to write")
    arguments = parser.parse_args()
    kept: list[Puzzle] = []
    tags: Counter[str] = Counter()

    def wanted(themes: Iterable[str]) -> bool:
        return len(kept) < arguments.count or any(tags[theme] < arguments.each for theme in themes)

    rounds = 0
    while wanted(THEMES):
        for puzzle in from_round(rounds):
            if wanted(puzzle.themes):
                kept.append(puzzle)
                tags.update((puzzle.goal, *puzzle.themes))
        rounds += 1
        if rounds % 500 == 0 or not wanted(THEMES):
            arguments.out.write_bytes(pack(kept))
            done = f"{len(kept)} from {rounds} rounds in {time.process_time():.0f} s"
            print(f"{done}: {dict(sorted(tags.items()))}", flush=True)


if __name__ == "__main__":
    main()
