"""The commands: their flags and variables as `--help` gives them, and what `--json` prints."""

import json
import re
import tempfile
from pathlib import Path

from typer.testing import CliRunner

from rummy5000.cli.app import app

FIXTURES = Path(__file__).parents[2] / "fixtures/v1"
COMMANDS = """arena backup connect dataset doctor play puzzles replay review rules score serve
    transfer"""
FLAG = re.compile(r"^\W*?(--[a-z-]+) (.*)", re.MULTILINE)


def output(*arguments):
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.stderr
    return done.stdout


def help_page(command):
    plain = {"COLUMNS": "400", "TERM": "dumb", "FORCE_COLOR": None}
    return CliRunner().invoke(app, [*command.split(), "--help"], env=plain).output


def flag(line):
    facts = {"takes a value": "<bool>" not in line, "required": "[required]" in line}
    if variable := re.search(r"RUMMY5000_\w+", line):
        facts["variable"] = variable[0]
    return facts


def observe_flags():
    facts = {}
    for command in ("", *COMMANDS.split()):
        page = help_page(command)
        name = f"rummy5000 {command}".strip()
        facts[name] = {"required arguments and flags": page.count("[required]")}
        facts |= {f"{name} {found}": flag(line) for found, line in FLAG.findall(page)}
    return facts


def observe_json():
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, "sheet.csv")
        sheet.write_text("Ann,Bob\n215,41\n5000,455\n")
        match = "--games 4 --seed 1 --workers 1 --rules quick"
        runs = {
            "arena": ["support.arena_bots:Raises", "easy", *match.split()],
            "puzzles": [],
            "replay": [FIXTURES / "game.rummy"],
            "review": [FIXTURES / "game.rummy"],
            "rules": [FIXTURES / "house-rules.toml"],
            "score": [sheet, "--scores", "rounds"],
        }
        facts = {name: json.loads(output(name, *words, "--json")) for name, words in runs.items()}
    del facts["puzzles"]["puzzles"][3:]  # the rest are of the same shape
    return facts
