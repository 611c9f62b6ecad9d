"""A person's games: the first page, the history and the standings."""
