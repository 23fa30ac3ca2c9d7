import asyncio
import logging
from datetime import UTC, datetime

import pytest

from tests.support.platforms import paced, stored, until
from tests.support.serving import serving
from tests.support.world import AT_FIVE, AT_SIX
from turnout import Decision, Option
from turnout.errors import StorageError
from turnout.language.en.channels import OnChannels
from turnout.language.phrases import phrase
from turnout.testing import Call, Say

DANA, OMAR = "whatsapp:966500000001", "whatsapp:966500000002"


async def texts(world, session=DANA):
    return [event["text"] for event in await stored(world.runtime, session, "message_received")]


async def test_a_redelivered_webhook_is_handled_once(whatsapp, world):
    channels = {"whatsapp": whatsapp.config()}
    entry = whatsapp.entry(whatsapp.text("hi"))
    await world.start(Say("first"), Say("second"), channels=channels)
    async with serving(world.runtime, TURNOUT_API_KEY="key") as client:
        assert await asyncio.gather(whatsapp.post(client, entry), whatsapp.post(client, entry)) == [200, 200]
        await whatsapp.message(1)
    await world.start(channels=channels)
    async with serving(world.runtime) as client:
        assert await whatsapp.post(client, entry) == 200
        assert await texts(world) == ["hi"]
        await whatsapp.post(client, whatsapp.entry(whatsapp.text("hi")))
        await whatsapp.message(2)
    assert [sent["text"]["body"] for sent in whatsapp.sent] == ["first", "second"]
    assert len(await stored(world.runtime, DANA, "turn_ended")) == 2


async def test_every_item_of_a_batch_is_read(whatsapp, world):
    await world.start(local=True, channels={"whatsapp": whatsapp.config()})
    receipt = {"id": "wamid.0", "status": "read", "recipient_id": "966500000001"}
    first = whatsapp.entry(whatsapp.text("hi"), whatsapp.text("thanks"), statuses=[receipt])
    async with serving(world.runtime) as client:
        assert await whatsapp.post(client, first, whatsapp.entry(whatsapp.text("مرحبا", "966500000002"))) == 200
    assert (await texts(world), await texts(world, OMAR)) == (["hi", "thanks"], ["مرحبا"])
    await whatsapp.message(3)
    assert sorted(sent["to"][-1] for sent in whatsapp.sent) == ["1", "1", "2"]


async def test_what_cannot_be_read_is_answered_once_and_spares_the_rest(whatsapp, world, caplog):
    caplog.set_level(logging.INFO)
    await world.start(Say("hello"), channels={"whatsapp": whatsapp.config()}, limits={"message_bytes": 20})
    odd = [whatsapp.item("audio", {"id": "1"}), whatsapp.text("x" * 21), whatsapp.text(" "), 7]
    entry = whatsapp.entry(*odd, whatsapp.item("reaction", {"emoji": "👍"}), whatsapp.text("hi"))
    unknown = {"changes": [{"field": "account_update", "value": {}}]}
    async with serving(world.runtime) as client:
        assert await asyncio.gather(*(whatsapp.post(client, unknown, entry) for _ in range(2))) == [200, 200]
    await whatsapp.message(4)
    answers = [phrase(key, "en") for key in ("unsupported_media", "error_long", "error_empty")]
    assert [sent["text"]["body"] for sent in whatsapp.sent] == [*answers, "hello"]
    assert "account_update" in caplog.text


async def test_a_wrong_signature_or_a_storage_error_is_not_acknowledged(whatsapp, world, monkeypatch):
    async def fail(_):
        raise StorageError("the disk is full")

    await world.start(channels={"whatsapp": whatsapp.config()})
    entry = whatsapp.entry(whatsapp.text("hi"))
    async with serving(world.runtime) as client:
        assert await whatsapp.post(client, entry, secret="other") == 403
        monkeypatch.setattr(world.runtime.parts.journal.store.database, "commit", fail)
        assert await whatsapp.post(client, entry) == 503
        asked = {"hub.mode": "subscribe", "hub.challenge": "1158"}
        assert (await client.get("/v1/channels/whatsapp", params=asked)).status_code == 403
        asked["hub.verify_token"] = "verify-me"
        assert (await client.get("/v1/channels/whatsapp", params=asked)).text == "1158"
    assert await world.runtime.events(DANA) == []


