"""A family room, as its members see and change it."""

import time
from typing import Annotated, Literal

from fastapi import APIRouter, Form, HTTPException
from fastapi.responses import RedirectResponse, Response

from rummy5000.engine.errors import RulesError
from rummy5000.engine.rules import Rules
from rummy5000.hosting.push.notices import invitation
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.rules_link import read_query, rules_link
from rummy5000.room import changes
from rummy5000.server.qr import qr_data_uri
from rummy5000.server.requests.language import language_of
from rummy5000.server.rooms import INVITATION, ROOM, MembersVisit, Visit, page_for
from rummy5000.server.routes.play.tables import CurrentTables
from rummy5000.server.site import CurrentSite
from rummy5000.stored_logs import LogInfo
from rummy5000.table.model.setup import Friends, Seat, Settings, Setup
from rummy5000.web import room_pages
from rummy5000.web.standings_page import standings_page

router = APIRouter(prefix=ROOM)

Typed = Annotated[str, Form()]


async def in_play(visit: Visit) -> list[LogInfo]:
    return await visit.rooms.games(visit.id, finished=False, limit=room_pages.MOST_IN_PLAY)


@router.get("")
async def room_page(visit: MembersVisit) -> Response:
    now, room = time.time(), visit.room
    playing = await in_play(visit)
    results = await visit.rooms.games(visit.id, finished=True, limit=room_pages.MOST_RESULTS)
    games = room_pages.room_games(visit.id, playing + results, visit.visitor, now)
    return page_for(
        visit,
        "pages/room/room.html",
        waiting=[game for game in games if game.call],
        in_play=[game for game in games if not game.call and not game.finished],
        results=[game for game in games if game.finished],
        seats_elsewhere=len(room_pages.seats_elsewhere(playing, visit.member, visit.visitor)),
        returns=room_pages.returns_of(room, now),
        rules_link=rules_link(room.rules, room.rules_name),
    )


@router.post("/tables")
async def start_table(
    visit: MembersVisit,
    site: CurrentSite,
    tables: CurrentTables,
    pace: Annotated[Literal["live", "slow"], Form()] = "live",
) -> Response:
    """A second press leads to the same lobby, and invites nobody twice."""
    room, slow = visit.room, pace == "slow"
    for game in await in_play(visit):
        own_lobby = game.owner == visit.visitor and game.summary.get("status") == "lobby"
        if own_lobby and game.summary["slow"] == slow:
            return RedirectResponse(f"/t/{game.id}", 303)
    site.limits.creations.spend(visit.request)
    host = Seat(visit.member.name, visit.visitor)
    setup = Setup(
        (host,),
        Friends(),
        room.rules,
        Settings(slow=slow),
        rules_name=room.rules_name,
        room=visit.id,
    )
    table_id = await tables.create(visit.visitor, setup)
    invited = sorted(room.visitors.difference(visit.member.visitors))
    await site.store.outbox.add([invitation(each, table_id, host.name) for each in invited])
    return RedirectResponse(f"/t/{table_id}", 303)


@router.post("/seats")
async def bring_seats(visit: MembersVisit, tables: CurrentTables) -> Response:
    for table_id in room_pages.seats_elsewhere(await in_play(visit), visit.member, visit.visitor):
        await tables.bring_seat(table_id, visit.visitor, visit.member.visitors)
    return visit.go_to()


@router.get("/standings")
async def standings(visit: MembersVisit) -> Response:
    games, known = await visit.rooms.games(visit.id), room_pages.known_in([visit.room])
    page = standings_page(games, language_of(visit.request), known)
    return page_for(visit, "pages/standings/standings.html", **page)


@router.get("/members")
async def members_page(visit: MembersVisit, site: CurrentSite) -> Response:
    link = site.base_url(visit.request) + INVITATION.format(room_id=visit.id, key=visit.room.key)
    sets = await site.store.rule_sets.of_owner(visit.visitor)
    saved = [NamedRules(Rules(**each.rules), each.name) for each in sets]
    return page_for(
        visit,
        "pages/room/members.html",
        link=link,
        qr=qr_data_uri(link),
        closed=site.can_open_network(visit.request),
        choices=room_pages.rules_choices(visit.room, saved),
    )


@router.post("/returns/{code}")
async def answer_return(visit: MembersVisit, code: str, yes: Annotated[bool, Form()]) -> Response:
    await visit.change(changes.answer_return, code, yes, time.time())
    return visit.go_to()


@router.post("/members/{number}/remove")
async def remove(visit: MembersVisit, number: int) -> Response:
    await visit.change(changes.remove, number)
    return visit.go_to("/members")


@router.post("/members/{number}/keeper")
async def hand_over(visit: MembersVisit, number: int) -> Response:
    await visit.change(changes.hand_over, number)
    return visit.go_to("/members")


@router.post("/link")
async def replace_link(visit: MembersVisit) -> Response:
    await visit.change(changes.replace_link)
    return visit.go_to("/members")


@router.post("/name")
async def rename(visit: MembersVisit, tables: CurrentTables, name: Typed = "") -> Response:
    room = await visit.change(changes.rename, name)
    await tables.remember_name(visit.visitor, room.require_member(visit.visitor).name)
    return visit.go_to()


@router.post("/settings")
async def configure(visit: MembersVisit, room: Typed = "", rules: Typed = "") -> Response:
    """`rules` is the query of a link to house rules."""
    try:
        named = read_query(rules)
    except RulesError as error:
        raise HTTPException(400, error.message) from None
    await visit.change(changes.configure, room, named)
    return visit.go_to()


@router.post("/leave")
async def leave(visit: MembersVisit) -> Response:
    await visit.change(changes.leave)
    return RedirectResponse("/rooms", 303)
