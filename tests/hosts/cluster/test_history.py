"""What Temporal keeps of a session: little, nothing personal, and nothing that an upgrade cannot replay."""

import asyncio
import json
import os
import socket
from pathlib import Path

import pytest
from temporalio.client import WorkflowExecutionStatus, WorkflowHistory
from temporalio.worker import Replayer

from tests.support.cluster import eventually, workflow_of
from tests.support.world import Gate
from turnout import Sender
from turnout.effects.worker import Worker
from turnout.hosts.cluster.workflow import SessionWorkflow
from turnout.testing import Call, Say

RECORDED = Path(__file__).parent / "histories"


async def replays(handle, name):
    """With RECORD_HISTORIES=FOLDER, also saves the history, to be added to those that later versions must replay."""
    history = await handle.fetch_history()
    await Replayer(workflows=[SessionWorkflow]).replay_workflow(history)
    if folder := os.environ.get("RECORD_HISTORIES"):
        anonymous = json.loads(history.to_json().replace(f"@{socket.gethostname()}", "@worker"))
        await asyncio.to_thread(Path(folder, f"{name}.json").write_text, json.dumps(anonymous) + "\n")
    return history


async def test_nothing_personal_enters_the_history_and_an_idle_session_has_no_workflow(replica, monkeypatch):
    perform, failures = Worker.perform, [RuntimeError("private failure")]

    async def failing_once(*arguments):
        if failures:
            raise failures.pop()
        await perform(*arguments)

    monkeypatch.setattr(Worker, "perform", failing_once)
    gate = Gate([Call("hours"), Call("leave_note", text="private note")])
    world = await replica(gate, Say("private reply"))
    session, sender = "+15550100", Sender("private sender")
    receipt = await world.send("private text", session=session, sender=sender, message_id="private id")
    await gate.reached()
    workflow = await workflow_of(world, session)
    stored = (await workflow.describe()).raw_description.SerializeToString()
    gate.open()
    assert (await world.result(receipt, session)).reply == "private reply"
    await workflow.result()
    stored += b"".join(event.SerializeToString() for event in (await workflow.fetch_history()).events)
    assert all(word in stored for word in (b"RuntimeError", b"read", b"write"))
    assert not any(word in stored for word in (b"private", b"15550100", b"leave_note", b"09:00"))


async def test_a_long_quiet_time_is_a_timer_that_a_message_restarts(replica):
    world = await replica(Call("hours"), Say("both"), queue={"mode": "collect", "debounce_ms": 1500})
    await world.send("one")
    workflow = await workflow_of(world)

    async def timers():
        return sum(
            event.HasField("timer_started_event_attributes") for event in (await workflow.fetch_history()).events
        )

    await eventually(timers)
    before = await timers()
    receipt = await world.send("two")

    async def restarted():
        return await timers() > before

    await eventually(restarted)
    world.clock.advance(2)
    assert (await world.result(receipt)).reply == "both"
    await workflow.result()
    await replays(workflow, "quiet_time")


async def test_a_session_that_stays_busy_continues_as_new(replica):
    gate = Gate(Say("first"))
    world = await replica(gate, *[Call("hours"), Say("9 to 9")] * 8)
    await world.send("hello")
    await gate.reached()
    latest = await workflow_of(world)
    first_run = await workflow_of(world, run_id=(await latest.describe()).run_id)
    for _ in range(8):
        await world.send("What are your hours?")
    gate.open()
    await world.check_promises()
    assert (await first_run.describe()).status == WorkflowExecutionStatus.CONTINUED_AS_NEW
    assert len((await replays(first_run, "continued_as_new")).events) < 150


@pytest.mark.parametrize("path", sorted(RECORDED.glob("*/*.json")), ids=lambda path: f"{path.parent.name}-{path.stem}")
async def test_the_histories_of_earlier_versions_replay(path):
    history = WorkflowHistory.from_json(path.stem, path.read_text())
    await Replayer(workflows=[SessionWorkflow]).replay_workflow(history)
