"""The `rummy5000` command."""
