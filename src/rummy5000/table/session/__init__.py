"""A table in play, run against its ports: commands in, saved entries, and messages out."""
