"""Starting a game, choosing its rules, and playing it."""
