"""Moves as people type them, and the reasons why one is refused."""
