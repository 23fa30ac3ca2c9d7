"""With a server out of reach, a message is stored and later run, or refused. The replica recovers by itself."""

import asyncio

import httpx2
import pytest

from tests.support.cluster import eventually, wire_to, workflow_of
from tests.support.hosts import shared_servers
from tests.support.world import Gate, outcomes
from turnout import StorageError
from turnout.hosts.cluster import host, peers
from turnout.server.access import Keys
from turnout.server.app import create_app
from turnout.storage import postgres
from turnout.testing import Call, Say


@pytest.fixture
async def to_postgres(cluster_storage):
    port = shared_servers()[0].port
    async with wire_to(port) as wire:
        url = cluster_storage["database"].replace(f"@127.0.0.1:{port}", f":hunter2@127.0.0.1:{wire.port}")
        wire.storage = {"database": url}
        yield wire


@pytest.fixture
async def to_temporal(cluster_storage):
    async with wire_to(shared_servers()[1].port) as wire:
        wire.storage = {"temporal": f"127.0.0.1:{wire.port}"}
        yield wire


async def request(world, method, path, **options):
    transport = httpx2.ASGITransport(create_app(world.runtime, Keys()))
    async with httpx2.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
        return await client.request(method, path, **options)


async def health(world):
    response = await request(world, "GET", "/healthz")
    return response.status_code, [name for name, state in response.json()["parts"].items() if state == "down"]


async def test_without_postgresql_a_message_is_refused(to_postgres, replica, caplog):
    world = await replica(Say("back"), storage=to_postgres.storage)
    to_postgres.cut()
    refused = await request(world, "POST", "/v1/sessions/s/messages", json={"text": "lost?"})
    assert (refused.status_code, refused.json()["error"]["code"]) == (503, "STORAGE_UNAVAILABLE")
    assert await health(world) == (503, ["database"])
    to_postgres.mend()
    assert await health(world) == (200, [])
    assert (await world.chat("again")).reply == "back"
    assert "hunter2" not in refused.text + caplog.text
    await world.check_promises()


async def test_a_database_that_hangs_refuses_everyone_after_one_timeout(to_postgres, replica, monkeypatch):
    world = await replica(storage=to_postgres.storage)
    await world.runtime.say("s", "hello")
    with monkeypatch.context() as patch:
        patch.setattr(postgres, "_TIMEOUT_SECONDS", 0.5)
        to_postgres.freeze()
        sending = asyncio.gather(*(world.send("anyone?") for _ in range(100)), return_exceptions=True)
        assert {type(error) for error in await asyncio.wait_for(sending, 20)} == {StorageError}
    to_postgres.mend()

    async def healthy():
        return await health(world) == (200, [])

    await eventually(healthy)


async def test_a_burst_waits_its_turn_at_a_database_that_answers(cluster_storage, monkeypatch):
    monkeypatch.setattr(postgres, "_POOL_SIZE", 2)
    async with postgres.open_postgres(cluster_storage["database"]) as database:

        def burst():
            naps = (database.fetch("SELECT 1 FROM pg_sleep(0.05)") for _ in range(60))
            return asyncio.gather(*naps, return_exceptions=True)

        monkeypatch.setattr(postgres, "_TIMEOUT_SECONDS", 1)
        assert await burst() == [[(1,)]] * 60
        monkeypatch.setattr(postgres, "_QUEUE_SECONDS", 0.01)
        assert "were busy" in str((await burst())[-1])
        assert await database.fetch("SELECT 1") == [(1,)]


async def test_a_writes_result_outlasts_a_database_outage(to_postgres, replica, caplog):
    world = await replica(Call("leave_note", text="a"), Say("noted"), storage=to_postgres.storage)
    gate = world.salon.hold("leave_note")
    receipt = await world.send("leave a note")
    await gate.reached()
    to_postgres.cut()
    gate.open()

    async def failed_to_record():
        return "could not record" in caplog.text

    await eventually(failed_to_record)
    to_postgres.mend()
    assert (outcomes(await world.result(receipt)), len(world.salon.calls)) == ([("leave_note", "ok")], 1)


async def test_without_temporal_a_message_is_stored_and_runs_later(to_temporal, replica, monkeypatch):
    monkeypatch.setattr(host, "_SWEEP_SECONDS", 0.05)
    world = await replica(Say("at last"), storage=to_temporal.storage)
    to_temporal.cut()
    assert await health(world) == (503, ["temporal"])
    receipt = await world.send("hello")
    assert await world.runtime.result("s", receipt.message_id, wait=False) is None
    to_temporal.mend()
    assert (await world.result(receipt)).reply == "at last"
    assert await health(world) == (200, [])


async def test_a_write_is_not_called_unknown_while_a_worker_that_temporal_lost_still_makes_it(to_temporal, replica):
    cut_off = await replica(Call("leave_note", text="a"), storage=to_temporal.storage)
    gate = cut_off.salon.hold("leave_note")
    receipt = await cut_off.send("leave a note")
    await gate.reached()
    to_temporal.cut()
    other = await replica(Say("noted"))
    workflow = await workflow_of(other)

    async def taken_over_long_ago():
        """Its third heartbeat comes after the silence that a dead worker is given."""
        [step] = (await workflow.describe()).raw_description.pending_activities
        return step.attempt > 1 and step.last_heartbeat_time.seconds - step.last_started_time.seconds >= 3

    await eventually(taken_over_long_ago)
    gate.open()
    result = await other.result(receipt)
    assert (result.reply, outcomes(result), other.salon.calls) == ("noted", [("leave_note", "ok")], [])
    to_temporal.mend()


async def test_a_replica_that_was_cut_off_does_not_send_a_write_that_is_unknown_by_then(
    to_postgres, to_temporal, replica, monkeypatch
):
    monkeypatch.setattr(peers, "_SILENCE_SECONDS", 0.1)
    one_at_a_time = {
        "salon": {"always_on": True, "limits": {"concurrency": 1}, "tools": {"hours": {}, "leave_note": {}}}
    }
    script = [Call("hours"), Call("leave_note", text="late")]
    cut_off = await replica(*script, storage=to_postgres.storage | to_temporal.storage, services=one_at_a_time)
    gate = cut_off.salon.hold("hours")
    await cut_off.send("hours?", session="in the way")
    await gate.reached()
    receipt = await cut_off.send("leave a note")
    async for event in cut_off.runtime.follow("s"):
        if event["type"] == "call_started":
            break
    to_postgres.cut()
    to_temporal.cut()
    other = await replica(Say("9 to 9"))
    assert outcomes(await other.result(receipt)) == [("leave_note", "unknown")]
    to_postgres.mend()
    to_temporal.mend()
    gate.open()
    await cut_off.stop()  # It waits for its writes.
    assert cut_off.salon.made("leave_note") == []


async def test_a_session_outlives_its_workflow(replica, monkeypatch):
    monkeypatch.setattr(host, "_SWEEP_SECONDS", 0.05)
    gate = Gate()
    world = await replica(gate, Say("all the same"))
    receipt = await world.send("hello")
    await gate.reached()
    await (await workflow_of(world)).terminate()
    assert (await world.result(receipt)).reply == "all the same"
