"""Keeps what the encoder worked out, so that a restart or an edit encodes only what is new."""

import logging
import os
import sqlite3
import threading
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path

logger = logging.getLogger(__name__)
T = TypeVar("T")

_BUSY_SECONDS = 30
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def cache_folder() -> Path:
    return Path(os.environ.get("TURNOUT_CACHE_DIR") or user_cache_path("turnout"))


class Cache:
    """Bytes by key, in a SQLite file that processes share. Whatever is damaged reads as absent."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None

    def get(self, key: bytes) -> bytes | None:
        row = self._run(lambda db: db.execute("SELECT value, checksum FROM entries WHERE key = ?", [key]).fetchone())
        return row[0] if row and isinstance(row[0], bytes) and zlib.crc32(row[0]) == row[1] else None

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        rows = [(key, zlib.crc32(value), value) for key, value in entries.items()]
        self._run(lambda db: db.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows))

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def _run(self, action: Callable[[sqlite3.Connection], T]) -> T:
        with self._lock:
            try:
                return self._attempt(action, self._path)
            except (sqlite3.Error, OSError) as error:
                self._disconnect()
                if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
                    logger.warning("The cache %s is damaged, and will be rebuilt.", self._path)
                    with suppress(sqlite3.Error, OSError):
                        self._path.unlink(missing_ok=True)
                        return self._attempt(action, self._path)
                    self._disconnect()
                logger.warning("Cannot use the cache %s (%s), so the next start encodes again.", self._path, error)
                return self._attempt(action, None)

    def _attempt(self, action: Callable[[sqlite3.Connection], T], path: Path | None) -> T:
        if self._database is None:
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(path or ":memory:", timeout=_BUSY_SECONDS, check_same_thread=False)
            self._database.execute("PRAGMA synchronous = OFF")
            self._database.execute("CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, checksum, value)")
        with self._database:
            return action(self._database)

    def _disconnect(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None
