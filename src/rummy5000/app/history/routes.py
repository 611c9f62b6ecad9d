"""The first page, the history and the standings."""

from typing import Annotated, Any

from pydantic import Field

from rummy5000.app.exchange import Request, Response
from rummy5000.app.games.registry import Tables
from rummy5000.app.games.summary import GAMES, Summary, summaries
from rummy5000.app.history.listing import ListedGame, latest_legs, listed_game
from rummy5000.app.history.standings import standings_page
from rummy5000.app.history.waiting import waiting_for
from rummy5000.app.host import Host
from rummy5000.app.learn.daily_deals import DailyDeals
from rummy5000.app.learn.ratings import RatedGames
from rummy5000.app.rooms.store import Rooms
from rummy5000.learn.rating.standing import standing
from rummy5000.ports.logs import LogInfo
from rummy5000.ports.people import Person
from rummy5000.table.new_table_form import PLAY_NOW

FIRST_PAGE = "pages/home/first.html"
GAMES_TO_RESUME = 3
GAMES_ON_A_PAGE = 20
LARGEST_PAGE = 200
ENTRY_KEYS = """
    id status friends names bots totals scores seat round target winner updated slow your_turn
"""


async def listed(host: Host, me: Person, logs: list[LogInfo]) -> list[ListedGame]:
    return [
        listed_game(game, me, host.now())
        for game in await latest_legs(host, me.ids, summaries(logs))
    ]


async def first_page(
    request: Request, me: Person, host: Host, rooms: Rooms, deals: DailyDeals
) -> Response:
    """What waits for them is all shown, and takes the place of other games to resume."""
    logs = host.logs
    waiting = await waiting_for(rooms, me) if host.shared else {"games": []}
    on_top = {each["game"].id for each in waiting["games"] if each["own"]}
    latest = await logs.of_visitor(
        me.ids, GAMES, finished=False, limit=GAMES_TO_RESUME + len(on_top)
    )
    room = max(GAMES_TO_RESUME - len(on_top), 0)
    others = [log for log in latest if log.id not in on_top][:room]
    rated = await RatedGames.of(host, me)
    return request.page(
        FIRST_PAGE,
        waiting=waiting if any(waiting.values()) else None,
        games=[game for game in await listed(host, me, others) if not game.finished],
        more=await logs.count(me.ids, GAMES, finished=False) - len(on_top) - len(others),
        standing=standing(rated.seen.values()) if rated.seen or rated.behind else None,
        behind=bool(rated.behind),
        daily=await deals.attempt(deals.today(), me.ids),
        offline_edition=host.offline_edition,
        usual_bots=PLAY_NOW.bot,
    )


async def history(
    request: Request, me: Person, host: Host, page: Annotated[int, Field(ge=1)] = 1
) -> Response:
    """The unfinished games come first. A page past the end is the last."""
    logs = host.logs
    unfinished = await logs.count(me.ids, GAMES, finished=False)
    count = unfinished + await logs.count(me.ids, GAMES, finished=True)
    last_page = max(count - 1, 0) // GAMES_ON_A_PAGE + 1
    page = min(page, last_page)
    start = (page - 1) * GAMES_ON_A_PAGE
    stored = await logs.of_visitor(
        me.ids, GAMES, finished=False, limit=GAMES_ON_A_PAGE, offset=start
    )
    if space := GAMES_ON_A_PAGE - len(stored):
        offset = max(start - unfinished, 0)
        stored += await logs.of_visitor(me.ids, GAMES, finished=True, limit=space, offset=offset)
    games = await listed(host, me, stored)
    return request.page(
        "pages/home/history.html",
        unfinished=[game for game in games if not game.finished],
        finished=[game for game in games if game.finished],
        page=page,
        last_page=last_page,
    )


async def standings(request: Request, me: Person, host: Host, rooms: Rooms) -> Response:
    games = summaries(await host.logs.of_visitor(me.ids, GAMES))
    page = await standings_page(host, games, (await rooms.of_person(me)).values(), request.language)
    return request.page("pages/standings/standings.html", **page)


async def list_tables(
    request: Request,
    me: Person,
    tables: Tables,
    limit: Annotated[int | None, Field(ge=1, le=LARGEST_PAGE)] = None,
    offset: Annotated[int, Field(ge=0, lt=2**31)] = 0,
) -> Response:
    """As docs/protocol.md has it. A table that they have left makes its page shorter."""
    found = await tables.played_by(me, limit and limit + 1, offset)
    page: dict[str, Any] = {"tables": [entry(g, me) for g in found[:limit] if g.seats_of(me)]}
    if limit:
        following = f"/api/tables?limit={limit}&offset={offset + limit}"
        page["next"] = following if len(found) > limit else None
    return request.json(page)


def entry(game: Summary, me: Person) -> dict[str, Any]:
    own = {"seat": game.seats_of(me)[0], "your_turn": game.is_turn_of(me)}
    own["updated"] = round(game.updated * 1000)
    return {key: own[key] if key in own else getattr(game, key) for key in ENTRY_KEYS.split()}
