"""The entry point, which gathers the subcommands."""

import importlib
import io
import pkgutil
import sys
from typing import Annotated

import typer

from rummy5000.cli import commands
from rummy5000.cli.report import UserError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

for found in pkgutil.iter_modules(commands.__path__):
    app.command(found.name)(importlib.import_module(f"{commands.__name__}.{found.name}").command)


def show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        from rummy5000.engine.build import COMPILED

        build = "compiled" if COMPILED else "pure Python"
        print(f"rummy5000 {version('rummy5000')} ({build} engine)")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=show_version, is_eager=True, help="Show the version and build."
        ),
    ] = False,
) -> None:
    """Play 5000 Rummy. With no command, start the server and open the browser."""
    if context.invoked_subcommand is None:
        from rummy5000.cli.serving import serve_and_open

        serve_and_open()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every code page has the suits
    try:
        app(prog_name="rummy5000")
    except UserError as error:
        sys.exit(f"rummy5000: {error}")
