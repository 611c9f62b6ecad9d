"""Making a table, finding one, and all that is fetched from one."""

from urllib.parse import urlencode

from pydantic import NonNegativeInt

from rummy5000.app.exchange import NO_CONTENT, Line, Refused, Request, Response, download
from rummy5000.app.games.registry import Tables
from rummy5000.app.games.summary import TABLE, Summary, summaries
from rummy5000.app.history.listing import listed_game
from rummy5000.app.host import Host
from rummy5000.app.pages.qr import qr_data_uri
from rummy5000.engine.rules import MAX_PLAYERS
from rummy5000.ports.people import Person
from rummy5000.records.game_file import SUFFIX, write_game
from rummy5000.table.decide.seating import leave
from rummy5000.table.model.names import MAX_NAME
from rummy5000.table.new_table_form import PLAY_NOW, NewTableForm
from rummy5000.words import t

LONGEST_CODE = 40


async def set_up(request: Request, me: Person) -> Response:
    seats, page = range(1, MAX_PLAYERS), "pages/home/setup.html"
    return request.page(page, bot_seats=seats, name=me.name, longest_name=MAX_NAME)


async def play_now(request: Request, me: Person, tables: Tables) -> Response:
    return await new_table(request, me, tables, PLAY_NOW)


async def new_table(request: Request, me: Person, tables: Tables, form: NewTableForm) -> Response:
    setup = form.setup(me.id, me.name, friends=request.path == "/friends")
    response = await tables.open(request, me, setup)
    if form.name.strip():
        await tables.remember_name(me.id, setup.seats[0].name)
    return response


async def ask_for_code(request: Request, code: str = "", unknown: bool = False) -> Response:
    return request.page("pages/home/join.html", code=code, unknown=unknown)


async def join_by_code(request: Request, host: Host, code: str = "") -> Response:
    # Spending first and refunding success stops guesses made in parallel.
    host.limits.spend("wrong_codes", request.client)
    typed = code[:LONGEST_CODE]
    log = await host.store.logs.by_code(typed)
    if log is None or log.kind != TABLE:
        return request.redirect(f"/join?{urlencode({'code': typed, 'unknown': 1})}")
    host.limits.refund("wrong_codes", request.client)
    return request.redirect(f"/t/{log.id}")


async def table_page(request: Request, me: Person, tables: Tables, table_id: str) -> Response:
    game = Summary.of(await tables.info(table_id, me))
    return request.page("pages/table/table.html", table_id=game.id, friends=game.friends)


async def table_socket(
    request: Request, line: Line, me: Person, tables: Tables, table_id: str, legal: bool = False
) -> Response:
    """docs/protocol.md describes what travels over it."""
    await line.accept()  # first, because a browser cannot read why a handshake failed
    if close_code := await tables.serve(table_id, me, request, line, legal):
        await line.close(close_code)
    return NO_CONTENT


async def invitation(request: Request, me: Person, tables: Tables, table_id: str) -> Response:
    log = await tables.info(table_id, me)
    link = f"{request.base_url}/t/{log.id}"
    return request.json({"link": link, "code": log.code, "qr": qr_data_uri(link)})


async def game_file(me: Person, tables: Tables, table_id: str) -> Response:
    record = await tables.record(table_id, me)
    names = ", ".join(player.name for player in record.players)
    return download(write_game(record), f"{names}{SUFFIX}", "text/plain")


async def missed_moves(
    request: Request, me: Person, tables: Tables, table_id: str, after: NonNegativeInt = 0
) -> Response:
    from rummy5000.app.games.slow_games import read_missed  # which a phone has no use for

    table, seat = await tables.table_for(table_id, me)
    return request.json(await read_missed(tables.host.logs, table_id, table, seat, after))


async def delete_table(request: Request, me: Person, host: Host, table_id: str) -> Response:
    log = await host.logs.info(table_id)
    if log and await host.logs.is_member(table_id, me.ids):
        games = [listed_game(game, me, host.now()) for game in summaries([log])]
        if any(game.is_todays_deal for game in games):
            raise Refused(409, t("Today’s daily deal can be deleted once the day has turned."))
        if not any(game.yours_alone for game in games):
            raise Refused(409, t("Only a table that is yours alone can be deleted."))
        await host.logs.delete(table_id, log.owner)
    return request.redirect("/history")


async def decline(request: Request, me: Person, tables: Tables, table_id: str) -> Response:
    """An invitation. A seat that was kept for them is given up."""
    game = Summary.of(await tables.info(table_id, me))
    visitor = me.id_in(game.invited)
    if visitor in game.invited and visitor in game.visitors:
        table, _ = await tables.table_for(table_id, me)
        await tables.decide(table_id, table, lambda now, _: leave(now, visitor))
    for visitor in me.ids if not game.seats_of(me) else ():
        await tables.unwatch(table_id, visitor)
    return request.redirect("/")
