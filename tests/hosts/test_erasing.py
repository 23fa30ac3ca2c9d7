"""Erasing a session, a sender, and sessions that have expired."""

import logging
from datetime import UTC, datetime

import pytest

from tests.stored.making import Unreachable, fill
from tests.support.cluster import eventually
from tests.support.hosts import everything_stored
from tests.support.world import DANA, OMAR, Gate, outcomes
from turnout import RequestError, ToolError
from turnout.server.studio.index.indexer import Indexer
from turnout.storage.contacts import Contacts
from turnout.storage.erasing import erase_idle
from turnout.testing import Call, Say

DAY = 86_400
NOTE = Call("leave_note", text="zebra")


async def sessions(world):
    rows = await world.runtime.parts.journal.store.database.fetch("SELECT id FROM turnout_sessions")
    return sorted(session.partition(":")[0] for (session,) in rows)


async def test_the_block_on_an_unknown_write_outlives_its_text(world):
    await world.start(NOTE, NOTE, NOTE, Say("noted"))
    world.salon.failures["leave_note"] = ToolError("no answer", lost=True)
    await world.chat("note zebra", session="+15550100")
    await world.runtime.erase("+15550100")
    stored = everything_stored(world.storage)
    assert ("zebra" in stored, "15550100" in stored) == (False, False)

    assert (await world.chat("again")).error.code == "TOOL_OUTCOME_UNKNOWN"
    [write] = await world.runtime.unknown_writes()
    assert (write.tool, write.arguments, write.session_id) == ("leave_note", {}, "")
    await world.runtime.settle(write.id, "failed")
    with pytest.raises(RequestError, match="no write"):
        await world.runtime.settle(write.id, "failed")
    assert outcomes(await world.chat("again")) == [("leave_note", "ok")]


@pytest.mark.parametrize("lost", [False, True])
async def test_a_write_in_flight_as_its_session_is_erased_is_unknown_until_it_is_answered(world, lost):
    await world.start(NOTE)
    gate = world.salon.hold("leave_note")
    if lost:
        world.salon.failures["leave_note"] = ToolError("no answer", lost=True)
    await world.send("note zebra")
    await gate.reached()
    await world.runtime.erase("s")
    assert [write.tool for write in await world.runtime.unknown_writes()] == ["leave_note"]
    gate.open()
    await world.start()  # Closing waits for the write.
    assert len(await world.runtime.unknown_writes()) == lost


async def test_equal_writes_that_are_both_under_way_are_both_sent_and_each_must_be_settled(world):
    class Lost(dict):
        def pop(self, tool):
            return ToolError("no answer", lost=True)

    await world.start(NOTE, NOTE, NOTE)
    gate, world.salon.failures = world.salon.hold("leave_note"), Lost(leave_note=None)
    receipts = {session: await world.send("note", session=session) for session in "ab"}

    async def both_sent():
        return len(world.salon.calls) == 2

    await eventually(both_sent)
    gate.open()
    for session, receipt in receipts.items():
        assert outcomes(await world.result(receipt, session)) == [("leave_note", "unknown")]
    first, _ = await world.runtime.unknown_writes()
    await world.runtime.settle(first.id, "failed")
    assert (await world.chat("note", session="c")).error.code == "TOOL_OUTCOME_UNKNOWN"
    assert len(world.salon.calls) == 2


async def test_erasing_a_sender_takes_all_that_holds_their_words(world, caplog):
    caplog.set_level(logging.DEBUG, "turnout")
    await world.start(*[Say("ok")] * 6)
    runtime = world.runtime
    for session in ("own", "gone", "group"):
        await world.chat("my zebra", session=session)
    await world.chat("a horse", session="group", sender=OMAR)
    await world.chat("a horse", session="omars", sender=OMAR)
    await runtime.fork("omars", "omars fork")
    await runtime.fork("own", "fork")
    await runtime.fork("fork", "fork of a fork")
    await runtime.fork("gone", "orphan")
    await runtime.erase("gone")
    await runtime.invoke("leave_note", {"text": "zebra"}, sender=DANA)

    await runtime.erase_sender(DANA.id)
    assert await sessions(world) == ["omars", "omars fork"]
    stored = everything_stored(world.storage) + caplog.text
    assert ("zebra" in stored, "dana" in stored, "a horse" in stored) == (False, False, True)
    await world.chat("hello", session="orphan", sender=OMAR)
    assert "zebra" not in str(world.model.requests[-1])


