"""Erased text leaves SQLite's write-ahead log, also when something is in the way."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.cluster import eventually
from tests.support.hosts import everything_stored
from tests.support.world import World
from turnout import StorageError
from turnout.storage import sqlite


async def until_scrubbed(storage):
    async def scrubbed():
        return "zebra" not in everything_stored(storage)

    await eventually(scrubbed)


async def test_erasing_during_a_backups_read_says_so_and_finishes_afterwards(world, monkeypatch):
    monkeypatch.setattr(sqlite, "_SCRUB_PAUSES", (0.01,))
    await world.start()
    await world.runtime.say("s", "a zebra")
    with closing(sqlite3.connect(world.storage["database"])) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM turnout_events").fetchall()
        with pytest.raises(StorageError, match=r"erased, but the text is still in .*-wal"):
            await world.runtime.erase("s")
        assert await world.runtime.events("s") == []
        await world.runtime.say("other", "goes on")
    await until_scrubbed(world.storage)
    await world.runtime.erase("s")


async def test_a_crash_between_erasing_and_scrubbing_is_made_up_for(world, tmp_path):
    await world.start()
    await world.runtime.say("s", "a zebra")
    await world.runtime.parts.journal.erase("s", scrub=False)
    for suffix in ("", "-wal"):
        shutil.copy(tmp_path / f"turnout.db{suffix}", tmp_path / f"crashed.db{suffix}")
    restarted = World({"database": tmp_path / "crashed.db"})
    assert "zebra" in everything_stored(restarted.storage)
    await restarted.start()
    try:
        await until_scrubbed(restarted.storage)
    finally:
        await restarted.stop()
