"""What each visitor is shown of a table."""
