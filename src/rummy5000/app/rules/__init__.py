"""The rules page and the editor."""
