"""`turnout move`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from turnout.errors import needs_extra


def move_command(
    sqlite_file: Annotated[Path, typer.Argument(help="The database of a deployment that has been stopped.")],
    postgresql_url: Annotated[str, typer.Argument(help="An empty database. The password may be in PGPASSWORD.")],
) -> None:
    """Carry a deployment from SQLite to the cluster's PostgreSQL."""
    with needs_extra("cluster", "turnout move"):
        from turnout.storage.moving import move

    counts = asyncio.run(move(sqlite_file, postgresql_url))
    if counts is None:
        typer.echo(f"{sqlite_file} has already been moved there.")
    else:
        typer.echo(f"Moved {counts['turnout_sessions']:,} sessions, with {counts['turnout_events']:,} events.")
    typer.echo(f"Start the replicas, and do not serve {sqlite_file} again: what waits in it would be done twice.")
