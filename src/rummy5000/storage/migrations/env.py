"""Alembic's way in. `storage.migrate` hands over a connection that already holds the lock."""

from alembic import context

from rummy5000.storage.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
with context.begin_transaction():
    context.run_migrations()
