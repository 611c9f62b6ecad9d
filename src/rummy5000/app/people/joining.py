"""Making one person of two, and undoing that.

Someone who uses their own private link needs nobody's word. Where others have vouched for a
browser, a claim is stored, which each of the person's earlier browsers is shown and can undo.
"""

from rummy5000.app.games.summary import TABLE
from rummy5000.app.host import Host
from rummy5000.ports.logs import LogInfo
from rummy5000.ports.people import Person

CLAIM = "claim"


async def join(host: Host, newcomer: Person, person: Person) -> None:
    await host.store.people.join(person.id, newcomer.id)
    await reconnect(host, newcomer)


async def vouch_for(host: Host, newcomer: Person, person: Person) -> None:
    if newcomer.id not in person.ids:
        await host.logs.create(CLAIM, person.id, summary={"earlier": person.ids})
        await join(host, newcomer, person)


async def open_claims(host: Host, me: Person) -> list[LogInfo]:
    """Those that this browser is older than."""
    claims = await host.logs.of_visitor(me.ids, CLAIM, finished=False) if me.ids[1:] else []
    return [claim for claim in claims if me.browser in claim.summary["earlier"]]


async def undo(host: Host, me: Person, claim: LogInfo) -> None:
    """Part the browsers that were this person then from all that have come since."""
    earlier = [each for each in claim.summary["earlier"] if each in me.ids]
    later = [each for each in me.ids if each not in earlier]
    await host.store.people.group(*filter(None, (earlier, later)))
    await reconnect(host, me)


async def reconnect(host: Host, person: Person) -> None:
    """Have their open tables connect again, as whoever each browser now is."""
    for table in await host.logs.of_visitor(person.ids, TABLE, finished=False):
        host.store.news.announce(table.id, {"reconnect": person.ids})
