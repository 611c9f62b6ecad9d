"""Making a table, finding one, and all that is fetched from one outside its socket."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, cast
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, FastAPI, Form, HTTPException, Query, Request
from fastapi.responses import RedirectResponse, Response
from starlette.requests import HTTPConnection

from rummy5000.hosting.live.registry import NoTable, Tables
from rummy5000.learn.tutor import TUTOR
from rummy5000.protocol.refusal import Refusal
from rummy5000.records.game_file import SUFFIX, write_game
from rummy5000.server.pages import download, render
from rummy5000.server.qr import qr_data_uri
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.site import CurrentSite, Site, site_of
from rummy5000.storage import Visitor
from rummy5000.table.new_table_form import PLAY_NOW, NewTableForm
from rummy5000.table.summary import Summary

LONGEST_CODE = 40
LARGEST_PAGE = 200


@asynccontextmanager
async def keep_tables(app: FastAPI) -> AsyncIterator[None]:
    site: Site = app.state.site
    async with Tables(
        site.store, site.workers.live, TUTOR, site.settings.pace, site.decks
    ) as tables:
        app.state.tables = tables
        site.metrics.gauge("tables", "Tables in memory", lambda: tables.in_memory)
        yield


async def current_tables(connection: HTTPConnection) -> AsyncIterator[Tables]:
    """This server's tables. Whatever they refuse becomes the route's answer."""
    try:
        yield cast(Tables, connection.app.state.tables)
    except NoTable as missing:
        raise HTTPException(404, missing.message) from None
    except Refusal as refusal:
        raise HTTPException(400, refusal.message) from None


CurrentTables = Annotated[Tables, Depends(current_tables, scope="function")]

router = APIRouter(lifespan=keep_tables)


async def open_table(
    request: Request, tables: Tables, visitor: Visitor, form: NewTableForm, *, friends: bool
) -> Response:
    site = site_of(request)
    setup = form.setup(visitor.id, visitor.name, friends=friends)
    site.limits.creations.spend(request)
    table_id = await tables.create(visitor.id, setup)
    if form.name.strip():
        await tables.remember_name(visitor.id, setup.seats[0].name)
    return RedirectResponse(f"/t/{table_id}", 303)


@router.post("/play")
async def play_now(request: Request, tables: CurrentTables, visitor: CurrentVisitor) -> Response:
    return await open_table(request, tables, visitor, PLAY_NOW, friends=False)


@router.post("/new")
async def play_bots(
    request: Request,
    tables: CurrentTables,
    visitor: CurrentVisitor,
    form: Annotated[NewTableForm, Form()],
) -> Response:
    return await open_table(request, tables, visitor, form, friends=False)


@router.post("/friends")
async def play_friends(
    request: Request,
    tables: CurrentTables,
    visitor: CurrentVisitor,
    form: Annotated[NewTableForm, Form()],
) -> Response:
    return await open_table(request, tables, visitor, form, friends=True)


@router.post("/join")
async def join_by_code(
    request: Request, site: CurrentSite, tables: CurrentTables, code: Annotated[str, Form()] = ""
) -> Response:
    site.limits.wrong_codes.spend(request)
    typed = code[:LONGEST_CODE]
    table_id = await tables.by_code(typed)
    if table_id is None:
        return RedirectResponse(f"/join?{urlencode({'code': typed, 'unknown': 1})}", 303)
    site.limits.wrong_codes.refund(request)
    return RedirectResponse(f"/t/{table_id}", 303)


@router.get("/api/tables")
async def list_tables(
    tables: CurrentTables,
    visitor: CurrentVisitor,
    limit: Annotated[int | None, Query(ge=1, le=LARGEST_PAGE)] = None,
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
) -> dict[str, list[Summary] | str | None]:
    if limit is None:
        return {"tables": await tables.summaries(visitor.id, offset=offset)}
    found, more = await tables.page(visitor.id, limit, offset)
    following = f"/api/tables?limit={limit}&offset={offset + limit}" if more else None
    return {"tables": found, "next": following}


@router.get("/t/{table_id}")
async def table_page(
    request: Request, table_id: str, tables: CurrentTables, visitor: CurrentVisitor
) -> Response:
    table = await tables.info(table_id, visitor.id)
    return render(request, "pages/table/table.html", table_id=table.id, friends=table.friends)


def invite_link(request: Request, table_id: str) -> str:
    return f"{site_of(request).base_url(request)}/t/{table_id}"


@router.get("/t/{table_id}/invite")
async def invitation(
    request: Request, table_id: str, tables: CurrentTables, visitor: CurrentVisitor
) -> dict[str, str | None]:
    table = await tables.info(table_id, visitor.id)
    link = invite_link(request, table.id)
    return {"link": link, "code": table.code, "qr": qr_data_uri(link)}


@router.get(f"/t/{{table_id}}/game{SUFFIX}")
async def game_file(table_id: str, tables: CurrentTables, visitor: CurrentVisitor) -> Response:
    record, _ = await tables.record(table_id, visitor.id)
    names = ", ".join(player.name for player in record.players)
    return download(write_game(record), f"{names}{SUFFIX}", "text/plain")
