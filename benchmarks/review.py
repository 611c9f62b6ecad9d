"""Whether the review can be believed, and how long it takes.

python benchmarks/review.py claims [--games N]    the reasons, checked against their positions
python benchmarks/review.py luck [--games N]      whether luck averages zero, and what it explains
python benchmarks/review.py blame [--games N]     what four levels give away
python benchmarks/review.py planted [--games N]   blunders planted in the expert's rounds
python benchmarks/review.py speed                 `rummy5000 review` on a game of 20 rounds
python benchmarks/review.py board                 the analysis board's first answer
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean, median, stdev, variance

from rummy5000 import Move, Round, Rules
from rummy5000.app.learn.analysis import FIRST_LOOK
from rummy5000.arena import Entrant, GameResult, Match, play_locally
from rummy5000.arena.standings import estimate_mean
from rummy5000.bots import create_bot
from rummy5000.bots.search.planner import Line, plan
from rummy5000.coach.rounds import rewound, single_rounds
from rummy5000.engine.core.position import PLAY
from rummy5000.engine.round import position_of
from rummy5000.engine.scoring import leads
from rummy5000.learn.analysis.board import analysis
from rummy5000.learn.review.findings import Findings, review_seat
from rummy5000.learn.review.luck import luck_of
from rummy5000.records.game_file import GameRecord, Player, RoundRecord, read_game
from rummy5000.records.position import write_position

LEVELS = ("beginner", "easy", "medium", "expert")
ROUNDS = 3  # of each game
LUCK_TABLES = (
    ("medium", "easy"),
    ("easy", "beginner"),
    ("beginner", "medium"),
    ("expert", "medium"),
    ("medium", "easy", "medium"),
)
FRESH_SEEDS = 100_000  # far from those that the luck's shares were fitted on
ROOT = Path(__file__).parents[1]
PATIENT = 600.0  # seconds for a move, so that a busy machine forfeits nothing


def play(levels: Sequence[str], games: int, **changes: object) -> tuple[Match, list[GameResult]]:
    entrants = tuple(map(Entrant.parse, levels))
    match = Match(entrants, games, seed=1, max_rounds=ROUNDS, move_seconds=PATIENT, keep_files=True)
    match = replace(match, **changes)
    return match, sorted(play_locally(match), key=lambda result: result.number)


def rounds_of(result: GameResult) -> list[GameRecord]:
    return single_rounds(read_game(result.file))


def review_game(result: GameResult) -> list[list[Findings]]:
    """By seat, then round."""
    rounds = rounds_of(result)
    return [[review_seat(single, seat) for single in rounds] for seat in range(len(result.points))]


def blame(games: int) -> None:
    match, results = play(LEVELS, games)
    with ProcessPoolExecutor() as pool:
        reviews = list(pool.map(review_game, results))
    print(f"{games} games, {sum(result.rounds for result in results)} rounds")
    print("level    lost a round (95%)   mistakes   scored a round")
    for entrant, level in enumerate(LEVELS):
        by_set = defaultdict(list)
        for result, review in zip(results, reviews, strict=True):
            seat = match.seating(result.number).index(entrant)
            by_set[match.set_of(result.number)] += review[seat]
        lost = estimate_mean([(sum(f.lost for f in each), len(each)) for each in by_set.values()])
        found = [findings for each in by_set.values() for findings in each]
        share = sum(len(f.mistakes) for f in found) / sum(f.decisions for f in found)
        scored = sum(result.points[entrant] for result in results) / len(found)
        low, high = lost.interval
        print(
            f"{level:8} {lost.value:5.0f} ({low:4.0f} to {high:4.0f}) {share:10.1%} {scored:10.0f}"
        )


def claims(games: int) -> None:
    sys.path.append(str(ROOT / "tests"))
    from support.coached_rounds import positions, said
    from support.sentences import read

    made, false, seen = Counter(), Counter(), 0
    for seed in range(games * ROUNDS):
        for view in positions(seed):
            seen += 1
            for text, told in said(view, seen):
                for kind, true in read(text, told):
                    made[kind] += 1
                    if not true:
                        false[kind] += 1
                        print(f"false {kind}: seed {seed}, move {len(told.view.history)}, {text}")
    print(f"{seen} positions, {made.total()} sentences, {false.total()} false")
    for kind, count in made.most_common():
        print(f"{kind:16} {count:6} {false[kind]:4}")


def split(levels: Sequence[str], seed: int) -> tuple[float, float]:
    """The first bot's lead in one round on a deal of its own, and its luck."""
    whole = Round.shuffled(len(levels), dealer=seed % len(levels), seed=seed)
    bots = [create_bot(level, seed) for level in levels]
    while (seat := whole.to_move) is not None:
        whole.play(bots[seat].choose(whole.view(seat)))
    single = GameRecord(tuple(map(Player, levels)), rounds=(RoundRecord.of(whole),))
    return leads(whole.scores())[0], luck_of(single)[0]


