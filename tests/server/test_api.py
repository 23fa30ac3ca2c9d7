import asyncio
import json
import re

import httpx2
import pytest

from tests.support.serving import check_against_document, serving
from tests.support.world import AT_FIVE, Gate
from turnout import ToolError
from turnout.server import app
from turnout.testing import Call, Say

MESSAGES = "/v1/sessions/s/messages"


@pytest.fixture
async def client(world):
    await world.start(limits={"waiting_messages": 1}, queue={"debounce_ms": 0}, roles={"customer": ["salon"]})
    async with serving(world.runtime) as client:
        await check_against_document(client)
        yield client


def message(text, **fields):
    return {"text": text, "sender": {"id": "dana", "roles": ["customer"]}, **fields}


async def test_a_message_gets_a_receipt_and_then_a_result(client, world):
    world.model.steps.append(gate := Gate(Say("hello")))
    receipt = await client.post(MESSAGES, json=message("hi", message_id="wamid.a/b=%41"))
    assert receipt.status_code == 202
    assert receipt.json() == {"message_id": "wamid.a/b=%41", "verdict": "started", "duplicate": False}
    path = f"{MESSAGES}/wamid.a%2Fb%3D%2541"
    assert (await client.get(path)).status_code == 202
    gate.open()
    assert (await client.get(path, params={"wait": True})).json()["reply"] == "hello"
    assert (await client.get(f"{MESSAGES}/never")).json()["error"]["code"] == "NOT_FOUND"


async def test_an_unknown_write_is_settled_over_http(client, world):
    world.model.steps.append(Call("book", **AT_FIVE))
    world.salon.failures["book"] = ToolError("no answer", lost=True)
    asked = (await client.post(f"{MESSAGES}?wait=true", json=message("book"))).json()
    lost = await client.post(f"{MESSAGES}?wait=true", json=message("yes", reply_to=asked["confirmation"]["id"]))
    assert (lost.status_code, lost.json()["calls"]) == (
        200,
        [{"tool": "book", "arguments": AT_FIVE, "outcome": "unknown"}],
    )
    [write] = (await client.get("/v1/unknown-writes")).json()
    assert (await client.post(f"/v1/unknown-writes/{write['id']}/settle", json={"outcome": "ok"})).status_code == 204
    assert (await client.get("/v1/unknown-writes")).json() == []


async def test_the_limits_are_refused_by_name(client, world):
    async def endless():
        for _ in range(20):
            yield b" " * 100_000

    world.model.steps.append(Gate())
    answers = [await client.post(MESSAGES, json=message(text)) for text in ("a", "b", "c", "x" * 32_769, "x" * 2**20)]
    answers.append(await client.post(MESSAGES, content=endless()))
    assert [answer.status_code for answer in answers] == [202, 202, 429, 413, 413, 413]
    names = [re.search(r"limits\.(\w+)", answer.text)[1] for answer in answers[2:]]
    assert names == ["waiting_messages", "message_bytes", "request_bytes", "request_bytes"]


@pytest.mark.parametrize(
    "body", ['{"text": ""}', '{"txt": "hi"}', "{", '{"text": "\\ud800"}', '{"text": "a", "agent": "b"}']
)
async def test_a_bad_body_is_the_callers_mistake(client, body):
    answer = await client.post(MESSAGES, content=body, headers={"content-type": "application/json"})
    assert answer.status_code == 422


async def test_events_stream_and_resume(client, world):
    world.model.steps.extend([Say("one"), Say("two\nlines")])
    await client.post(f"{MESSAGES}?wait=true", json=message("first"))
    stored = (await client.get("/v1/sessions/s/events")).json()
    assert (await client.get("/v1/sessions/s/events?after=1&limit=2")).json() == stored[1:3]
    headers = {"accept": "text/event-stream", "last-event-id": "2"}
    async with client.stream("GET", "/v1/sessions/s/events?after=1", headers=headers) as stream:
        await client.post(MESSAGES, json=message("second"))
        ids = []
        async for line in stream.aiter_lines():
            ids += [int(line[4:])] if line.startswith("id: ") else []
            if "turn_ended" in line and json.loads(line[6:])["result"]["reply"] == "two\nlines":
                break
    assert ids == list(range(3, 2 * len(stored) + 1))


