import asyncio
import os
import sys

import pytest
from starlette.responses import Response

from tests.support.hosts import cluster_storage, storage  # noqa: F401
from tests.support.platforms import BARE, paced, stored, until
from tests.support.serving import serving
from tests.support.speech import silence, spoken
from tests.support.world import AT_FIVE, AT_SIX, Gate, World
from turnout import Attachment, ConfigError, Runtime
from turnout.language.en.channels import OnChannels
from turnout.language.phrases import phrase

BOOKING = "Book a haircut tomorrow at 5 pm"


@pytest.fixture
def whisper():
    if not (folder := os.environ.get("TURNOUT_TEST_WHISPER")):
        pytest.skip("set TURNOUT_TEST_WHISPER to a folder that scripts/prepare_whisper.py made")
    return folder


def note(words):
    return {"attachments": [Attachment.voice(words.encode())]}


async def test_a_note_is_acknowledged_first_keeps_its_place_and_outlives_a_restart(listener, storage):  # noqa: F811
    world, config = World(storage), {"local": True, "transcription": listener.config(), "queue": {"mode": "followup"}}
    listener.before_answer = gate = Gate()
    await world.start(**config)
    try:
        await world.send("", **note(BOOKING))
        await gate.reached()
        correction = await world.send("make it 6 pm")
        assert (await world.chat("What are your hours?", session="other")).tool == "hours"
        listener.before_answer = None
        await world.start(**config)
        gate.open()
        assert (await world.result(correction)).confirmation.arguments == AT_SIX
        [heard] = await stored(world.runtime, "s", "transcribed")
        assert (heard["text"], heard["transcribed"]) == (BOOKING, True)
        await world.check_promises()
    finally:
        gate.open()
        await world.stop()


async def test_a_spoken_correction_behind_a_yes_stops_the_write(listener, world):
    await world.start(local=True, transcription=listener.config())
    await world.chat(BOOKING)
    receipts = await asyncio.gather(world.send("yes"), world.send("", **note("No, make it 6 pm.")))
    assert (await world.result(receipts[1])).confirmation.arguments == AT_SIX
    assert world.salon.calls == []
    await world.chat("", **note("Yes."))
    assert world.salon.made("book") == [AT_SIX]


async def test_a_note_behind_a_yes_that_cannot_be_made_out_holds_the_write(listener, world):
    await world.start(local=True, transcription=listener.config())
    await world.chat(BOOKING)
    receipts = await asyncio.gather(world.send("yes"), world.send("", **note(" ")))
    await world.result(receipts[1])
    assert world.salon.calls == []


async def test_a_note_that_fails_gets_a_request_to_type(listener, world):
    await world.start(local=True, transcription=listener.config(max_seconds=2))
    listener.failures = [Response(status_code=400), Response(status_code=503)]
    assert (await world.chat("", **note("refused"))).reply == OnChannels.note_unclear
    assert (await world.chat("", **note(" "))).reply == OnChannels.note_unclear
    assert (await world.chat("", attachments=[Attachment.voice(silence(3))])).reply == OnChannels.note_too_long
    assert (listener.attempts, (await world.chat(BOOKING)).status) == (3, "needs_confirmation")


async def test_with_no_transcription_a_note_gets_a_request_to_type(world):
    await world.start(local=True)
    assert (await world.chat("", **note(BOOKING))).reply == phrase("unsupported_media", "en")


async def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "turnout.channels.voice.whisper", raising=False)
    monkeypatch.setitem(sys.modules, "faster_whisper", None)
    with pytest.raises(ConfigError, match=r"Install turnout\[voice\]"):
        async with Runtime.open(BARE | {"transcription": {"model": "small"}}):
            pass


async def test_a_spoken_booking_goes_from_a_signed_webhook_to_a_write(whisper, whatsapp, world):
    """With a real Whisper model, on synthesised speech."""
    await world.start(local=True, channels={"whatsapp": whatsapp.config()}, transcription={"model": whisper})
    async with serving(world.runtime) as client:
        for number, words in enumerate(["I would like a new appointment tomorrow at 5 pm", "Yes"], 1):
            audio = {"id": whatsapp.upload(spoken(words)[0]), "mime_type": "audio/ogg; codecs=opus", "voice": True}
            assert await whatsapp.post(client, whatsapp.entry(whatsapp.item("audio", audio))) == 200
            await whatsapp.message(number)
            await until(lambda: stored(world.runtime, "whatsapp:966500000001", "reply_delivered"))
    assert world.salon.made("book") == [AT_FIVE]


async def test_whisper_turns_away_silence_noise_and_a_long_note(whisper, telegram, world):
    settings = {"model": whisper, "language": "en", "max_seconds": 3}
    await world.start(local=True, channels={"telegram": telegram.config()}, transcription=settings)
    async with serving(world.runtime) as client:
        for number, data in enumerate([silence(2), b"OggS and no more", silence(4)], 1):
            await telegram.post(client, telegram.update(voice={"file_id": telegram.upload(data)}))
            await until(lambda n=number: turns_ended(world, n))
            await paced(world, telegram, number)
    assert [sent["text"] for sent in telegram.sent] == [OnChannels.note_unclear] * 2 + [OnChannels.note_too_long]


async def turns_ended(world, count):
    return len(await stored(world.runtime, "telegram:42", "turn_ended")) >= count


@pytest.mark.parametrize("mode", ["steer", "collect", "followup"])
async def test_a_text_does_not_overtake_a_note(listener, world, mode):
    await world.start(local=True, transcription=listener.config(), queue={"mode": mode, "debounce_ms": 0})
    listener.before_answer = gate = Gate()
    await world.send("", **note(BOOKING))
    await gate.reached()
    correction = await world.send("make it 6 pm")
    gate.open()
    assert (await world.result(correction)).confirmation.arguments == AT_SIX


async def test_a_note_that_is_not_made_out_leaves_the_confirmation_standing(listener, world):
    await world.start(local=True, transcription=listener.config())
    asked = await world.chat(BOOKING)
    again = await world.chat("", **note(" "))
    assert (again.reply.startswith(OnChannels.note_unclear), again.confirmation) == (True, asked.confirmation)
    await world.chat("yes")
    assert world.salon.made("book") == [AT_FIVE]


@pytest.mark.parametrize("words", ["Yeah, I guess.", "Thank you.", "Yes? No.", "You"])
async def test_a_spoken_answer_that_could_be_a_mishearing_writes_nothing(listener, world, words):
    await world.start(local=True, transcription=listener.config())
    await world.chat(BOOKING)
    await world.chat("", **note(words))
    assert world.salon.calls == []
