"""Puzzles: one turn with no draw, and an answer that is proved by trying every turn."""
