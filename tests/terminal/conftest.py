import io

import pytest

from rummy5000.cli.app import app
from rummy5000.terminal import launch


@pytest.fixture
def play(monkeypatch, capsys, tmp_path):
    """Runs `rummy5000 play` in this process, as through a pipe, and returns what it printed."""
    monkeypatch.setattr(launch, "games_folder", lambda: tmp_path / "games")
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("TERM", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)

    def run(*arguments, typed=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        app(["play", *map(str, arguments)], standalone_mode=False)
        return capsys.readouterr().out

    return run
