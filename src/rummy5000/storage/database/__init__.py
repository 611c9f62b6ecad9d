"""An open database: its threads, its deadlines, and commits in groups."""

from rummy5000.storage.database.database import Database

__all__ = ["Database"]
