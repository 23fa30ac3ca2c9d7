import asyncio
import sys
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.hosts import cluster_storage, storage  # noqa: F401
from tests.support.platforms import BARE, Pager, stored, until
from tests.support.serving import serving
from tests.support.world import AT_FIVE, Gate
from turnout import DeliveryError, RequestError, Runtime
from turnout.language.ar import channels as arabic
from turnout.language.en.channels import OnChannels
from turnout.testing import Call, Say

OPT_OUT = {**BARE, "channels": {"pager": {"opt_out": True}}}


def later(clock, seconds):
    return datetime.fromtimestamp(clock.now() + seconds, UTC)


async def reasons(runtime, session):
    return [event["reason"] for event in await stored(runtime, session, "reply_refused")]


async def test_a_reminder_comes_at_its_time_once_unless_withdrawn_expired_or_erased(storage, clock):  # noqa: F811
    pager = Pager()
    async with Runtime.open(BARE, channels={"pager": pager}, clock=clock, **storage) as runtime:
        for text in ("At five.", "A repeated request."):
            await runtime.say("pager:7", text, at=later(clock, 60), key="visit")
        await runtime.say("pager:7", "Withdrawn.", at=later(clock, 10), key="other")
        await runtime.say("pager:7", "Stale.", at=later(clock, 20), expires_at=later(clock, 30))
        await runtime.say("pager:8", "Erased.", at=later(clock, 10))
        assert [await runtime.unsay("other") for _ in range(2)] == [True, False]
        await runtime.say("pager:7", "Moved.", at=later(clock, 61), key="other")
        await runtime.erase("pager:8")
        clock.advance(59)
        [reason] = await until(lambda: reasons(runtime, "pager:7"))
        assert ("expired" in reason, await stored(runtime, "pager:7", "said")) == (True, [])
        clock.advance(2)
        await until(lambda: len(pager.sent) == 2)
        await runtime.say("pager:7", "Its key was used.", key="visit")
        await runtime.say("pager:7", "Now.", key="now")
        assert len(await stored(runtime, "pager:7", "said")) == 3
        await until(lambda: len(pager.sent) == 3)
        assert (await runtime.unsay("visit"), await runtime.events("pager:8")) == (False, [])
    assert [reply.text for reply in pager.sent] == ["At five.", "Moved.", "Now."]


async def test_replicas_say_each_reminder_once(cluster_storage, clock):  # noqa: F811
    pager = Pager()
    options = {"channels": {"pager": pager}, "clock": clock, **cluster_storage}
    async with Runtime.open(BARE, **options) as one, Runtime.open(BARE, **options) as other:
        for number in range(10):
            await (one, other)[number % 2].say(f"pager:{number}", "Soon.", at=later(clock, 5))
        clock.advance(5)
        await until(lambda: len(pager.sent) >= 10)
    assert sorted(reply.chat for reply in pager.sent) == list("0123456789")


async def test_a_reminder_and_an_opt_out_survive_a_kill(tmp_path, clock):
    program = f"""if True:
        import asyncio, datetime, sys
        from tests.support.platforms import Pager
        from turnout import Runtime
        async def main():
            async with Runtime.open({OPT_OUT}, channels={{"pager": Pager()}}, database=sys.argv[1]) as runtime:
                at = datetime.datetime.fromisoformat("{later(clock, 60)}")
                for chat in "123":
                    await runtime.say(f"pager:{{chat}}", "At five.", at=at, key=chat)
                await runtime.unsay("2")
                await runtime.receive("pager", "3", "STOP", message_id="1")
                print(flush=True)
                await asyncio.Event().wait()
        asyncio.run(main())"""
    database, pager = tmp_path / "turnout.db", Pager()
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", program, database, stdout=-1)
    assert await process.stdout.readline()
    process.kill()
    await process.wait()
    async with Runtime.open(OPT_OUT, channels={"pager": pager}, clock=clock, database=database) as runtime:
        clock.advance(60)
        assert await until(lambda: reasons(runtime, "pager:3")) == ["the person has opted out"]
    assert [reply.chat for reply in pager.sent if reply.text == "At five."] == ["1"]


async def test_what_waits_in_the_outbox_can_still_expire_or_be_withdrawn(clock):
    pager = Pager()
    pager.failures = {text: DeliveryError("down", retry_after=100) for text in ("Expires.", "Withdrawn.")}
    async with Runtime.open(BARE, channels={"pager": pager}, clock=clock) as runtime:
        await runtime.say("pager:7", "Expires.", expires_at=later(clock, 50))
        await runtime.say("pager:8", "Withdrawn.", key="k")
        await until(lambda: not pager.failures)
        assert [await runtime.unsay("k", session_id=session) for session in ("pager:7", "pager:8")] == [False, True]
        await runtime.say("pager:8", "In its place.", key="k")
        await until(lambda: pager.sent)
        await until(lambda: clock.advance(100) or reasons(runtime, "pager:7"))
    assert [reply.text for reply in pager.sent] == ["In its place."]


