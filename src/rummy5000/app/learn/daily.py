"""The daily deal's page, its table and its result, and a family room's ranking of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from rummy5000.app.exchange import NotFound, Request, Response
from rummy5000.app.learn.daily_deals import Attempt, DailyDeals
from rummy5000.app.rooms.model import Member, Room
from rummy5000.app.rooms.store import Rooms
from rummy5000.app.rooms.visit import Visit
from rummy5000.learn.daily import Deal, end_of
from rummy5000.ports.people import Person
from rummy5000.words import t

NOT_PLAYED = t("You did not play that day’s deal.")


@dataclass(frozen=True)
class Place:
    """Someone still playing has no figures. `margin` is over the expert, once it has played."""

    name: str
    is_you: bool
    number: int | None = None
    total: int | None = None
    margin: int | None = None


def ranking(
    attempts: Iterable[tuple[Member, Attempt | None]], deal: Deal | None, visitor: str
) -> list[Place]:
    """Equal totals share a place. Those who have not begun are left out."""
    begun = [(member, attempt) for member, attempt in attempts if attempt]
    totals = sorted((sum(each.scores) for _, each in begun if each.finished), reverse=True)

    def place(member: Member, attempt: Attempt) -> Place:
        is_you, total = member.visitor == visitor, sum(attempt.scores)
        if not attempt.finished:
            return Place(member.name, is_you)
        margin = total - sum(deal.expert) if deal and deal.is_played else None
        return Place(member.name, is_you, 1 + totals.index(total), total, margin)

    return sorted((place(*each) for each in begun), key=lambda each: each.number or len(begun) + 1)


async def places_in(room: Room, day: date, deals: DailyDeals, me: Person) -> list[Place]:
    people = [
        (member, await deals.host.store.people.behind(member.visitor)) for member in room.members
    ]
    attempts = [(member, await deals.attempt(day, person.ids)) for member, person in people]
    return ranking(attempts, await deals.deal(day), room.id_of(me))


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise NotFound(NOT_PLAYED) from None


async def daily_page(
    request: Request, me: Person, deals: DailyDeals, rooms: Rooms, day: str = ""
) -> Response:
    """An earlier day has only its result."""
    today = deals.today()
    shown, turns = read_day(day) if day else today, end_of(today)
    attempt = await deals.attempt(shown, me.ids)
    if attempt is None and shown != today:
        raise NotFound(NOT_PLAYED)
    theirs = (await rooms.of_person(me)).values()
    return request.page(
        "pages/daily/daily.html",
        day=shown,
        is_today=shown == today,
        attempt=attempt,
        turns=turns.isoformat(),
        seconds_left=round(turns.timestamp() - deals.host.now()),
        rankings=[(room.name, await places_in(room, shown, deals, me)) for room in theirs],
    )


async def start(request: Request, me: Person, deals: DailyDeals) -> Response:
    deals.host.limits.spend("creations", request.client)
    return request.redirect(f"/t/{await deals.start(me)}")


async def scorecard(request: Request, me: Person, deals: DailyDeals, day: str) -> Response:
    """The visitor's finished rounds, and the expert's of those, as far as it has got."""
    asked = read_day(day)
    attempt, deal = await deals.attempt(asked, me.ids), await deals.deal(asked)
    if attempt is None or deal is None:
        raise NotFound(NOT_PLAYED)
    deals.keep_playing(asked, deal)
    return request.json({"you": attempt.scores, "expert": deal.expert[: len(attempt.scores)]})


async def room_ranking(visit: Visit, deals: DailyDeals) -> Response:
    today = deals.today()
    return visit.page(
        "pages/daily/room.html",
        attempt=await deals.attempt(today, visit.me.ids),
        today=await places_in(visit.room, today, deals, visit.me),
        yesterday=await places_in(visit.room, today - timedelta(days=1), deals, visit.me),
    )
