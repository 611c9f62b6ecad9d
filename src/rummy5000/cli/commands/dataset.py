"""`rummy5000 dataset`: game files or self-play as arrays for training."""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rummy5000.cli.report import UserError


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
    from rummy5000.cli.inputs import open_game, open_rules
    from rummy5000.cli.shards import in_order, played, read
    from rummy5000.lab import Encoder, dataset

    if bool(files) == bool(self_play):
        raise UserError("give either game files or --self-play BOT")
    try:
        if files:
            first = open_game(files[0]).record
            encoder = Encoder(len(first.players), first.rules)
            shards = in_order(partial(read, encoder.players, encoder.rules), files, workers)
        else:
            encoder = Encoder(players, open_rules(rules).rules)
            play = partial(played, Entrant.parse(self_play or ""), encoder.rules)
            shards = in_order(play, dataset.deals(rounds, players, seed), workers)
        with closing(shards):
            rounds, rows = dataset.write(out, shards, encoder)
    except ValueError as error:
        raise UserError(error) from None
    except OSError as error:
        raise UserError(f"cannot write {out}: {error.strerror}") from None
    print(f"{rows:,} decisions from {rounds:,} rounds")
