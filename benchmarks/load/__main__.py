"""`python -m benchmarks.load MEASUREMENT`, from the checkout. docs/hosting.md has the method."""

import argparse
import gc
import signal
import sys
import tempfile
from pathlib import Path
from typing import Any

import uvloop
from benchmarks.load import growth, measurements, sleeping
from benchmarks.load.measurements import Load

from rummy5000.cli.serving import allow_many_sockets
from rummy5000.engine.build import COMPILED

SHARED = {"tables": 500, "seconds": 120.0, "interval": 2.0}
SERVERS = {"postgres": "", "servers": 1}
# Each measurement's options, with their defaults.
MEASUREMENTS: dict[str, tuple[Any, dict[str, Any]]] = {
    "steady": (measurements.steady, {"tables": 1000, **SERVERS}),
    "beside": (measurements.beside, {"seconds": 30.0, "other": ""}),
    "granian": (measurements.granian, {"seconds": 30.0}),
    "several-servers": (
        measurements.several_servers,
        {"tables": 100, "seconds": 30.0, "postgres": ""},
    ),
    "growth": (growth.growth, {"games": 2000, "late_round": 205}),
    "breaking-point": (
        measurements.breaking_point,
        {"seconds": 30.0, "step": 250, "most": 2500, **SERVERS},
    ),
    # Its tables share four players, whose commands must stay within the limit.
    "long-game": (measurements.long_game, {"tables": 40, "seconds": 180.0, "late_round": 200}),
    "stored-games": (
        measurements.stored_games,
        {"tables": 100, "seconds": 60.0, "interval": 1.0, "games": 100_000, "rounds": 1},
    ),
    "sleeping": (sleeping.sleeping, {"seconds": 20.0, "games": 100_000}),
    "idle": (measurements.idle, {"seconds": 10.0, "waves": 4}),
    "experts": (measurements.experts, {"seconds": 40.0, "expert_tables": 20}),
}
HELP = {
    "tables": "tables of four",
    "seconds": "the length of each timed stretch",
    "interval": "seconds between a table's moves",
    "postgres": "the URL of a scratch PostgreSQL database, in place of a temporary SQLite file",
    "servers": "servers that share the PostgreSQL database, each with its own tables",
    "other": "a folder with the version to compare with, as `pip install --target` writes it",
    "step": "tables to add each time",
    "most": "tables at which to stop",
    "late_round": "the round to compare with round 2",
    "games": "stored games to compare with 100",
    "rounds": "rounds in each stored game",
    "waves": "times to fill the server and leave it",
    "expert_tables": "tables with three experts each",
}


def read_options() -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load")
    commands = parser.add_subparsers(required=True)
    for name, (measure, defaults) in MEASUREMENTS.items():
        command = commands.add_parser(
            name, help=measure.__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
        )
        command.set_defaults(measure=measure)
        for option, default in (SHARED | defaults).items():
            flag = f"--{option.replace('_', '-')}"
            command.add_argument(flag, type=type(default), default=default, help=HELP[option])
    return vars(parser.parse_args())


def main() -> None:
    options = read_options()
    measure = options.pop("measure")
    shared = {name: options.pop(name) for name in (*SHARED, *SERVERS) if name in options}
    allow_many_sockets()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the server is stopped too
    gc.disable()  # the generator's own pauses would be counted against the server
    print(f"The engine is {'compiled' if COMPILED else 'pure Python'}.\n", flush=True)
    with tempfile.TemporaryDirectory(prefix="rummy5000-load-") as folder:
        met = uvloop.run(measure(Load(Path(folder), **shared), **options))
    print(f"\nThe goal was {'met' if met else 'missed'}.")
    sys.exit(0 if met else 1)


main()