async def test_a_tap_confirms_its_own_question_and_no_later_one(whatsapp, world):
    booking = Call("cancel", booking_id="B " * 90)
    await world.start(booking, Say("Done."), Call("book", **AT_FIVE), channels={"whatsapp": whatsapp.config()})
    async with serving(world.runtime) as client:
        await whatsapp.post(client, whatsapp.entry(whatsapp.text("ألغِ الحجز")))
        yes, no = (button["reply"] for button in (await whatsapp.message(1))["interactive"]["action"]["buttons"])
        assert (yes["title"], no["title"]) == ("نعم", "لا")
        await whatsapp.post(client, whatsapp.entry(whatsapp.item("interactive", {"button_reply": yes})))
        await whatsapp.message(2)
        await whatsapp.post(client, whatsapp.entry(whatsapp.text("book tomorrow at 5 pm")))
        await whatsapp.message(3)
        await whatsapp.post(client, whatsapp.entry(whatsapp.item("interactive", {"button_reply": yes})))
        await whatsapp.message(4)
    assert [tool for tool, _ in world.salon.calls] == ["cancel"]


async def test_options_become_a_list_and_an_old_row_chooses_nothing(whatsapp, world):
    options = [Option("x" * 300 + str(n), f"A deep tissue massage on Friday, room {n}") for n in range(4)]

    class Asker:
        async def decide(self, context):
            if context.pending:
                return Decision(reply="Noted.")
            return Decision(question="Which? " * 300, options=options)

    await world.start(decider=Asker(), channels={"whatsapp": whatsapp.config()})
    async with serving(world.runtime) as client:
        await whatsapp.post(client, whatsapp.entry(whatsapp.text("a massage")))
        row = (await whatsapp.message(2))["interactive"]["action"]["sections"][0]["rows"][2]
        for number in (3, 4):
            await whatsapp.post(client, whatsapp.entry(whatsapp.item("interactive", {"list_reply": row})))
            await whatsapp.message(number)
    assert [sent["type"] for sent in whatsapp.sent] == ["text", "interactive", "text", "text"]
    assert await texts(world) == ["a massage", options[2].label]
    assert whatsapp.sent[3]["text"]["body"] == phrase("confirmation_closed", "en")


async def test_a_failure_reported_later_is_recorded_once_and_can_be_retried(whatsapp, world):
    runtime = (await world.start(channels={"whatsapp": whatsapp.config()})).runtime
    await runtime.say(DANA, "See you at five.")
    tracking = (await whatsapp.message(1))["biz_opaque_callback_data"]
    errors = [{"code": 131047, "title": "Re-engagement message"}]
    entry = whatsapp.entry(statuses=[{"status": "failed", "biz_opaque_callback_data": tracking, "errors": errors}])
    async with serving(runtime) as client:
        assert [await whatsapp.post(client, entry) for _ in range(2)] == [200, 200]
    [refused] = await runtime.parts.outbox.refused(10)
    assert (refused.text, refused.reason) == ("See you at five.", "WhatsApp error 131047: Re-engagement message")
    assert len(await stored(runtime, DANA, "reply_refused")) == 1
    await runtime.parts.outbox.retry(DANA, refused.reply_id)
    await whatsapp.message(2)


async def test_a_rate_limit_is_waited_out_and_a_refusal_hides_the_token(whatsapp, world, caplog):
    caplog.set_level(logging.DEBUG)
    channels = {"whatsapp": whatsapp.config(), "old": whatsapp.config(type="whatsapp", access_token="EAAG-expired-1")}
    runtime = (await world.start(channels=channels)).runtime
    whatsapp.failures.append(whatsapp.error(400, 131056, "pair rate limit hit"))
    await runtime.say(DANA, "hello")
    await until(lambda: "again in 6 s" in caplog.text)
    world.clock.advance(6)
    await whatsapp.message(1)
    await runtime.say("old:1", "hello")
    [refused] = await until(lambda: runtime.parts.outbox.refused(10))
    assert "Malformed access token" in refused.reason
    assert "EAAG" not in refused.reason + caplog.text


async def test_each_number_of_an_app_reads_its_own_part_and_answers_a_hidden_number(whatsapp, world):
    channels = {"whatsapp": whatsapp.config(), "spa": whatsapp.config(type="whatsapp", phone_number_id="2000")}
    await world.start(Say("hello"), channels=channels)
    message = whatsapp.text("hi") | {"from_user_id": "SA.1349"}
    del message["from"]
    async with serving(world.runtime) as client:
        await whatsapp.post(client, whatsapp.entry(message, number="2000"))
    sent = await whatsapp.message(1)
    assert (sent["number"], sent["recipient"], "to" in sent) == ("2000", "SA.1349", False)
    assert (await texts(world, "spa:SA.1349"), await texts(world, "whatsapp:SA.1349")) == (["hi"], [])


