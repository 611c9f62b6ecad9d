"""Each measurement prints a Markdown table, and says whether it met its goal."""

import asyncio
import contextlib
import functools
import shutil
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.load.copies import copy_table
from benchmarks.load.players import Party
from benchmarks.load.server import THIS, Program, serving
from benchmarks.load.trial import (
    Trial,
    arrive,
    leave,
    run_trial,
    start_tables,
    tables_in_dispute,
)

# Moves whose cost differs by less than this count as costing the same.
SAME_COST = 1.15
MOST_COST_OF_SHARING = 1.2
# As fast as four people can play within the limit on commands.
HASTE = 0.012
IDLE_PATIENCE_SECONDS = 90
MOST_GROWTH = 1.1


@dataclass(frozen=True)
class Load:
    folder: Path
    tables: int
    seconds: float
    interval: float
    postgres: str | None = None
    servers: int = 1
    program: Program = THIS

    @property
    def database(self) -> str | Path:
        return self.postgres or self.folder / "load.db"


class Report:
    """Prints each row as it comes."""

    def __init__(self) -> None:
        self._headed = False

    def row(self, columns: dict[str, str]) -> None:
        widths = [max(len(name), 7) for name in columns]
        heading = [] if self._headed else [list(columns), ["-" * width for width in widths]]
        for line in (*heading, columns.values()):
            cells = (cell.rjust(width) for cell, width in zip(line, widths, strict=True))
            print(f"| {' | '.join(cells)} |", flush=True)
        self._headed = True


async def fresh_tables(database: str | Path, load: Load, count: int) -> tuple[Trial, int]:
    """Play new tables, kill the server, and count the tables that lost or gained a move."""
    async with contextlib.AsyncExitStack() as running:
        servers = [
            await running.enter_async_context(serving(database, load.program))
            for _ in range(load.servers)
        ]
        parties = await start_tables(servers, count)
        trial = await run_trial(servers, parties, load.seconds, load.interval)
    await leave(parties)
    return trial, await tables_in_dispute(database, parties)


async def hold(load: Load, count: int, report: Report) -> bool:
    database = load.postgres or load.folder / f"{count}.db"
    trial, disputed = await fresh_tables(database, load, count)
    report.row({"tables": f"{count}", **trial.columns(), "lost": f"{disputed}"})
    return trial.holds and not disputed


async def steady(load: Load) -> bool:
    """Hold a number of tables of four."""
    return await hold(load, load.tables, Report())


async def breaking_point(load: Load, step: int, most: int) -> bool:
    """Add tables until the goal is missed."""
    report, held = Report(), 0
    for count in range(load.tables, most + 1, step):
        if not await hold(load, count, report):
            print(f"\nIt held {held} tables, and not {count}.")
            break
        held = count
    return held > 0


def compare(label: str, names: Sequence[object], trials: Sequence[Trial]) -> bool:
    report = Report()
    for name, trial in zip(names, trials, strict=True):
        report.row({label: f"{name}", **trial.columns()})
    small, large = trials
    ratio = large.cpu_ms_per_move / small.cpu_ms_per_move
    print(f"\nA move costs {ratio:.2f} times as much in the second.")
    return ratio <= SAME_COST and not small.faults and not large.faults


async def in_turn(label: str, cases: dict[str, Load], report: Report) -> list[Trial]:
    """One after another, since servers that ran at once would wait for each other's cores."""
    trials = []
    for name, load in cases.items():
        database = load.postgres or load.folder / f"{name}-{load.tables}.db"
        trial, disputed = await fresh_tables(database, load, load.tables)
        if disputed:
            trial.faults["tables lost a move"] = disputed
        report.row({label: name, "tables": f"{load.tables}", **trial.columns()})
        trials.append(trial)
    return trials


async def beside(load: Load, other: str) -> bool:
    """Compare the wait with another version's, and then again with twice the tables."""
    if not Path(other, "rummy5000").is_dir():
        raise SystemExit("--other needs the folder that holds another version's rummy5000 package.")
    report, trials = Report(), []
    for tables in (load.tables, 2 * load.tables):
        this = replace(load, tables=tables)
        cases = {"other": replace(this, program=Program(folder=other)), "this": this}
        trials += await in_turn("version", cases, report)
    old, new, _, full = trials
    median, slowest = (new.wait_ms(share) / old.wait_ms(share) for share in (0.5, 0.99))
    print(f"\nAt {load.tables} tables p50 is {median:.2f} of the other's, and p99 {slowest:.2f}.")
    return median <= 1 / 3 and slowest <= 1 and new.holds and full.holds


async def granian(load: Load) -> bool:
    """Compare uvicorn with Granian, which must be installed."""
    other = replace(load, program=Program("benchmarks.load.under_granian"))
    ours, theirs = await in_turn("server", {"uvicorn": load, "Granian": other}, Report())
    return ours.holds and ours.cpu_ms_per_move <= SAME_COST * theirs.cpu_ms_per_move


