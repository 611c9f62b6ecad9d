"""What the rules editor asks: check these rules, read this file, keep these under a name."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, Field

from rummy5000.engine.errors import RulesError
from rummy5000.engine.names import listed
from rummy5000.engine.rules import PRESETS, Rules, house_rules
from rummy5000.engine.rules.options import OPTIONS
from rummy5000.records.rules_entries import NamedRules, read_entries
from rummy5000.records.rules_file import read_rules
from rummy5000.records.rules_link import rules_link
from rummy5000.server.identity import CurrentVisitor
from rummy5000.server.language import json_response
from rummy5000.server.routes.rules import set_up_link
from rummy5000.server.site import CurrentSite
from rummy5000.storage.rule_sets import RuleSet

router = APIRouter(prefix="/api/rules")

MOST_SAVED = 50


class Draft(BaseModel):
    """Rules as they stand in the editor's fields, and how many are to play by them, if known."""

    name: str = ""
    rules: Annotated[dict[str, Any], Field(max_length=len(OPTIONS))] = {}
    players: int | None = None

    def read(self) -> NamedRules:
        named = read_entries([("name", self.name), *self.rules.items()])
        house_rules.check_playable(named.rules, self.players)
        return named


def refused(error: RulesError) -> Response:
    """The editor shows titles where a file has keys."""
    option, reason = OPTIONS.get(error.key or ""), str(error)
    if option and reason.startswith(f"{option.key} must be"):
        reason = f"“{option.title}” must be {option.allowed}."
    return JSONResponse({"detail": reason, "key": option.key if option else None}, 400)


def summary(named: NamedRules) -> dict[str, Any]:
    rules = named.rules
    return {
        "name": named.name,
        "title": named.title,
        "changes": rules.changes(),
        "values": rules.as_dict(),
        "sentences": {key: house_rules.sentence(rules, key) for key in OPTIONS},
        "changed": house_rules.changed_keys(rules),
        "moot": house_rules.moot_options(rules),
        "warning": misdeal_warning(rules),
        "links": {
            "read": rules_link(rules, named.name),
            "edit": rules_link(rules, named.name, "/rules/edit"),
            "file": rules_link(rules, named.name, "/rules.toml"),
            "play": set_up_link(named),
        },
    }


def misdeal_warning(rules: Rules) -> str | None:
    risky = [str(players) for players in house_rules.misdeal_risk(rules)]
    if not risky:
        return None
    return (
        f"With {listed(risky, 'or')} players the cards can run out during the deal. "
        "The dealer then shuffles again."
    )


def listing(saved: RuleSet) -> dict[str, Any]:
    return {"id": saved.id, "name": saved.name, "changes": Rules(**saved.rules).changes()}


@router.post("/check")
async def check(request: Request, draft: Draft, site: CurrentSite) -> Response:
    try:
        checked = summary(draft.read())
    except RulesError as error:
        return refused(error)
    return json_response(
        request, {**checked, "share": site.base_url(request) + checked["links"]["read"]}
    )


@router.post("/import")
async def import_file(request: Request, site: CurrentSite) -> Response:
    site.limits.uploads.spend(request)
    try:
        named = await asyncio.to_thread(read_rules, await request.body())
    except RulesError as error:
        raise HTTPException(400, str(error)) from None
    return JSONResponse({"name": named.name, "changes": named.rules.changes()})


@router.get("/sets")
async def list_sets(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    presets = [
        {"name": house_rules.preset_title(name), "changes": Rules.preset(name).changes()}
        for name in PRESETS
    ]
    saved = await site.store.rule_sets.of_owner(visitor.id)
    return json_response(request, {"presets": presets, "saved": [listing(kept) for kept in saved]})


@router.post("/sets")
async def save_set(
    request: Request, draft: Draft, site: CurrentSite, visitor: CurrentVisitor
) -> Response:
    """Saving under a name that the visitor has used replaces that set."""
    try:
        named = draft.read()
    except RulesError as error:
        return refused(error)
    if not named.name:
        raise HTTPException(400, "Give these rules a name, such as “Sunday rules”, to save them.")
    sets = site.store.rule_sets
    # Every key is stored, so that a set keeps its meaning even if a default changes.
    name, values = named.name, named.rules.as_dict()
    earlier = await sets.of_owner(visitor.id)
    same = next((kept for kept in earlier if kept.name.lower() == name.lower()), None)
    saved = same and await sets.update(same.id, visitor.id, name, values)
    if not saved:
        if len(earlier) >= MOST_SAVED:
            raise HTTPException(409, f"You can keep {MOST_SAVED} sets of rules. Delete one first.")
        site.limits.creations.spend(request)
        saved = await sets.create(visitor.id, name, values)
    return JSONResponse(listing(saved))


@router.delete("/sets/{set_id}", status_code=204)
async def delete_set(set_id: str, site: CurrentSite, visitor: CurrentVisitor) -> None:
    if not await site.store.rule_sets.delete(set_id, visitor.id):
        raise HTTPException(404, "Those rules are not among yours. They may be deleted already.")
