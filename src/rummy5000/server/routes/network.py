"""The lobby's button that opens the server to the home network."""

from fastapi import APIRouter, HTTPException, Request

from rummy5000.server.process.network import NetworkError
from rummy5000.server.site import CurrentSite
from rummy5000.words import t

router = APIRouter()


@router.get("/network")
async def network(request: Request, site: CurrentSite) -> dict[str, str | bool]:
    return {"can_open": site.can_open_network(request), "base": site.base_url(request)}


@router.post("/network/open")
async def open_network(request: Request, site: CurrentSite) -> dict[str, str | bool]:
    if not site.at_computer(request):
        raise HTTPException(403, t("Only someone at the server's own computer can do that."))
    try:
        await site.network.open()
    except NetworkError as error:
        raise HTTPException(409, error.message) from None
    return await network(request, site)
