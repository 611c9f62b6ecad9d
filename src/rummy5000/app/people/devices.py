"""The private link that makes another browser the same person.

Its secret stands after the "#", which no browser sends, so that no proxy can log it.
"""

import re
from urllib.parse import urlencode

from rummy5000.app.exchange import Refused, Request, Response
from rummy5000.app.host import Host
from rummy5000.app.pages.qr import qr_data_uri
from rummy5000.app.people import joining
from rummy5000.app.people.network import AT_THE_COMPUTER, can_open, open_to_home
from rummy5000.ports.logs import new_id
from rummy5000.ports.people import Person
from rummy5000.words import t

LINK_MINUTES = 15
MOST_NAMED = 100
# Ends a token that was made for somebody else. Without it the token is another, and opens nothing.
VOUCHED = "0"
DEVICE_PAGE, LINK_PAGE = "pages/device/device.html", "pages/device/link.html"


def own_page(path: str) -> str:
    """Only a plain path on this site, so that a link cannot send anyone elsewhere."""
    return path if re.fullmatch(r"(/[A-Za-z0-9_-]{1,64}){1,4}", path) else "/"


def speaks_for_household(host: Host, request: Request) -> bool:
    """Cookies are lost when a home server's address changes, so its computer can hand out links."""
    return request.at_computer and host.network is not None and host.network.url is not None


async def offer_link(request: Request, me: Person, host: Host, next: str = "/") -> Response:
    named = await host.store.people.named(MOST_NAMED) if speaks_for_household(host, request) else {}
    others = {visitor: name for visitor, name in named.items() if visitor not in me.ids}
    closed = can_open(host, request)
    return request.page(DEVICE_PAGE, then=own_page(next), closed=closed, others=others)


async def make_link(
    request: Request, me: Person, host: Host, next: str = "/", other: str = ""
) -> Response:
    if other and not speaks_for_household(host, request):
        raise Refused(403, AT_THE_COMPUTER)
    host.limits.spend("creations", request.client)
    base, then = request.base_url, own_page(next)
    if "open" in request.fields and can_open(host, request):  # the page has said that it will
        base = await open_to_home(host, request)
    owner = await host.store.people.behind(other) if other else me
    token = new_id() + (VOUCHED if other else "")
    # Under the browser's own id, so that it is worthless if that is parted from this person.
    await host.store.people.save_link(owner.browser, token, host.now() + 60 * LINK_MINUTES)
    link = f"{base}/device/link?{urlencode({'next': then}, safe='/')}#{token}"
    shown = {"link": link, "qr": qr_data_uri(link), "minutes": LINK_MINUTES}
    return request.page(DEVICE_PAGE, then=then, other=other and owner.name, **shown)


async def link_page(request: Request, next: str = "/") -> Response:
    return request.page(LINK_PAGE, then=own_page(next))


async def use_link(
    request: Request, me: Person, host: Host, token: str = "", yes: bool = False, next: str = "/"
) -> Response:
    """It asks first, since whoever made the link will have this browser's records too."""
    owner = await host.store.people.behind_link(token, host.now(), spend=yes)
    if owner is None:
        reason = t(
            "This link has been used, or has run out. "
            "Make a new one on the device that you came from."
        )
        raise Refused(404, reason)
    if yes:
        await (joining.vouch_for if token.endswith(VOUCHED) else joining.join)(host, me, owner)
        return request.redirect(own_page(next))
    has_own = bool(me.name or await host.logs.count(me.ids, ("table", "scorepad", "room")))
    context = {"owner": owner, "same": owner.id == me.id, "has_own": has_own, "token": token}
    return request.page(LINK_PAGE, then=own_page(next), **context)


async def answer_claim(
    request: Request, me: Person, host: Host, claim_id: str, yes: bool
) -> Response:
    for claim in await joining.open_claims(host, me):
        if claim.id == claim_id:
            if not yes:
                await joining.undo(host, me, claim)
            await host.logs.delete(claim.id, claim.owner)
    return request.redirect("/")
