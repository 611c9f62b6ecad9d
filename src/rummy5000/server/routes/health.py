"""For load balancers, and for a second `rummy5000` that finds the port taken."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse

from rummy5000.server.site import CurrentSite

router = APIRouter()


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def health(site: CurrentSite) -> dict[str, str]:
    await site.store.check()
    return {"app": "rummy5000", "status": "ok"}


@router.get("/robots.txt")
async def robots() -> PlainTextResponse:
    return PlainTextResponse(
        "User-agent: *\nDisallow: /t/\nDisallow: /scorepad/\nDisallow: /device\nDisallow: /room/\n"
    )
