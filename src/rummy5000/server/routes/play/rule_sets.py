"""What the rules editor asks: check these rules, read this file, keep these under a name."""

import asyncio

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import Response

from rummy5000.engine.errors import RulesError
from rummy5000.records.rules_file import read_rules
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.requests.language import json_response
from rummy5000.server.site import CurrentSite
from rummy5000.web.rules_pages import (
    CannotSave,
    Draft,
    all_sets,
    listing,
    refusal,
    set_to_replace,
    summary,
)
from rummy5000.words import t

router = APIRouter(prefix="/api/rules")


@router.post("/check")
async def check(request: Request, draft: Draft, site: CurrentSite) -> Response:
    try:
        return json_response(request, summary(draft.read(), site.base_url(request)))
    except RulesError as error:
        return json_response(request, refusal(error), 400)


@router.post("/import")
async def import_file(request: Request, site: CurrentSite) -> Response:
    site.limits.uploads.spend(request)
    try:
        named = await asyncio.to_thread(read_rules, await request.body())
    except RulesError as error:
        raise HTTPException(400, error.message) from None
    return json_response(request, {"name": named.name, "changes": named.rules.changes()})


@router.get("/sets")
async def list_sets(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    return json_response(request, all_sets(await site.store.rule_sets.of_owner(visitor.id)))


@router.post("/sets")
async def save_set(
    request: Request, draft: Draft, site: CurrentSite, visitor: CurrentVisitor, replace: bool = True
) -> Response:
    """Other rules saved under this name are replaced, or else named in a 412 answer."""
    try:
        named = draft.read()
    except RulesError as error:
        return json_response(request, refusal(error), 400)
    sets = site.store.rule_sets
    # Every key is stored, so that a set keeps its meaning even if a default changes.
    name, values = named.name, named.rules.as_dict()
    try:
        namesake = set_to_replace(named, await sets.of_owner(visitor.id), replace)
    except CannotSave as error:
        raise HTTPException(error.status, error.message) from None
    saved = await sets.update(namesake.id, visitor.id, name, values) if namesake else None
    if saved is None:
        site.limits.creations.spend(request)
        saved = await sets.create(visitor.id, name, values)
    return json_response(request, listing(saved))


@router.delete("/sets/{set_id}", status_code=204)
async def delete_set(set_id: str, site: CurrentSite, visitor: CurrentVisitor) -> None:
    if not await site.store.rule_sets.delete(set_id, visitor.id):
        raise HTTPException(404, t("Those rules are not among yours. They may be deleted already."))
