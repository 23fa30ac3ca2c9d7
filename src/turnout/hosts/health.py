"""Whether this process can take a message and get it answered, and if not, why."""

import asyncio

from turnout.errors import StorageError
from turnout.hosts.host import Host
from turnout.storage.journal import Journal

_PATIENCE_SECONDS = 6  # Longer than PostgreSQL is given, whose own error says more.


async def troubles(journal: Journal, host: Host) -> dict[str, str | None]:
    """For each part, what is wrong with it, or None if it is up."""
    database, others = await asyncio.gather(_trouble_with_database(journal), host.troubles())
    return {"database": database, **others}


async def _trouble_with_database(journal: Journal) -> str | None:
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await journal.store.check()
    except StorageError as error:
        return error.message
    except TimeoutError:
        return f"the database did not answer within {_PATIENCE_SECONDS} seconds"
    return None