async def test_sessions_are_pinned_forked_and_erased(client):
    pinned = await client.patch("/v1/sessions/s", json={"queue_mode": "Steer", "timezone": "Asia/Riyadh"})
    assert pinned.json() == {"queue_mode": "steer", "timezone": "Asia/Riyadh", "paused": False}
    assert (await client.patch("/v1/sessions/s", json={"queue_mode": None})).json()["timezone"] == "Asia/Riyadh"
    assert "followup, collect" in (await client.patch("/v1/sessions/s", json={"queue_mode": "x"})).text
    await client.post("/v1/sessions/s/say", json={"text": "A reminder"})
    fork = (await client.post("/v1/sessions/s/fork")).json()["session_id"]
    assert (await client.post("/v1/sessions/s/fork", json={"session_id": fork})).status_code == 409
    assert (await client.delete("/v1/sessions/s")).status_code == 204
    assert (await client.get("/v1/sessions/s/events")).json() == []
    assert (await client.post("/v1/sessions/s/fork")).status_code == 404


async def test_the_platforms_policy_lies_over_the_files_and_is_kept(client, world):
    policy = {"mode": "collect", "steer_max_messages": None}
    assert (await client.put("/v1/settings/queue", json=policy)).json() == {**policy, "debounce_ms": 0}
    for wrong in ({"mode": "sometimes"}, {"steer_join": "no place for it"}, {"debounce": 1}):
        assert (await client.put("/v1/settings/queue", json=wrong)).status_code == 422
    await world.start()
    assert await world.runtime.policies.platform() == policy


async def test_handles_complete_only_for_permitted_services(client):
    assert [h["handle"] for h in (await client.get("/v1/handles?prefix=@sa&role=customer")).json()] == ["salon"]
    assert (await client.get("/v1/handles?prefix=sa")).json() == []


@pytest.mark.parametrize(
    "headers", [{"host": "rebound.example"}, {"origin": "https://site.example"}, {"origin": "null"}, {"host": "["}]
)
async def test_with_no_key_other_sites_are_refused(client, world, headers):
    assert (await client.post(MESSAGES, json=message("hi"), headers=headers)).status_code == 403
    assert await world.runtime.events("s") == []


@pytest.mark.parametrize(
    ("keys", "given", "statuses"),
    [
        ({"TURNOUT_API_KEY": "a", "TURNOUT_ADMIN_KEY": "b"}, "a", [200, 401, 200]),
        ({"TURNOUT_API_KEY": "a", "TURNOUT_ADMIN_KEY": "b"}, "b", [401, 200, 200]),
        ({"TURNOUT_API_KEY": "a", "TURNOUT_ADMIN_KEY": "b"}, "c", [401, 401, 401]),
        ({"TURNOUT_API_KEY": "a"}, "a", [200, 403, 200]),
        ({"TURNOUT_ADMIN_KEY": "b"}, "b", [403, 200, 200]),
    ],
)
async def test_each_key_opens_its_own_routes(world, keys, given, statuses):
    await world.start()
    async with serving(world.runtime, **keys) as client:
        headers = {"authorization": f"Bearer {given}", "host": "turnout.example"}
        paths = ["/v1/sessions/s/events", "/v1/settings/queue", "/v1/unknown-writes"]
        assert [(await client.get(path, headers=headers)).status_code for path in paths] == statuses
        health = (await client.get("/healthz")).json()
        assert health == {"ready": True, "parts": {"database": "up"}, "config_hash": health["config_hash"]}


async def test_null_stands_for_a_field_that_is_left_out(client):
    body = {"text": "hello", "chips": None, "agent": None, "sender": {"id": "dana", "roles": None}}
    assert (await client.post(MESSAGES, json=body)).status_code == 202


async def test_a_body_that_is_not_marked_as_json_is_told_the_header(client):
    refused = await client.post(MESSAGES, content='{"text": "hello"}', headers={"Content-Type": "text/plain"})
    assert refused.status_code == 422
    assert "Content-Type: application/json" in refused.json()["error"]["message"]


async def test_a_request_that_outlasts_a_stopping_server_gets_503(world, monkeypatch):
    await world.start()
    monkeypatch.setattr(app, "_DRAIN_SECONDS", 0)
    monkeypatch.setattr(world.runtime, "erase", lambda *_, **__: gate())
    gate = Gate()
    async with httpx2.AsyncClient(trust_env=False) as patient:
        async with serving(world.runtime) as client:
            request = asyncio.create_task(patient.delete(f"{client.base_url}/v1/sessions/s", timeout=60))
            await gate.reached()
        assert (await request).status_code == 503
