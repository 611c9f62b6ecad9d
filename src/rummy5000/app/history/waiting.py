"""What waits for a person, so that a slow game can be followed with no notifications."""

from typing import Any

from rummy5000.app.games.summary import Summary, summaries
from rummy5000.app.history.listing import ago, listed_game
from rummy5000.app.host import Host
from rummy5000.app.people.joining import open_claims
from rummy5000.app.rooms import changes
from rummy5000.app.rooms.model import Member, Room
from rummy5000.app.rooms.store import Rooms
from rummy5000.ports.logs import watched_by
from rummy5000.ports.people import Person
from rummy5000.words import Message, t

INVITED = t("You are invited")


async def watched(host: Host, me: Person) -> list[Summary]:
    return summaries(await host.logs.of_visitor([watched_by(each) for each in me.ids]))


def call_of(game: Summary, me: Person) -> Message | None:
    """What a game that they watch wants of them, if anything."""
    seated = bool(game.seats_of(me))
    if game.status == "lobby":
        return INVITED if not seated or me.id_in(game.invited) in game.invited else None
    if game.closed:
        return t("Ended while you were away") if seated else None
    if me.id_in(game.asked) in game.asked:
        return t("A question for you")
    return t("Your turn") if game.is_turn_of(me) else None


def returns_for(room: Room, member: Member, now: float) -> list[dict[str, Any]]:
    """The requests to get back in that this member can answer."""
    return [
        {"name": room.numbered_member(r.member).name, "code": r.code, "when": ago(now - r.time)}
        for r in changes.open_returns(room, now)
        if changes.may_answer(room, r, member)
    ]


async def waiting_for(rooms: Rooms, me: Person) -> dict[str, Any]:
    """What pages/home/waiting.html is handed."""
    host, now, games = rooms.host, rooms.host.now(), []
    for game in await watched(host, me):
        if call := call_of(game, me):
            own = bool(game.seats_of(me)) and not game.closed  # and so among their games to resume
            row = {"call": call, "invited": call is INVITED, "own": own}
            games.append(row | {"game": listed_game(game, me, now)})
        elif game.status != "lobby" and not game.seats_of(me):  # it was dealt without them
            for visitor in me.ids:
                await host.store.logs.set_member(game.id, watched_by(visitor), False)
    return {
        "games": games,
        "returns": [
            {"link": f"/room/{room_id}", "room": room.name, **asked}
            for room_id, room in (await rooms.of_person(me)).items()
            for asked in returns_for(room, room.require_member(room.id_of(me)), now)
        ],
        "claims": [
            (claim.id, ago(now - claim.created_at)) for claim in await open_claims(host, me)
        ],
    }
