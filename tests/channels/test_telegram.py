import asyncio
import json
import logging
import re
import sys

import httpx2
import msgspec
import pytest

from tests.support.platforms import paced, stored, until
from tests.support.serving import serving
from tests.support.world import AT_FIVE, Gate
from turnout.channels.telegram_messages import Message
from turnout.language.en.channels import OnChannels
from turnout.language.phrases import phrase
from turnout.testing import Call, Say

CHAT = "telegram:42"


async def test_a_finished_reply_survives_a_crash(telegram, world, tmp_path):
    program = (
        "import asyncio, json, sys; from tests.support.world import World, AT_FIVE; from turnout.testing import *\n"
        "from tests.support.serving import serving\n"
        "async def main():\n"
        "    world = World({'database': sys.argv[1]})\n"
        "    await world.start(Call('book', **AT_FIVE), Say('Booked.'), channels=json.loads(sys.argv[2]))\n"
        "    async with serving(world.runtime) as client:\n"
        "        print(client.base_url, flush=True)\n"
        "        while True: await asyncio.sleep(0.05); world.clock.advance(0.1)\n"
        "asyncio.run(main())"
    )
    channels = {"telegram": telegram.config()}
    arguments = ["-c", program, str(world.storage["database"]), json.dumps(channels)]
    process = await asyncio.create_subprocess_exec(sys.executable, *arguments, stdout=asyncio.subprocess.PIPE)
    try:
        url = re.search(r"http://[\d.:]+", (await process.stdout.readline()).decode())[0]
        async with httpx2.AsyncClient(base_url=url, timeout=60, trust_env=False) as client:
            assert await telegram.post(client, telegram.update("book tomorrow at 5 pm")) == 200
            question = await telegram.message(1)
            telegram.failures = [telegram.error(502, "Bad Gateway")] * 20
            assert await telegram.post(client, telegram.tap(question, 0)) == 200
            await until(lambda: telegram.attempts > 1)
    finally:
        process.kill()
        await process.wait()
    telegram.failures.clear()
    await world.start(channels=channels)
    assert (await paced(world, telegram, 2))["text"] == "Booked."
    assert (world.salon.calls, world.model.requests) == ([], [])
    assert [event["outcome"] for event in await stored(world.runtime, CHAT, "call_finished")] == ["ok"]


async def test_a_tap_counts_before_its_delivery_is_recorded(telegram, world):
    await world.start(Call("book", **AT_FIVE), Say("Booked."), channels={"telegram": telegram.config()})
    telegram.before_answer = gate = Gate()
    async with serving(world.runtime) as client:
        await telegram.post(client, telegram.update("book tomorrow at 5 pm"))
        await telegram.post(client, telegram.tap(await telegram.message(1), 0))
        await until(lambda: world.salon.made("book"))
        gate.open()
    assert len(telegram.answered_taps) == 1


async def test_in_a_group_only_the_asker_confirms_and_the_reply_stays_in_its_topic(telegram, world):
    await world.start(Call("book", **AT_FIVE), Say("Booked."), channels={"telegram": telegram.config()})
    topic = {"chat": -100, "message_thread_id": 9, "is_topic_message": True}
    async with serving(world.runtime) as client:
        await telegram.post(client, telegram.update("/weather@OtherBot", **topic))
        await telegram.post(client, telegram.update("/book@salonbot tomorrow at 5 pm", **topic))
        question = await telegram.message(1)
        for number, user in ((2, 43), (3, 42)):
            assert world.salon.calls == []
            tap = telegram.tap(question, 0, user=user)
            tap["callback_query"]["message"] |= {"message_thread_id": 9, "is_topic_message": True}
            await telegram.post(client, tap)
            await paced(world, telegram, number)
    received = await stored(world.runtime, "telegram:-100:9", "message_received")
    heard = [(event["sender"]["id"], event["text"]) for event in received]
    assert heard == [("telegram:42", "book tomorrow at 5 pm"), ("telegram:43", "Yes"), ("telegram:42", "Yes")]
    assert world.salon.made("book") == [AT_FIVE]
    assert {(sent["chat_id"], sent["message_thread_id"]) for sent in telegram.sent} == {(-100, 9)}


async def test_start_an_album_an_edit_and_unknown_updates(telegram, world, caplog):
    caplog.set_level(logging.DEBUG)
    await world.start(Say("<b>*hi*</b>"), channels={"telegram": telegram.config()})
    hello = telegram.update("hello")
    same, changed = ({"update_id": 99, "edited_message": hello["message"] | {"text": t}} for t in ("hello", "bye"))
    album = [telegram.update(photo=[{}], media_group_id="7") for _ in range(2)]
    others = [{"update_id": 5, "chat_boost": {}}, telegram.update(new_chat_members=[{}]), []]
    async with serving(world.runtime) as client:
        assert await telegram.post(client, telegram.update("forged"), secret="other") == 403
        for update in [telegram.update("/start"), *album, *others, hello, hello]:
            assert await telegram.post(client, update) == 200
        await paced(world, telegram, 3)
        await telegram.post(client, same)
        assert len(await stored(world.runtime, CHAT, "said")) == 2
        await telegram.post(client, changed)
        await paced(world, telegram, 4)
    expected = [phrase("greeting", "en"), phrase("unsupported_media", "en"), "<b>*hi*</b>", OnChannels.edited]
    assert [sent["text"] for sent in telegram.sent] == expected
    assert not any("parse_mode" in sent for sent in telegram.sent)
    assert "chat_boost" in caplog.text
    assert telegram.token not in caplog.text


