import asyncio
import json
import re
import sys
from pathlib import Path

import httpx2

from tests.support.hosts import storage  # noqa: F401
from tests.support.serving import serving
from tests.support.world import World
from turnout import Runtime, Sender
from turnout.evaluation.cases import read_cases
from turnout.server.studio import api, sessions

ADMIN, BACK_END = {"Authorization": "Bearer admin"}, {"Authorization": "Bearer back-end"}
API_ROUTES = [(method, f"/studio{route.path}") for route in api.router.routes for method in route.methods]


async def client_of(stack, runtime, **keys):
    return await stack.enter_async_context(serving(runtime, **keys))


async def test_every_route_needs_the_admin_key(world, stack):
    await world.start(local=True)
    client = await client_of(stack, world.runtime, TURNOUT_ADMIN_KEY="admin", TURNOUT_API_KEY="back-end")
    assert len(API_ROUTES) > 10
    for method, path in [*API_ROUTES, ("GET", "/studio")]:
        for headers in ({}, BACK_END):
            assert (await client.request(method, path, headers=headers)).status_code == 401, path
    assert (await client.get("/studio", headers=ADMIN)).status_code == 200
    assert "key-form" in (await client.get("/studio")).text
    assert "/studio" not in (await client.get("/openapi.json")).text

    closed = await client_of(stack, world.runtime, TURNOUT_API_KEY="back-end")
    for path in ("/studio", "/studio/api/sessions"):
        assert (await closed.get(path, headers=BACK_END)).status_code == 403


async def test_another_site_can_neither_act_nor_frame(world, stack):
    await world.start(local=True)
    await world.chat("What are your hours?")
    client = await client_of(stack, world.runtime)
    for method, path in API_ROUTES:
        response = await client.request(method, path, params={"session": "s"}, headers={"Origin": "https://a.example"})
        assert response.status_code == 403, path
    assert await world.runtime.events("s")
    page = await client.get("/studio/", follow_redirects=True)
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert (await client.get("/studio/static/..%2Froutes.py")).status_code == 404
    assert (await client.get("/studio/api/sessions")).headers["Cache-Control"] == "no-store"


async def test_the_playground_cannot_write_in_a_customers_session(world, stack):
    await world.start(local=True)
    client = await client_of(stack, world.runtime)
    response = await client.post("/studio/api/playground/messages?session=s", json={"text": "yes"})
    assert response.status_code == 422
    assert await world.runtime.events("s") == []


async def test_listing_and_searching_on_each_host(storage, stack, monkeypatch):  # noqa: F811
    monkeypatch.setattr(sessions, "PAGE", 3)
    world = World(storage)
    stack.push_async_callback(world.stop)
    await world.start(local=True)
    for session, sender, text in [
        ("web:1", "dana", "What are your hours?"),
        ("web:2", "danial", "أُرِيد مَساج"),
        ("web_3", "omar", "100% sure"),
        ("web:10", "omar", "hello"),
    ]:
        await world.chat(text, session=session, sender=Sender(sender))
    await world.runtime.invoke("hours", idempotency_key="kept")
    client = await client_of(stack, world.runtime)

    async def listed(**params):
        return (await client.get("/studio/api/sessions", params=params)).json()

    async def found(search):
        return sorted(session["id"] for session in (await listed(search=search))["sessions"])

    first = await listed()
    last = first["sessions"][-1]
    second = await listed(before_at=last["active_at"], before_id=last["id"])
    assert (first["more"], second["more"]) == (True, False)
    previews = [(session["id"], session["preview"]) for session in first["sessions"] + second["sessions"]]
    assert len(previews) == 4
    assert dict(previews)["web:10"] == "hello"
    assert await found(" web:1 ") == ["web:1", "web:10"]
    assert await found("web_") == await found("%") == ["web_3"]
    assert await found("dan") == ["web:1", "web:2"]
    assert await found("HOURS") == ["web:1"]
    assert await found("اريد مساج") == ["web:2"]
    assert len(await found("invoke:")) == 1
    for bad in ("a\0", "a" * 300):
        assert (await listed(search=bad))["error"]["code"] == "REQUEST_INVALID"


async def test_a_case_carries_its_history_and_permissions(world, stack, tmp_path):
    await world.start(local=True, roles={"customer": ["hours", "availability"]})
    await world.chat("What are your hours?")
    await world.chat("Any free slots on Monday?")
    await world.chat("thanks")
    ended = [event["id"] for event in await world.runtime.events("s") if event["type"] == "turn_ended"]
    client = await client_of(stack, world.runtime)
    response = await client.post(f"/studio/api/session/case?session=s&ended={ended[1]}", json={"tools": []})
    (tmp_path / "case.jsonl").write_bytes(response.content)
    [case] = read_cases(tmp_path / "case.jsonl", world.runtime.parts.catalog, labelled=True)
    assert (case.message, case.tools, case.permitted) == ("Any free slots on Monday?", [], ["availability", "hours"])
    assert [(turn.role, turn.tool) for turn in case.history] == [("user", None), ("assistant", "hours")]
    assert case.now.isoformat() == "2030-05-01T09:00:00+00:00"
    assert (await client.post("/studio/api/session/case?session=s&ended=1", json={"tools": []})).status_code == 404


async def test_the_catalog_is_paged_and_shows_no_secret(stack):
    tools = {
        f"report_{number}": {"description": f"Report number {number}", "http": {"method": "GET", "path": "/s3cret"}}
        for number in range(120)
    }
    service = {
        "base_url": "http://127.0.0.1/s3cret",
        "auth": {"bearer": "s3cret"},
        "bind": {"tenant": {"value": "s3cret"}},
        "tools": tools,
    }
    config = {
        "version": 1,
        "routing": {"encoder": "none"},
        "roles": {"auditor": ["report_119"]},
        "services": {"reports": service, "unreached": {"description": "No role has it"}},
    }
    client = await client_of(stack, await stack.enter_async_context(Runtime.open(config)))
    answers = {
        name: (await client.get(f"/studio/api/catalog/{name}")).json()
        for name in ("services", "tools", "tools?offset=100", "tools?search=NUMBER+119", "warnings")
    }
    assert "s3cret" not in json.dumps(answers)
    assert [(found["tools"], found["roles"]) for found in answers["services"]] == [(120, ["auditor"]), (0, [])]
    assert [len(answers[name]["tools"]) for name in ("tools", "tools?offset=100")] == [50, 20]
    [tool] = answers["tools?search=NUMBER+119"]["tools"]
    assert (tool["roles"], tool["bound"]) == (["auditor"], ["tenant"])
    assert "services.unreached: no role permits it" in answers["warnings"]


async def test_demo_web_serves_studio():
    turnout = Path(sys.executable).with_name("turnout")
    demo = await asyncio.create_subprocess_exec(turnout, "demo", "--web", "--port", "0", stdout=asyncio.subprocess.PIPE)
    try:
        [url] = re.findall(r"http://127\.0\.0\.1:\d+/studio", (await demo.stdout.readline()).decode())
        async with httpx2.AsyncClient(timeout=60, trust_env=False) as client:
            assert "Turnout Studio" in (await client.get(url)).text
            assert (await client.get(f"{url}/api/catalog/services")).json()[0]["name"] == "booking"
    finally:
        demo.terminate()
    assert await demo.wait() == 0
