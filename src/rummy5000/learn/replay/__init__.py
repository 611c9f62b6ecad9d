"""A finished game, to be replayed move by move, or tried again from any position."""
