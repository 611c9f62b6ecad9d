"""A live table, for one person against bots or for a family.

A table is an append-only log. The pure half of this package turns that log into a state (`fold`),
a command into events (`decide`), a state into what happens next by itself (`deadlines`), and a
state into what each visitor sees (`views`). The other half (`service`, `live`, `conversation`,
`client`) runs those against the database, the clock and the sockets.
"""

from rummy5000.tables.conversation import Conversation
from rummy5000.tables.history import Summary
from rummy5000.tables.order import Order
from rummy5000.tables.refusal import Refusal
from rummy5000.tables.service import NoTable, Tables
from rummy5000.tables.setup import Practice, Seat, Settings, Setup, seat_bots
from rummy5000.tables.tutor import Tutor

__all__ = [
    "Conversation",
    "NoTable",
    "Order",
    "Practice",
    "Refusal",
    "Seat",
    "Settings",
    "Setup",
    "Summary",
    "Tables",
    "Tutor",
    "seat_bots",
]
