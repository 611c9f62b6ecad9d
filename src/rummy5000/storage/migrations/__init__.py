"""Alembic migrations, which run when a server starts."""
