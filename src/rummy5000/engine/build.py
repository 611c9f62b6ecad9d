"""Which build of the engine is running."""

from rummy5000.engine.core import position

COMPILED = not str(position.__file__).endswith((".py", ".pyc"))
