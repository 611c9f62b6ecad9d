"""The expert against that of another install, such as an earlier release, on mirrored deals.

    python benchmarks/rival.py /path/to/other/.venv/bin/python

Each deal is played with this expert in every seat in turn. Both have the same limit, by the
processor's clock, so load does not count. It also counts each side's steals and longest turn.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from itertools import groupby
from statistics import fmean, stdev

time.monotonic = time.process_time  # before the bots import it

from rummy5000 import Round  # noqa: E402
from rummy5000.bots import create_bot  # noqa: E402

SIDES = ("this", "other")


def serve(think_ms: float) -> None:
    """The other install's side: it follows each round, and answers for the seat to move."""
    dealt = None
    for line in sys.stdin:
        players, seed, moves = json.loads(line)
        if dealt != (players, seed):
            dealt, bot = (players, seed), create_bot("expert", seed, think_ms)
        round_ = Round.shuffled(players, seed=seed)
        for move in moves:
            round_.play(move)
        print(bot.choose(round_.view(round_.to_move)), flush=True)


class Match:
    def __init__(self, other: "subprocess.Popen[str]", players: int, think_ms: float) -> None:
        self._other, self._players, self._think_ms = other, players, think_ms
        self.counts = {side: Counter[str]() for side in SIDES}

    def lead(self, seed: int, seat: int) -> float:
        """Over the others' average, in one round."""
        round_ = Round.shuffled(self._players, seed=seed)
        bot = create_bot("expert", seed, self._think_ms)
        while (mover := round_.to_move) is not None:
            view = round_.view(mover)
            text = str(bot.choose(view)) if mover == seat else self._ask(seed, round_)
            move = next((move for move in view.legal_moves if str(move) == text), None)
            if move and move.meld and move.place:
                counts = self.counts[SIDES[mover != seat]]
                counts["steals"] += 1
                counts["own"] += view.melds[move.meld - 1].cards[move.place - 1].owner == mover
            round_.play(text)
        for mover, turn in groupby(round_.moves, key=lambda made: made[0]):
            counts = self.counts[SIDES[mover != seat]]
            counts["longest"] = max(counts["longest"], len(list(turn)))
        scores = round_.scores()
        return scores[seat] - (sum(scores) - scores[seat]) / (self._players - 1)

    def _ask(self, seed: int, round_: Round) -> str:
        assert self._other.stdout
        moves = [str(move) for _, move in round_.moves]
        print(json.dumps([self._players, seed, moves]), file=self._other.stdin, flush=True)
        return self._other.stdout.readline().strip()


def main() -> None:
    parser = argparse.ArgumentParser(description="The expert against that of another install.")
    parser.add_argument("python", help="the other install's interpreter")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="the deals' seeds count on from this")
    parser.add_argument("--think-ms", type=float, default=250)
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.serve:
        serve(args.think_ms)
        return
    command = [args.python, "-I", __file__, args.python, "--serve", f"--think-ms={args.think_ms}"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as other:
        match, leads = Match(other, args.players, args.think_ms), []
        for deal in range(1, args.deals + 1):
            leads.append(fmean(match.lead(args.seed + deal, at) for at in range(args.players)))
            if deal % 50 == 0 or deal == args.deals > 1:
                margin = 1.96 * stdev(leads) / deal**0.5
                print(f"{deal} deals: {fmean(leads):+.1f} ± {margin:.1f} points a round", end="")
                for side, counts in match.counts.items():
                    print(
                        f"; {side}: {counts['own']} of {counts['steals']} steals from itself, "
                        f"longest turn {counts['longest']}",
                        end="",
                    )
                print(flush=True)


if __name__ == "__main__":
    main()
