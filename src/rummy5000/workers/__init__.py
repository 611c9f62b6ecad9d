"""Processes that do the thinking, so that no table waits for it."""
