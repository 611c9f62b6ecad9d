"""Help for a player: lessons, hints and reviews."""
