"""House rules that a visitor has named and saved. Only the owner can see or change them."""

import json

from sqlalchemy import select

from rummy5000.ports.logs import is_id
from rummy5000.ports.people import Person, RuleSet
from rummy5000.storage.database.database import Database
from rummy5000.storage.keys import encode
from rummy5000.storage.schema import rule_sets


class RuleSets:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_person(self, person: Person) -> list[RuleSet]:
        query = select(rule_sets).where(rule_sets.c.owner.in_(person.ids))
        latest_first = query.order_by(rule_sets.c.updated_at.desc())
        rows = await self._database.read(lambda c: c.execute(latest_first).all())
        return [RuleSet(r.id, json.loads(r.name), json.loads(r.rules), r.updated_at) for r in rows]

    async def save(self, person: Person, saved: RuleSet) -> None:
        typed = {"name": encode(saved.name), "rules": encode(saved.rules)}
        key, row = {"id": saved.id, "owner": person.id}, {**typed, "updated_at": saved.updated_at}
        upsert = self._database.upsert(rule_sets, key, row, rule_sets.c.owner.in_(person.ids))
        await self._database.write(lambda c: c.execute(upsert), saved.id)

    async def delete(self, person: Person, set_id: str) -> bool:
        delete = rule_sets.delete().filter_by(id=set_id).where(rule_sets.c.owner.in_(person.ids))
        return is_id(set_id) and await self._database.write(
            lambda c: c.execute(delete).rowcount > 0, set_id
        )
