"""`/healthz` and `/metrics`."""

import httpx2
from prometheus_client.parser import text_string_to_metric_families

from tests.stored.making import Unreachable
from tests.support.world import Gate, World
from turnout import ToolError
from turnout.server.access import ADMIN_KEY, API_KEY, Keys
from turnout.server.app import create_app
from turnout.testing import Call


def client_of(world, key="api"):
    transport = httpx2.ASGITransport(create_app(world.runtime, Keys({API_KEY: "api", ADMIN_KEY: "admin"})))
    return httpx2.AsyncClient(transport=transport, base_url="http://t", headers={"Authorization": f"Bearer {key}"})


async def scrape(world, key="api"):
    families = text_string_to_metric_families((await client_of(world, key).get("/metrics")).text)
    return {(s.name, *(v for _, v in sorted(s.labels.items()))): s.value for f in families for s in f.samples}


async def test_metrics_count_what_happened_and_what_waits(world):
    await world.start(Call("leave_note", text="a"), gate := Gate(), own_channels={"sms": Unreachable()})
    before = await scrape(world)
    world.salon.failures["leave_note"] = ToolError("no answer", lost=True)
    await world.chat("note")
    await world.runtime.say("sms:555", "hello")
    world.clock.advance(10)
    await world.send("one")
    await gate.reached()
    await world.send("two")
    world.clock.advance(5)
    after = await scrape(world, "admin")

    def more(*name):
        return after[name] - before.get(name, 0)

    assert (more("turnout_messages_total", "started"), more("turnout_messages_total", "queued")) == (2, 1)
    assert (more("turnout_turns_total", "error"), more("turnout_calls_total", "unknown", "leave_note")) == (1, 1)
    assert more("turnout_stage_duration_seconds_bucket", "+Inf", "receive") == 3
    queues = ("inbox", "outbox", "unknown_writes", "approvals")
    waiting = [(after["turnout_queue_size", name], after["turnout_queue_age_seconds", name]) for name in queues]
    assert waiting == [(2, 5), (1, 15), (1, 15), (0, 0)]
    assert (await client_of(world, "wrong").get("/metrics")).status_code == 401


async def test_a_full_disk_fails_the_health_check_until_there_is_room(tmp_path):
    world = await World({"database": tmp_path / "turnout.db"}).start(Gate())
    client, writer = client_of(world), world.runtime.parts.journal.store.database._writer
    try:
        writer.execute("PRAGMA max_page_count = 1")  # SQLite then reports a full disk for any new page.
        assert (await client.post("/v1/sessions/s/messages", json={"text": "x" * 30_000})).status_code == 503
        for _ in range(2):
            health = await client.get("/healthz")
            assert (health.status_code, health.json()["parts"]) == (503, {"database": "down"})
            assert "disk is full" in health.json()["reasons"]["database"]
        writer.execute("PRAGMA max_page_count = 1000000")
        assert (await client.get("/healthz")).status_code == 200
    finally:
        await world.stop()
