"""Puzzles as they are played: choosing one, its table, and marking the turn."""
