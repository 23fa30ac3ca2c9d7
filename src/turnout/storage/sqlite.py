"""SQLite for one process: WAL, `synchronous=FULL`, and one commit for all sessions that wait for one."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from turnout.errors import Code, StorageError
from turnout.storage.database import FORMAT_VERSION, READ_VERSION, Rows, Statement, by_table
from turnout.storage.migrations import require_known, upgrade_from

T = TypeVar("T")
IN_MEMORY = ":memory:"
_COLUMNS = """SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND t.name GLOB 'turnout_*' ORDER BY t.rowid, c.cid"""
_HAS_OUR_TABLES = "SELECT 1 FROM sqlite_master WHERE name = 'turnout_meta'"
_BYTES_IN_USE = """SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
_MERGE_SEARCH_INDEX = "INSERT INTO turnout_search (turnout_search) VALUES ('optimize')"  # Drops erased words' hashes.
_REWRITTEN_BYTES = 32 * 1024 * 1024  # Every session waits for a VACUUM, which at this size takes about half a second.
_SCRUB_WAIT_MS = 50  # For readers to finish, while every session waits. Turnout's own reads are shorter.
_SCRUB_PAUSES = (0.05, 0.2, 0.5, 1)  # Then `erase` gives up waiting, and the last pause repeats in the background.
_BUSY_SECONDS = 2  # Only another program, such as a backup, can hold the file, and every session waits meanwhile.


