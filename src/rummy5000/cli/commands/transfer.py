"""`rummy5000 transfer`."""

from typing import Annotated

import typer

from rummy5000.cli.options import FileToCopy
from rummy5000.cli.report import UserError


def command(
    url: Annotated[str, typer.Argument(help="The postgresql:// URL of an empty database.")],
    database: FileToCopy = None,
) -> None:
    """Copy a SQLite database to PostgreSQL, and check the copy. Stop its server first."""
    from rummy5000.server.settings import default_database
    from rummy5000.storage.errors import StorageError
    from rummy5000.storage.maintenance.one_server import AlreadyServed
    from rummy5000.storage.maintenance.transfer import transfer

    try:
        counts = transfer(database or default_database(), url)
    except AlreadyServed as error:
        raise UserError(f"{error} Stop it first, or its next moves would be left behind.") from None
    except StorageError as error:
        raise UserError(error) from None
    print(f"Copied {sum(counts.values()):,} rows, and read them all back unchanged.")
    print("The SQLite file is still there. Now start the server with that URL as its --database.")
