"""A browser asks for notifications, or for no more of them."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from fastapi import APIRouter, FastAPI, HTTPException, Request
from pydantic import BaseModel, Field

from rummy5000.hosting.push import services
from rummy5000.hosting.push.sender import Sender
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.requests.language import language_of
from rummy5000.server.site import CurrentSite, Site
from rummy5000.storage.people.subscriptions import Subscription
from rummy5000.words import t


class Device(BaseModel):
    endpoint: str = Field(max_length=2048)


class Keys(BaseModel):
    p256dh: str = Field(max_length=100)
    auth: str = Field(max_length=100)


class NewDevice(Device):
    """As a browser's `PushSubscription` writes itself."""

    keys: Keys


@contextlib.asynccontextmanager
async def keep_sending(app: FastAPI) -> AsyncIterator[None]:
    site: Site = app.state.site
    sending = asyncio.create_task(Sender(site.store, site.push_services, site.settings.pace).run())
    yield
    sending.cancel()
    await asyncio.wait([sending])


router = APIRouter(lifespan=keep_sending)


@router.get("/notifications/key")
async def server_key(site: CurrentSite) -> dict[str, str]:
    private_key = await site.store.subscriptions.server_key(services.new_private_key)
    return {"key": services.public_key(private_key)}


@router.put("/notifications/device", status_code=204)
async def subscribe(
    request: Request, site: CurrentSite, visitor: CurrentVisitor, device: NewDevice
) -> None:
    if not services.is_allowed(device.endpoint, site.push_services):
        raise HTTPException(400, t("This server does not know that browser’s push service."))
    keys = device.keys
    if not services.are_keys(keys.p256dh, keys.auth):
        raise HTTPException(400, t("The browser’s keys for notifications cannot be read."))
    known = await site.store.subscriptions.of_visitor(visitor.id)
    if all(other.endpoint != device.endpoint for other in known.values()):
        site.limits.creations.spend(request)
    language, address = language_of(request).code, f"https://{request.url.hostname}"
    subscription = Subscription(device.endpoint, keys.p256dh, keys.auth, language, address)
    await site.store.subscriptions.save(visitor.id, subscription)


@router.delete("/notifications/device", status_code=204)
async def unsubscribe(site: CurrentSite, visitor: CurrentVisitor, device: Device) -> None:
    await site.store.subscriptions.remove(visitor.id, device.endpoint)
