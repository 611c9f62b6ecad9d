"""Append-only logs, their lists and archives, and the news of their changes."""
