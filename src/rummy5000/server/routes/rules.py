"""The rules in words and pictures, their editor and their file. The address holds the rules."""

import json
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import Response

from rummy5000.engine.errors import RulesError
from rummy5000.engine.rules.house_rules import differences
from rummy5000.engine.rules.options import GROUPS
from rummy5000.narration.rulebook import rulebook
from rummy5000.records.rules_entries import MAX_NAME, NamedRules
from rummy5000.records.rules_file import write_rules
from rummy5000.records.rules_link import read_query, rules_link
from rummy5000.server.pages import download, render

router = APIRouter()


async def rules_in_address(request: Request) -> NamedRules:
    try:
        return read_query(request.url.query)
    except RulesError as error:
        raise HTTPException(400, f"The rules in this link cannot be used. {error}") from None


LinkedRules = Annotated[NamedRules, Depends(rules_in_address)]


def set_up_link(named: NamedRules) -> str:
    return "/new?" + urlencode({"rules": json.dumps(named.rules.changes(), separators=(",", ":"))})


@router.get("/rules")
async def rules_page(request: Request, named: LinkedRules) -> Response:
    return render(
        request,
        "pages/rules/book.html",
        named=named,
        differences=differences(named.rules),
        chapters=rulebook(named.rules),
        set_up=set_up_link(named),
        edit=rules_link(named.rules, named.name, "/rules/edit"),
        learn=rules_link(named.rules, named.name, "/learn"),
    )


@router.get("/rules/edit")
async def editor_page(request: Request, named: LinkedRules) -> Response:
    start = {"name": named.name, "rules": named.rules.changes()}
    return render(
        request, "pages/rules/editor/edit.html", groups=GROUPS, longest_name=MAX_NAME, start=start
    )


@router.get("/rules.toml")
async def rules_file(named: LinkedRules) -> Response:
    return download(write_rules(named), f"{named.title}.toml", "application/toml")
