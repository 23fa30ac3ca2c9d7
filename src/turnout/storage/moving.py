"""Carries a stopped deployment from SQLite to PostgreSQL: every table, in one transaction."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from turnout.errors import ConfigError, StorageError
from turnout.storage import postgres, sqlite

_META = "turnout_meta"
_MOVED_FROM = "moved_from"
_OWN_SETTINGS = f"('format', '{postgres.DEPLOYMENT}', '{_MOVED_FROM}')"  # Each database keeps its own.
_PAGE_ROWS, _PAGE_BYTES = 5000, 8 * 1024 * 1024  # In memory at once; a row may hold an attachment.


async def move(path: Path, url: str) -> dict[str, int] | None:
    """The number of rows in each table, or None if this file has already been moved there. The file stays as it is."""
    if not url.startswith(("postgresql://", "postgres://")):
        raise ConfigError("the database to move to must be a postgresql:// URL")
    _require_ours(path)
    with sqlite.upgrading(str(path)) as source, sqlite.storage_errors(str(path)):
        tables = _tables_with_data(source)
        digest = json.dumps(_digest(source))
        async with postgres.upgraded(url) as target, target.transaction():
            known = await postgres.tables_of(target)
            if lacking := [table for table in tables if table not in known]:
                raise StorageError(f"PostgreSQL has no table for {', '.join(lacking)}, so nothing was moved")
            # A replica that runs already, or a second move, waits and then sees all of it or nothing.
            await target.execute(f"LOCK TABLE turnout_sessions, {', '.join(tables)} IN EXCLUSIVE MODE")
            if await target.fetchval(f"SELECT value FROM {_META} WHERE name = $1", _MOVED_FROM) == digest:
                return None
            for table in tables:
                if await target.fetchval(f"SELECT 1 {_rows_of(table)} LIMIT 1"):
                    raise ConfigError(f"the PostgreSQL database is in use ({table} has rows); move to an empty one")
            counts = dict.fromkeys(tables, 0)
            for table, columns in tables.items():
                for page in _pages(source, table, columns):
                    await target.copy_records_to_table(table, records=page, columns=columns)
                    counts[table] += len(page)
            await target.execute(f"DELETE FROM {_META} WHERE name = $1", _MOVED_FROM)
            await target.execute(f"INSERT INTO {_META} VALUES ($1, $2)", _MOVED_FROM, digest)
            await target.execute(f"ANALYZE {', '.join(tables)}")
            return counts


def _require_ours(path: Path) -> None:
    """Opening a file that is missing, or another program's, would make it an empty deployment."""
    if not path.is_file():
        raise ConfigError(f"there is no file {path}")
    if not sqlite.is_ours(str(path)):
        raise ConfigError(f"{path} is not a Turnout database")


def _tables_with_data(source: sqlite3.Connection) -> dict[str, list[str]]:
    """A virtual table, and those that SQLite keeps for it, are an index of other tables."""
    sql = "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE%'"
    indexes = tuple(f"{name}_" for (name,) in source.execute(sql))
    return {name: columns for name, columns in sqlite.tables_of(source).items() if not f"{name}_".startswith(indexes)}


def _digest(source: sqlite3.Connection) -> str:
    """It changes with any session, so a file that has been served since is not taken for moved."""
    digest = hashlib.sha256()
    for row in source.execute("SELECT epoch, seq FROM turnout_sessions ORDER BY id"):
        digest.update(repr(row).encode())
    return digest.hexdigest()


def _rows_of(table: str) -> str:
    return f"FROM {table} WHERE name NOT IN {_OWN_SETTINGS}" if table == _META else f"FROM {table}"


def _pages(source: sqlite3.Connection, table: str, columns: list[str]) -> Iterator[list[Any]]:
    rows = source.execute(f"SELECT {', '.join(json.dumps(column) for column in columns)} {_rows_of(table)}")
    page, size = [], 0
    for row in rows:
        page.append(row)
        size += sum(len(value) for value in row if isinstance(value, str | bytes))
        if size > _PAGE_BYTES or len(page) == _PAGE_ROWS:
            yield page
            page, size = [], 0
    if page:
        yield page
