"""What a yes on a channel answers, and what is never sent."""

import pytest

from tests.support.people import CHANNELS, OnWhatsApp, writing_on
from tests.support.platforms import PNG, Pager, stored, until
from tests.support.serving import serving
from tests.support.world import AT_FIVE, Gate
from turnout import DeliveryError, RequestError
from turnout.language.en.channels import OnChannels
from turnout.testing import Call, Say

FIRST, SECOND = ({"booking_id": name} for name in ("B-1042", "B-2210"))


@pytest.fixture(params=CHANNELS)
async def person(request, world):
    async with writing_on(request.param, world) as person:
        yield person


async def test_a_yes_that_quotes_a_confirmation_answers_that_one_only(person, world):
    world.model.steps.extend([Call("cancel", **FIRST), Call("cancel", **SECOND), Say("Done.")])
    await person.writes("cancel B-1042")
    await person.writes("no, cancel B-2210")
    await person.writes("yes", quoting=1)
    assert world.salon.calls == []
    await person.writes("yes", quoting=2)
    assert world.salon.made("cancel") == [SECOND]


@pytest.mark.parametrize("how", [{"quoting": 1}, {"forwarded": True}, {"ago": 7200}], ids=str)
async def test_a_yes_to_another_message_forwarded_or_written_earlier_confirms_nothing(person, world, how):
    world.model.steps.extend([Say("Hello."), Call("cancel", **FIRST), Say("Done.")])
    await person.writes("hi")
    await person.writes("cancel B-1042")
    await person.writes("ok", **how)
    assert world.salon.calls == []
    await person.writes("ok")
    assert world.salon.made("cancel") == [FIRST]


@pytest.mark.parametrize("death", ["withdrawn", "expired", None])
async def test_an_operators_retry_sends_no_dead_question(world, death):
    pager = Pager()
    runtime = (await world.start(Call("cancel", **FIRST), own_channels={"pager": pager})).runtime

    async def refuse():
        del pager.gates["7"]
        raise DeliveryError("blocked", permanent=True)

    pager.gates["7"] = refuse
    await runtime.receive("pager", "7", "cancel B-1042", message_id="1")
    [refused] = await until(lambda: runtime.parts.outbox.refused(5))
    if death is None:
        await runtime.parts.outbox.retry("pager:7", refused.reply_id)
        assert (await until(lambda: pager.sent))[0].buttons
        return
    if death == "withdrawn":
        await runtime.receive("pager", "7", "no", message_id="2")
        await runtime.result("pager:7", "2")
    else:
        world.clock.advance(3600)
    with pytest.raises(RequestError, match="no longer open"):
        await runtime.parts.outbox.retry("pager:7", refused.reply_id)


async def test_a_lost_question_is_not_sent_again_after_the_one_that_replaced_it(world, whatsapp):
    await world.start(Call("cancel", **FIRST), Call("cancel", **SECOND), channels={"whatsapp": whatsapp.config()})
    async with serving(world.runtime) as client:
        person = OnWhatsApp(world, whatsapp, client)
        await person.writes("cancel B-1042")
        await person.writes("no, cancel B-2210")
        lost = whatsapp.failure(whatsapp.sent[0], whatsapp.sent_ids[0], 131000)
        await whatsapp.post(client, whatsapp.entry(statuses=[lost]))
        [refused] = await until(lambda: world.clock.advance(1) or world.runtime.parts.outbox.refused(5))
    assert (refused.reason, len(whatsapp.sent)) == ("its question is no longer open", 2)


async def test_during_a_takeover_everything_reaches_the_operator_and_nothing_is_answered(world, telegram):
    runtime = (await world.start(channels={"telegram": telegram.config()})).runtime
    await runtime.update_session("telegram:42", paused=True)
    hello = telegram.update("hello")
    edit = {"update_id": 99, "edited_message": hello["message"] | {"text": "bye"}}
    others = [telegram.update("/start"), telegram.update(sticker={}), telegram.update(voice={"file_id": "gone"})]
    others.append(telegram.update(photo=[{"file_id": telegram.upload(PNG)}]))
    async with serving(runtime) as client:
        for update in [hello, edit, edit, *others]:
            assert await telegram.post(client, update) == 200
    messages = await stored(runtime, "telegram:42", "message_received")
    texts = [message["text"] for message in messages]
    assert texts == ["hello", "[edited] bye", "/start", OnChannels.not_shown, "", ""]
    world.clock.advance(5)
    await runtime.result("telegram:42", messages[-1]["message_id"])
    await runtime.say("telegram:42", "A person here.", by="operator")
    assert (await telegram.message(1))["text"] == "A person here."


async def test_a_flood_gets_one_notice(world):
    pager = Pager()
    await world.start(local=True, own_channels={"pager": pager}, limits={"messages_per_minute": 1})
    receipts = [await world.runtime.receive("pager", "7", "hi", message_id=str(number)) for number in range(4)]
    assert receipts[1:] == [None] * 3
    assert [said["text"] for said in await stored(world.runtime, "pager:7", "said")] == [OnChannels.too_fast]


async def test_a_slow_turn_shows_that_an_answer_is_coming(person, world):
    world.model.steps.append(gate := Gate(Call("book", **AT_FIVE)))
    await person.sends("book")
    await until(lambda: person.shown_typing)
    gate.open()
    await person.hears()
