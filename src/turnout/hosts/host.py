"""What the runtime asks of a host. All else goes through the journal."""

from typing import Protocol


class Host(Protocol):
    async def wake(self, session: str) -> None:
        """Sees to it that whatever the session has pending gets done. Harmless to repeat."""
        ...

    async def troubles(self) -> dict[str, str | None]:
        """For each part beyond the database that the host needs, what is wrong with it, or None."""
        ...
