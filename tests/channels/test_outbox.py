import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.hosts import cluster_storage, storage  # noqa: F401
from tests.support.platforms import BARE, Pager, stored, until
from tests.support.world import AT_FIVE, Gate, World
from turnout import ConfigError, Runtime
from turnout.channels.pacing import Pacer, Rate
from turnout.channels.protocol import DeliveryError
from turnout.channels.splitting import length, split
from turnout.testing import Call, ManualClock, Say


async def test_a_program_that_only_says_something_delivers_it():
    pager = Pager()
    async with Runtime.open(BARE, channels={"pager": pager}) as runtime:
        await runtime.say("pager:7", "See you at five.")
    assert pager.texts("7") == ["See you at five."]


async def test_a_restart_resumes_at_the_part_that_failed(storage):  # noqa: F811
    pager, clock = Pager(5), ManualClock()
    pager.failures["two"] = OSError("https://pager.example/?key=secret")
    async with Runtime.open(BARE, channels={"pager": pager}, clock=clock, **storage) as runtime:
        await runtime.say("pager:7", "one two three")
        await runtime.say("pager:7", "four")
        await until(lambda: not pager.failures)
    assert pager.texts("7") == ["one"]
    clock.advance(1)
    async with Runtime.open(BARE, channels={"pager": pager}, clock=clock, **storage):
        await until(lambda: len(pager.sent) == 4)
    assert pager.texts("7") == ["one", "two", "three", "four"]


async def test_a_refusal_a_notice_and_an_erasure(storage):  # noqa: F811
    pager = Pager()
    pager.failures["hello"] = DeliveryError("no such\0pager", permanent=True)
    async with Runtime.open(BARE, channels={"pager": pager}, **storage) as runtime:
        outbox = runtime.parts.outbox
        await runtime.say("pager:7", "hello")
        [refused] = await until(lambda: outbox.refused(5))
        assert refused.reason == "no such pager"
        await outbox.retry("pager:7", refused.reply_id)
        await until(lambda: pager.sent)
        for _ in range(2):
            assert [await runtime.receive("pager", "8", message_id="photo") for _ in range(2)] == [None, None]
            await until(lambda: stored(runtime, "pager:8", "reply_delivered"))
            await runtime.erase("pager:8")
        assert (len(pager.texts("8")), await outbox.refused(5)) == (2, [])


async def test_replicas_deliver_each_reply_once_and_in_order(cluster_storage):  # noqa: F811
    pager, said = Pager(), [str(number) for number in range(10)]
    options = {"channels": {"pager": pager}, **cluster_storage}
    async with Runtime.open(BARE, **options) as one, Runtime.open(BARE, **options) as other:
        for number, text in enumerate(said):
            await asyncio.gather(*((one, other)[number % 2].say(f"pager:{chat}", text) for chat in "abc"))
        await until(lambda: len(pager.sent) >= 30)
    assert [pager.texts(chat) for chat in "abc"] == [said] * 3


async def test_a_dead_replicas_claim_runs_out(cluster_storage):  # noqa: F811
    stuck, pager, clock = Pager(), Pager(), ManualClock()
    stuck.gates["7"] = gate = Gate()
    async with Runtime.open(BARE, channels={"pager": stuck}, clock=ManualClock(), **cluster_storage) as first:
        await first.say("pager:7", "hello")
        await gate.reached()
        async with Runtime.open(BARE, channels={"pager": pager}, clock=clock, **cluster_storage) as second:
            assert await second.parts.outbox.sessions_due(["pager"], clock.now()) == []
            clock.advance(45)
            await until(lambda: pager.sent)
        gate.open()


async def test_a_yes_counts_only_after_delivery_and_a_slow_chat_holds_up_no_other():
    pager = Pager()
    pager.gates["7"] = gate = Gate()
    world = await World({}).start(Call("book", **AT_FIVE), Say("Booked."), own_channels={"pager": pager})
    runtime = world.runtime
    await runtime.receive("pager", "7", "book tomorrow at 5 pm", message_id="1")
    await gate.reached()
    await runtime.receive("pager", "7", "yes", message_id="2")
    assert (await runtime.result("pager:7", "2")).calls == []
    await runtime.say("pager:8", "hello")
    await until(lambda: pager.texts("8"))
    gate.open()
    await until(lambda: stored(runtime, "pager:7", "reply_delivered"))
    await runtime.receive("pager", "7", "yes", message_id="3")
    await runtime.result("pager:7", "3")
    await world.stop()
    assert world.salon.made("book") == [AT_FIVE]


async def test_rates_hold_for_each_chat_and_overall():
    clock, passed = ManualClock(), []
    pacer = Pacer(clock, Rate(3, 1), lambda chat: [Rate(1, 2, chat)])

    async def send(chat):
        await pacer.wait(chat)
        passed.append(chat)

    sending = asyncio.gather(*map(send, "aabcd"))
    for expected in ("abc", "abcd", "abcda"):
        await until(lambda expected=expected: len(passed) >= len(expected))
        assert "".join(passed) == expected
        clock.advance(1)
    await sending


@given(st.text("ab \n😀\u064e", max_size=200), st.integers(2, 40), st.integers(2, 40))
def test_splitting_loses_nothing_and_fits(text, limit, last_limit):
    parts = split(text, limit, last_limit)
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert all(0 < length(part) <= limit for part in parts)
    assert all(length(part) <= last_limit for part in parts[-1:])


@pytest.mark.parametrize(
    ("channels", "message"),
    [
        ({"telegram": {"tokn": "x"}}, "channels.telegram.tokn: unknown key; did you mean 'token'"),
        ({"bot": {"token": "x"}}, "channels.bot.token: needs 'type: telegram'"),
        ({"bot": {"type": "fax"}}, "type must be telegram or whatsapp"),
        ({"whatsapp": {"phone_number_id": 1}}, "channels.whatsapp.app_secret: is required"),
        ({"telegram": {"token": "x", "secret_token": "a b", "base_url": "http://127.0.0.1:9"}}, "1 to 256 of"),
    ],
)
async def test_a_mistake_in_the_configuration_is_named(channels, message):
    with pytest.raises(ConfigError, match=message):
        async with Runtime.open({**BARE, "channels": channels}):
            pass
