"""Starts or resumes a game, and says at the end where it is kept."""

import contextlib
import os
import shlex
import shutil
import subprocess
import sys
from datetime import datetime
from itertools import count
from pathlib import Path

import platformdirs

from rummy5000.bots import LEVELS
from rummy5000.engine.rules.house_rules import describe_length
from rummy5000.records.game_file import SUFFIX, Replay, load_game, replay
from rummy5000.records.text import printable
from rummy5000.terminal import setup
from rummy5000.terminal.manual import WELCOME
from rummy5000.terminal.saved_game import CannotPlay, SavedGame
from rummy5000.terminal.scores import show_race, show_result
from rummy5000.terminal.screen import Leave, Screen
from rummy5000.terminal.sitting import Sitting
from rummy5000.words import listed


def games_folder() -> Path:
    return platformdirs.user_data_path("rummy5000", appauthor=False) / "games"


def start(options: setup.Options, path: Path | None, seed: int | None, plain: bool) -> None:
    """Play a new game, asking for what `options` leaves open."""
    if path is not None and os.path.lexists(path):
        raise CannotPlay(f"{path} already exists; resume it with: {_resume_command(path)}")
    try:
        record = setup.game_from(options)
        dealer = (
            None if options.dealer is None else setup.dealer_named(options.dealer, record.players)
        )
    except ValueError as error:
        raise CannotPlay(str(error)) from None
    screen = Screen(plain)
    screen.heading("5000 Rummy")
    if not (options.people or options.bots):
        latest = _latest_unfinished() if path is None and options == setup.Options() else None
        choices = [f"Play now, against two bots, {describe_length(record.rules)}", "Set up a game"]
        if latest:
            choices.append(f"Resume {_summary(latest[0])}")
        try:
            choice = setup.choose(screen, "Choose", choices)
            if choice == 1:
                record = setup.ask_for_game(screen, options)
                dealer = setup.ask_for_dealer(screen, record.players, options.dealer)
        except Leave:
            return
        if latest and choice == 2:
            _sit(screen, *latest, seed)
            return
    _sit(screen, replay(record), path or _new_path(), seed, dealer)


def resume(game: Replay, path: Path, seed: int | None, plain: bool) -> None:
    """Carry on with the game that was read from `path`."""
    screen = Screen(plain)
    screen.heading("5000 Rummy")
    _sit(screen, game, path, seed)


def _sit(
    screen: Screen, game: Replay, path: Path, seed: int | None, dealer: int | None = None
) -> None:
    if game.over:
        screen.say("This game is over.")
        show_race(screen, game.totals, [p.name for p in game.record.players], game.record.rules)
        show_result(screen, game)
        return
    try:
        game.record.rules.packs_for(len(game.record.players))
    except ValueError as error:  # the file of a table that was still waiting for players
        raise CannotPlay(f"{path}: {error}") from None
    for player in game.record.players:
        # A file's word is never taken as code to import.
        if player.bot is not None and player.bot not in LEVELS:
            raise CannotPlay(f"{path}: '{player.bot}' is not one of the levels, {listed(LEVELS)}")
    saved = SavedGame(game, path, seed, dealer)
    screen.say(WELCOME, "dim")
    try:
        Sitting(screen, saved).play()
    except (Leave, KeyboardInterrupt) as error:
        screen.show()
        screen.say("The game is saved. To resume it:")
        screen.show_unbroken(printable(f"  {_resume_command(path)}"))
        if isinstance(error, KeyboardInterrupt):
            raise
    else:
        show_result(screen, replay(saved.record))
        screen.show_unbroken(printable(f"The game is kept in {path}"))


def _resume_command(path: Path) -> str:
    # Someone who started with ./play has no such command on their path.
    program = ["rummy5000"] if shutil.which("rummy5000") else [sys.executable, "-m", "rummy5000"]
    words = [*program, "play", str(path.absolute())]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _new_path() -> Path:
    folder = games_folder()
    stamp = f"{datetime.now():%Y-%m-%d-%H%M}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = folder / f"{stamp}{f'-{number}' * (number > 1)}{SUFFIX}"
            with contextlib.suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
    except OSError as error:
        raise CannotPlay(
            f"cannot keep games in {folder}: {error.strerror}. Choose a place with --save FILE"
        ) from None
    return path


def _latest_unfinished() -> tuple[Replay, Path] | None:
    """The game last played here, if it can go on."""
    try:
        path = max(games_folder().glob(f"*{SUFFIX}"), key=lambda path: path.stat().st_mtime)
        game = replay(load_game(path))
    except (OSError, ValueError):  # no game yet, or a damaged one
        return None
    return None if game.over else (game, path)


def _summary(game: Replay) -> str:
    players = zip(game.record.players, game.totals, strict=True)
    totals = ", ".join(f"{player.name} {total:,}" for player, total in players)
    return f"your last game, in round {len(game.rounds) or 1}: {totals}"
