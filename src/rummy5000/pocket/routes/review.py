"""A review's findings and a person's progress, which the thinking worker works out."""

from collections.abc import AsyncIterator

from rummy5000.hosting.table_logs import KIND
from rummy5000.learn.review import Findings
from rummy5000.learn.review.findings import review_seat
from rummy5000.learn.review.page import findings
from rummy5000.learn.review.progress import MOST_GAMES, Progress, bot_levels, latest_rounds
from rummy5000.pocket import VISITOR
from rummy5000.pocket.exchange import Line, Request, Response
from rummy5000.pocket.routes.study import STATUSES as STATUSES
from rummy5000.pocket.routes.study import studied
from rummy5000.pocket.site import Site
from rummy5000.protocol.refusal import Busy
from rummy5000.records.game_file import GameRecord


class Reviews(dict[str, Findings]):
    """What has been found since the game was opened."""


async def review(site: Site, single: GameRecord, seat: int) -> Findings:
    known: Reviews = site.kept(Reviews)
    key = repr((single, seat))
    if key not in known:
        known[key] = await site.device.think(review_seat, single, seat)
    return known[key]


async def stream(request: Request, line: Line, found: AsyncIterator[object]) -> None:
    """As the server's events: a `found` for each item, then an `end` with what went wrong."""

    def send(name: str, data: object) -> None:
        line.send(f"{name} {request.json(data).body.decode()}")

    try:
        async for item in found:
            send("found", item)
    except Busy as error:
        send("end", error.message)
    else:
        send("end", None)


async def findings_stream(
    site: Site, request: Request, line: Line, source: str, game_id: str
) -> None:
    game = await studied(site, source, game_id)
    alone = bool(request.asked("alone"))
    rounds, seats = game.to_review(request.number("round"), request.number("seat"), alone)
    found = (
        findings(number, seat, await review(site, single, seat))
        for seat in seats
        for number, single in rounds.items()
    )
    await stream(request, line, found)


async def games_to_chart(site: Site) -> list[str]:
    tables = await site.store.logs.of_visitor(VISITOR, KIND)
    return [table.id for table in tables if table.summary["scores"]][:MOST_GAMES]


async def progress_page(site: Site, request: Request) -> Response:
    context = {"games": await games_to_chart(site), "levels": bot_levels(), "most": MOST_GAMES}
    return request.page("pages/study/progress/progress.html", **context)


async def progress_stream(site: Site, request: Request, line: Line) -> None:
    async def found() -> AsyncIterator[object]:
        progress = Progress()
        for table_id in await games_to_chart(site):
            game = await studied(site, "t", table_id)
            seat, rounds = game.checked_seat(None), latest_rounds(game).items()
            progress.add(game, [(n, await review(site, single, seat)) for n, single in rounds])
            yield progress.as_json()

    await stream(request, line, found())
