"""When no server was running, so that the time costs nobody a turn.

Servers touch one log once a minute. Whichever finds it long untouched records an outage.
"""

from rummy5000.app.application import Application, Service
from rummy5000.ports.logs import LogInfo, id_from

KIND = "uptime"
OWNER = "the servers"
LOG = id_from(KIND)
# In seconds.
TOUCH_EVERY = 60
SHORTEST_OUTAGE = 3 * TOUCH_EVERY
# Longer than any wait, even one that outages have stretched.
REMEMBERED = 365 * 86400


def outages_in(log: LogInfo | None) -> list[tuple[int, int]]:
    return [(began, ended) for began, ended in log.summary.get("outages", ())] if log else []


class Uptime(Service):
    def __init__(self, app: Application) -> None:
        super().__init__(app)
        # In milliseconds, as tables count. Every table holds this very list.
        self.outages: list[tuple[int, int]] = []
        self._touched = 0.0

    async def keep_up(self) -> None:
        """Call it before anything that has fallen due is done."""
        logs, now = self.host.store.logs, self.host.now()
        if 0 <= now - self._touched < TOUCH_EVERY:
            return
        log = await logs.info(LOG) or await logs.create(KIND, OWNER, log_id=LOG)
        self.outages[:] = outages = outages_in(log)
        if now - log.updated_at > SHORTEST_OUTAGE:
            outages = [each for each in outages if each[1] > (now - REMEMBERED) * 1000]
            self.outages[:] = [*outages, (round(log.updated_at * 1000), round(now * 1000))]
            if not await logs.append(LOG, log.version, [{}], summary={"outages": self.outages}):
                return  # another server was first, and the next call reads what it wrote
        elif log.updated_at - now > TOUCH_EVERY:  # the clock has been set back
            await logs.bring_forward(now)
        await logs.touch(LOG)
        self._touched = now
