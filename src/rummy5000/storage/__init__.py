"""Everything that is kept: logs, visitors and rule sets, in SQLite or PostgreSQL."""

from rummy5000.storage.errors import NewerDatabase, StorageError
from rummy5000.storage.logs.logs import Logs
from rummy5000.storage.logs.news import Changed, Missed, News, Notice, Signal
from rummy5000.storage.outbox import Outgoing
from rummy5000.storage.people.rule_sets import RuleSet
from rummy5000.storage.people.visitors import Visitor
from rummy5000.storage.store import Store
from rummy5000.stored_logs import Conflict, Json, Loaded, LogInfo, Receipt

__all__ = [
    "Changed",
    "Conflict",
    "Json",
    "Loaded",
    "LogInfo",
    "Logs",
    "Missed",
    "NewerDatabase",
    "News",
    "Notice",
    "Outgoing",
    "Receipt",
    "RuleSet",
    "Signal",
    "StorageError",
    "Store",
    "Visitor",
]
