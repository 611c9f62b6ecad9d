"""What a server really saved, read from its database."""

import asyncio

from rummy5000.storage.store import Store
from rummy5000.table.fold.entries import fold
from rummy5000.table.model.events import read_entry


def saved_history(database, table_id):
    """Each entry of a table's log, with the table as it stood after it."""

    async def read():
        async with Store(database) as store:
            return await store.logs.read(table_id)

    history, table = [], None
    for entry in map(read_entry, asyncio.run(read())):
        table = fold([entry], table)
        history.append((entry, table))
    return history
