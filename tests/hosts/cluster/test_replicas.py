"""Everything works from any replica."""

import asyncio

from tests.support.cluster import workflow_of
from tests.support.hosts import shared_servers
from tests.support.world import DANA, Gate, outcomes
from turnout.conversation.events import ReplyRefused
from turnout.hosts.cluster import peers
from turnout.testing import Call, Say


async def test_a_message_through_one_replica_steers_a_turn_on_another(replica):
    gate, rest = Gate(Call("leave_note", text="at 5")), [Call("leave_note", text="at 6"), Say("noted")]
    first = await replica(gate, *rest, queue={"mode": "steer"})
    opening = await first.send("note that I come at 5")
    await gate.reached()
    second = await replica(queue={"mode": "steer"})
    second.model.steps = first.model.steps  # Either may take the later steps.
    steer = await second.send("no, 6")
    gate.open()
    result = await second.result(steer)
    assert (steer.verdict, result.joined, result.turn_id) == ("steered", True, (await first.result(opening)).turn_id)
    assert outcomes(result) == [("leave_note", "skipped"), ("leave_note", "ok")]
    assert first.salon.made("leave_note") + second.salon.made("leave_note") == [{"text": "at 6"}]


async def test_messages_that_race_through_two_replicas_each_get_one_turn(replica):
    worlds = [await replica(*[Say("ok")] * 6) for _ in range(2)]
    sent = [world.send(f"message {n}", message_id=f"m{n}") for n in range(6) for world in worlds]
    receipts = await asyncio.gather(*sent)
    assert sum(receipt.duplicate for receipt in receipts) == 6
    await worlds[0].check_promises()
    assert sum(len(world.model.requests) for world in worlds) == 6


async def test_live_events_and_erasure_reach_another_replica_with_no_polling(replica, monkeypatch):
    monkeypatch.setattr(peers, "_POLL_SECONDS", 3600)
    first, second = await replica(), await replica()
    await first.runtime.say("s", "one")
    events = second.runtime.follow("s")
    assert (await anext(events))["text"] == "one"
    await first.runtime.say("s", "two")
    assert (await asyncio.wait_for(anext(events), 30))["text"] == "two"
    await first.runtime.erase("s")
    assert await asyncio.wait_for(anext(events, "ended"), 30) == "ended"


async def test_the_poll_finds_a_change_that_nobody_told_of(replica, monkeypatch):
    monkeypatch.setattr(peers, "_POLL_SECONDS", 0.05)
    first, second = await replica(), await replica()
    first.runtime.parts.journal.listeners.clear()
    events = second.runtime.follow("s")
    for text in ("one", "two", "three"):
        await first.runtime.say("s", text)
        assert (await asyncio.wait_for(anext(events), 30))["text"] == text


async def test_settings_made_on_one_replica_hold_on_another(replica):
    first, second = await replica(), await replica()
    assert await second.runtime.policies.platform() == {}
    await first.runtime.policies.set_platform({"mode": "collect", "debounce_ms": 5000})
    assert [(await second.send(text)).verdict for text in "ab"] == ["queued", "collected"]


async def test_a_replica_that_last_saw_no_session_does_not_refuse_its_events(replica):
    first, second = await replica(), await replica()
    journal = second.runtime.parts.journal
    assert (await journal.state("s")).seq == 0
    await first.runtime.say("s", "hello")
    assert await journal.record("s", ReplyRefused(at=0, reply_id=1, reason="blocked"))


async def test_a_stopping_replica_hands_its_turn_over(replica):
    gate = Gate()
    first = await replica(Call("hours"), gate)
    receipt = await first.send("What are your hours?")
    await gate.reached()
    second = await replica(Say("9 to 9"))
    await first.stop()
    assert (await second.result(receipt)).reply == "9 to 9"
    assert (len(first.salon.calls), second.salon.calls) == (1, [])


async def test_a_message_whose_replica_died_before_waking_anyone_still_runs(replica, monkeypatch):
    monkeypatch.setattr("turnout.hosts.cluster.host._SWEEP_SECONDS", 0.05)
    first, second = await replica(), await replica(Say("found"))

    async def never(_session):
        pass

    monkeypatch.setattr(first.runtime.parts.host, "wake", never)
    first.model.steps = second.model.steps
    receipt = await first.runtime.send("s", "hello", sender=DANA)
    assert (await second.result(receipt)).reply == "found"


async def test_deployments_on_one_temporal_do_not_take_each_others_work(replica):
    ours = await replica(*[Say("ours")] * 3)
    theirs = await replica(*[Say("theirs")] * 3, storage={"database": shared_servers()[0].new_database()})
    for _ in range(3):
        results = await asyncio.gather(ours.chat("hi"), theirs.chat("hi"))
        assert [result.reply for result in results] == ["ours", "theirs"]
    assert len({(await (await workflow_of(world)).describe()).task_queue for world in (ours, theirs)}) == 2
