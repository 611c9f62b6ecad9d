"""The analysis board: any position, and what the expert makes of it."""
