"""`rummy5000 rules`: a set of house rules in words, as JSON or as a file to edit."""

import json
import shutil
import textwrap
from collections.abc import Sequence
from typing import Annotated

import typer

from rummy5000.cli.report import UserError
from rummy5000.engine.rules.house_rules import differences
from rummy5000.words import Text


def command(
    source: Annotated[
        str, typer.Argument(metavar="[PRESET|FILE]", help="A preset's name, or a rules file.")
    ] = "standard",
    as_json: Annotated[bool, typer.Option("--json", help="Print every key and value.")] = False,
    as_toml: Annotated[bool, typer.Option("--toml", help="Print a rules file to edit.")] = False,
) -> None:
    """Print the rules of the game in words, with what differs from standard."""
    from rummy5000.cli.inputs import open_rules
    from rummy5000.narration.rulebook import rulebook
    from rummy5000.records.rules_file import write_rules

    if as_json and as_toml:
        raise UserError("choose one of --json and --toml.")
    named = open_rules(source)
    if as_json:
        print(json.dumps(named.rules.as_dict(), indent=2))
    elif as_toml:
        # As bytes, since TOML is UTF-8 whatever the terminal's encoding.
        typer.echo(write_rules(named).encode(), nl=False)
    else:
        print(f"5000 Rummy: {named.title}")
        _print_list("Different from standard", differences(named.rules))
        for chapter in rulebook(named.rules):
            _print_list(chapter.title, chapter.paragraphs)


def _print_list(title: Text, items: Sequence[Text]) -> None:
    width = max(30, min(shutil.get_terminal_size().columns, 88))
    if items:
        print(f"\n{title}")
    for item in items:
        print(textwrap.fill(str(item), width, initial_indent="  - ", subsequent_indent="    "))
