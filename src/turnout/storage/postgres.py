"""PostgreSQL for any number of replicas. No message here quotes the URL, which may hold a password."""

import asyncio
import json
import re
import secrets
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from itertools import count, groupby
from operator import itemgetter
from typing import Any, NoReturn

import asyncpg  # type: ignore[import-untyped]

from turnout.errors import ConfigError, StorageError
from turnout.storage.database import FORMAT_VERSION, READ_VERSION, Rows, Statement, by_table
from turnout.storage.migrations import require_known, upgrade_from

DEPLOYMENT = "deployment"
"""The setting that holds this database's random id."""

_TIMEOUT_SECONDS = 5  # Far above any statement of ours, and below a chat platform's patience with a webhook.
_FAIL_FAST_SECONDS = 1  # After a timeout, so that requests which queued behind it do not each wait as long again.
_QUEUE_SECONDS = 30  # For a free connection. A burst of requests is no outage, as long as the server answers each.
_PING_SECONDS = 2  # How long a listener can be deaf without knowing it.
_POOL_SIZE = 10  # Eight replicas then fit PostgreSQL's default of 100 connections.
_PAGE_SECONDS = 60  # A migration or a move may take this long over one page of rows, and is else taken for dead.
_MIGRATION_LOCK = int.from_bytes(b"turnout")

# A replica that freezes inside a transaction would otherwise keep its session's row locked.
_CONNECTION_SETTINGS = f"""
    SET turnout.format = {FORMAT_VERSION};
    SET idle_in_transaction_session_timeout = '3s';
    SET statement_timeout = '{_TIMEOUT_SECONDS}s';
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"""
_COLUMNS = """SELECT table_name, column_name FROM information_schema.columns
    WHERE table_schema = current_schema() AND starts_with(table_name, 'turnout_') AND is_generated = 'NEVER'
    ORDER BY table_name, ordinal_position"""


class Postgres:
    shared = True

    def __init__(self, url: str, pool: asyncpg.Pool, tables: dict[str, list[str]]) -> None:
        self._url, self._pool, self.tables = url, pool, tables
        self._free = asyncio.Semaphore(_POOL_SIZE)
        self._stalled_until = 0.0

    async def fetch(self, sql: str, *values: Any) -> Rows:
        async with self._connection() as connection:
            return [tuple(row) for row in await connection.fetch(_numbered(sql), *values)]

    async def commit(self, statements: Sequence[Statement]) -> bool:
        (condition, values), *rest = statements
        async with self._connection() as connection:
            if rest:
                await connection.execute("BEGIN")
            changed = not (await connection.execute(_numbered(condition), *values)).endswith(" 0")
            for sql, alike in groupby(rest if changed else (), key=itemgetter(0)):
                await connection.executemany(_numbered(sql), [values for _, values in alike])
            if rest:
                await connection.execute("COMMIT")
            return changed

    async def scrub(self) -> None:
        """Deleted rows are left to autovacuum: only rewriting a whole table removes them sooner."""

    async def listen(self, channels: Mapping[str, Callable[[str], None]], on_ready: Callable[[], None]) -> NoReturn:
        """Passes each notification to its channel's function, until the connection fails with a StorageError."""

        def dispatch(_connection: object, _pid: int, channel: str, payload: str) -> None:
            channels[channel](payload)

        async with _own_connection(self._url) as connection:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                for channel in channels:
                    await connection.add_listener(channel, dispatch)
            on_ready()
            while True:  # A connection that only listens would never notice that its server has gone.
                await asyncio.sleep(_PING_SECONDS)
                await connection.execute("SELECT 1", timeout=_TIMEOUT_SECONDS)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[asyncpg.Connection]:
        try:
            async with asyncio.timeout(_QUEUE_SECONDS):
                await self._free.acquire()
        except TimeoutError:
            raise StorageError(f"all connections to PostgreSQL were busy for {_QUEUE_SECONDS} seconds") from None
        with ExitStack() as stack, _storage_errors():
            stack.callback(self._free.release)
            if time.monotonic() < self._stalled_until:
                raise TimeoutError
            try:
                async with asyncio.timeout(_TIMEOUT_SECONDS), self._pool.acquire() as connection:
                    try:
                        yield connection
                    except BaseException:
                        # Rolls back without waiting for a server that may be hanging.
                        with suppress(asyncpg.InterfaceError):
                            connection.terminate()
                        raise
            except TimeoutError:
                self._stalled_until = time.monotonic() + _FAIL_FAST_SECONDS
                raise


