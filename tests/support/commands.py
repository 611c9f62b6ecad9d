"""Runs the `rummy5000` command in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

COMMAND = (sys.executable, "-m", "rummy5000")


def environment(**changes):
    """UTF-8, 80 columns, no colour settings, and `support` within reach of `module:Class`."""
    inherited = {key: value for key, value in os.environ.items() if "COLOR" not in key}
    path = [str(Path(__file__).parents[1]), *filter(None, [os.environ.get("PYTHONPATH")])]
    fixed = {"PYTHONPATH": os.pathsep.join(path), "PYTHONUTF8": "1", "COLUMNS": "80"}
    return inherited | fixed | {"TERM": "xterm-256color"} | changes


def run_command(*arguments, typed="", cwd=None, **variables):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=environment(**variables),
        cwd=cwd,
        check=False,
    )


def call_command(*arguments):
    """As `run_command`, but in this process, which is many times quicker."""
    from typer.testing import CliRunner

    from rummy5000.cli.app import app
    from rummy5000.cli.report import UserError

    done = CliRunner().invoke(app, [*map(str, arguments)], env={"COLUMNS": "80"})
    if isinstance(done.exception, UserError):
        return subprocess.CompletedProcess(
            arguments, 1, done.stdout, f"rummy5000: {done.exception}\n"
        )
    if not isinstance(done.exception, SystemExit | None):
        raise done.exception
    return subprocess.CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)
