"""`rummy5000 rules`: a set of house rules in words, as JSON or as a file to edit."""

from typing import TYPE_CHECKING, Annotated

import typer

from rummy5000.cli.report import UserError

if TYPE_CHECKING:
    from rummy5000.records.rules_entries import NamedRules


def command(
    source: Annotated[
        str, typer.Argument(metavar="[PRESET|FILE]", help="A preset's name, or a rules file.")
    ] = "standard",
    as_json: Annotated[bool, typer.Option("--json", help="Print every key and value.")] = False,
    as_toml: Annotated[bool, typer.Option("--toml", help="Print a rules file to edit.")] = False,
) -> None:
    """Print the rules of the game in words, with what differs from standard."""
    import json

    from rummy5000.cli.rules_option import named_rules_from
    from rummy5000.records.rules_file import write_rules

    if as_json and as_toml:
        raise UserError("choose one of --json and --toml.")
    named = named_rules_from(source)
    if as_json:
        print(json.dumps(named.rules.as_dict(), indent=2))
    elif as_toml:
        # As bytes, since TOML is UTF-8 whatever the terminal's encoding.
        typer.echo(write_rules(named).encode(), nl=False)
    else:
        print("\n".join(in_words(named)))


def in_words(named: "NamedRules") -> list[str]:
    import shutil
    import textwrap

    from rummy5000.engine.rules.house_rules import differences
    from rummy5000.narration.rulebook import rulebook

    width = max(30, min(shutil.get_terminal_size().columns, 88))

    def wrapped(text: object) -> str:
        return textwrap.fill(str(text), width, initial_indent="  - ", subsequent_indent="    ")

    lines = [f"5000 Rummy: {named.title}"]
    if changes := differences(named.rules):
        lines += ["", "Different from standard", *map(wrapped, changes)]
    for chapter in rulebook(named.rules):
        lines += ["", str(chapter.title)]
        lines += [wrapped(passage.text) for passage in chapter.passages]
        lines += [wrapped(worth.sentence.text) for worth in chapter.values]
    return lines