@asynccontextmanager
async def open_postgres(url: str) -> AsyncIterator[Postgres]:
    async with upgraded(url) as connection:
        tables = await tables_of(connection)
    pool = await asyncpg.create_pool(url, min_size=0, max_size=_POOL_SIZE, init=_configure, reset=_keep_settings)
    try:
        yield Postgres(url, pool, tables)
    finally:
        pool.terminate()


@asynccontextmanager
async def upgraded(url: str) -> AsyncIterator[asyncpg.Connection]:
    """A connection with no limit on a statement's time, to the database in the present format."""
    async with _own_connection(url) as connection:
        await _migrate(connection)
        yield connection


async def tables_of(connection: asyncpg.Connection) -> dict[str, list[str]]:
    return by_table(await connection.fetch(_COLUMNS))


@asynccontextmanager
async def _own_connection(url: str) -> AsyncIterator[asyncpg.Connection]:
    with _storage_errors():
        try:
            connection = await asyncpg.connect(url, timeout=_TIMEOUT_SECONDS)
        except OSError:  # A certificate's error is a ValueError too.
            raise
        except (ValueError, IndexError, OverflowError):
            raise ConfigError(
                "the database's URL is not valid; write postgresql://USER:PASSWORD@HOST:PORT/NAME?sslmode=MODE, "
                "and percent-encode any @ : / ? # [ ] in the password"
            ) from None
        try:
            yield connection
        finally:
            connection.terminate()


async def _migrate(connection: asyncpg.Connection) -> None:
    encoding = connection.get_settings().server_encoding
    if encoding not in ("UTF8", "SQL_ASCII"):  # The second stores whatever bytes it is given.
        raise ConfigError(f"the database's encoding is {encoding}, which cannot hold every message; create it as UTF8")
    await connection.execute(f"{_CONNECTION_SETTINGS}; SET statement_timeout = 0")
    await connection.execute(f"SET idle_in_transaction_session_timeout = '{_PAGE_SECONDS}s'")
    async with connection.transaction():
        # Replicas that start together take turns, and the later ones find nothing left to do.
        await connection.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATION_LOCK)
        tables = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'turnout_meta'"
        version = int(await connection.fetchval(READ_VERSION)) if await connection.fetchval(tables) else 0
        require_known(version, "the PostgreSQL database")
        upgrade = upgrade_from(version, "postgres")
        with suppress(StopIteration):
            sql, values = next(upgrade)
            while True:
                sql, values = upgrade.send(await connection.fetch(_numbered(sql), *values))
        name_it = "INSERT INTO turnout_meta VALUES ($1, $2) ON CONFLICT DO NOTHING"
        await connection.execute(name_it, DEPLOYMENT, json.dumps(secrets.token_hex(6)))


async def _configure(connection: asyncpg.Connection) -> None:
    await connection.execute(_CONNECTION_SETTINGS)


async def _keep_settings(_: asyncpg.Connection) -> None:
    """In place of the pool's own reset, which would undo them and cost a round trip after every use."""


@lru_cache(maxsize=256)
def _numbered(sql: str) -> str:
    """Turns each `?` outside a string literal into `$1`, `$2` and so on."""
    numbers = count(1)
    return re.sub(r"'[^']*'|\?", lambda found: f"${next(numbers)}" if found[0] == "?" else found[0], sql)


@contextmanager
def _storage_errors() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise StorageError(f"PostgreSQL did not answer within {_TIMEOUT_SECONDS} seconds") from error
    except (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError) as error:
        # Later lines give details, which may quote a row.
        raise StorageError(f"PostgreSQL: {str(error).partition(chr(10))[0]}") from error
