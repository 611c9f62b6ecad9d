"""What is to be sent to a visitor, saved in the transaction that gives the reason for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from rummy5000.storage import keys
from rummy5000.storage.schema import outbox


@dataclass(frozen=True, slots=True)
class Outgoing:
    """`due_at` is when to send it, in seconds since the epoch."""

    visitor_id: str
    payload: dict[str, Any]
    due_at: float


def add_to_outbox(connection: Connection, messages: Sequence[Outgoing]) -> None:
    for message in messages:
        row = {"visitor_id": message.visitor_id, "payload": keys.encode(message.payload)}
        insert = outbox.insert().values(id=keys.new_id(), due_at=message.due_at, attempts=0, **row)
        connection.execute(insert)