async def test_erasing_a_channels_sender_takes_their_other_name_and_what_was_only_said_to_them(world):
    await world.start(Say("ok"), own_channels={"sms": Unreachable()})
    runtime = world.runtime
    await runtime.result("sms:555", (await runtime.receive("sms", "555", "my zebra", message_id="m")).message_id)
    await Contacts(runtime.parts.journal.store.database).link("sms:555", "sms:user-1")
    await runtime.say("sms:777", "Your zebra is ready")
    await runtime.say("sms:888", "Your zebra is due", at=datetime(2031, 1, 1, tzinfo=UTC))
    for sender in ("sms:user-1", "sms:777", "sms:888"):
        await runtime.erase_sender(sender)
    stored = everything_stored(world.storage)
    assert ("zebra" in stored, "sms:" in stored) == (False, False)


async def test_with_every_session_erased_only_hashes_and_settings_are_left(world):
    await fill(world)
    database = world.runtime.parts.journal.store.database
    while await Indexer(database).index_some():
        pass
    words = ("إيصال", "PDF-1.4", "تفتحون", "discount", "voucher", "It is due", "human", "sms:", "dana", "omar")
    assert "discount" in everything_stored(world.storage)
    for (session,) in await database.fetch("SELECT id FROM turnout_sessions"):
        await world.runtime.erase(session)
    left = {table for table in database.tables if await database.fetch(f"SELECT 1 FROM {table} LIMIT 1")}
    assert {table.removeprefix("turnout_") for table in left if "search" not in table} == {
        "meta",
        "opt_outs",
        "totals",
        "unknown_writes",
    }
    stored = everything_stored(world.storage)
    assert [word for word in words if word in stored] == []


async def test_who_erased_a_session_is_recorded(world):
    await world.start(Say("ok"))
    turn_id = (await world.chat("hello")).turn_id
    await world.runtime.erase_sender(DANA.id, by="mia")
    rows = await world.runtime.parts.journal.store.database.fetch("SELECT at, operator, epoch FROM turnout_erasures")
    assert rows == [(world.clock.now(), "mia", turn_id.partition("-")[0])]


async def test_forks_are_found_through_one_that_was_erased(world):
    await world.start()
    await world.runtime.say("s", "hello")
    for parent, fork in (("s", "child"), ("child", "grandchild")):
        await world.runtime.fork(parent, fork)
    await world.runtime.erase("child")
    assert await world.runtime.parts.journal.store.forks_of("s") == ["grandchild"]


async def test_idle_sessions_expire_by_themselves(world):
    await world.start(Say("ok"), Say("ok"), privacy={"retention_days": 30})
    await world.chat("my zebra", session="old")
    await world.runtime.invoke("leave_note", {"text": "zebra"})
    world.clock.advance(20 * DAY)
    await world.chat("a horse", session="recent")
    world.clock.advance(11 * DAY)

    async def gone():
        return "zebra" not in everything_stored(world.storage)

    await eventually(gone)
    assert await sessions(world) == ["recent"]


async def test_a_session_in_which_something_waits_is_not_idle(world):
    await world.start(*[Say("ok")] * 3, NOTE, gate := Gate(Say("ok")))
    for session in ("idle", "written to", "reminded"):
        await world.chat("hello", session=session)
    await world.runtime.say("reminded", "It is due", at=datetime(2031, 1, 1, tzinfo=UTC))
    world.salon.failures["leave_note"] = ToolError("no answer", lost=True)
    await world.chat("note", session="unknown")
    await world.send("hello", session="busy")
    await gate.reached()
    since = world.clock.now()
    world.clock.advance(1)
    await world.runtime.say("written to", "Any news?")
    assert await erase_idle(world.runtime.parts.journal, since) == 1
    assert await sessions(world) == ["busy", "reminded", "unknown", "written to"]