async def test_a_caption_in_a_group_is_read_and_its_question_has_no_buttons(whatsapp, world):
    await world.start(Call("book", **AT_FIVE), channels={"whatsapp": whatsapp.config()})
    picture = whatsapp.item("image", {"id": "1", "caption": "book this tomorrow at 5 pm"}) | {"group_id": "Y2Fw"}
    async with serving(world.runtime) as client:
        await whatsapp.post(client, whatsapp.entry(picture))
    sent = await paced(world, whatsapp, 1)
    assert (sent["recipient_type"], sent["to"], sent["type"]) == ("group", "Y2Fw", "text")
    [message] = await stored(world.runtime, "whatsapp:group:Y2Fw", "message_received")
    assert (message["sender"]["id"], message["text"]) == (DANA, "book this tomorrow at 5 pm")


@pytest.mark.parametrize("first", ["phone", "user id"])
async def test_a_person_is_one_sender_by_phone_or_by_user_id(whatsapp, world, first):
    runtime = (await world.start(local=True, channels={"whatsapp": whatsapp.config(opt_out=True)})).runtime
    both, hidden = {"from_user_id": "SA.1349"}, {"from": "", "from_user_id": "SA.1349"}
    names, session = ([both, hidden], DANA) if first == "phone" else ([hidden, both], "whatsapp:SA.1349")
    async with serving(runtime) as client:
        for number, (text, name) in enumerate(zip(["hi", "thanks", "STOP"], [*names, hidden], strict=True), 1):
            await whatsapp.post(client, whatsapp.entry(whatsapp.text(text) | name))
            await whatsapp.message(number)
    assert [message["sender"]["id"] for message in await stored(runtime, session, "message_received")] == [session] * 2
    await runtime.erase(session)
    await runtime.say(DANA, "An offer.")
    await until(lambda: stored(runtime, DANA, "reply_refused"))


async def test_an_edit_runs_nothing_and_is_answered_once(whatsapp, world):
    await world.start(Say("hello"), channels={"whatsapp": whatsapp.config()})
    original = whatsapp.text("hi")
    changed = {"original_message_id": original["id"], "message": {"type": "text", "text": {"body": "bye"}}}
    async with serving(world.runtime) as client:
        await whatsapp.post(client, whatsapp.entry(original))
        await whatsapp.message(1)
        await whatsapp.post(client, whatsapp.entry(whatsapp.item("edit", changed), whatsapp.item("edit", changed)))
    assert [said["text"] for said in await stored(world.runtime, DANA, "said")] == [OnChannels.edited]
    assert await texts(world) == ["hi"]


async def test_a_passing_failure_reported_later_is_retried_but_not_for_ever(whatsapp, world):
    runtime = (await world.start(channels={"whatsapp": whatsapp.config()})).runtime
    await runtime.say(DANA, "See you at five.")
    async with serving(runtime) as client:
        for number in range(1, 7):
            lost = whatsapp.failure(await whatsapp.message(number), whatsapp.sent_ids[-1], 131016)
            assert await runtime.parts.outbox.refused(5) == []
            await whatsapp.post(client, whatsapp.entry(statuses=[lost, lost]))
            await until(lambda n=number: n == 6 or len(whatsapp.sent) > n or world.clock.advance(300))
    assert (len(await runtime.parts.outbox.refused(5)), len(whatsapp.sent)) == (1, 6)


@pytest.mark.parametrize("learnt", ["from the clock", "from a status", "from the answer"])
async def test_after_24_hours_a_template_goes_and_the_text_follows_the_answer(whatsapp, world, learnt):
    whatsapp.templates, whatsapp.last_heard = {("reopen", "ar"): 0}, {}
    config = whatsapp.config(template={"name": "reopen", "language": "ar"})
    runtime = (await world.start(Say("hello"), Say("welcome back"), channels={"whatsapp": config})).runtime
    async with serving(runtime) as client:
        await whatsapp.post(client, whatsapp.entry(whatsapp.text("hi")))
        await runtime.say(DANA, "In time.")
        await whatsapp.message(2)
        world.clock.advance(24 * 3600 if learnt == "from the clock" else 60)
        if learnt == "from a status":
            whatsapp.last_heard.clear()
        elif learnt == "from the answer":
            whatsapp.failures = [whatsapp.error(400, 131047, "Re-engagement message")] * 2
        await runtime.say(DANA, "Your order is ready.")
        await runtime.say(DANA, "We close at nine.", by="operator")
        if learnt == "from a status":
            await until(lambda: len(whatsapp.statuses) == 2)
            await whatsapp.post(client, whatsapp.entry(statuses=whatsapp.statuses))
        assert (await whatsapp.message(3))["template"] == {"name": "reopen", "language": {"code": "ar"}}
        assert await runtime.parts.outbox.refused(5) == []
        await whatsapp.post(client, whatsapp.entry(whatsapp.item("button", {"text": "Show me", "payload": "x"})))
        await whatsapp.message(6)
    following = [sent["text"]["body"] for sent in whatsapp.sent[3:]]
    assert following == ["Your order is ready.", "We close at nine.", "welcome back"]


