"""What the step from format 1 to format 2 adds, and whom it shuts out."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import asyncpg
import pytest

from tests.support.hosts import cluster_storage, everything_stored, shared_servers, storage  # noqa: F401
from tests.support.world import DANA, World
from turnout import StorageError
from turnout.storage import migrations
from turnout.storage.postgres import open_postgres
from turnout.storage.sqlite import open_sqlite
from turnout.storage.store import Store

HERE = Path(__file__).parent


def restore_format_1(target):
    if "temporal" in target:
        shared_servers()[0].client("psql", target["database"], "--set=ON_ERROR_STOP=1", f"--file={HERE}/format-1.sql")
    else:
        shutil.copy(HERE / "format-1.db", target["database"])


async def test_a_sender_of_format_1_can_be_erased_with_their_forks(storage, monkeypatch):  # noqa: F811
    monkeypatch.setattr(migrations, "_PAGE", 3)
    restore_format_1(storage)
    world = await World(storage).start()
    try:
        assert await world.runtime.parts.journal.store.forks_of("finished") == ["forked"]
        await world.runtime.erase("finished")
        await world.runtime.erase_sender(DANA.id)
        stored = everything_stored(storage)
        assert ("متى تفتحون" in stored, "dana" in stored, "A reminder" in stored) == (False, False, True)
        assert [(write.tool, write.arguments) for write in await world.runtime.unknown_writes()] == [("book", {})]
    finally:
        await world.stop()


async def test_an_upgrade_that_fails_leaves_format_1(tmp_path):
    restore_format_1({"database": (path := tmp_path / "turnout.db")})
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE turnout_approvals (in_the_way)")
        with pytest.raises(StorageError, match="already exists"):
            async with open_sqlite(str(path)):
                pass
        connection.execute("DROP TABLE turnout_approvals")
    async with open_sqlite(str(path)) as database:
        assert await Store(database).setting("format") == 2


async def test_a_replica_of_format_1_can_write_nothing_after_the_upgrade(cluster_storage):  # noqa: F811
    restore_format_1(cluster_storage)
    old = await asyncpg.connect(cluster_storage["database"])
    try:
        writes = [
            await old.prepare(sql)
            for sql in (
                "UPDATE turnout_sessions SET seq = seq WHERE id = 'finished'",
                "INSERT INTO turnout_sessions VALUES ('new', 'e', 1, '{}', 0, '', 0) ON CONFLICT DO NOTHING",
                "DELETE FROM turnout_sessions WHERE id = 'new'",
                "UPDATE turnout_outbox SET due_at = due_at",
            )
        ]
        for write in writes:
            await write.fetch()
        async with open_postgres(cluster_storage["database"]):
            for write in writes:
                with pytest.raises(asyncpg.RaiseError, match="format version 2, which this replica cannot write"):
                    await write.fetch()
    finally:
        await old.close()


async def test_a_newer_format_is_refused_at_the_start_and_by_the_health_check(cluster_storage):  # noqa: F811
    async with open_postgres(cluster_storage["database"]) as database:
        await Store(database).set_setting("format", 3)
        with pytest.raises(StorageError, match="format version 3, and this Turnout reads up to 2"):
            await Store(database).check()
    with pytest.raises(StorageError, match="format version 3") as refusal:
        async with open_postgres(cluster_storage["database"]):
            pass
    assert refusal.value.code == "STORAGE_FORMAT"
