"""A person's place on the bots' ladder. docs/ratings.md has the method."""
