import asyncio
import json
import re
import sys
from pathlib import Path

import httpx2

from tests.support.serving import serving
from tests.support.studio import Routes, start_demo
from turnout import Runtime
from turnout.evaluation.cases import read_cases
from turnout.server.studio import api

ADMIN, BACK_END = {"Authorization": "Bearer admin"}, {"Authorization": "Bearer back-end"}
API_ROUTES = [
    (method, f"/studio/api{route.path}") for one in api.ROUTERS for route in one.routes for method in route.methods
]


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


async def test_tools_are_found_by_role_by_an_arabic_title_and_by_an_alias(stack):
    def service(prefix, **more):
        tools = {f"{prefix}_{n}": {"description": "Read", "http": {"method": "GET", "path": "/"}} for n in range(150)}
        tools[f"{prefix}_149"]["title"] = {"en": "Invoices", "ar": f"إصدار الفواتير {prefix}"}
        return {"base_url": "http://127.0.0.1", "tools": tools, **more}

    services = {"sales": service("s", aliases=["المبيعات"]), "stock": service("k")}
    config = {"version": 1, "routing": {"encoder": "none"}, "roles": {"clerk": ["s_7", "k_140"]}, "services": services}
    routes = await Routes.of(stack, await stack.enter_async_context(Runtime.open(config)))

    async def found(**query):
        return [tool["id"] for tool in (await routes.get("catalog/tools", **query))["tools"]]

    assert await found(role="clerk") == ["s_7", "k_140"]
    assert await found(search="اصدار الفواتير") == ["s_149", "k_149"]
    assert await found(search="@المبيعات", role="clerk") == ["s_7"]


async def test_every_starter_button_is_understood(world, stack):
    await world.start(local=True, tool_keys={"availability": {"examples": ["hello", "Any free slots on Monday?"]}})
    for runtime in (world.runtime, await start_demo(stack)):
        starters = await (await Routes.of(stack, runtime)).get("playground/examples", agent="default")
        assert len(starters) >= 3
        for text in starters:
            result = await runtime.chat(text, text)
            assert (bool(result.tool), result.error) == (True, None), text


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