async def test_the_application_sends_a_template_of_its_own(whatsapp, world):
    whatsapp.templates, whatsapp.last_heard = {("visit", "en"): 2}, {}
    runtime = (await world.start(channels={"whatsapp": whatsapp.config()})).runtime
    for name, parameters in (("visit", ["Dana\nAli", 5]), ("visit", {"who": "Dana", "hour": "5"}), ("other", [])):
        await runtime.say(
            DANA, "See you at 5. " * 400, template={"name": name, "language": "en", "parameters": parameters}
        )
    [refused] = await until(lambda: runtime.parts.outbox.refused(5))
    listed, named = (sent["template"]["components"][0]["parameters"] for sent in whatsapp.sent)
    assert listed == [{"type": "text", "text": "Dana Ali"}, {"type": "text", "text": "5"}]
    assert named[0] == {"type": "text", "text": "Dana", "parameter_name": "who"}
    assert "132001" in refused.reason


async def test_a_held_message_is_dropped_when_it_expires_or_after_a_week(whatsapp, world):
    whatsapp.templates = {("reopen", "ar"): 0}
    config = whatsapp.config(template={"name": "reopen", "language": "ar"})
    runtime = (await world.start(channels={"whatsapp": config})).runtime
    await runtime.say(DANA, "Today at five.", expires_at=datetime.fromtimestamp(world.clock.now() + 3600, UTC))
    await runtime.say(DANA, "Your order is ready.")
    await until(lambda: stored(runtime, DANA, "reply_delivered"))

    async def dropped(count):
        texts = [reply.text for reply in await runtime.parts.outbox.refused(5)]
        return len(texts) >= count and texts

    world.clock.advance(3600)
    assert await until(lambda: dropped(1)) == ["Today at five."]
    world.clock.advance(7 * 24 * 3600)
    await until(lambda: dropped(2))
    assert [sent["type"] for sent in whatsapp.sent] == ["template"]


async def test_a_correction_that_is_delivered_late_does_not_undo_a_later_one(whatsapp, world):
    await world.start(local=True, channels={"whatsapp": whatsapp.config()})
    written = []
    for text in ("Book a haircut tomorrow at 3 pm", "make it 5pm", "make it 6pm"):
        written.append(whatsapp.text(text))
        world.clock.advance(5)
    async with serving(world.runtime) as client:
        for number in (0, 2, 1):
            await whatsapp.post(client, whatsapp.entry(written[number]))
            result = await world.runtime.result(DANA, written[number]["id"])
    assert result.confirmation.arguments == AT_SIX


async def test_a_number_with_a_plus_and_spaces_is_the_same_person(whatsapp, world):
    runtime = (await world.start(channels={"whatsapp": whatsapp.config(opt_out=True)})).runtime
    await runtime.say("whatsapp:+966 50-000-0001", "An offer.")
    assert (await whatsapp.message(1))["to"] == "966500000001"
    async with serving(runtime) as client:
        await whatsapp.post(client, whatsapp.entry(whatsapp.text("STOP")))
    await runtime.say("whatsapp:+966500000001", "Another offer.")
    [refused] = await until(lambda: runtime.parts.outbox.refused(5))
    assert (refused.session_id, refused.text) == ("whatsapp:966500000001", "Another offer.")


async def test_what_whatsapp_calls_unsupported_is_told_apart(whatsapp, world):
    runtime = (await world.start(channels={"whatsapp": whatsapp.config()})).runtime
    items = [whatsapp.item("unsupported", {"type": kind}) for kind in ("pin", "poll_update", "edit", "poll_creation")]
    async with serving(runtime) as client:
        await whatsapp.post(client, whatsapp.entry(*items, *items[2:]))
    answers = [said["text"] for said in await stored(runtime, "whatsapp:966500000001", "said")]
    assert answers == [OnChannels.edited, phrase("unsupported_media", "en")]
