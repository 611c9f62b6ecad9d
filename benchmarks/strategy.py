"""What each tip of the strategy page is worth: a bot that follows it against one that does not.

python benchmarks/strategy.py [--games N] [--save]
"""

import argparse
import json
from pathlib import Path

from rummy5000.arena import Entrant, Estimate, Match, play_locally, standings

PLAYER = f"{Path(__file__).with_name('habits.py')}:Player"
FIGURES = Path(__file__).parents[1] / "src/rummy5000/learn/strategy.json"

# For each tip, the habit of the bot that follows it, and of the bot that does not.
TIPS = {
    "steal": ("steals=true", "steals=false"),
    "dig": ("digs=true", "digs=false"),
    "leave_scraps": ("digs_for_anything=false", "digs_for_anything=true"),
    "meld_early": ("hoards=false", "hoards=true"),
    "keep_aces": ("keeps_aces=true", "keeps_aces=false"),
    "hide_wilds": ("hides_wilds=true", "hides_wilds=false"),
    "save_wilds": ("saves_wilds=true", "saves_wilds=false"),
    "read_discards": ("reads_discards=true", "reads_discards=false"),
    "short_melds": ("waits_for_four=false", "waits_for_four=true"),
}


def measure(habits: tuple[str, str], games: int, seed: int) -> dict[str, object]:
    entrants = tuple(Entrant.parse(f"{PLAYER}:{habit}") for habit in habits)
    match = Match(entrants, games, seed)
    results = list(play_locally(match))
    if broken := [result.forfeit for result in results if result.forfeit]:
        raise SystemExit(f"A bot forfeited: {broken[0]}")
    follower = standings(match, results)[0]
    return {
        "rounds": sum(result.rounds for result in results),
        "points": figures(follower.margin, 1),
        "wins": figures(follower.win_rate, 100),
    }


def figures(estimate: Estimate, scale: int) -> dict[str, int]:
    assert estimate.interval, "too few games for an interval"
    low, high = (round(end * scale) for end in estimate.interval)
    return {"value": round(estimate.value * scale), "low": low, "high": high}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each tip; an even number")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--save", action="store_true", help="put the figures on the strategy page")
    arguments = parser.parse_args()
    tips = {}
    for tip, habits in TIPS.items():
        tips[tip] = measure(habits, arguments.games, arguments.seed)
        print(f"{tip:14}", json.dumps(tips[tip]), flush=True)
    if arguments.save:
        saved = {"games": arguments.games, "seed": arguments.seed, "tips": tips}
        FIGURES.write_text(json.dumps(saved, indent=2) + "\n")


if __name__ == "__main__":
    main()