async def test_a_full_inbox_is_explained(telegram, world):
    await world.start(
        gate := Gate(Say("one")), channels={"telegram": telegram.config()}, limits={"waiting_messages": 1}
    )
    async with serving(world.runtime) as client:
        assert [await telegram.post(client, telegram.update(text)) for text in "abc"] == [200] * 3
        assert (await telegram.message(1))["text"] == phrase("error_busy", "en")
        await gate.reached()


async def test_polling_acknowledges_only_what_is_stored(telegram, world):
    await world.start(Say("hello"), channels={"telegram": telegram.config(polling=True, secret_token=None)})
    telegram.updates.append(telegram.update("hi"))
    async with serving(world.runtime) as client:
        await until(lambda: not telegram.updates)
        assert len(await stored(world.runtime, CHAT, "message_received")) == 1
        assert await telegram.post(client, telegram.update("forged"), secret="") == 403
    assert (await telegram.message(1))["text"] == "hello"


async def test_retry_after_is_obeyed_and_a_refusal_blocks_nothing(telegram, world):
    runtime = (await world.start(channels={"telegram": telegram.config()})).runtime
    telegram.failures = [telegram.error(429, "Too Many Requests", retry_after=20), telegram.error(403, "Forbidden")]
    began = world.clock.now()
    await runtime.say(CHAT, "first")
    await runtime.say(CHAT, "second")
    assert (await paced(world, telegram, 1))["text"] == "second"
    [refused] = await runtime.parts.outbox.refused(10)
    assert (refused.text, refused.reason) == ("first", "Telegram answered 403 Forbidden")
    assert refused.at.timestamp() >= began + 20


@pytest.mark.parametrize(
    ("text", "mention", "words"),
    [
        ("👍@SalonBot yes", (2, 9), "👍 yes"),
        ("\u200f@salonbot\u200f، نعم", (1, 9), "نعم"),
        ("نعم@SalonBot", (3, 9), "نعم"),
        ("@SalonBot: ask a@SalonBot.example", (0, 9), "ask a@SalonBot.example"),
        ("@SalonBotFan yes", (0, 12), "@SalonBotFan yes"),
        ("\u200f/my_bookings@SalonBot", (1, 21), "my bookings"),
    ],
)
def test_the_bots_name_is_taken_out_where_its_entity_is(text, mention, words):
    entities = [{"type": "mention", "offset": mention[0], "length": mention[1]}]
    message = msgspec.convert({"message_id": 1, "chat": {"id": -1}, "text": text, "entities": entities}, Message)
    assert message.words("SalonBot") == words


async def test_in_a_group_a_question_forces_a_reply_and_a_rich_message_is_read(telegram, world):
    await world.start(Call("book"), Call("book", **AT_FIVE), Say("Booked."), channels={"telegram": telegram.config()})
    listed = {"type": "list", "items": [{"label": "1.", "blocks": [{"type": "paragraph", "text": "a haircut"}]}]}
    blocks = [{"type": "paragraph", "text": ["@SalonBot b", {"type": "bold", "text": "ook"}]}, listed]
    request = telegram.update(chat=-100, rich_message={"blocks": blocks})
    async with serving(world.runtime) as client:
        await telegram.post(client, request)
        for number, text in ((1, "tomorrow at 5 pm"), (2, "yes")):
            await paced(world, telegram, number)
            await until(lambda n=number: delivered(world, "telegram:-100", n))
            quoted = {"message_id": telegram.sent_ids[-1]}
            await telegram.post(client, telegram.update(text, chat=-100, reply_to_message=quoted))
        await paced(world, telegram, 3)
    asking, confirming, done = telegram.sent
    assert asking["reply_markup"] == {"force_reply": True, "selective": True}
    assert asking["reply_parameters"]["message_id"] == request["message"]["message_id"]
    assert (confirming["reply_markup"]["force_reply"], "reply_markup" in done) == (True, False)
    assert (await stored(world.runtime, "telegram:-100", "message_received"))[0]["text"] == "book\na haircut"
    assert world.salon.made("book") == [AT_FIVE]


async def delivered(world, session, count):
    return len(await stored(world.runtime, session, "reply_delivered")) >= count


async def test_a_group_that_becomes_a_supergroup_keeps_its_conversation(telegram, world):
    await world.start(Call("book", **AT_FIVE), Say("Booked."), channels={"telegram": telegram.config()})
    telegram.supergroups[-5] = -1005
    async with serving(world.runtime) as client:
        await telegram.post(client, telegram.update("book tomorrow at 5 pm", chat=-5))
        await until(lambda: delivered(world, "telegram:-5", 1))
        await telegram.post(client, telegram.update(chat=-1005, migrate_from_chat_id=-5))
        await telegram.post(client, telegram.update("yes", chat=-1005))
        await paced(world, telegram, 2)
    assert ([sent["chat_id"] for sent in telegram.sent], world.salon.made("book")) == ([-1005] * 2, [AT_FIVE])


async def test_a_reminder_to_someone_who_blocked_the_bot_or_to_no_chat_is_refused(telegram, world):
    runtime = (await world.start(channels={"telegram": telegram.config()})).runtime
    telegram.blocked_by.add(42)
    for session, reason in ((CHAT, "blocked by the user"), ("telegram:dana", "not the id of a Telegram chat")):
        await runtime.say(session, "See you at five.", key="visit")
        [refused] = await until(lambda session=session: stored(runtime, session, "reply_refused"))
        assert reason in refused["reason"]
