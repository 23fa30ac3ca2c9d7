"""`turnout move`."""

import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import asyncpg
import pytest

from tests.stored.making import back_up_sqlite
from tests.stored.test_stored import carry_on
from tests.support.cluster import eventually
from tests.support.hosts import cluster_storage  # noqa: F401
from turnout import ConfigError, StorageError
from turnout.storage.moving import move
from turnout.storage.postgres import open_postgres
from turnout.storage.sqlite import open_sqlite
from turnout.storage.store import Store


@pytest.fixture
def file(tmp_path):
    return Path(shutil.copy(Path(__file__).with_name("format-1.db"), tmp_path / "turnout.db"))


@pytest.fixture
def url(cluster_storage):  # noqa: F811
    return cluster_storage["database"]


def dump(file):
    with closing(sqlite3.connect(file)) as connection:
        return list(connection.iterdump())


async def test_a_move_that_is_killed_can_be_run_again_and_the_cluster_carries_on(file, url, cluster_storage):  # noqa: F811
    command, before = [sys.executable, "-m", "turnout", "move", file, url], dump(file)
    async with open_postgres(url) as database:
        holder = await asyncpg.connect(url)
        await holder.execute("""
            CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
            CREATE TRIGGER hold AFTER INSERT ON turnout_messages EXECUTE FUNCTION hold();
            SELECT pg_advisory_lock(1)""")
        moving = await asyncio.create_subprocess_exec(*command)

        async def halfway():
            return await database.fetch(
                "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND objid = 1 AND NOT granted"
            )

        await eventually(halfway)
        moving.kill()
        await moving.wait()
        await holder.close()
        assert await database.fetch("SELECT id FROM turnout_sessions") == []

    assert (await move(file, url))["turnout_sessions"] == 8
    assert dump(file) == before
    await carry_on(cluster_storage, 1)
    assert await move(file, url) is None


async def test_all_that_waits_in_a_file_of_today_goes_along(url, cluster_storage, tmp_path):  # noqa: F811
    await back_up_sqlite(tmp_path, tmp_path / "backup.db")
    await move(tmp_path / "backup.db", url)
    await carry_on(cluster_storage, "a fresh backup")


async def test_a_table_that_the_move_was_never_told_of_is_carried(file, url):
    create, row = "CREATE TABLE turnout_later (name TEXT, data BYTEA, at DOUBLE PRECISION)", ("ن", b"\0\xff", 0.1)
    async with open_sqlite(str(file)) as source:
        index = "CREATE VIRTUAL TABLE turnout_words USING fts5(text)"
        await source.commit([(create, ()), (index, ()), ("INSERT INTO turnout_later VALUES (?, ?, ?)", row)])
    with pytest.raises(StorageError, match="no table for turnout_later,"):
        await move(file, url)
    async with open_postgres(url) as target:
        await target.commit([(create, ())])
        await move(file, url)
        assert await target.fetch("SELECT * FROM turnout_later") == [row]


async def test_what_cannot_be_moved(file, url, tmp_path):
    with pytest.raises(ConfigError, match="there is no file"):
        await move(tmp_path / "mistyped.db", url)
    (tmp_path / "empty.db").touch()
    with pytest.raises(ConfigError, match="not a Turnout database"):
        await move(tmp_path / "empty.db", url)
    with pytest.raises(ConfigError, match="must be a postgresql"):
        await move(file, "other.db")
    async with open_sqlite(str(file)):
        with pytest.raises(StorageError, match="in use by another Turnout"):
            await move(file, url)
    async with open_postgres(url) as target:
        await Store(target).set_setting("queue", {})
    with pytest.raises(ConfigError, match="is in use"):
        await move(file, url)
