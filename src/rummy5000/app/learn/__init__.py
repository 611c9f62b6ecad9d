"""Lessons, puzzles, the daily deal, replays and reviews."""
