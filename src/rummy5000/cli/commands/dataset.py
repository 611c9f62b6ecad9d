"""`rummy5000 dataset`: game files or self-play as arrays for training."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rummy5000.cli.report import UserError

if TYPE_CHECKING:
    from rummy5000 import Round

MOST_ROUNDS = 20_000  # about 4 GB of rows for two players, all held in memory


def command(
    out: Annotated[Path, typer.Option(metavar="FILE.npz", help="Where to write the arrays.")],
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE", help="Game files.")] = None,
    self_play: Annotated[
        str | None, typer.Option(metavar="BOT", help="In place of files, this bot in every seat.")
    ] = None,
    rounds: Annotated[int, typer.Option(min=1, max=MOST_ROUNDS, help="Of self-play.")] = 1000,
    players: Annotated[int, typer.Option(min=2, max=8, help="In self-play.")] = 2,
    rules: Annotated[str, typer.Option(metavar="PRESET|FILE", help="In self-play.")] = "standard",
    seed: Annotated[int, typer.Option(help="Fixes self-play.")] = 0,
) -> None:
    """Turn game files or self-play into NumPy arrays for training a bot."""
    import numpy as np

    from rummy5000.arena import ArenaError, Entrant
    from rummy5000.cli.rules_option import rules_from
    from rummy5000.lab import Encoder, dataset
    from rummy5000.records.text import printable

    if bool(files) == bool(self_play):
        raise UserError("give either game files or --self-play BOT")
    played: Iterable[Round]
    try:
        if self_play:
            encoder = Encoder(players, rules_from(rules))
            make_bot = Entrant.parse(self_play).load()
            played = dataset.self_play(make_bot, rounds, players, encoder.rules, seed)
        else:
            played = finished_rounds(files or [])
            encoder = Encoder(played[0].players, played[0].rules)
        arrays = dataset.arrays(played, encoder)
    except (ArenaError, ValueError) as error:
        raise UserError(str(error)) from None
    try:
        with out.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)
    except OSError as error:
        raise UserError(f"cannot write {printable(str(out))}: {error.strerror}") from None
    print(f"{len(arrays['action']):,} decisions from {arrays['round'][-1] + 1:,} rounds")


def finished_rounds(files: list[Path]) -> list["Round"]:
    from rummy5000.cli.game_files import open_game
    from rummy5000.records.text import printable

    rounds: list[Round] = []
    for path in files:
        rounds += [round_ for round_ in open_game(path).rounds if round_.over]
        if rounds and (rounds[-1].players, rounds[-1].rules) != (
            rounds[0].players,
            rounds[0].rules,
        ):
            raise UserError(
                f"{printable(str(path))} has other rules or another number of players than the "
                "files before it, so it needs a data set of its own"
            )
        if len(rounds) > MOST_ROUNDS:
            raise UserError(f"a data set holds at most {MOST_ROUNDS:,} rounds")
    if not rounds:
        raise UserError("those files hold no finished round")
    return rounds
