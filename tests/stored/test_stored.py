"""What a release stored opens whole, and carries on. So does a backup that is taken today."""

import asyncio
import shutil
from pathlib import Path

import pytest

from tests.stored.making import RECEIPT, SETTINGS, back_up_postgres, back_up_sqlite
from tests.support.cluster import first_event
from tests.support.hosts import new_deployment, shared_servers
from tests.support.world import AT_FIVE, AT_SIX, DANA, World, outcomes
from turnout import Sender
from turnout.testing import Call, Say

HERE = Path(__file__).parent
VERSIONS = [*sorted(int(path.stem.removeprefix("format-")) for path in HERE.glob("format-*.db")), "a fresh backup"]


class Phone:
    max_length = 1000

    def __init__(self):
        self.received = asyncio.Queue()

    async def send(self, reply):
        self.received.put_nowait((reply.chat, reply.text))


@pytest.mark.parametrize("version", VERSIONS)
async def test_sqlite(version, tmp_path):
    if isinstance(version, int):
        shutil.copy(HERE / f"format-{version}.db", tmp_path / "turnout.db")
    else:
        await back_up_sqlite(tmp_path, tmp_path / "turnout.db")
    await carry_on({"database": tmp_path / "turnout.db"}, version)


@pytest.mark.parametrize("version", VERSIONS)
async def test_postgres_in_a_cluster(version, tmp_path, monkeypatch):
    postgres, _ = shared_servers()
    dump = HERE / f"format-{version}.sql" if isinstance(version, int) else tmp_path / "backup.sql"
    if not isinstance(version, int):
        with new_deployment(monkeypatch) as original:
            dump.write_text(await back_up_postgres(postgres, original), encoding="utf-8")
    with new_deployment(monkeypatch) as storage:
        postgres.client("psql", storage["database"], "--set=ON_ERROR_STOP=1", f"--file={dump}")
        await carry_on(storage, version)


async def carry_on(storage, version):
    world, phone = World(storage), Phone()
    world.clock.advance(300)
    await world.start(Say("stale"), Say("first and steer"), Say("other"), own_channels={"sms": phone}, **SETTINGS)
    runtime, script = world.runtime, world.model.steps
    try:
        resumed = [await runtime.result("waiting", name) for name in ("m1", "m2", "m3")]
        assert [(r.reply, r.joined) for r in resumed] == [
            ("first and steer", False),
            ("first and steer", True),
            ("other", False),
        ]
        assert await asyncio.wait_for(phone.received.get(), 60) == ("555", "A reminder")
        assert await runtime.policies.platform() == {"steer_max_messages": 2}

        assert (await runtime.send("finished", "again", message_id="m1")).duplicate
        assert (await runtime.result("finished", "m1")).reply == "نفتح من التاسعة"
        assert (await runtime.update_session("finished")).timezone == "Asia/Riyadh"
        for session in ("finished", "forked"):
            script.append(Say("hello"))
            await world.chat("hello", session=session)
            assert world.model.requests[-1].texts == ["متى تفتحون؟", "thanks", "hello"]

        script.extend([Say("booked"), Call("book", time="19:00"), Call("book", **AT_SIX)])
        assert outcomes(await world.chat("yes", session="confirming")) == [("book", "ok")]
        assert (await world.chat("7 pm", session="incomplete")).confirmation.arguments == {**AT_FIVE, "time": "19:00"}
        assert (await world.chat("book 6 pm", session="unknown")).error.code == "TOOL_OUTCOME_UNKNOWN"
        [write] = await runtime.unknown_writes()
        await runtime.settle(write.id, "ok")
        assert (write.arguments, await runtime.unknown_writes()) == (AT_SIX, [])

        again = await runtime.invoke("cancel", {"booking_id": "B-1"}, sender=DANA, idempotency_key="k1")
        assert (again.output, world.salon.calls) == ({"cancelled": True}, [("book", AT_FIVE)])
        if version != 1:
            await carry_on_since_format_2(world, phone)
    finally:
        await world.stop()


async def carry_on_since_format_2(world, phone):
    runtime, script = world.runtime, world.model.steps
    script.clear()
    script.extend([Say("Here is your voucher."), Say("cancelled"), Say("noted")])
    question = (await runtime.result("suspended", "m1")).confirmation
    assert outcomes(await world.chat("yes", session="suspended")) == []
    assert outcomes(await world.chat("yes", session="suspended", reply_to=question.id)) == [("cancel", "ok")]

    [approval] = await runtime.approvals()
    await runtime.approve(approval.id, by=Sender("mia", ["manager"]))
    assert outcomes(await world.told("approval")) == [("leave_note", "ok")]
    assert world.salon.made("leave_note") == [{"text": "a discount"}]

    [sent] = (await runtime.events("attachment"))[0]["attachments"]
    kept = await runtime.attachment("attachment", sent["id"])
    assert (kept.name, kept.data) == (RECEIPT.name, RECEIPT.data)

    await runtime.say("sms:888", "An offer")
    assert "opted out" in (await first_event(runtime, "sms:888", "reply_refused"))["reason"]

    assert [(one.session_id, one.sender) for one in await runtime.handoffs()] == [("handoff", "dana")]
    world.clock.advance(3600)
    assert await asyncio.wait_for(phone.received.get(), 60) == ("777", "It is due")
    await first_event(runtime, "handoff", "handoff_timed_out")
