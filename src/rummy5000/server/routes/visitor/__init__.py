"""A visitor's own devices, preferences and data."""
