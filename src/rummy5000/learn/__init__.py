"""Ways to get better: lessons, puzzles, the daily deal, replays and reviews.

These take data and give data, so that a server and a browser can both run them.
"""
