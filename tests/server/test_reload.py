"""Reading the configuration again while it serves."""

import asyncio
import json

import pytest

from tests.support.api import Answer, Api
from tests.support.hosts import storage  # noqa: F401
from tests.support.serving import serving
from tests.support.world import AT_FIVE, DANA, outcomes
from turnout import ConfigError, Runtime
from turnout.testing import Call, Say

BROKEN = ["{", '{"version": 1, "servises": {}}', '{"version": 1, "roles": {"a": ["nothing"]}}', ""]


def write(path, url, edition, **more):
    hours = {"description": "Tell the opening hours", "reply": f"Edition {edition}", "http": {"path": "/hours"}}
    services = {"shop": {"base_url": url, "always_on": True, "tools": {"hours": hours}}}
    path.write_text(json.dumps({"version": 1, "routing": {"encoder": "none"}, "services": services} | more))
    return path


async def test_fifty_reloads_under_load_lose_and_refuse_nothing(tmp_path, storage):  # noqa: F811
    path, done = tmp_path / "turnout.json", asyncio.Event()

    async def customer(number):
        editions = []
        while not done.is_set():
            answer = await http.post(f"/v1/sessions/{number}/messages?wait=true", json={"text": "opening hours"})
            assert (answer.status_code, answer.json()["status"]) == (200, "completed")
            editions.append(int(answer.json()["reply"].removeprefix("Edition ")))
            answered.set()
        return editions

    async with (
        Api(Answer(200, {"open": 9})) as api,
        Runtime.open(write(path, api.url, 0), **storage) as runtime,
        serving(runtime) as http,
        asyncio.TaskGroup() as tasks,
    ):
        answered, hashes = asyncio.Event(), [(await http.get("/healthz")).json()["config_hash"]]
        customers = [tasks.create_task(customer(number)) for number in range(3)]
        for edition in range(1, 51):
            await answered.wait()
            answered.clear()
            is_good = edition % 5 != 3
            write(path, api.url, edition) if is_good else path.write_text(BROKEN[edition % len(BROKEN)])
            answer = await http.post("/v1/reload")
            assert answer.status_code == (200 if is_good else 422)
            assert is_good or "turnout.json" in answer.json()["error"]["message"]
            hashes += [answer.json()["config_hash"]] if is_good else []
            assert (await http.get("/healthz")).json()["config_hash"] == hashes[-1]
        done.set()
        seen = await asyncio.gather(*customers)
        assert (await runtime.chat("last", "opening hours")).reply == "Edition 50"
    assert all(editions == sorted(editions) for editions in seen)
    assert (len(api.requests), len(set(hashes))) == (sum(map(len, seen)) + 1, 41)


async def test_a_change_that_needs_a_restart_changes_nothing(tmp_path):
    path = tmp_path / "turnout.json"
    async with Api() as api, Runtime.open(write(path, api.url, 1)) as runtime:
        first = await runtime.reload()
        write(path, api.url, 2, privacy={"mask": ["card"]})
        with pytest.raises(ConfigError, match="privacy cannot change without a restart"):
            await runtime.reload()
        assert (await runtime.chat("s", "opening hours")).reply == "Edition 1"
        assert await runtime.reload(write(path, api.url, 1)) == first


def with_roles(world, roles):
    config = world.runtime.parts.catalog.config
    return config.model_dump(exclude_unset=True) | {"roles": roles}


async def test_a_confirmed_call_is_judged_by_the_catalog_in_force_as_it_starts(world):
    await world.start(Call("book", **AT_FIVE), Say("Sorry."), roles={"customer": ["salon"]})
    assert (await world.chat("book")).status == "needs_confirmation"
    await world.runtime.reload(with_roles(world, {"customer": ["hours"]}))
    await world.chat("yes")
    assert world.salon.made("book") == []


async def test_a_write_in_flight_ends_under_the_catalog_that_started_it(world):
    await world.start(Call("book", **AT_FIVE), Say("Booked."), roles={"customer": ["salon"]})
    await world.chat("book")
    gate = world.salon.hold("book")
    receipt = await world.send("yes", sender=DANA)
    await gate.reached()
    await world.runtime.reload(with_roles(world, {"customer": ["hours"]}))
    gate.open()
    assert outcomes(await world.result(receipt)) == [("book", "ok")]
