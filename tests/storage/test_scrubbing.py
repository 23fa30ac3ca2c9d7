"""Erased text leaves SQLite's write-ahead log, also when something is in the way."""

import asyncio
import random
import re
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


async def test_no_copy_stays_where_sqlite_has_moved_rows_between_pages(tmp_path, monkeypatch):
    chance, storage = random.Random(1), {"database": tmp_path / "turnout.db"}
    rows = [
        (f"zebra{n:04}", seq, "said", f"zebra{n:04}" * chance.randint(1, 600)) for n in range(500) for seq in (1, 2)
    ]
    rows += [
        (f"zebra{n:04}", seq, "said", f"zebra{n:04}" * chance.randint(1, 9)) for n in range(2000) for seq in (3, 4)
    ]
    chance.shuffle(rows)
    insert, gone = "INSERT INTO turnout_events VALUES (?, ?, ?, ?)", {f"zebra{n:04}" for n in range(2000) if n % 3}

    def left():
        return set(re.findall(r"zebra\d{4}", everything_stored(storage))) & gone

    async with sqlite.open_sqlite(str(storage["database"])) as database:
        await database.commit([(insert, row) for row in rows])
        await database.commit([("DELETE FROM turnout_events WHERE session = ?", (name,)) for name in sorted(gone)])
        with monkeypatch.context() as too_large:
            too_large.setattr(sqlite, "_REWRITTEN_BYTES", 0)
            await database.scrub()
        assert 0 < len(left()) < len(gone) / 10

        async def write_meanwhile():
            for row in later:
                await database.commit([(insert, row)])

        later = [(f"zebra{n:04}", 5, "said", "later") for n in range(0, 2000, 30)]
        await asyncio.gather(database.scrub(), write_meanwhile())
        assert not left()
        assert await database.fetch("PRAGMA integrity_check") == [("ok",)]
    with closing(sqlite3.connect(storage["database"])) as connection:
        kept = connection.execute("SELECT * FROM turnout_events").fetchall()
    assert sorted(kept) == sorted(row for row in rows + later if row[0] not in gone)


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
