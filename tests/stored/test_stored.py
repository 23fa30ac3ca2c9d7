"""What a release stored opens whole, and carries on. So does a backup that is taken today."""

import asyncio
import shutil
from pathlib import Path

import pytest

from tests.stored.making import back_up_postgres, back_up_sqlite
from tests.support.hosts import new_deployment, shared_servers
from tests.support.world import AT_FIVE, AT_SIX, DANA, World, outcomes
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
    await carry_on({"database": tmp_path / "turnout.db"})


@pytest.mark.parametrize("version", VERSIONS)
async def test_postgres_in_a_cluster(version, tmp_path, monkeypatch):
    postgres, _ = shared_servers()
    dump = HERE / f"format-{version}.sql" if isinstance(version, int) else tmp_path / "backup.sql"
    if not isinstance(version, int):
        with new_deployment(monkeypatch) as original:
            dump.write_text(await back_up_postgres(postgres, original), encoding="utf-8")
    with new_deployment(monkeypatch) as storage:
        postgres.client("psql", storage["database"], "--set=ON_ERROR_STOP=1", f"--file={dump}")
        await carry_on(storage)


async def carry_on(storage):
    world, phone = World(storage), Phone()
    world.clock.advance(300)
    await world.start(Say("stale"), Say("first and steer"), Say("other"), own_channels={"sms": phone})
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
    finally:
        await world.stop()