def luck(games: int) -> None:
    """The rounds needed to rank two bots go with the variance of what is compared."""
    print("table                    mean luck (95%)   lead   less luck   rounds needed")
    for place, levels in enumerate(LUCK_TABLES):
        first = FRESH_SEEDS * (place + 1)
        seeds = range(first, first + games * (1 if "expert" in levels else ROUNDS))  # it is slow
        with ProcessPoolExecutor() as pool:
            results, lucks = zip(*pool.map(partial(split, levels), seeds, chunksize=8), strict=True)
        plays = [result - luck for result, luck in zip(results, lucks, strict=True)]
        margin = 1.96 * stdev(lucks) / len(lucks) ** 0.5
        print(
            f"{' '.join(levels):24} {fmean(lucks):+6.0f} ± {margin:3.0f} {fmean(results):+11.0f} "
            f"{fmean(plays):+11.0f} {variance(plays) / variance(results):14.0%}",
            flush=True,
        )


def blunders(whole: Round) -> Iterator[tuple[str, int, Move]]:
    """Each kind of blunder at each point where it could replace the move that was made.

    They are chosen by the cards alone, never by the values that the review will use.
    """
    round_, made = rewound(whole), whole.moves
    for at, (seat, move) in enumerate(made):
        view = round_.view(seat)
        turn = next((n for n in range(at, len(made)) if made[n][0] != seat), len(made))
        discards = [each for each in view.legal_moves if each.kind == "discard"]
        discards.sort(key=lambda discard: view.value(discard.cards[0]))
        if move.kind == "discard" and view.value(move.cards[0]) < 100:
            wilds = [each for each in discards if view.is_wild(each.cards[0])]
            aces = [each for each in discards if each.cards[0][0] == "A" and each not in wilds]
            yield from (("discard a wild", at, each) for each in wilds[:1])
            yield from (("discard an ace", at, each) for each in aces[:1])
        elif move.kind == "take" and view.stock:
            scored = rewound(whole, turn).view(seat).points[seat] - view.points[seat]
            if scored >= 200:
                yield "draw, not take 200", at, view.legal_moves[0]
            if scored - most_from_hand(round_) >= 100:
                yield "draw, not add 100", at, view.legal_moves[0]
        elif discards and move.kind != "discard":
            if turn == len(made) and made[at - 1][1].kind in ("draw", "take"):
                yield "not go out", at, discards[0]
            elif move.place and view.melds[move.meld - 1].cards[move.place - 1].owner != seat:
                yield "not steal", at, discards[0]
        round_.play(move)


def most_from_hand(round_: Round) -> int:
    """What the seat to move could score with no pickup. A draw gives up none of that."""
    start = position_of(round_)
    seat, start.phase = start.seat, PLAY

    def by_points(lines: list[Line]) -> None:
        for line in lines:
            line.value = float(line.position.hands[seat].points - start.hands[seat].points)

    return round(plan(Line(start, []), by_points, 30)[0].value)


