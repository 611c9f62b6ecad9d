from support.postgres import database  # noqa: F401
