"""The rules file: house rules as TOML. docs/house-rules.md describes it."""

import json
import re
import textwrap
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rummy5000.engine.errors import RulesError
from rummy5000.engine.rules import STANDARD, Rules
from rummy5000.engine.rules.house_rules import sentence
from rummy5000.engine.rules.option_kinds import Option, written
from rummy5000.engine.rules.options import GROUPS, OPTIONS
from rummy5000.records.rules_entries import VERSION, NamedRules, plain_key, read_entries
from rummy5000.records.text import decode_text
from rummy5000.words import ENGLISH, Language, Text, render, t

MAX_BYTES = 64 * 1024

_MOST_DOTS = 50
_TOO_DEEP = t("A value here is far too long, or too deeply nested.")
_ENTRY = re.compile(r"""["']?(?P<key>[^\W\d][\w -]{0,80}?)["']?\s{0,80}[=:](?P<value>.*)""")
# A heading, or the fence that comes along when rules are copied from a chat or a web page.
_DECORATION = re.compile(r"\[[^\W\d][\w -]*\]|```.*")
_PROSE = re.compile(r'(?i)#.*|customs *[=:] *"(?:[^"\\]|\\.){0,400}"')
_LONG_STRING = re.compile(r'(?ims)^[ \t]*customs *[=:] *("{3}|\'{3})(.{0,2000}?)\1')
_QUOTES = "\"'“”‘’"


class RulesFileError(RulesError):
    """A file that gives no rules. The message starts with the line, where one is to blame."""

    def __init__(self, reason: Text, key: str | None = None, line: int | None = None) -> None:
        placed = t("Line {line}: {reason}", line=str(line), reason=reason)
        super().__init__(placed if line else reason, key)


def load_rules(path: Path) -> NamedRules:
    with path.open("rb") as file:
        return read_rules(file.read(MAX_BYTES + 1))


def read_rules(data: bytes) -> NamedRules:
    if len(data) > MAX_BYTES:
        raise RulesFileError(
            t("This is too large for a rules file: over {most} KB.", most=MAX_BYTES // 1024)
        )
    text = decode_text(data)
    if "\0" in text:
        raise RulesFileError(
            t("This is not a text file. A rules file is TOML, saved as plain text.")
        )
    text = _LONG_STRING.sub(_on_one_line, re.sub(r"\r\n?", "\n", text))
    lines = [line.strip() for line in text.split("\n")]
    lines = ["" if _DECORATION.fullmatch(line) else line for line in lines]
    if all(not line or line.startswith("#") for line in lines):
        raise RulesFileError(t("There are no rules in this file."))
    # tomllib's memory grows with the square of a dotted key's parts.
    if any(line.count(".") > _MOST_DOTS and not _PROSE.fullmatch(line) for line in lines):
        raise RulesFileError(_TOO_DEEP)
    places = _places_of_keys(lines)
    try:
        return read_entries(_flattened(_parse(lines)))
    except RulesFileError:
        raise
    except RulesError as error:
        raise RulesFileError(error.message, error.key, places.get(error.key or "")) from None
    except (RecursionError, ValueError):
        raise RulesFileError(_TOO_DEEP) from None


def _on_one_line(customs: re.Match[str]) -> str:
    """So that a custom such as "Dealer: deals" is not taken for a rule. Line numbers stay."""
    return f"customs = {written(customs[2])}" + "\n" * customs[0].count("\n")


def _places_of_keys(lines: list[str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for number, line in enumerate(lines, start=1):
        if entry := _ENTRY.fullmatch(line):
            key = plain_key(entry["key"])
            if first := places.get(key):
                again = t(
                    "{key} is already set on line {line}. Keep one of them.",
                    key=key,
                    line=str(first),
                )
                raise RulesFileError(again, key, number)
            places[key] = number
    return places


def _parse(lines: list[str]) -> dict[str, Any]:
    try:
        # What `rummy5000 rules --json` prints is read back too.
        if "".join(lines).startswith("{"):
            return dict(json.loads("\n".join(lines)))
        return tomllib.loads("\n".join(map(_as_toml, lines)))
    except (tomllib.TOMLDecodeError, json.JSONDecodeError) as error:
        place = re.search(r"line (\d+)\W+column \d+[^']*$", str(error))
        if place is None:
            raise RulesFileError(t("A bracket or a quotation mark is never closed.")) from None
        number = int(place[1])
        raise RulesFileError(
            t(
                "Cannot read {text}. Write one rule on each line, such as "
                "target = 2500, and start a remark with #.",
                text=repr(lines[number - 1])[:60],
            ),
            line=number,
        ) from None


def _as_toml(line: str) -> str:
    """Mend a line whose meaning is plain though it is not TOML, such as `Rummy Call = FALSE`."""
    entry = _ENTRY.fullmatch(line)
    if entry is None:
        return line
    key, value = json.dumps(entry["key"], ensure_ascii=False), entry["value"].strip()
    try:
        tomllib.loads(f"value = {value}")
    except tomllib.TOMLDecodeError:
        bare = value.partition("#")[0].strip()
        goes_on = bare.count("[") > bare.count("]") or bare.startswith(('"""', "'''"))
        if not bare:
            reason = t("{key} has no value.", key=entry["key"])
            raise RulesError(reason, plain_key(entry["key"])) from None
        if not goes_on:
            value = json.dumps(bare.strip(_QUOTES), ensure_ascii=False)
    return f"{key} = {value}"


def _flattened(table: dict[str, Any]) -> Iterator[tuple[str, object]]:
    """The entries, also those inside a table such as `scoring = {value_ace = 15}`."""
    for key, value in table.items():
        if isinstance(value, dict) and plain_key(key) not in OPTIONS:
            yield from value.items()
        else:
            yield key, value


def write_rules(named: NamedRules, language: Language = ENGLISH) -> str:
    """A file with every rule in it, each explained."""

    def remark(text: Text) -> list[str]:
        return [f"# {line}" for line in textwrap.wrap(render(text, language), 96)]

    lines = remark(t("House rules for 5000 Rummy. A rule that is left out has its standard value."))
    lines.append(f"version = {VERSION}")
    if named.name:
        lines.append(f"name = {written(named.name)}")
    for group in GROUPS:
        lines += ["", f"# --- {render(group.title, language)} ---"]
        for option in group.options:
            lines += ["", *remark(sentence(named.rules, option.key)), *remark(_range(option))]
            lines.append(_setting(option.key, named.rules))
    return "\n".join(lines) + "\n"


def _range(option: Option) -> Text:
    if option.key == "value_low_ace":
        return t("May be {allowed}. Standard is the same as value_ace.", allowed=option.allowed)
    standard = written(getattr(STANDARD, option.key))
    return t("May be {allowed}. Standard is {value}.", allowed=option.allowed, value=standard)


def _setting(key: str, rules: Rules) -> str:
    setting = f"{key} = {written(getattr(rules, key))}"
    # As a remark, it follows an edit to value_ace.
    return f"# {setting}" if key == "value_low_ace" and key not in rules.changes() else setting