def plant(seed: int) -> tuple[list[Findings], list[tuple[str, int, bool]]]:
    """The review of a round between two experts, and of each blunder: its kind, cost and rank.

    The review uses no hindsight, so a round can stop at its blunder.
    """
    whole, experts = Round.shuffled(2, seed=seed), [create_bot("expert", seed) for _ in range(2)]
    while (seat := whole.to_move) is not None:
        whole.play(experts[seat].choose(whole.view(seat)))
    single = GameRecord((Player("A"), Player("B")), rounds=(RoundRecord.of(whole),))
    clean = [review_seat(single, seat) for seat in range(whole.players)]
    outcomes, done = [], set()
    for kind, at, blunder in blunders(whole):
        seat = whole.moves[at][0]
        if (kind, seat) not in done:
            done.add((kind, seat))
            round_ = rewound(whole, at)
            round_.play(blunder)
            found = review_seat(replace(single, rounds=(RoundRecord.of(round_),)), seat).mistakes
            turn_began = max([n + 1 for n in range(at) if whole.moves[n][0] != seat], default=0)
            cost = sum(mistake.cost for mistake in found if mistake.at >= turn_began)
            outcomes.append((kind, cost, all(cost > m.cost for m in clean[seat].mistakes)))
    return clean, outcomes


def planted(games: int) -> None:
    with ProcessPoolExecutor() as pool:
        reviewed = list(pool.map(plant, range(games * ROUNDS)))
    clean = [findings for each, _ in reviewed for findings in each]
    alarms, decisions = sum(len(f.mistakes) for f in clean), sum(f.decisions for f in clean)
    print(f"{len(reviewed)} rounds; {alarms} of the expert's own {decisions} decisions are blamed")
    print("blunder              planted  found  ranked first  median cost")
    by_kind = defaultdict(list)
    for kind, cost, first in (outcome for _, outcomes in reviewed for outcome in outcomes):
        by_kind[kind].append((cost, first))
    for kind, each in sorted(by_kind.items()):
        found, first = sum(c > 0 for c, _ in each), sum(c > 0 and first for c, first in each)
        print(f"{kind:20} {len(each):7} {found:6} {first:13} {median(c for c, _ in each):12.0f}")


def speed() -> None:
    _, [result] = play(("beginner", "easy", "medium"), 1, max_rounds=20, rules=Rules(target=20000))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.rummy")
        path.write_text(result.file, encoding="utf-8")
        before, command = os.times(), [sys.executable, "-m", "rummy5000", "review", path, "--json"]
        began = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    seconds, work = time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])
    print(f"{result.rounds} rounds, 3 players: {seconds:.1f} s, and {work:.1f} s of processor time")


def board() -> None:
    """Every tenth position of rounds between `medium` bots, with two to eight players."""
    took, bot = [], create_bot("medium")
    for seed in range(70):
        round_ = Round.shuffled(2 + seed % 7, seed=seed)
        while (seat := round_.to_move) is not None:
            view = round_.view(seat)
            if len(view.history) % 10 == 2:
                text, began = write_position(view), time.process_time()
                analysis(text, [], FIRST_LOOK)
                took.append(1000 * (time.process_time() - began))
            round_.play(bot.choose(view))
    print(f"{len(took)} positions: median {median(took):.0f} ms, longest {max(took):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("test", choices=("claims", "luck", "blame", "planted", "speed", "board"))
    parser.add_argument("--games", type=int, default=24, help=f"each of {ROUNDS} rounds")
    arguments = parser.parse_args()
    if arguments.test in ("speed", "board"):
        {"speed": speed, "board": board}[arguments.test]()
    else:
        tests = {"claims": claims, "luck": luck, "blame": blame, "planted": planted}
        tests[arguments.test](arguments.games)


if __name__ == "__main__":
    main()
