"""Checking a backup, and restoring it. That adds to what the device has."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from rummy5000.app.games import table_log
from rummy5000.app.games.summary import FORK_OF, GAMES, PAD
from rummy5000.app.learn import daily_deals, ratings, studied_games
from rummy5000.app.rules.editor import saved_as
from rummy5000.app.scorepads.store import read_pad
from rummy5000.engine.rules import Rules
from rummy5000.learn.rating.standing import standing
from rummy5000.pocket import VISITOR
from rummy5000.pocket.backup import MARK, MOST_MEGABYTES
from rummy5000.pocket.merging import Log, merge, origin_of
from rummy5000.pocket.store import FORMAT, Store, encode, event_records, info_record, prefixes_of
from rummy5000.ports.logs import Json, LogInfo, id_from, is_id
from rummy5000.ports.people import RuleSet
from rummy5000.records.game_file import read_game
from rummy5000.scorepad.view import summary_of
from rummy5000.table.fold.entries import fold
from rummy5000.table.model.events import read_entry
from rummy5000.table.model.names import clean_name
from rummy5000.table.summary import write_summary
from rummy5000.words import ExplainedError, t

DAMAGED = t("That backup is damaged. Nothing was changed.")


class BadBackup(ExplainedError):
    """Nothing was restored."""


@dataclass(frozen=True)
class Backup:
    logs: list[Log]
    rule_sets: list[RuleSet]
    name: str | None
    settings: dict[str, str]
    """The client's own, which only it reads."""


def read_backup(data: bytes) -> Backup:
    """Every game is played through, so that nothing is restored that would not open."""
    if len(data) > MOST_MEGABYTES * 2**20:
        raise BadBackup(t("That is too large. The limit is {size} MB.", size=MOST_MEGABYTES))
    # What Python needs for each part of JSON. A real backup comes to about seven times its size.
    unfolded = 190 * data.count(b"{") + 90 * data.count(b"[") + 60 * data.count(b",")
    if unfolded > max(9 * len(data), 120 * 2**20):
        raise BadBackup(DAMAGED)
    try:
        whole = json.loads(data)
    except (ValueError, RecursionError):
        whole = None
    if not isinstance(whole, dict) or whole.get("kind") != MARK:
        raise BadBackup(t("That file is not a whole backup of 5000 Rummy. Nothing was changed."))
    if whole.get("format") != FORMAT:
        raise BadBackup(t("That backup is from a newer version. Update the game, and try again."))
    try:
        return _checked(whole["records"], whole["settings"])
    except Exception:  # a damaged event can trip the fold anywhere
        raise BadBackup(DAMAGED) from None


def _checked(records: dict[str, Any], settings: object) -> Backup:
    def of_kind(prefix: str) -> list[Any]:
        return [record for key, record in records.items() if key.startswith(prefix)]

    infos = TypeAdapter(list[LogInfo]).validate_python(of_kind("log/"))
    rule_sets = TypeAdapter(list[RuleSet]).validate_python(of_kind("rules/"))
    if not all(is_id(each.id) for each in infos) or not all(is_id(each.id) for each in rule_sets):
        raise ValueError
    if len({info.id for info in infos}) < len(infos):  # or one log is played again and again
        raise ValueError
    for saved in rule_sets:
        Rules(**saved.rules)
    logs = []
    for info in infos:
        events = [records[f"event/{info.id}/{number + 1:08}"] for number in range(info.version)]
        if not is_id(origin_of(info)):
            raise ValueError
        summary = {**_summary(info, events), FORK_OF: origin_of(info)}
        logs.append(Log(replace(info, owner=VISITOR, summary=summary), events).under(info.id))
    name = clean_name(records["name"]) if "name" in records else None
    return Backup(logs, rule_sets, name, TypeAdapter(dict[str, str]).validate_python(settings))


def _summary(info: LogInfo, events: list[Json]) -> Json:
    if info.kind in table_log.KINDS:
        table = fold(map(read_entry, events))
        table.require_seat(VISITOR)
        return write_summary(table)
    if info.kind == PAD:
        if not is_id(events[0]["follow_key"]):
            raise ValueError
        return summary_of(read_pad(events))
    if info.kind == studied_games.FILE_KIND:
        read_game(events[0]["text"])
    if info.kind == ratings.KIND:
        standing(ratings.read_games(info).values())
    if info.kind == daily_deals.KIND:
        daily_deals.read_deal(events)
    return info.summary


async def restore(store: Store, backup: Backup) -> int:
    """Returns how many games were new or further on. The store must then be opened again."""
    held = defaultdict[str, list[LogInfo]](list)
    for info in await store.logs.of_visitor(VISITOR):
        held[origin_of(info)].append(info)
    ours: dict[str, dict[str, Log]] = {}
    written: dict[str, Log] = {}
    for theirs in backup.logs:
        origin = origin_of(theirs.info)
        if origin not in ours:
            ours[origin] = {i.id: Log(i, await store.logs.read(i.id)) for i in held[origin]}
        for log in merge(list(ours[origin].values()), theirs):
            written[log.info.id] = ours[origin][log.info.id] = log

    put: dict[str, str] = {}
    for log_id, log in written.items():
        put |= info_record(log.info) | event_records(log_id, 0, log.events)
    for saved in backup.rule_sets:
        namesake = saved_as(saved.name, store.rule_sets)
        if namesake is None or namesake.rules != saved.rules:
            name = f"{saved.name} (2)" if namesake else saved.name
            copy = replace(saved, id=id_from(saved.id, saved.rules), name=name)
            put[f"rules/{copy.id}"] = encode(asdict(copy))
    if backup.name and not store.name:
        put["name"] = encode(backup.name)
    await store.device.write({}, put, [key for log_id in written for key in prefixes_of(log_id)])
    return sum(log.info.kind in GAMES for log in written.values())
