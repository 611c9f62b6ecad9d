"""House rules from keys and values as people type them, in a file or in a link."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from rummy5000.engine.errors import RulesError
from rummy5000.engine.players import name_key
from rummy5000.engine.rules import PRESETS, Rules, unknown_rule
from rummy5000.engine.rules.house_rules import check_playable, preset_of, preset_title, rules_title
from rummy5000.engine.rules.option_kinds import Choice, Faces, Lines, Option, Ranks
from rummy5000.engine.rules.options import OPTIONS
from rummy5000.records.text import printable
from rummy5000.words import Text, language_codes, language_for, render, t

VERSION = 1
MAX_NAME = 60

_KEYS = (*OPTIONS, "name", "preset", "version")
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"[0-9]{1,9}|[0-9]{1,3}(?:[,.\s][0-9]{3}){1,2}")
_LIST_ITEM = re.compile(r"""[^\s,;\[\]"'“”‘’]+""")


@dataclass(frozen=True)
class NamedRules:
    rules: Rules
    name: str = ""

    @property
    def title(self) -> Text:
        """Never a preset's title, unless these are that preset's rules."""
        if not self.name:
            return rules_title(self.rules)
        namesake = _presets_by_title().get(name_key(self.name))
        if namesake and namesake != preset_of(self.rules):
            return t("{name} (house rules)", name=self.name)
        return self.name


@cache
def _presets_by_title() -> dict[str, str]:
    return {
        name_key(render(title, language_for(code))): preset
        for preset in PRESETS
        for title in (preset_title(preset), rules_title(Rules.preset(preset)))
        for code in language_codes()
    }


def plain_key(typed: str) -> str:
    """The same for `Deal Ace`, `deal-ace` and `DEAL_ACE`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", typed).strip().lower())


def read_entries(entries: Iterable[tuple[str, object]]) -> NamedRules:
    """Raises `RulesError`, whose `key` is the plain key of the entry to blame."""
    values: dict[str, object] = {}
    for typed, value in entries:
        key = plain_key(typed)
        if key in values:
            raise RulesError(t("{key} is given twice. Keep one of them.", key=repr(key)[:60]), key)
        values[key] = value

    # First, since a later version's new keys would be reported as mistakes.
    version = values.pop("version", VERSION)
    if str(version) != str(VERSION):
        raise RulesError(
            t(
                "These rules are in version {found} of the format, and this program reads "
                "version {known}. A newer rummy5000 may read them.",
                found=repr(version)[:20],
                known=VERSION,
            ),
            "version",
        )
    for key in values:
        if key not in _KEYS:
            raise unknown_rule(key, _KEYS)

    name = clean_name(values.pop("name", ""))
    preset = str(values.pop("preset", "standard"))
    start = Rules.preset(preset_name(preset) or preset)
    rules = start.replace(**{key: _meant(OPTIONS[key], value) for key, value in values.items()})
    check_playable(rules)
    return NamedRules(rules, name)


def preset_name(typed: str) -> str | None:
    name = plain_key(typed).replace("_", "-")
    return name if name in PRESETS else None


def clean_name(typed: object) -> str:
    if type(typed) not in (str, int):
        raise RulesError(t('The name must be text, such as "Sunday rules".'), "name")
    name = " ".join(str(typed).split())
    if len(name) > MAX_NAME:
        raise RulesError(t("The name can have at most {most} characters.", most=MAX_NAME), "name")
    if printable(name) != name:
        raise RulesError(t("The name has a character that cannot be shown."), "name")
    return name


def _meant(option: Option, typed: object) -> object:
    """The value that was meant; failing that, what was typed, for `Rules` to quote back."""
    value: object
    if isinstance(option, Lines):
        return "\n".join(map(str, typed)) if isinstance(typed, list) else typed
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
        return int(re.sub(r"[,.\s]", "", typed))
    return plain_key(typed) if typed.strip()[:1].isalpha() else typed
