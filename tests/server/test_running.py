"""What a team uses to run it: operators, approvals, handoffs, erasure, rate limits, metrics and mounting."""

import asyncio
import base64
from contextlib import asynccontextmanager

import httpx2
import pytest
from fastapi import FastAPI
from prometheus_client.parser import text_string_to_metric_families

from tests.support.desk import open_desk, told, write_desk
from tests.support.hosts import storage  # noqa: F401
from tests.support.serving import check_against_document, serving
from turnout import ConfigError
from turnout.integrations.asgi import create_app
from turnout.testing import ManualClock

OPERATORS = {"mona": {"key": "mona-key", "roles": ["manager"]}, "sami": {"key": "sami-key"}}
MANAGER = {"id": "lina", "roles": ["manager"]}


def key(name):
    return {"authorization": f"Bearer {name}-key"}


@asynccontextmanager
async def served(folder, storage=None, **more):  # noqa: F811
    async with (
        open_desk(folder, storage, operators=OPERATORS, **more) as (runtime, made),
        serving(runtime, TURNOUT_API_KEY="api-key", TURNOUT_ADMIN_KEY="admin-key") as http,
    ):
        await check_against_document(http)
        http.headers.update(key("api"))
        yield http, runtime, made


def send(http, text, session="s", sender="dana", **more):
    body = {"text": text, "sender": {"id": sender, "roles": ["customer"]}, **more}
    return http.post(f"/v1/sessions/{session}/messages?wait=true", json=body)


async def await_approval(http):
    asked = (await send(http, "Refund 600 of order A-1")).json()
    result = (await send(http, "yes", reply_to=asked["confirmation"]["id"])).json()
    [approval] = (await http.get("/v1/approvals")).json()
    assert (result["status"], result["approvals"]) == ("needs_approval", [approval["id"]])
    assert approval.keys() == {"id", "session_id", "sender", "tool", "arguments", "role", "expires_at"}
    return f"/v1/approvals/{approval['id']}"


async def last_event(runtime, kind):
    return [event for event in await runtime.events("s") if event["type"] == kind][-1]


async def test_an_operator_with_the_role_approves_once_and_is_recorded(tmp_path, storage):  # noqa: F811
    async with served(tmp_path, storage) as (http, runtime, made):
        path = await await_approval(http)
        for holder, by, status in [
            ("api", None, 422),
            ("api", {"id": "dana", "roles": ["manager"]}, 403),
            ("sami", None, 403),
            ("sami", {"id": "sami", "roles": ["manager"]}, 403),
            ("sami", MANAGER, 403),
            ("admin", MANAGER, 401),
            ("mona", None, 204),
        ]:
            answer = await http.post(path, json={"decision": "approve", "by": by}, headers=key(holder))
            assert (holder, by, answer.status_code) == (holder, by, status)
        await told(runtime, "s")
        assert (await http.post(path, json={"decision": "approve", "by": MANAGER})).status_code in (404, 409)
        assert (made, (await last_event(runtime, "approval_answered"))["by"]["id"]) == (["refund A-1 600"], "mona")


async def test_the_application_rejects_for_a_manager_and_the_customer_hears_why(tmp_path):
    async with served(tmp_path) as (http, runtime, made):
        rejection = {"decision": "reject", "by": MANAGER, "reason": "The kettle was used."}
        assert (await http.post(await await_approval(http), json=rejection)).status_code == 204
        assert "The kettle was used." in await told(runtime, "s")
        assert (made, (await http.get("/v1/approvals")).json()) == ([], [])


async def test_a_handoff_is_listed_claimed_by_writing_and_ended_by_unpausing(tmp_path):
    async with served(tmp_path) as (http, runtime, _):
        assert (await send(http, "I want to talk to a human")).json()["status"] == "handed_off"
        await http.post("/v1/sessions/s/say", json={"text": "Your parcel has left."})
        [handoff] = (await http.get("/v1/handoffs", headers=key("sami"))).json()
        assert (handoff["session_id"], handoff["sender"], handoff["claimed_by"]) == ("s", "dana", None)
        await http.post("/v1/sessions/s/say", json={"text": "Sami here.", "by": "sami"})
        said = await last_event(runtime, "said")
        assert (said["by"], said["operator"]) == ("operator", "sami")
        assert (await http.get("/v1/handoffs")).json()[0]["claimed_by"] == "sami"
        await http.patch("/v1/sessions/s", json={"paused": False, "by": "sami"})
        assert (await http.get("/v1/handoffs")).json() == []


async def test_a_reload_withdraws_an_operator_and_never_opens_the_server(tmp_path):
    async with open_desk(tmp_path, operators=OPERATORS) as (runtime, _), serving(runtime) as http:
        assert [(await http.get("/v1/handoffs", headers=key(n))).status_code for n in ("mona", "x")] == [200, 401]
        assert (await http.post("/v1/reload", headers=key("mona"))).status_code == 403
        await runtime.reload(write_desk(tmp_path))
        assert (await http.get("/v1/handoffs", headers=key("mona"))).status_code == 403


