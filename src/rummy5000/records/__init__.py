"""The files that users keep: game files, rules files and score sheets."""
