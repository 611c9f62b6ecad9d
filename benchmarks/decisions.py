"""Figures that the arena does not give: the expert's thinking time, and a lone player's calls."""

import argparse
from collections.abc import Iterator
from statistics import mean, quantiles
from time import process_time

from rummy5000 import Game, Move, View
from rummy5000.bots import create_bot
from rummy5000.engine.build import COMPILED


def decisions(levels: list[str], seed: int) -> Iterator[tuple[View, Move, float]]:
    """Every decision of a game, with the processor time that it took."""
    game = Game(len(levels), seed=seed)
    bots = [create_bot(level, seed * 10 + seat) for seat, level in enumerate(levels)]
    while not game.over:
        round_ = game.deal()
        while round_.to_move is not None:
            view, began = round_.view(round_.to_move), process_time()
            move = bots[round_.to_move].choose(view)
            yield view, move, process_time() - began
            round_.play(move)


def thinking(games: int) -> None:
    for players in (2, 4, 8):
        levels = ["expert"] + ["medium"] * (players - 1)
        times = [
            seconds * 1000
            for seed in range(games)
            for view, _, seconds in decisions(levels, seed)
            if view.seat == 0 and len(view.legal_moves) > 1
        ]
        cuts = quantiles(times, n=100, method="inclusive")
        print(
            f"{players} players, {len(times)} decisions: median {cuts[49]:.0f} ms, "
            f"99% within {cuts[98]:.0f} ms, longest {max(times):.0f} ms"
        )


def calls(games: int) -> None:
    """At the "Play now" table, with `medium` in the person's seat. A relaxed call goes by seat."""
    chances = [
        sum(
            view.seat == 0 and view.phase == "offer"
            for view, _, _ in decisions(["medium", "medium", "beginner"], seed)
        )
        for seed in range(games)
    ]
    print(
        f"{mean(chances):.1f} calls a game are the player's to win; the fewest was {min(chances)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figure", choices=["thinking", "calls"])
    parser.add_argument("--games", type=int, default=4)
    args = parser.parse_args()
    print("Compiled engine" if COMPILED else "Pure Python engine")
    {"thinking": thinking, "calls": calls}[args.figure](args.games)


if __name__ == "__main__":
    main()
