"""Options that several commands have."""

from typing import Annotated, Any

import typer


def setting(name: str, metavar: str | None, about: str, **options: Any) -> Any:
    """An option that can also be given as the variable RUMMY5000_NAME."""
    flag, variable = f"--{name}", f"RUMMY5000_{name.upper().replace('-', '_')}"
    return typer.Option(flag, metavar=metavar, envvar=variable, help=about, **options)


FileToCopy = Annotated[
    str | None, setting("database", "FILE", "The SQLite file to copy, if not your data folder's.")
]
