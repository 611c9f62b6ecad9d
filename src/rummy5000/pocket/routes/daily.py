"""The daily deal's page, its table and its result."""

from functools import partial

from rummy5000.hosting.daily_deals import DailyDeals, NoAttempt
from rummy5000.learn.daily import expert_move, from_the_date
from rummy5000.pocket import VISITOR
from rummy5000.pocket.exchange import Request, Response
from rummy5000.pocket.site import Site

STATUSES = {NoAttempt: 404}


def deals_of(site: Site) -> DailyDeals:
    expert = partial(site.device.think, expert_move)
    deals: DailyDeals = site.kept(
        DailyDeals, site.store.logs, site.tables.create, from_the_date, expert
    )
    return deals


async def page(site: Site, request: Request, day: str | None = None) -> Response:
    return request.page("pages/daily/daily.html", **await deals_of(site).page(VISITOR, day))


async def start(site: Site, request: Request) -> Response:
    return request.redirect(f"/t/{await deals_of(site).start(VISITOR, site.store.name)}")


async def scorecard(site: Site, request: Request, day: str) -> Response:
    return request.json(await deals_of(site).scorecard(VISITOR, day))