async def several_servers(load: Load) -> bool:
    """Compare a move on one server with one on two and on four, each with this many tables."""
    if not load.postgres:
        raise SystemExit("Several servers need --postgres.")
    cases = {f"{n}": replace(load, servers=n, tables=n * load.tables) for n in (1, 2, 4)}
    one, *more = trials = await in_turn("servers", cases, Report())
    ratios = [trial.cpu_ms_per_move / one.cpu_ms_per_move for trial in more]
    print("\nA move costs {:.2f} times as much on two, and {:.2f} on four.".format(*ratios))
    return max(ratios) <= MOST_COST_OF_SHARING and all(trial.holds for trial in trials)


async def play_through(party: Party, last_round: int) -> None:
    async with asyncio.timeout(60 + 10 * last_round):
        await party.play(HASTE, last_round)
    if party.tally.faults:
        raise RuntimeError(f"The game to be copied broke off: {party.tally.faults}")


async def tables_in_round(database: Path, load: Load, number: int) -> list[Party]:
    """Copies of one game, played up to the shuffle for this round."""
    async with serving(database) as server:
        party = await Party.start(server)
        await play_through(party, number - 1)
        await party.leave()
    return [Party(copy, party.cookies) for copy in copy_table(database, party.table, load.tables)]


async def long_game(load: Load, late_round: int) -> bool:
    """Compare a move in round 2 with one in a late round, on two servers at once."""
    early, late = load.folder / "early.db", load.folder / "late.db"
    waiting = [await tables_in_round(early, load, 2), await tables_in_round(late, load, late_round)]

    async def resume(database: Path, parties: Sequence[Party]) -> Trial:
        async with serving(database) as server:
            await arrive(functools.partial(party.sit, server) for party in parties)
            trial = await run_trial([server], parties, load.seconds, load.interval)
            await leave(parties)
        return trial

    trials = await asyncio.gather(*map(resume, (early, late), waiting))
    return compare("from round", (2, late_round), trials)


async def stored_games(load: Load, games: int, rounds: int) -> bool:
    """Compare a move among 100 stored games with one among many, on two servers at once."""
    few, many = load.folder / "few.db", load.folder / "many.db"
    async with serving(few) as server:
        party = await Party.start(server)
        await play_through(party, rounds)
        await party.finish()
        await party.leave()
    copy_table(few, party.table, 99)
    shutil.copy(few, many)
    copy_table(many, party.table, games - 100)
    print(f"{games:,} games take {many.stat().st_size / 1e6:,.0f} MB.\n")

    outcomes = await asyncio.gather(*(fresh_tables(db, load, load.tables) for db in (few, many)))
    trials, disputed = zip(*outcomes, strict=True)
    return compare("stored games", (100, games), trials) and not any(disputed)


async def idle(load: Load, waves: int) -> bool:
    """Tables are played and left, wave after wave. Memory must be used again, not added to."""
    report, left_with = Report(), []
    async with serving(load.database) as server:
        for wave in range(1, waves + 1):
            parties = await start_tables([server], load.tables)
            trial = await run_trial([server], parties, load.seconds, load.interval)
            busy = await server.reading()
            await leave(parties)
            left_at = time.monotonic()
            while (quiet := await server.reading()).tables:
                if time.monotonic() > left_at + IDLE_PATIENCE_SECONDS:
                    break
                await asyncio.sleep(1)
            report.row(
                {
                    "wave": f"{wave}",
                    "tables in play": f"{busy.tables}",
                    "MB in play": f"{trial.megabytes:.0f}",
                    "s to empty": f"{time.monotonic() - left_at:.0f}",
                    "tables after": f"{quiet.tables}",
                    "MB after": f"{quiet.megabytes:.0f}",
                }
            )
            if quiet.tables or trial.faults:
                return False
            left_with.append(quiet.megabytes)
    return left_with[-1] <= left_with[len(left_with) // 2] * MOST_GROWTH


async def experts(load: Load, expert_tables: int) -> bool:
    """Time tables alone, beside tables of one person and three experts, and alone again."""
    report, trials = Report(), []
    async with serving(load.database) as server:
        parties = await start_tables([server], load.tables)
        for count in (0, expert_tables, 0):
            thinkers = await start_tables([server], count, ["expert"] * 3)
            thinking = asyncio.gather(*(party.play(HASTE) for party in thinkers))
            before = await server.reading()
            trial = await run_trial([server], parties, load.seconds, load.interval)
            after = await server.reading()
            for party in thinkers:
                party.stop()
            await thinking
            await leave(thinkers)
            searches = {
                "searches": f"{after.searches - before.searches:.0f}",
                "in time": f"{after.searches_done - before.searches_done:.0f}",
            }
            report.row({"expert tables": f"{count}", **trial.columns(), **searches})
            trials.append(trial)
        await leave(parties)
    return all(trial.holds for trial in trials) and after.searches_done > 0
