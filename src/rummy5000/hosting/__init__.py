"""A live table, for one person against bots or for a family.

A table is an append-only log. The pure half of this package turns that log into a state (`fold`),
a command into events (`decide`), a state into what happens next by itself (`deadlines`), and a
state into what each visitor sees (`views`). The other half (`service`, `live`, `conversation`,
`client`) runs those against the database, the clock and the sockets.
"""

from rummy5000.hosting.conversation import Conversation
from rummy5000.hosting.history import Summary
from rummy5000.hosting.new_table_form import Order
from rummy5000.hosting.service import NoTable, Tables
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.model.setup import Practice, Seat, Settings, Setup, seat_bots
from rummy5000.table.tutor import Tutor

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
