"""House rules that a visitor has named and saved. Only the owner can see or change them."""

import json
import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, select

from rummy5000.storage import keys
from rummy5000.storage.database import Database
from rummy5000.storage.schema import rule_sets


@dataclass(frozen=True, slots=True)
class RuleSet:
    id: str
    name: str
    rules: dict[str, Any]
    updated_at: float


class RuleSets:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, owner: str, name: str, rules: dict[str, Any]) -> RuleSet:
        saved = RuleSet(keys.new_id(), name, rules, time.time())
        insert = rule_sets.insert().values(id=saved.id, owner=owner, **columns_of(saved))
        await self._database.write(lambda c: c.execute(insert), saved.id)
        return saved

    async def update(
        self, set_id: str, owner: str, name: str, rules: dict[str, Any]
    ) -> RuleSet | None:
        if not keys.is_id(set_id):
            return None
        saved = RuleSet(set_id, name, rules, time.time())
        update = rule_sets.update().filter_by(id=set_id, owner=owner).values(columns_of(saved))
        found = await self._database.write(lambda c: c.execute(update).rowcount, set_id)
        return saved if found else None

    async def get(self, set_id: str, owner: str) -> RuleSet | None:
        if not keys.is_id(set_id):
            return None
        query = select(rule_sets).filter_by(id=set_id, owner=owner)
        row = await self._database.read(lambda c: c.execute(query).first())
        return rule_set_of(row) if row else None

    async def of_owner(self, owner: str) -> list[RuleSet]:
        """The most recently saved first."""
        query = select(rule_sets).filter_by(owner=owner).order_by(rule_sets.c.updated_at.desc())
        return await self._database.read(lambda c: [rule_set_of(row) for row in c.execute(query)])

    async def delete(self, set_id: str, owner: str) -> bool:
        delete = rule_sets.delete().filter_by(id=set_id, owner=owner)
        return keys.is_id(set_id) and await self._database.write(
            lambda c: c.execute(delete).rowcount > 0, set_id
        )


def columns_of(saved: RuleSet) -> dict[str, Any]:
    return {
        "name": keys.encode(saved.name),
        "rules": keys.encode(saved.rules),
        "updated_at": saved.updated_at,
    }


def rule_set_of(row: Row[Any]) -> RuleSet:
    return RuleSet(row.id, json.loads(row.name), json.loads(row.rules), row.updated_at)
