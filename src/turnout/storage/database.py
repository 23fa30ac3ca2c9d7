"""The little that the store needs of SQLite and of PostgreSQL."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

Statement: TypeAlias = tuple[str, Sequence[Any]]
"""SQL with `?` placeholders, and their values."""
Rows: TypeAlias = Sequence[Sequence[Any]]

FORMAT_VERSION = 2
READ_VERSION = "SELECT value FROM turnout_meta WHERE name = 'format'"
SET_META = "INSERT INTO turnout_meta VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value"


class Database(Protocol):
    """Each method raises StorageError when the database cannot be used."""

    shared: bool
    """Other processes write to it too, so nothing that was read can be assumed to be current."""
    tables: dict[str, list[str]]
    """Turnout's tables, with the names of their columns."""

    async def fetch(self, sql: str, *values: Any) -> Rows: ...

    async def commit(self, statements: Sequence[Statement]) -> bool:
        """Runs them all durably, or none. The first is a condition: if it changes no row, the answer is False."""
        ...

    async def scrub(self) -> None:
        """Removes what deleted rows have left behind in the database's files, as far as the database can."""
        ...


def by_table(columns: Rows) -> dict[str, list[str]]:
    tables: dict[str, list[str]] = {}
    for table, column in columns:
        tables.setdefault(table, []).append(column)
    return tables
