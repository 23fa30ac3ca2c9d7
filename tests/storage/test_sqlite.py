"""The embedded host's database, at its edges."""

import asyncio
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

import turnout
from tests.support.world import Gate, outcomes
from turnout import ConfigError, Runtime, StorageError
from turnout.testing import Call, Say, ScriptedModel

CONFIG = {"version": 1, "routing": {"encoder": "none"}}


async def opens(database, **options):
    async with Runtime.open(CONFIG, database=database, **options):
        pass


async def test_a_second_runtime_on_the_same_file_is_refused(world, tmp_path):
    await world.start()
    (tmp_path / "link.db").symlink_to(tmp_path / "turnout.db")
    with pytest.raises(StorageError, match="in use by another Turnout"):
        await opens(tmp_path / "link.db")


async def test_a_newer_format_is_refused_untouched(tmp_path):
    await opens(path := tmp_path / "turnout.db")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE turnout_meta SET value = '99' WHERE name = 'format'")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="format version 99"):
        await opens(path)
    assert path.read_bytes() == before


async def test_a_file_that_is_no_database_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("not a database, and long enough to tell" * 10)
    with pytest.raises(StorageError, match=r"notes\.txt: file is not a database"):
        await opens(tmp_path / "notes.txt")


@pytest.mark.parametrize("options", [{"database": "a.db", "temporal": "127.0.0.1:9"}, {"database": "postgresql://x"}])
async def test_half_a_cluster_is_refused(options):
    with pytest.raises(ConfigError, match="Temporal"):
        await opens(**options)


async def test_a_full_disk_gives_an_error_and_no_receipt(world):
    await world.start(Say("one"), Say("two"))
    await world.chat("first")
    writer = world.runtime.parts.journal.store.database._writer
    writer.execute("PRAGMA max_page_count = 1")  # SQLite then reports a full disk for any new page.
    with pytest.raises(StorageError, match="full"):
        await world.send("x" * 30_000, message_id="big")
    writer.execute("PRAGMA max_page_count = 1000000")
    receipt = await world.send("x" * 30_000, message_id="big")
    assert (receipt.duplicate, (await world.result(receipt)).reply) == (False, "two")
    await world.check_promises()


async def test_a_writes_result_outlasts_a_failed_commit(world, caplog):
    await world.start(Call("leave_note", text="a"), Say("noted"))
    gate = world.salon.hold("leave_note")
    receipt = await world.send("note")
    await gate.reached()
    writer = world.runtime.parts.journal.store.database._writer
    writer.execute("PRAGMA query_only = ON")
    gate.open()
    while "will try again" not in caplog.text:  # noqa: ASYNC110
        await asyncio.sleep(0)
    writer.execute("PRAGMA query_only = OFF")
    assert outcomes(await world.result(receipt)) == [("leave_note", "ok")]


async def test_an_erased_session_leaves_no_text_in_any_file(world, tmp_path):
    await world.start(Call("leave_note", text="zebra crossing"), Say("zebra noted"), Say("kept"))
    await world.chat("a zebra " * 2000, session="zebra")
    await world.chat("a horse", session="other")
    await world.runtime.erase("zebra")
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert (b"zebra" in stored, b"a horse" in stored) == (False, True)


async def test_a_caller_that_gives_up_does_not_strand_its_message(world):
    await world.start(gate := Gate(Say("done")))
    sending = asyncio.create_task(world.send("hello"))
    await asyncio.sleep(0)
    sending.cancel()
    await gate.reached()


async def test_closing_releases_whoever_waits(world):
    await world.start(gate := Gate())
    waiting = asyncio.create_task(world.chat("hello"))
    await gate.reached()
    await world.stop()
    with pytest.raises(StorageError, match="clos"):
        await waiting


async def test_blocking_tools_stall_no_other_session():
    release, entered = threading.Event(), threading.Semaphore(0)

    @turnout.tool(effect="read")
    def block():
        """Blocks."""
        entered.release()
        release.wait(60)

    model = ScriptedModel([Call("block")] * 40 + [Say("quick")])
    async with Runtime.open(CONFIG, model=model, tools=[block]) as runtime:
        for number in range(40):
            await runtime.send(f"s{number}", "block")
            assert await asyncio.to_thread(entered.acquire, timeout=30)
        assert (await runtime.chat("other", "hello")).reply == "quick"
        release.set()


DIES_IN_A_WRITE = """
import asyncio, os, sys, turnout
from turnout import Call, Decision

@turnout.tool(confirm=False, idempotent=sys.argv[2] == "True")
def pay(caller: turnout.Caller):
    "Pays."
    print(caller.idempotency_key, flush=True)
    os._exit(9)

class Pays:
    async def decide(self, context):
        return Decision([Call("pay")])

async def main():
    config = {"version": 1, "routing": {"encoder": "none"}}
    async with turnout.Runtime.open(config, database=sys.argv[1], tools=[pay], decider=Pays()) as runtime:
        await runtime.chat("s", "pay", message_id="m")

asyncio.run(main())
"""


@pytest.mark.parametrize("idempotent", [False, True])
async def test_a_write_cut_off_by_a_crash_is_sent_again_only_if_idempotent(tmp_path, idempotent):
    command = [sys.executable, "-c", DIES_IN_A_WRITE, tmp_path / "turnout.db", str(idempotent)]
    first_key = (await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)).stdout.strip()
    keys = []

    @turnout.tool(confirm=False, idempotent=idempotent)
    def pay(caller: turnout.Caller):
        """Pays."""
        keys.append(caller.idempotency_key)

    model = ScriptedModel([Say("paid")])
    async with Runtime.open(CONFIG, database=tmp_path / "turnout.db", tools=[pay], model=model) as runtime:
        result = await runtime.result("s", "m")
        unknown = [write.id for write in await runtime.unknown_writes()]
    expected = ("ok", [first_key], []) if idempotent else ("unknown", [], [first_key])
    assert (result.calls[0].outcome, keys, unknown) == expected


async def test_a_read_that_is_invoked_without_a_key_is_not_kept(world):
    await world.start()
    assert (await world.runtime.invoke("hours")).output.startswith("We open")
    assert await world.runtime.parts.journal.store.database.fetch("SELECT * FROM turnout_events") == []