async def test_a_sender_is_erased_with_their_forks_and_the_eraser_is_recorded(tmp_path, storage):  # noqa: F811
    async with served(tmp_path, storage) as (http, runtime, _):
        await asyncio.gather(send(http, "Show my orders", sender="a/b"), send(http, "Show my orders", "other", "omar"))
        await runtime.fork("s", "copy")
        assert (await http.delete("/v1/senders/a%2Fb?by=lina", headers=key("mona"))).status_code == 204
        assert [bool(await runtime.events(session)) for session in ("s", "copy", "other")] == [False, False, True]
        assert (await http.delete("/v1/senders/a%2Fb")).status_code == 204
        await http.delete("/v1/sessions/other?by=lina")
        erasers = await runtime.parts.journal.store.database.fetch("SELECT operator FROM turnout_erasures")
        assert sorted(name for (name,) in erasers) == ["lina", "mona", "mona"]


async def test_one_sender_s_flood_is_refused_until_the_minute_has_passed(tmp_path):
    clock = ManualClock("2030-05-01T09:00Z")
    async with served(tmp_path, {"clock": clock}, limits={"messages_per_minute": 2}) as (http, runtime, _):
        await send(http, "hi", message_id="first")
        clock.advance(20)
        await send(http, "hi", "another")
        refused = await send(http, "hi", "third")
        assert (refused.status_code, refused.json()["error"]["code"]) == (429, "RATE_LIMITED")
        assert (refused.headers["retry-after"], await runtime.events("third")) == ("40", [])
        chat = {"model": "default", "user": "dana", "messages": [{"role": "user", "content": "hi"}]}
        assert (await http.post("/v1/chat/completions", json=chat)).headers["retry-after"] == "40"
        assert (await send(http, "hi", message_id="first")).status_code == 200
        assert (await send(http, "hi", sender="omar")).status_code == 200
        clock.advance(40)
        assert (await send(http, "hi", "third")).status_code == 200


async def test_prometheus_reads_the_metrics_with_either_key(tmp_path):
    async with served(tmp_path) as (http, _, _):
        await await_approval(http)
        await send(http, "I want to talk to a human", "other", "omar")
        answers = [await http.get("/metrics", headers=key(name)) for name in ("api", "admin", "mona")]
    assert [answer.status_code for answer in answers] == [200, 200, 401]
    families = text_string_to_metric_families(answers[0].text)
    values = {(sample.name, *sample.labels.values()): sample.value for family in families for sample in family.samples}
    assert [values["turnout_queue_size", queue] for queue in ("approvals", "handoffs", "inbox")] == [1, 1, 0]
    assert values["turnout_queue_age_seconds", "approvals"] > 0
    assert values["turnout_turns_total", "handed_off"] >= 1


async def test_a_reminder_is_queued_once_and_can_be_withdrawn(tmp_path):
    clock = ManualClock("2030-05-01T09:00Z")
    async with served(tmp_path, {"clock": clock}) as (http, runtime, _):
        for name in ("a/1", "b", "b"):
            reminder = {"text": f"Reminder {name}", "key": name, "at": "2030-05-01T10:00:00Z"}
            assert (await http.post("/v1/sessions/s/say", json=reminder)).status_code == 204
        assert [(await http.delete("/v1/reminders/a%2F1")).status_code for _ in range(2)] == [204, 404]
        clock.advance(3600)
        assert await anext(event["text"] async for event in runtime.follow("s") if "text" in event) == "Reminder b"


async def test_an_attached_page_comes_back_only_as_a_download(tmp_path):
    page = {"data": base64.b64encode(b"<script></script>").decode(), "media_type": "text/html", "name": "a\r\n.html"}
    async with served(tmp_path) as (http, runtime, _):
        assert (await send(http, "", attachments=[page])).status_code == 200
        [stored] = (await last_event(runtime, "message_received"))["attachments"]
        file = await http.get(f"/v1/sessions/s/attachments/{stored['id']}")
        assert (file.content, file.headers["content-type"]) == (b"<script></script>", "application/octet-stream")
        assert (await http.get(f"/v1/sessions/other/attachments/{stored['id']}")).status_code == 404
        for broken in ("abc", "not base64!!"):
            assert (await send(http, "", attachments=[{"data": broken}])).status_code == 422


async def test_the_server_mounts_in_another_app_only_with_a_key(tmp_path, monkeypatch):
    async with open_desk(tmp_path) as (runtime, _):
        with pytest.raises(ConfigError, match="TURNOUT_API_KEY"):
            create_app(runtime)
        monkeypatch.setenv("TURNOUT_API_KEY", "api-key")
        monkeypatch.setenv("TURNOUT_ADMIN_KEY", "admin-key")
        (app := FastAPI()).mount("/my assistant", create_app(runtime))
        async with httpx2.AsyncClient(transport=httpx2.ASGITransport(app), base_url="http://shop/my assistant") as http:
            assert (await send(http, "Show my orders")).status_code == 401
            http.headers.update(key("api"))
            assert (await send(http, "Show my orders", "a%2Fb")).json()["tool"] == "my_orders"
            page = await http.get("/studio/", headers=key("admin"), follow_redirects=True)
        assert (page.status_code, bool(await runtime.events("a/b"))) == (200, True)
