"""What the rules page and the editor are handed, and what the editor's questions are answered."""

import json
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Protocol
from urllib.parse import urlencode

from pydantic import BaseModel, Field

from rummy5000.engine.errors import BadRuleValue, RulesError
from rummy5000.engine.players import name_key
from rummy5000.engine.rules import PRESETS, Rules, house_rules
from rummy5000.engine.rules.options import GROUPS, OPTIONS
from rummy5000.narration.rulebook import rulebook
from rummy5000.records.rules_entries import MAX_NAME, NamedRules, read_entries
from rummy5000.records.rules_link import rules_link
from rummy5000.words import ExplainedError, Message, listed, t

Json = dict[str, Any]

MOST_SAVED = 50


class SavedSet(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def rules(self) -> Json: ...


class Draft(BaseModel):
    """Rules as they stand in the editor's fields, and how many are to play by them, if known."""

    name: str = ""
    rules: Annotated[Json, Field(max_length=len(OPTIONS))] = {}
    players: int | None = None

    def read(self) -> NamedRules:
        named = read_entries([("name", self.name), *self.rules.items()])
        house_rules.check_playable(named.rules, self.players)
        return named


def saved_as(name: str, sets: Iterable[SavedSet]) -> SavedSet | None:
    return next((saved for saved in sets if name_key(saved.name) == name_key(name)), None)


class CannotSave(ExplainedError):
    def __init__(self, status: int, reason: Message) -> None:
        super().__init__(reason)
        self.status = status


def set_to_replace(named: NamedRules, sets: Sequence[SavedSet], replace: bool) -> SavedSet | None:
    """The set that has this name, or None if there is room for a new one."""
    if not named.name:
        raise CannotSave(400, t("Give these rules a name, such as “Sunday rules”, to save them."))
    namesake = saved_as(named.name, sets)
    if namesake and not replace and Rules(**namesake.rules) != named.rules:
        raise CannotSave(412, t("You have other rules saved as “{name}”.", name=namesake.name))
    if not namesake and len(sets) >= MOST_SAVED:
        reason = t("You can keep {most} sets of rules. Delete one first.", most=MOST_SAVED)
        raise CannotSave(409, reason)
    return namesake


def book_page(named: NamedRules, sets: Sequence[SavedSet]) -> Json:
    namesake = saved_as(named.name, sets)
    is_saved = namesake is not None and Rules(**namesake.rules) == named.rules
    differences = house_rules.differences(named.rules)
    return {
        "title": t("{name} (not saved)", name=named.name)
        if namesake and not is_saved
        else named.title,
        "differences": differences,
        "chapters": rulebook(named.rules),
        "links": _links(named),
        "fields": _fields(named),
        "to_save": {"name": named.name, "changes": named.rules.changes()},
        "can_save": not is_saved and bool(named.name or differences),
        "saved": [
            {
                "title": other.title,
                "link": rules_link(other.rules, other.name),
                "shown": other == named,
            }
            for other in map(_named, sets)
        ],
        "longest_name": MAX_NAME,
    }


def editor_page(named: NamedRules) -> Json:
    start = {"name": named.name, "rules": named.rules.changes()}
    return {"groups": GROUPS, "longest_name": MAX_NAME, "start": start}


def summary(named: NamedRules, base_url: str) -> Json:
    rules, links = named.rules, _links(named)
    return {
        "name": named.name,
        "title": named.title,
        "changes": rules.changes(),
        "values": rules.as_dict(),
        "sentences": {key: house_rules.sentence(rules, key) for key in OPTIONS},
        "changed": house_rules.changed_keys(rules),
        "moot": house_rules.moot_options(rules),
        "warning": _misdeal_warning(rules),
        "links": links,
        "share": base_url + links["read"],
    }


def refusal(error: RulesError) -> Json:
    """The editor shows titles where a file has keys."""
    option, reason = OPTIONS.get(error.key or ""), error.message
    if option and isinstance(error, BadRuleValue):
        reason = t("“{title}” must be {allowed}.", title=option.title, allowed=option.allowed)
    return {"detail": reason, "key": option.key if option else None}


def listing(saved: SavedSet) -> Json:
    """It has a title only if a preset has its name too."""
    named = _named(saved)
    entry = {"id": saved.id, "name": saved.name, "changes": named.rules.changes()}
    return entry if named.title == saved.name else entry | {"title": named.title}


def _named(saved: SavedSet) -> NamedRules:
    return NamedRules(Rules(**saved.rules), saved.name)


def all_sets(sets: Iterable[SavedSet]) -> Json:
    presets = [
        {"name": house_rules.preset_title(name), "changes": Rules.preset(name).changes()}
        for name in PRESETS
    ]
    return {"presets": presets, "saved": [listing(saved) for saved in sets]}


def _fields(named: NamedRules) -> dict[str, str]:
    """The rules as the forms for a new game take them."""
    changes = json.dumps(named.rules.changes(), separators=(",", ":"))
    return {"rules": changes} | ({"rules_name": named.name} if named.name else {})


def _links(named: NamedRules) -> dict[str, str]:
    pages = {"read": "/rules", "edit": "/rules/edit", "file": "/rules.toml", "learn": "/learn"}
    query = urlencode(_fields(named))
    links = {key: rules_link(named.rules, named.name, page) for key, page in pages.items()}
    return links | {"play": f"/new?{query}", "score": f"/scorepad?{query}"}


def _misdeal_warning(rules: Rules) -> Message | None:
    if risky := house_rules.misdeal_risk(rules):
        return t(
            "With {counts} players the cards can run out during the deal. "
            "The dealer then shuffles again.",
            counts=listed(risky, "or"),
        )
    return None
