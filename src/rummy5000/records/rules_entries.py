"""House rules from keys and values as people type them, in a file or in a link."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from rummy5000.engine.errors import RulesError
from rummy5000.engine.rules import PRESETS, Rules
from rummy5000.engine.rules.house_rules import check_playable, preset_of, preset_title
from rummy5000.engine.rules.option_kinds import Choice, Faces, Option, Ranks
from rummy5000.engine.rules.options import OPTIONS
from rummy5000.records.text import printable

VERSION = 1
MAX_NAME = 60

_KEYS = (*OPTIONS, "name", "preset", "version")
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"[0-9]{1,9}|[0-9]{1,3}(?:[,\s][0-9]{3}){1,2}")
_LIST_ITEM = re.compile(r"""[^\s,;\[\]"'“”‘’]+""")


@dataclass(frozen=True)
class NamedRules:
    rules: Rules
    name: str = ""

    @property
    def title(self) -> str:
        preset = preset_of(self.rules)
        return self.name or (f"{preset_title(preset)} rules" if preset else "House rules")


def plain_key(typed: str) -> str:
    """The same for `Deal Ace`, `deal-ace` and `DEAL_ACE`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", typed).strip().lower())


def read_entries(entries: Iterable[tuple[str, object]]) -> NamedRules:
    """Raises `RulesError`, whose `key` is the plain key of the entry to blame."""
    values: dict[str, object] = {}
    for typed, value in entries:
        key = plain_key(typed)
        if key in values:
            raise RulesError(f"{key!r:.60} is given twice. Keep one of them.", key)
        values[key] = value

    # First, since a later version's new keys would be reported as mistakes.
    version = values.pop("version", VERSION)
    if str(version) != str(VERSION):
        raise RulesError(
            f"These rules are in version {version!r:.20} of the format, and this program reads "
            f"version {VERSION}. A newer rummy5000 may read them.",
            "version",
        )
    for key in values:
        if key not in _KEYS:
            [nearest] = get_close_matches(key[:60], _KEYS, n=1, cutoff=0)
            raise RulesError(f"There is no house rule {key!r:.60}. Did you mean {nearest}?", key)

    name = clean_name(values.pop("name", ""))
    start = preset_named(str(values.pop("preset", "standard")))
    rules = start.replace(**{key: _meant(OPTIONS[key], value) for key, value in values.items()})
    check_playable(rules)
    return NamedRules(rules, name)


def preset_name(typed: str) -> str | None:
    name = plain_key(typed).replace("_", "-")
    return name if name in PRESETS else None


def preset_named(typed: str) -> Rules:
    try:
        return Rules.preset(preset_name(typed) or typed)
    except RulesError as error:
        raise RulesError(str(error), "preset") from None


def clean_name(typed: object) -> str:
    if type(typed) not in (str, int):
        raise RulesError('The name must be text, such as "Sunday rules".', "name")
    name = " ".join(str(typed).split())
    if len(name) > MAX_NAME:
        raise RulesError(f"The name can have at most {MAX_NAME} characters.", "name")
    if printable(name) != name:
        raise RulesError("The name has a character that cannot be shown.", "name")
    return name


def _meant(option: Option, typed: object) -> object:
    """The value that was meant; failing that, what was typed, for `Rules` to quote back."""
    value: object
    if isinstance(option, Faces | Ranks):
        items = typed if isinstance(typed, list) else _LIST_ITEM.findall(str(typed))
        value = [_word_or_number(item) for item in items]
    else:
        value = _word_or_number(typed)
    if isinstance(option, Choice) and isinstance(value, str) and value not in option.values:
        value = _SWITCHES.get(value, value)
    return typed if option.read(value) is None else value


def _word_or_number(typed: object) -> object:
    if not isinstance(typed, str):
        return typed
    if _NUMBER.fullmatch(typed.strip()):
        return int(re.sub(r"[,\s]", "", typed))
    return plain_key(typed) if typed.strip()[:1].isalpha() else typed
