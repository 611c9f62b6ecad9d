"""`rummy5000 backup`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from rummy5000.cli.options import FileToCopy
from rummy5000.cli.report import UserError


def command(
    file: Annotated[
        Path, typer.Argument(help="The copy to write, or a folder for a dated copy.")
    ] = Path(),
    database: FileToCopy = None,
) -> None:
    """Copy the saved games and scorepads. The server may keep running."""
    from rummy5000.server.settings import default_database
    from rummy5000.storage.errors import StorageError
    from rummy5000.storage.maintenance.backup import back_up

    if file.is_dir():
        file /= f"rummy5000-{datetime.now():%Y-%m-%d-%H%M%S}.db"
    try:
        back_up(database or default_database(), file)
    except StorageError as error:
        raise UserError(error) from None
    print(f"Saved a copy as {file}")
