"""The private link that carries a visitor's seats, games and scorepads to another device."""

import re
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import RedirectResponse, Response

from rummy5000.server.pages import render
from rummy5000.server.process.network import NetworkError
from rummy5000.server.qr import qr_data_uri
from rummy5000.server.requests.identity import CurrentVisitor, set_secret
from rummy5000.server.site import CurrentSite
from rummy5000.storage.people import preferences
from rummy5000.storage.people.visitors import LINK_SECONDS
from rummy5000.words import t

router = APIRouter()

Destination = Annotated[str, Query(alias="next")]
SPENT = t(
    "This link has been used, or has run out. Make a new one on the device that you came from."
)


def own_page(path: str) -> str:
    """Only a plain path on this site, so that a link cannot send anyone elsewhere."""
    return path if re.fullmatch(r"(/[A-Za-z0-9_-]{1,64}){1,4}", path) else "/"


@router.get("/device")
async def offer_link(request: Request, site: CurrentSite, then: Destination = "/") -> Response:
    closed = site.can_open_network(request)
    return render(request, "pages/device/device.html", then=own_page(then), closed=closed)


@router.post("/device")
async def make_link(
    request: Request, site: CurrentSite, visitor: CurrentVisitor, then: Destination = "/"
) -> Response:
    site.limits.creations.spend(request)
    # The page has said that it will, on its button.
    if "open" in request.query_params and site.can_open_network(request):
        try:
            await site.network.open()
        except NetworkError as error:
            raise HTTPException(409, error.message) from None
    token = await site.store.visitors.make_link(visitor.id)
    query = urlencode({"next": own_page(then)}, safe="/")
    link = f"{site.base_url(request)}/device/{token}?{query}"
    shown: dict[str, Any] = {"link": link, "qr": qr_data_uri(link), "minutes": LINK_SECONDS // 60}
    return render(request, "pages/device/device.html", then=own_page(then), **shown)


@router.get("/device/{token}")
async def confirm_link(
    request: Request, token: str, site: CurrentSite, here: CurrentVisitor, then: Destination = "/"
) -> Response:
    """Only asks, so a chat app's preview of the link does not use it up."""
    owner = await site.store.visitors.behind_link(token)
    if owner is None:
        raise HTTPException(404, SPENT)
    same = owner.id == here.id
    has_own = not same and bool(
        any(
            log.kind != preferences.KIND
            for log in await site.store.logs.of_visitor(here.id, limit=2)
        )
        or await site.store.rule_sets.of_owner(here.id)
    )
    return render(
        request,
        "pages/device/link.html",
        owner=owner,
        same=same,
        has_own=has_own,
        then=own_page(then),
    )


@router.post("/device/{token}")
async def use_link(
    request: Request, token: str, site: CurrentSite, then: Destination = "/"
) -> Response:
    secret = await site.store.visitors.use_link(token)
    if secret is None:
        raise HTTPException(404, SPENT)
    set_secret(request, secret)
    return RedirectResponse(own_page(then), 303)
