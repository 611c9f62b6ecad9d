"""What becomes of a restored log when the device has that game too, perhaps played differently."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rummy5000.app.games.summary import FORK_OF
from rummy5000.app.learn import daily_deals
from rummy5000.ports.logs import Json, LogInfo, id_from
from rummy5000.table.model.events import Opened, read_entry, write_entry
from rummy5000.table.model.setup import Private


def origin_of(info: LogInfo) -> str:
    """The same for every way in which one game has gone on."""
    origin: str = info.summary.get(FORK_OF, info.id)
    return origin


@dataclass(frozen=True)
class Log:
    info: LogInfo
    events: list[Json]

    def continues(self, other: "Log") -> bool:
        return self.events[: len(other.events)] == other.events

    def under(self, log_id: str) -> "Log":
        origin = origin_of(self.info)
        summary = {key: value for key, value in self.info.summary.items() if key != FORK_OF}
        summary |= {FORK_OF: origin} if log_id != origin else {}
        return Log(replace(self.info, id=log_id, summary=summary), self.events)

    @property
    def is_daily(self) -> bool:
        return "daily" in self.info.summary


def merge(ours: Sequence[Log], theirs: Log) -> list[Log]:
    """The logs to write, given `ours` of its origin. A game that went two ways is kept twice."""
    if any(each.continues(theirs) for each in ours):
        return []
    for each in ours:
        if theirs.continues(each):
            return [theirs.under(each.info.id)]
        if each.info.kind == daily_deals.KIND:
            return []  # the expert's scores, of which the player may have seen ours
        if each.is_daily and theirs.is_daily:
            return one_attempt(ours, each, theirs)
    if any(each.info.id == theirs.info.id for each in ours):
        return [theirs.under(id_from(theirs.info.id, theirs.events))]
    return [theirs]


def one_attempt(ours: Sequence[Log], here: Log, theirs: Log) -> list[Log]:
    """A daily deal has one: the furthest on, and then the first begun.

    The other stays as an ordinary game if it was finished. Otherwise it would be a second try.
    """
    kept, other = sorted(
        (here, theirs), key=lambda log: (-len(log.info.summary["scores"]), log.info.created_at)
    )
    written = [theirs.under(here.info.id)] if kept is theirs else []
    return written + (merge(ours, as_ordinary(other)) if other.info.finished else [])


def as_ordinary(attempt: Log) -> Log:
    entry = read_entry(attempt.events[0])
    opened, *rest = entry.events
    assert isinstance(opened, Opened)
    opened = replace(opened, setup=replace(opened.setup, kind=Private()))
    events = [write_entry(replace(entry, events=(opened, *rest))), *attempt.events[1:]]
    summary = {key: value for key, value in attempt.info.summary.items() if key != "daily"}
    return Log(replace(attempt.info, summary=summary), events)
