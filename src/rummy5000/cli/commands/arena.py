"""`rummy5000 arena`: matches between bots."""

import contextlib
import json
import math
from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rummy5000.cli.report import UserError
from rummy5000.extras import missing_extra

if TYPE_CHECKING:
    from rummy5000.arena import GameResult, Match

SETS = 50
INTERRUPTED = 130
CHART_FORMATS = (".png", ".svg", ".pdf")


def command(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT",
            help="A level or module:Class, with any options, as expert:think_ms=20.",
        ),
    ],
    games: Annotated[
        int | None, typer.Option(min=1, help="Games to play.", show_default=f"{SETS} for each bot")
    ] = None,
    round_robin: Annotated[
        bool, typer.Option("--round-robin", help="Rate any number of bots, at every table.")
    ] = False,
    players: Annotated[
        int | None,
        typer.Option(min=2, max=8, help="At each table of a round robin.", show_default="2"),
    ] = None,
    until_clear: Annotated[
        bool, typer.Option("--until-clear", help="Stop once the bots' order is beyond doubt.")
    ] = False,
    seed: Annotated[int, typer.Option(help="Fixes the decks and the bots' choices.")] = 0,
    rules: Annotated[
        str, typer.Option(metavar="PRESET|FILE", help="The house rules.")
    ] = "standard",
    workers: Annotated[
        int | None,
        typer.Option(min=1, max=1024, help="Processes to use.", show_default="all cores"),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None,
    max_rounds: Annotated[
        int, typer.Option(min=1, help="Stop a game that has no winner after this many rounds.")
    ] = 1000,
    move_seconds: Annotated[
        float, typer.Option(min=0.1, help="A bot that takes longer over one move forfeits.")
    ] = 10,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's file to this folder.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw a chart: .png, .svg or .pdf.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Play bots against each other on mirrored deals."""
    from rich.console import Console

    from rummy5000.arena import ArenaError, Entrant, Match, report
    from rummy5000.arena.match import games_in_a_lap
    from rummy5000.bots.ratings import YARDSTICK
    from rummy5000.cli.inputs import open_rules

    table_size = players or (2 if round_robin else None)
    if table_size and YARDSTICK not in map(str.lower, bots):
        bots = [*bots, YARDSTICK]
    lap = games_in_a_lap(len(bots), table_size or len(bots)) or 1
    try:
        match = Match(
            entrants=tuple(Entrant.parse(bot) for bot in bots),
            games=games or math.ceil(SETS * len(bots) / lap) * lap,
            seed=seed,
            rules=open_rules(rules).rules,
            max_rounds=max_rounds,
            move_seconds=move_seconds,
            keep_files=save is not None,
            table_size=table_size,
        )
        draw = _plotter(plot) if plot else None
        results, interrupted = _gather(match, _start(match, workers, scheduler), save, until_clear)
        if not results:
            raise typer.Exit(INTERRUPTED)
        if as_json:
            print(json.dumps(report.as_json(match, results), indent=2))
        else:
            console = Console(highlight=False)
            console.print(report.as_table(match, results))
            console.print(
                *report.notes(match, results), sep="\n", markup=False, emoji=False, soft_wrap=True
            )
        if draw:
            draw(match, results)
    except ArenaError as error:
        raise UserError(error) from None
    except OSError as error:
        what = error.filename or "the results"
        raise UserError(f"cannot write {what}: {error.strerror}") from None
    if interrupted:
        raise typer.Exit(INTERRUPTED)


def _plotter(path: Path) -> "Callable[[Match, list[GameResult]], None]":
    """Find out before a long match, not after it, whether its chart can be drawn."""
    if path.suffix.lower() not in CHART_FORMATS:
        raise UserError(f"--plot needs a file that ends in one of {', '.join(CHART_FORMATS)}")
    try:
        from rummy5000.arena.plot import save_plot
    except ModuleNotFoundError:
        raise UserError(missing_extra("--plot", "matplotlib", "plot")) from None
    path.parent.mkdir(parents=True, exist_ok=True)
    return partial(save_plot, path=path)


def _start(
    match: "Match", workers: int | None, scheduler: str | None
) -> "Generator[GameResult, None, None]":
    from rummy5000.arena import play_locally

    if scheduler is None:
        return play_locally(match, workers)
    if workers is not None:
        raise UserError("--workers counts local processes; with --scheduler the cluster decides")
    try:
        from rummy5000.arena.cluster import play_on_cluster
    except ModuleNotFoundError:
        raise UserError(missing_extra("--scheduler", "Dask", "cluster")) from None
    return play_on_cluster(match, scheduler)


def _gather(
    match: "Match", games: "Generator[GameResult, None, None]", folder: Path | None, may_stop: bool
) -> "tuple[list[GameResult], bool]":
    """Collect results under a progress bar, and say whether Ctrl-C cut them short."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from rummy5000.arena.ranking import until_clear
    from rummy5000.records.game_file import SUFFIX

    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    digits = max(4, len(str(match.games)))
    console = Console(stderr=True, highlight=False)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    results, interrupted = [], False
    wanted = until_clear(match, games) if may_stop else games
    try:
        with contextlib.closing(games), progress:
            for result in progress.track(wanted, total=match.games, description="Playing"):
                if folder and result.file:
                    name = f"seed{match.seed}-game{result.number + 1:0{digits}}{SUFFIX}"
                    (folder / name).write_bytes(result.file.encode())
                results.append(replace(result, file=None))
    except KeyboardInterrupt:
        interrupted = True
    if len(results) < match.games:
        why = "" if interrupted else ": the order is clear"
        console.print(f"Stopped after {len(results):,} of {match.games:,} games{why}.")
    return sorted(results, key=lambda result: result.number), interrupted