async def test_setting_the_wall_clock_back_delays_no_reply(clock):
    pager = Pager()
    pager.failures["one"] = DeliveryError("down")
    async with Runtime.open(BARE, channels={"pager": pager}, clock=clock) as runtime:
        await runtime.say("pager:7", "one")
        await runtime.say("pager:7", "two")
        await until(lambda: 1 in clock._timeouts.values())  # The retry is waiting for its second.
        clock.advance(-3600)
        await runtime.say("pager:7", "three")
        clock.advance(1)
        await until(lambda: len(pager.sent) == 3)


async def test_reminders_over_http(clock):
    async with Runtime.open(BARE, clock=clock) as runtime, serving(runtime) as client:
        for key in ("a/1", "b"):
            body = {"text": key, "at": later(clock, 5).isoformat(), "key": key, "by": "huda"}
            assert (await client.post("/v1/sessions/s/say", json=body)).status_code == 204
        assert [(await client.delete("/v1/reminders/a%2F1")).status_code for _ in range(2)] == [204, 404]
        assert (
            await client.post("/v1/sessions/s/say", json={"text": "x", "at": "2030-05-02T09:00"})
        ).status_code == 422
        clock.advance(5)
        [said] = await until(lambda: stored(runtime, "s", "said"))
    assert (said["text"], said["by"], said["operator"]) == ("b", "operator", "huda")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"at": datetime(2030, 5, 2)}, "at must be a time with an offset"),  # noqa: DTZ001
        ({"at": (at := datetime(2030, 5, 2, tzinfo=UTC)), "expires_at": at - timedelta(1)}, "later than at"),
        ({"key": ""}, "key must be a string"),
        ({"template": {"name": "visit"}}, "template must be"),
        ({"template": {"name": "visit", "language": "ar", "parameters": "Dana"}}, "template must be"),
        ({"template": {"name": "visit", "language": "ar", "parameters": [" "]}}, "cannot be empty"),
    ],
)
async def test_a_mistake_in_say_is_named(arguments, message):
    async with Runtime.open(BARE) as runtime:
        with pytest.raises(RequestError, match=message):
            await runtime.say("s", "hello", **arguments)
        assert await runtime.events("s") == []


@pytest.mark.parametrize(
    ("stop", "start", "words"), [("Stop.", "START", OnChannels), ("إيقاف", "ابدا", arabic.OnChannels)]
)
async def test_stop_silences_only_the_application_and_outlives_erasure(storage, stop, start, words):  # noqa: F811
    pager = Pager()
    async with Runtime.open(OPT_OUT, channels={"pager": pager}, **storage) as runtime:
        assert await runtime.receive("pager", "7", stop, message_id="1") is None
        await until(lambda: stored(runtime, "pager:7", "reply_delivered"))
        await runtime.erase("pager:7")
        await runtime.say("pager:7", "An offer.")
        await runtime.say("pager:7", "From a person.", by="operator")
        await until(lambda: len(pager.sent) == 2)
        for text, message_id in ((stop, "2"), (start, "3"), (stop, "2")):  # The last is a redelivery.
            await runtime.receive("pager", "7", text, message_id=message_id)
        await runtime.say("pager:7", "Another offer.")
        await until(lambda: len(pager.sent) == 5)
        assert await reasons(runtime, "pager:7") == ["the person has opted out"]
    assert pager.texts("7") == [words.opted_out, "From a person.", words.opted_out, words.opted_in, "Another offer."]


@pytest.mark.parametrize("opt_out", [True, False])
async def test_stop_is_a_message_while_a_request_is_open_or_without_the_setting(world, opt_out):
    pager = Pager()
    await world.start(Call("book", **AT_FIVE), own_channels={"pager": pager}, channels={"pager": {"opt_out": opt_out}})
    for number, text in enumerate(["book tomorrow at 5 pm", "stop", "stop"], 1):
        receipt = await world.runtime.receive("pager", "7", text, message_id=str(number))
        assert (receipt is None) == (number == 3 and opt_out)
        await until(lambda number=number: len(pager.sent) == number)
    assert await world.runtime.parts.outbox.contacts.has_opted_out("pager:7") == opt_out


async def test_stop_during_a_turn_stops_its_write_and_opts_nobody_out(world):
    gate, options = Gate(Call("leave_note", text="late")), {"channels": {"pager": {"opt_out": True}}}
    await world.start(gate, Say("All right."), own_channels={"pager": Pager()}, queue={"mode": "steer"}, **options)
    await world.runtime.receive("pager", "7", "leave a note that I am late", message_id="1")
    await gate.reached()
    assert await world.runtime.receive("pager", "7", "stop", message_id="2")
    gate.open()
    await world.runtime.result("pager:7", "2")
    assert (world.salon.calls, await world.runtime.parts.outbox.contacts.has_opted_out("pager:7")) == ([], False)
