"""The rules editor, and what it asks: check these rules, read this file, keep these by name."""

import asyncio
import json
from collections.abc import Iterable, Sequence
from typing import Annotated
from urllib.parse import urlencode

from pydantic import BaseModel, Field, NonNegativeInt

from rummy5000.app.application import JsonBody
from rummy5000.app.exchange import NO_CONTENT, Refused, Request, Response
from rummy5000.app.host import Host
from rummy5000.engine.errors import BadRuleValue, RulesError
from rummy5000.engine.players import name_key
from rummy5000.engine.rules import PRESETS, Rules, house_rules
from rummy5000.engine.rules.options import GROUPS, OPTIONS
from rummy5000.engine.rules.questions import QUESTIONS, Answer, nearest_preset
from rummy5000.ports.logs import Json, new_id
from rummy5000.ports.people import Person, RuleSet
from rummy5000.records.rules_entries import MAX_NAME, NamedRules, read_entries
from rummy5000.records.rules_file import read_rules
from rummy5000.records.rules_link import read_query, rules_link
from rummy5000.words import Message, in_turn, listed, t

MOST_SAVED = 50


class Draft(BaseModel):
    """Rules as they stand in the editor's fields, and how many are to play by them, if known."""

    name: str = ""
    rules: Annotated[Json, Field(max_length=len(OPTIONS))] = {}
    players: int | None = None

    def read(self) -> NamedRules:
        named = read_entries([("name", self.name), *self.rules.items()])
        house_rules.check_playable(named.rules, self.players)
        return named


class Answers(BaseModel):
    """For each question in turn, the number of the answer chosen, or None for "Not sure"."""

    answers: Annotated[list[NonNegativeInt | None], Field(max_length=len(QUESTIONS))]

    def read(self) -> list[Answer]:
        try:
            chosen = zip(QUESTIONS, self.answers, strict=False)
            return [question.answers[number] for question, number in chosen if number is not None]
        except IndexError:
            raise Refused(400, t("That is not one of the answers. Reload the page.")) from None


def saved_as(name: str, sets: Iterable[RuleSet]) -> RuleSet | None:
    return next((saved for saved in sets if name_key(saved.name) == name_key(name)), None)


def set_to_replace(named: NamedRules, sets: Sequence[RuleSet], replace: bool) -> RuleSet | None:
    """The set that has this name, or None if there is room for a new one."""
    if not named.name:
        raise Refused(400, t("Give these rules a name, such as “Sunday rules”, to save them."))
    namesake = saved_as(named.name, sets)
    if namesake and not replace and Rules(**namesake.rules) != named.rules:
        raise Refused(412, t("You have other rules saved as “{name}”.", name=namesake.name))
    if not namesake and len(sets) >= MOST_SAVED:
        reason = t("You can keep {most} sets of rules. Delete one first.", most=MOST_SAVED)
        raise Refused(409, reason)
    return namesake


def summary(named: NamedRules, base_url: str) -> Json:
    rules, links = named.rules, links_of(named)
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


def listing(saved: RuleSet) -> Json:
    """It has a title only if a preset has its name too."""
    named = named_rules(saved)
    entry = {"id": saved.id, "name": saved.name, "changes": named.rules.changes()}
    return entry if named.title == saved.name else entry | {"title": named.title}


def named_rules(saved: RuleSet) -> NamedRules:
    return NamedRules(Rules(**saved.rules), saved.name)


def fields_of(named: NamedRules) -> dict[str, str]:
    """The rules as the forms for a new game take them."""
    changes = json.dumps(named.rules.changes(), separators=(",", ":"))
    return {"rules": changes} | ({"rules_name": named.name} if named.name else {})


def links_of(named: NamedRules) -> dict[str, str]:
    pages = {"read": "/rules", "edit": "/rules/edit", "file": "/rules.toml", "learn": "/learn"}
    query = urlencode(fields_of(named))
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


def linked_rules(request: Request) -> NamedRules:
    """The address of a page about rules holds them."""
    try:
        return read_query(request.query)
    except RulesError as error:
        reason = in_turn(t("The rules in this link cannot be used."), error.message)
        raise Refused(400, reason) from None


async def editor(request: Request) -> Response:
    named, page = linked_rules(request), "pages/rules/editor/edit.html"
    start = {"name": named.name, "rules": named.rules.changes()}
    return request.page(
        page, groups=GROUPS, questions=QUESTIONS, longest_name=MAX_NAME, start=start
    )


async def check(request: Request, draft: JsonBody[Draft]) -> Response:
    try:
        return request.json(summary(draft.read(), request.base_url))
    except RulesError as error:
        return request.json(refusal(error), 400)


async def nearest(request: Request, given: JsonBody[Answers]) -> Response:
    answers = given.read()
    name, rules = nearest_preset(answers)
    preset, asked = Rules.preset(name), {key for answer in answers for key in answer.keys}
    differing = [key for key in OPTIONS if getattr(rules, key) != getattr(preset, key)]
    rest = [key for key in house_rules.changed_keys(rules) if key not in asked]
    return request.json(
        {
            "title": house_rules.rules_title(preset),
            "changes": rules.changes(),
            "differences": [house_rules.sentence(rules, key) for key in differing],
            "rest": [house_rules.sentence(rules, key) for key in rest],
        }
    )


async def import_file(request: Request, host: Host) -> Response:
    host.limits.spend("uploads", request.client)
    await host.install("readers")
    named = await asyncio.to_thread(read_rules, request.body)
    return request.json({"name": named.name, "changes": named.rules.changes()})


async def list_sets(request: Request, me: Person, host: Host) -> Response:
    presets = [
        {"name": house_rules.preset_title(name), "changes": Rules.preset(name).changes()}
        for name in PRESETS
    ]
    saved = [listing(each) for each in await host.rule_sets.of_person(me)]
    return request.json({"presets": presets, "saved": saved})


async def save_set(
    request: Request, me: Person, host: Host, draft: JsonBody[Draft], replace: bool = True
) -> Response:
    """Other rules saved under this name are replaced, or else named in a 412 answer."""
    try:
        named = draft.read()
    except RulesError as error:
        return request.json(refusal(error), 400)
    namesake = set_to_replace(named, await host.rule_sets.of_person(me), replace)
    if namesake is None:
        host.limits.spend("creations", request.client)
    set_id = namesake.id if namesake else new_id()
    saved = RuleSet(set_id, named.name, named.rules.as_dict(), host.now())
    await host.rule_sets.save(me, saved)
    return request.json(listing(saved))


async def delete_set(me: Person, host: Host, set_id: str) -> Response:
    if not await host.rule_sets.delete(me, set_id):
        raise Refused(404, t("Those rules are not among yours. They may be deleted already."))
    return NO_CONTENT
