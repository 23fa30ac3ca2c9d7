"""The queue, and what operators may do to a session."""

import asyncio
import json

import pytest

from tests.support.hosts import storage  # noqa: F401
from tests.support.platforms import stored, until
from tests.support.studio import LAYLA, NEEDS_A_MANAGER, OPERATORS, PLEA, SAMI, Pager, Routes
from tests.support.world import AT_FIVE, DANA, OMAR, World
from turnout.errors import ToolError
from turnout.server.studio import waiting


@pytest.fixture
async def hosted(storage, stack):  # noqa: F811
    world = World(storage)
    stack.push_async_callback(world.stop)
    return world


async def refused_replies(world, count):
    async def all_refused():
        return len(await world.runtime.parts.outbox.refused(1000)) == count

    await until(all_refused)


async def test_the_queue_has_every_kind_with_the_longest_wait_first(hosted, stack, monkeypatch):
    monkeypatch.setattr(waiting, "PAGE", 3)
    pager = Pager()
    config = {"handoff": {}, "operators": OPERATORS, "tool_keys": NEEDS_A_MANAGER, "own_channels": {"pager": pager}}
    world = await hosted.start(local=True, **config)
    world.salon.failures["book"] = ToolError("the connection dropped", lost=True)
    for session, texts in {
        "group": ["Book tomorrow at 5 pm", "yes"],
        "handed": ["Book a haircut tomorrow", PLEA],
        "asked": ["Cancel booking B-7", "yes"],
    }.items():
        for text in texts:
            await world.chat(text, session=session)
        world.clock.advance(10)
    await world.chat("hello", session="group", sender=OMAR)
    pager.trouble = "permanent"
    await world.runtime.say("pager:7", "Your order has left")
    await refused_replies(world, 1)
    layla = await Routes.of(stack, world.runtime, LAYLA)
    sami = layla.signed_in(SAMI)

    queue = await layla.get("queue")
    write, handoff, approval, reply = queue["items"] + (await layla.get("queue", offset=3))["items"]
    assert queue["counts"] == {"handoff": 1, "approval": 1, "write": 1, "reply": 1}
    assert (write["sender"], write["arguments"], queue["now"] - write["since"]) == ("dana", AT_FIVE, 30)
    assert "the connection dropped" in write["cause"]
    assert (handoff["preview"], handoff["gathered"][0]["arguments"]) == (PLEA, {"date": "2030-05-02"})
    assert (reply["text"], reply["cause"]) == ("Your order has left", "the pager is switched off")
    assert (await layla.get("queue", kind="approval"))["items"] == [approval]

    yes = {"decision": "approve", "role": "manager"}
    await sami.post("queue/answer", yes, approval=approval["id"], refused=403)
    await layla.post("queue/answer", yes, approval=approval["id"])
    await layla.post("queue/answer", yes, approval=approval["id"], refused=404)
    await world.told("asked")
    assert world.salon.made("cancel") == [{"booking_id": "B-7"}]
    await sami.post("attention/settle", {"outcome": "ok"}, write=write["id"])
    assert [event["by"] for event in await stored(world.runtime, "group", "call_settled")] == ["sami"]
    await sami.post("queue/dismiss", session="pager:7", reply=reply["seq"])
    await sami.post("attention/retry", session="pager:7", reply=reply["seq"], refused=404)
    assert (await layla.get("queue"))["items"] == [handoff]


