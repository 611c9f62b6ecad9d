"""Everything that a server keeps, in SQLite or PostgreSQL."""
