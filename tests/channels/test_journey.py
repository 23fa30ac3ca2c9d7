"""All that a channel carries, in one customer's conversation, on each channel and each host."""

from datetime import UTC, datetime

import pytest

from tests.support.hosts import cluster_storage, storage  # noqa: F401
from tests.support.people import CHANNELS, writing_on
from tests.support.platforms import PNG, stored, until
from tests.support.world import AT_SIX, World
from turnout.language.en.channels import OnChannels


@pytest.fixture
async def world(storage):  # noqa: F811
    world = World(storage)
    yield world
    await world.stop()


@pytest.mark.parametrize("channel", CHANNELS)
async def test_a_customer_speaks_confirms_asks_for_a_person_is_reminded_and_opts_out(channel, world, listener, desk):
    config = {"transcription": listener.config(), "handoff": {}, "notify": desk.config()["notify"]}
    async with writing_on(channel, world, local=True, **config) as person:
        runtime, session = world.runtime, person.session
        assert "17:00" in await person.writes(spoken=b"Book a haircut tomorrow at 5 pm.")
        assert "18:00" in await person.writes("make it 6 pm", quoting=1)
        await person.writes(spoken=b"Yes.", forwarded=True)
        assert world.salon.calls == []
        await person.writes(spoken=b"Yes.")
        assert world.salon.made("book") == [AT_SIX]

        await person.writes("I want to talk to a human")
        notice = await desk.notice(1)
        assert (notice["type"], notice["session_id"]) == ("handoff", session)
        await person.sends("this one", picture=PNG)
        message = (await stored(runtime, session, "message_received"))[-1]
        await until(lambda: world.clock.advance(1) or runtime.result(session, message["message_id"], wait=False))
        [[picture]] = [
            event["attachments"]
            for event in await runtime.events(session, after=message["id"] - 1)
            if any(one["id"] for one in event.get("attachments", ()))
        ]
        assert (await runtime.attachment(session, picture["id"])).data == PNG
        await runtime.say(session, "Huda here.", by="operator", operator="huda")
        assert await person.hears() == "Huda here."
        await runtime.update_session(session, paused=False)

        for hour, text in enumerate(["See you at six.", "An offer."], 1):
            await runtime.say(session, text, at=datetime.fromtimestamp(world.clock.now() + 3600 * hour, UTC))
        world.clock.advance(3600)
        assert await person.hears() == "See you at six."
        assert await person.writes("STOP") == OnChannels.opted_out
        world.clock.advance(3600)
        assert (await desk.notice(2))["reason"] == "the person has opted out"
        assert "09:00" in await person.writes("What are your hours?")