async def test_two_operators_never_answer_one_customer(hosted, stack):
    world = await hosted.start(local=True, handoff={}, operators=OPERATORS)
    await world.chat(PLEA)
    layla = await Routes.of(stack, world.runtime, LAYLA)
    sami = layla.signed_in(SAMI)
    page = {"session": "s", "epoch": (await layla.get("session", session="s"))["epoch"]}

    def claim(key):
        return layla.client.post("/studio/api/session/claim", params=page, headers={"Authorization": f"Bearer {key}"})

    answers = [answer.status_code for answer in await asyncio.gather(claim(LAYLA), claim(SAMI))]
    assert sorted(answers) == [204, 409]
    (first, name), (second, other) = [(layla, "layla"), (sami, "sami")][:: 1 if answers[0] == 204 else -1]
    await second.post("session/say", {"text": "Me too"}, **page, refused=409)
    await second.call("PATCH", "session", {"paused": False}, **page, refused=409)
    await asyncio.gather(*(first.post("session/say", {"text": "Hello", "key": "k"}, **page) for _ in range(2)))
    await second.post("session/claim", taken_from=name, **page)
    await first.post("session/say", {"text": "Still me"}, **page, refused=409)
    assert (await first.get("session", session="s"))["holder"] == other
    await second.call("PATCH", "session", {"paused": False}, **page)
    await second.post("session/say", {"text": "One more thing"}, **page, refused=409)
    assert [(said["operator"], said["text"]) for said in await stored(world.runtime, "s", "said")] == [(name, "Hello")]
    assert await world.runtime.handoffs() == []
    await first.post("session/claim", handoff=True, **page, refused=409)  # From a queue that still shows it.

    await layla.post("session/claim", **page)  # A takeover with no handoff has a holder too.
    await layla.call("PATCH", "session", {"queue_mode": "steer"}, **page)
    await sami.post("session/claim", **page, refused=409)


async def test_a_page_on_an_erased_session_brings_nothing_back(world, stack):
    await world.start(local=True)
    session = "playground:1"
    await world.chat("hello", session=session)
    routes = await Routes.of(stack, world.runtime)
    page = {"session": session, "epoch": (await routes.get("session", session=session))["epoch"]}

    async def all_are_refused():
        await routes.post("session/say", {"text": "Hello"}, **page, refused=404)
        await routes.post("playground/messages", {"text": "Hello"}, **page, refused=404)
        await routes.post("session/claim", **page, refused=404)
        await routes.call("PATCH", "session", {"queue_mode": "steer"}, **page, refused=404)
        await routes.call("DELETE", "session", **page, refused=404)

    await world.runtime.erase(session)
    await all_are_refused()
    await routes.post("session/say", {"text": "Hello"}, session=session, refused=404)
    assert await world.runtime.events(session) == []
    await world.chat("I am someone else", session=session)
    later = await world.runtime.events(session)
    await all_are_refused()
    assert await world.runtime.events(session) == later


async def test_an_unknown_write_stays_in_the_queue_when_its_session_is_erased(world, stack):
    await world.start(local=True)
    world.salon.failures["book"] = ToolError("lost", lost=True)
    await world.runtime.invoke("book", AT_FIVE, sender=DANA)
    await world.runtime.erase_sender("dana")
    routes = await Routes.of(stack, world.runtime)
    [item] = (await routes.get("queue"))["items"]
    assert (item["tool"], item["epoch"], "dana" in json.dumps(item)) == ("book", None, False)
    assert [write["id"] for write in (await routes.get("attention"))["writes"]] == [item["id"]]


async def test_settings_conflict_and_a_long_hold_is_released(hosted, stack):
    world = await hosted.start(local=True, operators=OPERATORS)
    admin = await Routes.of(stack, world.runtime, "admin", TURNOUT_ADMIN_KEY="admin")
    mistake = {"mode": "collect", "debounce_ms": 86_400_000, "debounce_max_ms": 86_400_000}
    await admin.signed_in(LAYLA).call("PUT", "settings", mistake, refused=403)

    def save(policy):
        headers = {"Authorization": "Bearer admin"}
        return admin.client.put("/studio/api/settings", params={"expected": "{}"}, json=policy, headers=headers)

    answers = await asyncio.gather(save(mistake), save(mistake | {"mode": "steer"}))
    assert sorted(answer.status_code for answer in answers) == [204, 409]
    receipt = await world.send("What are your hours?")
    assert await world.runtime.result("s", receipt.message_id, wait=False) is None
    await admin.call("PUT", "settings", {}, expected=json.dumps((await admin.get("settings"))["overrides"]))
    assert (await world.result(receipt)).tool == "hours"
