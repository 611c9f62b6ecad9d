"""The game in a terminal. docs/terminal.md is its manual."""

from rummy5000.terminal.launch import resume, start
from rummy5000.terminal.saved_game import CannotPlay
from rummy5000.terminal.setup import Options

__all__ = ["CannotPlay", "Options", "resume", "start"]
