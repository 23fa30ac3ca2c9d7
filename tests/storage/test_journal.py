"""The journal's cache, and its commits."""

import asyncio
import gc
import tracemalloc

import turnout
from turnout import Decision, Runtime
from turnout.conversation.events import Said


class Echo:
    async def decide(self, context):
        return Decision(reply="heard")


async def test_a_session_that_is_in_use_is_not_evicted(world):
    await world.start(decider=Echo())
    runtime = world.runtime
    runtime.parts.journal.cached_sessions = 2

    async def follow(session):
        async for _ in runtime.follow(session):
            pass

    async def say_twice(session):
        await runtime.say(session, "one")
        await runtime.say(f"new-{session}", "two")

    async def customer(session):
        following = asyncio.create_task(follow(session))
        _, receipt = await asyncio.gather(say_twice(session), world.send("hello", session=session))
        result = await asyncio.wait_for(runtime.result(session, receipt.message_id), 20)
        following.cancel()
        return result.reply

    assert await asyncio.gather(*(customer(f"s{number}") for number in range(60))) == ["heard"] * 60
    await world.check_promises()


async def test_a_commit_whose_caller_gave_up_is_seen_and_told_of(world):
    await world.start()
    journal, told = world.runtime.parts.journal, []
    await world.runtime.say("s", "one")
    journal.listeners.append(lambda _, events: told.extend(event.text for event in events))
    async with journal.store.database._writing:  # The disk is slow.
        saying = asyncio.create_task(world.runtime.say("s", "two"))
        while not journal.store.database._queue:  # noqa: ASYNC110
            await asyncio.sleep(0)
        saying.cancel()
        await asyncio.sleep(0)
        reading = asyncio.create_task(journal.state("s"))
        await journal.store.state("s")
    await asyncio.gather(saying, reading, return_exceptions=True)
    assert ((await journal.state("s")).seq, told) == (2, ["two"])


async def test_a_follow_up_shares_its_events_commit(world):
    await world.start()
    journal, commits = world.runtime.parts.journal, []
    journal.listeners.append(lambda _, events: commits.append([event.text for event in events]))

    async def repeat(state, transcript):
        return Said(at=0, text=transcript.history[-1].reply + (await journal.event("s", state.seq)).text)

    await journal.record("s", Said(at=0, text="a"), then=repeat)
    assert commits == [["a", "aa"]]
    assert [turn.reply for turn in (await journal.view("s"))[1].history] == ["a", "aa"]


async def test_an_idle_session_keeps_no_large_result_in_memory(tmp_path):
    @turnout.tool(effect="read")
    def export():
        """Exports everything."""
        return [{"row": f"entry {number} of the export"} for number in range(3000)]

    class Exports:
        async def decide(self, context):
            return Decision(reply="exported") if context.steps else Decision([turnout.Call("export")])

    config = {"version": 1, "routing": {"encoder": "none"}}
    async with Runtime.open(config, database=tmp_path / "turnout.db", tools=[export], decider=Exports()) as runtime:
        await runtime.chat("warming up", "export")
        tracemalloc.start()
        try:
            for session in "abcd":
                assert (await runtime.chat(session, "export")).calls[0].outcome == "ok"
            await runtime.fork("a")
            gc.collect()
            kept = tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()
        assert kept < 500_000  # One such result takes 800,000 bytes.
        _, transcript = await runtime.parts.journal.view("a")
        assert "entry 2999" in str(transcript.history)
