"""The little that the store needs of SQLite and of PostgreSQL, and the tables that both hold."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

from turnout.errors import Code, StorageError

Statement: TypeAlias = tuple[str, Sequence[Any]]
"""SQL with `?` placeholders, and their values."""

# One entry for each format version. An entry is never edited once released: a change is a new entry.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE turnout_meta (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE turnout_sessions (
            id TEXT PRIMARY KEY, epoch TEXT NOT NULL, seq BIGINT NOT NULL, state TEXT NOT NULL,
            busy INTEGER NOT NULL, sender TEXT NOT NULL, active_at DOUBLE PRECISION NOT NULL)""",
        "CREATE INDEX turnout_sessions_busy ON turnout_sessions (epoch) WHERE busy = 1",
        "CREATE INDEX turnout_sessions_active ON turnout_sessions (active_at, id) WHERE substr(id, 1, 7) <> 'invoke:'",
        "CREATE INDEX turnout_sessions_sender ON turnout_sessions (sender, active_at)",
        """CREATE TABLE turnout_events (
            session TEXT NOT NULL, seq BIGINT NOT NULL, type TEXT NOT NULL, data TEXT NOT NULL,
            PRIMARY KEY (session, seq))""",
        """CREATE TABLE turnout_messages (
            session TEXT NOT NULL, id TEXT NOT NULL, seq BIGINT NOT NULL, verdict TEXT NOT NULL, ended BIGINT,
            PRIMARY KEY (session, id))""",
        """CREATE TABLE turnout_unknown_writes (
            id TEXT PRIMARY KEY, session TEXT NOT NULL, seq BIGINT NOT NULL, fingerprint TEXT NOT NULL,
            at DOUBLE PRECISION NOT NULL)""",
        "CREATE INDEX turnout_unknown_writes_fingerprint ON turnout_unknown_writes (fingerprint)",
        """CREATE TABLE turnout_outbox (
            session TEXT NOT NULL, seq BIGINT NOT NULL, channel TEXT NOT NULL, due_at DOUBLE PRECISION NOT NULL,
            attempts INTEGER NOT NULL DEFAULT 0, parts_sent INTEGER NOT NULL DEFAULT 0, refusal TEXT,
            PRIMARY KEY (session, seq))""",
        "CREATE INDEX turnout_outbox_due ON turnout_outbox (due_at) WHERE refusal IS NULL",
        "CREATE INDEX turnout_outbox_refused ON turnout_outbox (due_at) WHERE refusal IS NOT NULL",
        """CREATE TABLE turnout_notices (
            session TEXT NOT NULL, id TEXT NOT NULL, seq BIGINT NOT NULL, PRIMARY KEY (session, id))""",
        """CREATE TABLE turnout_chats (
            session TEXT PRIMARY KEY, message_id TEXT NOT NULL, asked TEXT NOT NULL, answered TEXT,
            at DOUBLE PRECISION NOT NULL)""",
        "CREATE INDEX turnout_chats_asked ON turnout_chats (asked, at)",
        "CREATE INDEX turnout_chats_answered ON turnout_chats (answered, at)",
    ),
)
FORMAT_VERSION = len(MIGRATIONS)
READ_VERSION = "SELECT value FROM turnout_meta WHERE name = 'format'"
SET_META = "INSERT INTO turnout_meta VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value"


class Database(Protocol):
    """Both methods raise StorageError when the database cannot be used."""

    shared: bool
    """Other processes write to it too, so nothing that was read can be assumed to be current."""

    async def fetch(self, sql: str, *values: Any) -> Sequence[Sequence[Any]]: ...

    async def commit(self, statements: Sequence[Statement]) -> bool:
        """Runs them all durably, or none. The first is a condition: if it changes no row, the answer is False."""
        ...

    async def scrub(self) -> None:
        """Removes what deleted rows have left behind in the database's files, as far as it can."""
        ...


def upgrade_from(version: int, name: str) -> list[Statement]:
    """What brings a database of this version (0: empty) up to date. To be run in one transaction."""
    if version > FORMAT_VERSION:
        raise StorageError(
            f"{name} has format version {version}, and this Turnout reads up to {FORMAT_VERSION}; upgrade Turnout",
            Code.STORAGE_FORMAT,
        )
    steps: list[Statement] = [(sql, ()) for migration in MIGRATIONS[version:] for sql in migration]
    return [*steps, (SET_META, ("format", str(FORMAT_VERSION)))] if steps else []
