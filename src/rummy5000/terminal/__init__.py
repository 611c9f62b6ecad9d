"""The game in a terminal. docs/terminal.md is its manual."""