class SQLite:
    shared = False

    def __init__(self, name: str, writer: sqlite3.Connection, reader: sqlite3.Connection) -> None:
        self._name, self._writer, self._reader = name, writer, reader
        self.tables = tables_of(writer)
        self._write_thread = ThreadPoolExecutor(1, "turnout-commit")
        self._read_thread = ThreadPoolExecutor(1, "turnout-read")
        self._queue: list[tuple[Sequence[Statement], asyncio.Future[bool]]] = []
        self._flusher: asyncio.Task[None] | None = None
        self._scrubber: asyncio.Task[None] | None = None
        self._writing = asyncio.Lock()
        self._closed = False

    async def fetch(self, sql: str, *values: Any) -> Rows:
        self._require_open()
        with storage_errors(self._name):
            return await self._off_loop(self._read_thread, lambda: self._reader.execute(sql, values).fetchall())

    async def commit(self, statements: Sequence[Statement]) -> bool:
        self._require_open()
        done = asyncio.get_running_loop().create_future()
        self._queue.append((statements, done))
        if self._flusher is None or self._flusher.done():
            self._flusher = asyncio.create_task(self._flush())
        return bool(await done)

    async def scrub(self) -> None:
        """`secure_delete` clears the rows, but not their copies in the write-ahead log, or in pages that they left."""
        for pause in (0, *_SCRUB_PAUSES):
            await asyncio.sleep(pause)
            if await self._try_to_scrub():
                return
        self.scrub_soon()
        raise StorageError(
            f"erased, but the text is still in {self._name}-wal while another program, such as a backup, reads the "
            "database. It goes when that program has finished; repeat this request to make sure"
        )

    def scrub_soon(self) -> None:
        async def until_scrubbed() -> None:
            while True:
                with suppress(StorageError):
                    if await self._try_to_scrub():
                        return
                await asyncio.sleep(_SCRUB_PAUSES[-1])

        if self._scrubber is None or self._scrubber.done():
            self._scrubber = asyncio.create_task(until_scrubbed())

    async def _try_to_scrub(self) -> bool:
        async def between_commits() -> bool:
            async with self._writing:
                self._require_open()
                with storage_errors(self._name):
                    return await self._off_loop(self._write_thread, self._clear_copies)

        return await asyncio.shield(between_commits())  # The lock must be held for as long as the thread works.

    def _clear_copies(self) -> bool:
        if not self._empty_the_log():  # First, since a rewrite would only lengthen a log that cannot be emptied.
            return False
        if self._writer.execute(_BYTES_IN_USE).fetchall()[0][0] > _REWRITTEN_BYTES:
            return True
        self._writer.execute(_MERGE_SEARCH_INDEX)
        self._writer.execute("VACUUM")
        return self._empty_the_log()

    def _empty_the_log(self) -> bool:
        self._writer.execute(f"PRAGMA busy_timeout = {_SCRUB_WAIT_MS}")
        try:
            return not self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
        finally:
            self._writer.execute(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000}")

    async def close(self) -> None:
        self._closed = True
        if self._scrubber:
            self._scrubber.cancel()
        if self._flusher:
            await self._flusher
        self._write_thread.shutdown()
        self._read_thread.shutdown()

    async def _flush(self) -> None:
        while self._queue:
            async with self._writing:
                batch, self._queue = self._queue, []
                try:
                    with storage_errors(self._name):
                        answers = await self._commit_batch([statements for statements, _ in batch])
                except StorageError as error:
                    for _, done in batch:
                        if not done.cancelled():
                            done.set_exception(StorageError(error.message))
                else:
                    for (_, done), answer in zip(batch, answers, strict=True):
                        if not done.cancelled():
                            done.set_result(answer)

    async def _commit_batch(self, batch: list[Sequence[Statement]]) -> list[bool]:
        # Statements only touch the page cache. In a thread, each would wait its turn for the interpreter's lock,
        # so only the commit, which waits for the disk, leaves the loop.
        try:
            self._writer.execute("BEGIN IMMEDIATE")
            answers = [self._run(statements) for statements in batch]
            await self._off_loop(self._write_thread, self._writer.commit)
        except Exception:
            with suppress(sqlite3.Error):
                self._writer.rollback()
            raise
        return answers

    def _run(self, statements: Sequence[Statement]) -> bool:
        changed = self._writer.execute(*statements[0]).rowcount != 0
        for statement in statements[1:] if changed else ():
            self._writer.execute(*statement)
        return changed

    async def _off_loop(self, thread: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        if self._name == IN_MEMORY:  # One connection, and no disk to wait for.
            return work()
        return await asyncio.get_running_loop().run_in_executor(thread, work)

    def _require_open(self) -> None:
        if self._closed:
            raise StorageError("the runtime is closed")


@asynccontextmanager
async def open_sqlite(name: str) -> AsyncIterator[SQLite]:
    left_a_log = await asyncio.to_thread(Path(f"{name}-wal").exists)
    with upgrading(name) as writer, ExitStack() as stack:
        with storage_errors(name):
            writer.commit()
            reader = writer if name == IN_MEMORY else stack.enter_context(closing(_connect(name)))
        database = SQLite(name, writer, reader)
        try:
            if left_a_log:  # The last process may have stopped between erasing and scrubbing.
                database.scrub_soon()
            yield database
        finally:
            await database.close()


@contextmanager
def upgrading(name: str) -> Iterator[sqlite3.Connection]:
    """Locks the file, and shows it in the present format. An upgrade lasts only if the caller commits it."""
    with ExitStack() as stack:
        with storage_errors(name):
            if name != IN_MEMORY:
                _lock(name, stack)
            connection = stack.enter_context(closing(_connect(name)))
            _prepare(connection, name)
        yield connection


def is_ours(name: str) -> bool:
    with storage_errors(name), closing(_connect(name)) as connection:
        return bool(connection.execute(_HAS_OUR_TABLES).fetchall())


def tables_of(connection: sqlite3.Connection) -> dict[str, list[str]]:
    return by_table(connection.execute(_COLUMNS).fetchall())


def _lock(name: str, stack: ExitStack) -> None:
    """Two processes would both resume the same sessions. The system frees this lock when its holder dies."""
    try:
        stack.enter_context(FileLock(f"{Path(name).resolve()}.lock", timeout=0, thread_local=False))
    except Timeout:
        message = f"{name} is in use by another Turnout; stop that one, or use PostgreSQL and Temporal to run several"
        raise StorageError(message, Code.STORAGE_LOCKED) from None


def _connect(name: str) -> sqlite3.Connection:
    return sqlite3.connect(name, isolation_level=None, check_same_thread=False, timeout=_BUSY_SECONDS)


def _prepare(connection: sqlite3.Connection, name: str) -> None:
    ours = connection.execute(_HAS_OUR_TABLES).fetchall()
    version = int(connection.execute(READ_VERSION).fetchall()[0][0]) if ours else 0
    require_known(version, name)
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON", "cache_size = -8000"):
        connection.execute(f"PRAGMA {pragma}").fetchall()
    if version < FORMAT_VERSION:
        connection.execute("BEGIN IMMEDIATE")
        upgrade = upgrade_from(version, "sqlite")
        with suppress(StopIteration):
            statement = next(upgrade)
            while True:
                statement = upgrade.send(connection.execute(*statement).fetchall())


@contextmanager
def storage_errors(name: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, UnicodeError, OverflowError) as error:
        raise StorageError(f"{name}: {error}") from error
