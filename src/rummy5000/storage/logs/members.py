"""Which logs each visitor belongs to, kept in the order in which they are listed.

A page of a list is read from one index, so it costs the same however many games there are.
"""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, bindparam, func, select

from rummy5000.ports.logs import OneOrMore, Page, several
from rummy5000.storage.schema import logs, members


def add_members(connection: Connection, log_id: str, visitor_ids: Collection[str]) -> None:
    remove_members(connection, log_id, visitor_ids)
    for visitor_id in visitor_ids:
        copied = (logs.c.kind, logs.c.finished, logs.c.updated_at)
        row: Select[*tuple[Any, ...]] = select(
            logs.c.id, bindparam("visitor", visitor_id), *copied
        ).filter_by(id=log_id)
        connection.execute(members.insert().from_select(list(members.c), row))


def remove_members(connection: Connection, log_id: str, visitor_ids: Collection[str]) -> None:
    if visitor_ids:
        leaving = members.c.visitor_id.in_(visitor_ids)
        connection.execute(members.delete().where(members.c.log_id == log_id, leaving))


def mark_finished(connection: Connection, log_id: str, finished: bool) -> None:
    differing = members.update().where(members.c.log_id == log_id, members.c.finished != finished)
    connection.execute(differing.values(finished=finished))


def matching(
    visitors: OneOrMore, kinds: OneOrMore | None = None, finished: bool | None = None
) -> list[ColumnElement[bool]]:
    conditions: list[ColumnElement[bool]] = [members.c.visitor_id.in_(several(visitors))]
    if kinds is not None:
        conditions.append(members.c.kind.in_(several(kinds)))
    if finished is not None:
        conditions.append(members.c.finished == finished)
    return conditions


def page_of_logs(visitors: OneOrMore, kinds: OneOrMore | None, wanted: Page) -> Select[Any]:
    # A log that is on two of the lists comes once. One list is read straight from its index.
    one_list = len(several(visitors)) == 1
    latest = members.c.listed_at if one_list else func.max(members.c.listed_at)
    listed_at = latest.label("listed_at")
    page = select(members.c.log_id, listed_at)
    page = page.where(*matching(visitors, kinds, wanted.get("finished")))
    page = page if one_list else page.group_by(members.c.log_id)
    newest_first = page.order_by(listed_at.desc(), members.c.log_id)
    found = newest_first.limit(wanted.get("limit")).offset(wanted.get("offset", 0)).subquery()
    joined = select(logs).join(found, found.c.log_id == logs.c.id)
    return joined.order_by(found.c.listed_at.desc(), logs.c.id)


def count_of_logs(lists: OneOrMore, kinds: OneOrMore | None, finished: bool | None) -> Select[int]:
    count = func.count() if len(several(lists)) == 1 else func.count(members.c.log_id.distinct())
    return select(count).select_from(members).where(*matching(lists, kinds, finished))
