"""The rules in words and pictures, their editor and their file. The address holds the rules."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import Response

from rummy5000 import words
from rummy5000.engine.errors import RulesError
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.rules_file import write_rules
from rummy5000.records.rules_link import read_query
from rummy5000.server.pages import download, render
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.requests.language import language_of
from rummy5000.server.site import CurrentSite
from rummy5000.web.rules_pages import book_page, editor_page
from rummy5000.words import in_turn, t

router = APIRouter()


async def rules_in_address(request: Request) -> NamedRules:
    try:
        return read_query(request.url.query)
    except RulesError as error:
        reason = in_turn(t("The rules in this link cannot be used."), error.message)
        raise HTTPException(400, reason) from None


LinkedRules = Annotated[NamedRules, Depends(rules_in_address)]


@router.get("/rules")
async def book(
    request: Request, named: LinkedRules, site: CurrentSite, visitor: CurrentVisitor
) -> Response:
    sets = await site.store.rule_sets.of_owner(visitor.id)
    return render(request, "pages/rules/book.html", **book_page(named, sets))


@router.get("/rules/edit")
async def editor(request: Request, named: LinkedRules) -> Response:
    return render(request, "pages/rules/editor/edit.html", **editor_page(named))


@router.get("/rules.toml")
async def rules_file(request: Request, named: LinkedRules) -> Response:
    language = language_of(request)
    title = words.render(named.title, language)
    return download(write_rules(named, language), f"{title}.toml", "application/toml")
