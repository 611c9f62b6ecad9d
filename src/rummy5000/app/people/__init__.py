"""A person's browsers, settings and data."""
