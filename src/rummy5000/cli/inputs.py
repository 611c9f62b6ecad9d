"""Opens the game file or the house rules that a command was given."""

from pathlib import Path

from rummy5000.cli.report import UserError, reading
from rummy5000.engine.rules import PRESETS, Rules
from rummy5000.records.game_file import Replay, load_game, replay
from rummy5000.records.rules_entries import NamedRules, preset_name
from rummy5000.records.rules_file import load_rules


def open_game(path: Path) -> Replay:
    with reading(path):
        return replay(load_game(path))


def open_rules(preset_or_file: str) -> NamedRules:
    """A preset's name wins over a file of that name, which can be given as ./quick."""
    if preset := preset_name(preset_or_file):
        return NamedRules(Rules.preset(preset))
    with reading(preset_or_file):
        try:
            return load_rules(Path(preset_or_file))
        except FileNotFoundError:
            presets = f"The presets are {', '.join(PRESETS)}."
            raise UserError(f"{preset_or_file} is neither a preset nor a file. {presets}") from None
