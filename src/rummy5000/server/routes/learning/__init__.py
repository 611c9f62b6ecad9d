"""Lessons, puzzles, replays and reviews."""
