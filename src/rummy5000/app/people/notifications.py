"""A browser asks for notifications, or for no more of them."""

from urllib.parse import urlsplit

from pydantic import BaseModel, Field

from rummy5000.app.application import JsonBody
from rummy5000.app.exchange import NO_CONTENT, Request, Response
from rummy5000.app.host import Host
from rummy5000.ports.people import Person, Subscription


class Device(BaseModel):
    endpoint: str = Field(max_length=2048)


class Keys(BaseModel):
    p256dh: str = Field(max_length=100)
    auth: str = Field(max_length=100)


class NewDevice(Device):
    """As a browser's `PushSubscription` writes itself."""

    keys: Keys


async def server_key(request: Request, host: Host) -> Response:
    assert host.push is not None
    return request.json({"key": await host.push.public_key()})


async def subscribe(
    request: Request, me: Person, host: Host, device: JsonBody[NewDevice]
) -> Response:
    assert host.push is not None
    sent = device.endpoint, device.keys.p256dh, device.keys.auth
    host.push.check(*sent)
    known = await host.store.subscriptions.of_visitor(me.id)
    if all(other.endpoint != device.endpoint for other in known.values()):
        host.limits.spend("creations", request.client)
    site = f"https://{urlsplit(request.base_url).hostname}"
    # Under the browser's own id, so that it stops if the browser is parted from this person.
    await host.store.subscriptions.save(
        me.browser, Subscription(*sent, request.language.code, site)
    )
    return NO_CONTENT


async def unsubscribe(me: Person, host: Host, device: JsonBody[Device]) -> Response:
    await host.store.subscriptions.remove(me.id, device.endpoint)
    return NO_CONTENT
