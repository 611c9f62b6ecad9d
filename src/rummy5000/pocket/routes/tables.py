"""Making a table, its page and its socket."""

import time

from rummy5000.hosting.table_logs import KINDS
from rummy5000.pocket import VISITOR
from rummy5000.pocket.exchange import Line, Refused, Request, Response, download
from rummy5000.pocket.site import Site
from rummy5000.pocket.tables import NO_TABLE
from rummy5000.records.game_file import SUFFIX, write_game
from rummy5000.table.model.setup import Setup
from rummy5000.table.new_table_form import PLAY_NOW, NewTableForm
from rummy5000.web.game_list import KEPT_TODAY, list_games


async def go_to_table(site: Site, request: Request, setup: Setup) -> Response:
    return request.redirect(f"/t/{await site.tables.create(VISITOR, setup)}")


async def open_table(site: Site, request: Request, form: NewTableForm) -> Response:
    setup = form.setup(VISITOR, site.store.name, friends=False)
    response = await go_to_table(site, request, setup)
    if form.name.strip():
        await site.tables.remember_name(VISITOR, setup.seats[0].name)
    return response


async def play_now(site: Site, request: Request) -> Response:
    return await open_table(site, request, PLAY_NOW)


async def play_bots(site: Site, request: Request) -> Response:
    return await open_table(site, request, request.read_form(NewTableForm))


async def require_table(site: Site, table_id: str) -> None:
    info = await site.store.logs.info(table_id)
    if info is None or info.kind not in KINDS:
        raise Refused(404, NO_TABLE)


async def page(site: Site, request: Request, table_id: str) -> Response:
    await require_table(site, table_id)
    return request.page("pages/table/table.html", table_id=table_id, friends=False)


async def socket(site: Site, request: Request, line: Line, table_id: str) -> None:
    await site.tables.serve(table_id, request.language, line)


async def game_file(site: Site, request: Request, table_id: str) -> Response:
    record, _ = await site.tables.record(table_id, VISITOR)
    names = ", ".join(player.name for player in record.players)
    return download(write_game(record), f"{names}{SUFFIX}", "text/plain")


async def delete(site: Site, request: Request, table_id: str) -> Response:
    log = await site.store.logs.info(table_id)
    if log and any(game.is_todays_deal for game in list_games([log], VISITOR, time.time())):
        raise Refused(409, KEPT_TODAY)
    await site.tables.delete(table_id, VISITOR)
    return request.redirect("/history")
