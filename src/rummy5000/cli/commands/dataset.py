"""`rummy5000 dataset`: game files or self-play as arrays for training."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rummy5000.cli.report import UserError

if TYPE_CHECKING:
    from rummy5000 import Rules
    from rummy5000.arena import Entrant
    from rummy5000.lab.dataset import Deal, Shard


def command(
    out: Annotated[Path, typer.Option(metavar="FILE.npz", help="Where to write the arrays.")],
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE", help="Game files.")] = None,
    self_play: Annotated[
        str | None, typer.Option(metavar="BOT", help="In place of files, this bot in every seat.")
    ] = None,
    rounds: Annotated[int, typer.Option(min=1, help="Of self-play.")] = 1000,
    players: Annotated[int, typer.Option(min=2, max=8, help="In self-play.")] = 2,
    rules: Annotated[str, typer.Option(metavar="PRESET|FILE", help="In self-play.")] = "standard",
    seed: Annotated[int, typer.Option(help="Fixes self-play.")] = 0,
    workers: Annotated[int, typer.Option(min=1, max=1024, help="Processes to use.")] = 1,
) -> None:
    """Turn game files or self-play into NumPy arrays for training a bot."""
    from rummy5000.arena import Entrant
    from rummy5000.cli.game_files import open_game
    from rummy5000.cli.rules_option import rules_from
    from rummy5000.lab import Encoder, dataset
    from rummy5000.records.text import printable

    if bool(files) == bool(self_play):
        raise UserError("give either game files or --self-play BOT")
    try:
        if files:
            first = open_game(files[0]).record
            encoder = Encoder(len(first.players), first.rules)
            shards = _in_order(partial(_read, encoder.players, encoder.rules), files, workers)
        else:
            encoder = Encoder(players, rules_from(rules))
            play = partial(_play, Entrant.parse(self_play or ""), encoder.rules)
            shards = _in_order(play, dataset.deals(rounds, players, seed), workers)
        with closing(shards):
            rounds, rows = dataset.write(out, shards, encoder)
    except ValueError as error:
        raise UserError(str(error)) from None
    except OSError as error:
        raise UserError(f"cannot write {printable(str(out))}: {error.strerror}") from None
    print(f"{rows:,} decisions from {rounds:,} rounds")


def _in_order(
    job: Callable[[Any], "Shard"], tasks: Iterable[Any], workers: int
) -> Generator["Shard", None, None]:
    """Unlike `Executor.map`, it keeps only a few tasks ahead of its reader."""
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import get_context

    if workers == 1:
        yield from map(job, tasks)
        return
    running: deque[Future[Shard]] = deque()
    pool = ProcessPoolExecutor(workers, get_context("spawn"))
    try:
        for task in tasks:
            running.append(pool.submit(job, task))
            if len(running) > 2 * workers:
                yield running.popleft().result()
        yield from (future.result() for future in running)
    except BrokenExecutor:
        raise UserError("a worker's process ended before its rounds were done") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _play(entrant: "Entrant", rules: "Rules", deals: "list[Deal]") -> "Shard":
    from rummy5000.lab import Encoder, dataset

    make_bot = entrant.load()
    rounds = [dataset.self_play(make_bot, rules, deal) for deal in deals]
    return dataset.shard_of(rounds, Encoder(rounds[0].players, rules))


def _read(players: int, rules: "Rules", path: Path) -> "Shard":
    from rummy5000.cli.game_files import open_game
    from rummy5000.lab import Encoder, dataset
    from rummy5000.records.text import printable

    game = open_game(path)
    if (len(game.record.players), game.record.rules) != (players, rules):
        raise UserError(
            f"{printable(str(path))} has other rules or another number of players than the "
            "files before it, so it needs a data set of its own"
        )
    return dataset.shard_of([each for each in game.rounds if each.over], Encoder(players, rules))
