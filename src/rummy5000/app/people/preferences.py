"""A copy of a person's settings and progress, since Safari erases a site's own after a week.

They are the summary of a log, and each is text that only the client reads.
"""

import json
from collections import ChainMap

from rummy5000.app.application import JsonBody
from rummy5000.app.exchange import NO_CONTENT, Refused, Request, Response
from rummy5000.app.host import Host
from rummy5000.ports.logs import LogInfo
from rummy5000.ports.people import Person
from rummy5000.words import t

KIND = "preferences"
MOST_KILOBYTES = 16


async def copies(me: Person, host: Host) -> list[LogInfo]:
    """A newly linked browser's comes last, since that browser has it anyway, and joins the two."""
    return sorted(await host.logs.of_visitor(me.ids, KIND), key=lambda log: log.owner != me.id)


async def read(me: Person, host: Host) -> Response:
    body = json.dumps(dict(ChainMap(*(log.summary for log in await copies(me, host))))).encode()
    return Response(200, {"Content-Type": "application/json"}, body)


async def write(
    request: Request, me: Person, host: Host, preferences: JsonBody[dict[str, str]]
) -> Response:
    if len(json.dumps(preferences, separators=(",", ":"))) > MOST_KILOBYTES * 1024:
        raise Refused(413, t("Settings can take up {size} kB at most.", size=MOST_KILOBYTES))
    if found := await copies(me, host):
        # Of two devices that write at once, one loses, and its next visit sends what is missing.
        await host.logs.append(found[0].id, found[0].version, [{}], summary=preferences)
    else:
        host.limits.spend("creations", request.client)
        await host.logs.create(KIND, me.id, summary=preferences, finished=True)
    return NO_CONTENT
