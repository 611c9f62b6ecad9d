"""Finds the house rules that a command was given as PRESET|FILE."""

from pathlib import Path

from rummy5000.cli.report import UserError
from rummy5000.engine.rules import PRESETS, Rules
from rummy5000.records.rules_entries import NamedRules, preset_name
from rummy5000.records.rules_file import RulesFileError, load_rules
from rummy5000.records.text import printable


def named_rules_from(preset_or_file: str) -> NamedRules:
    """A preset's name wins over a file of that name, which can be given as ./quick."""
    if preset := preset_name(preset_or_file):
        return NamedRules(Rules.preset(preset))
    shown = printable(preset_or_file)
    try:
        return load_rules(Path(preset_or_file))
    except FileNotFoundError:
        raise UserError(
            f"{shown} is neither a preset nor a file. The presets are {', '.join(PRESETS)}."
        ) from None
    except OSError as error:
        raise UserError(f"cannot read {shown}: {error.strerror}") from None
    except RulesFileError as error:
        raise UserError(f"{shown}: {printable(str(error))}") from None


def rules_from(preset_or_file: str) -> Rules:
    return named_rules_from(preset_or_file).rules
