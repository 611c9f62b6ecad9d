"""Processes that do the thinking, so that no table waits for it."""

from rummy5000.workers.pool import Busy, Pool, TooSlow, WorkerError, Workers

__all__ = ["Busy", "Pool", "TooSlow", "WorkerError", "Workers"]
