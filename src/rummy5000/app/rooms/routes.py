"""A family room, as its members see and change it."""

from typing import Any, Literal

from rummy5000.app.exchange import Response
from rummy5000.app.games.registry import Tables
from rummy5000.app.games.summary import TABLE, Summary
from rummy5000.app.history.listing import NOBODY, ListedGame, latest_legs
from rummy5000.app.history.standings import standings_page
from rummy5000.app.history.waiting import call_of, returns_for, watched
from rummy5000.app.host import Host
from rummy5000.app.pages.qr import qr_data_uri
from rummy5000.app.people.network import can_open
from rummy5000.app.rooms import changes
from rummy5000.app.rooms.visit import Visit
from rummy5000.engine.rules import PRESETS, Rules
from rummy5000.ports.logs import room_games
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.rules_link import read_query, rules_link
from rummy5000.table.model.setup import Friends, Seat, Settings, Setup

MOST_IN_PLAY = 30
MOST_RESULTS = 5


async def room_page(visit: Visit, host: Host) -> Response:
    now, room = host.now(), visit.room
    theirs = {game.id for game in await watched(host, visit.me) if not game.closed}

    def row(game: Summary) -> dict[str, Any]:
        link = f"{visit.link}/scorepads/{game.id}" if game.on_paper else game.link
        call = call_of(game, visit.me) if game.id in theirs else None
        return {"link": link, "call": call, "game": ListedGame(game, NOBODY, now)}

    playing = [row(game) for game in await visit.rooms.games(visit.id, finished=False)]
    results = await visit.rooms.games(visit.id, finished=True, limit=2 * MOST_RESULTS)
    results = await latest_legs(host, room_games(visit.id), results)
    return visit.page(
        "pages/room/room.html",
        waiting=[each for each in playing if each["call"]],
        in_play=[each for each in playing if not each["call"]][:MOST_IN_PLAY],
        results=[row(game) for game in results[:MOST_RESULTS]],
        returns=returns_for(room, visit.member, now),
        rules_link=rules_link(room.rules, room.rules_name),
    )


async def start_table(
    visit: Visit, host: Host, tables: Tables, pace: Literal["live", "slow"] = "live"
) -> Response:
    """A second press leads to the same lobby, and invites nobody twice."""
    request, room, member, slow = visit.request, visit.room, visit.member, pace == "slow"
    for game in await visit.rooms.games(visit.id, TABLE, finished=False):
        if game.owner in visit.me.ids and game.status == "lobby" and game.slow == slow:
            return request.redirect(game.link)
    host.limits.spend("creations", request.client)
    seats, settings = (Seat(member.name, member.visitor),), Settings(slow=slow)
    setup = Setup(seats, Friends(), room.rules, settings, rules_name=room.rules_name, room=visit.id)
    invited = room.visitors.difference(visit.me.ids)
    table_id = await tables.create(member.visitor, setup, request.new_id(pace), invited)
    return request.redirect(f"/t/{table_id}")


async def standings(visit: Visit, host: Host) -> Response:
    games = await visit.rooms.games(visit.id)
    page = await standings_page(host, games, [visit.room], visit.request.language)
    return visit.page("pages/standings/standings.html", **page)


async def members_page(visit: Visit, host: Host) -> Response:
    link = f"{visit.request.base_url}{visit.link}/join/{visit.room.key}"
    saved = [NamedRules(Rules(**s.rules), s.name) for s in await host.rule_sets.of_person(visit.me)]
    choices = (visit.room.named_rules, *saved, *(NamedRules(Rules.preset(p)) for p in PRESETS))
    return visit.page(
        "pages/room/members.html",
        link=link,
        qr=qr_data_uri(link),
        closed=can_open(host, visit.request),
        choices={rules_link(c.rules, c.name).partition("?")[2]: c.title for c in choices},
    )


async def remove(visit: Visit, number: int) -> Response:
    room = await visit.change(changes.remove, number)
    await visit.rooms.see_out(visit.id, room, visit.room.numbered_member(number).visitor)
    return visit.go_to("/members")


async def leave(visit: Visit) -> Response:
    room = await visit.change(changes.leave)
    await visit.rooms.see_out(visit.id, room, visit.member.visitor)
    return visit.request.redirect("/rooms")


async def hand_over(visit: Visit, number: int) -> Response:
    await visit.change(changes.hand_over, number)
    return visit.go_to("/members")


async def replace_link(visit: Visit) -> Response:
    await visit.change(changes.replace_link)
    return visit.go_to("/members")


async def rename(visit: Visit, tables: Tables, name: str = "") -> Response:
    room = await visit.change(changes.rename, name)
    await tables.remember_name(visit.me.id, room.numbered_member(visit.member.number).name)
    return visit.go_to()


async def configure(visit: Visit, room: str = "", rules: str = "") -> Response:
    """`rules` is the query of a link to house rules."""
    await visit.change(changes.configure, room, read_query(rules))
    return visit.go_to()
