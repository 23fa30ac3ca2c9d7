"""A person who asks for a person gets one, or is told that nobody came."""

from tests.support.world import outcomes

HUMAN = "I want to talk to a human"


async def test_a_handoff_pauses_the_session_and_keeps_what_was_gathered(world):
    await world.start(local=True, handoff={})
    asked = await world.chat("Cancel booking B-1042")
    result = await world.chat(HUMAN)
    assert (result.status, result.confirmation) == ("handed_off", None)
    await world.start(local=True, handoff={})
    [handoff] = await world.runtime.handoffs()
    assert (handoff.session_id, handoff.sender, handoff.reason) == ("s", "dana", "asked")
    assert [call.arguments for call in handoff.gathered] == [{"booking_id": "B-1042"}]
    assert ((await world.chat("hello?")).reply, (await world.chat("yes")).status) == (None, "interrupted")
    await world.runtime.update_session("s", paused=False)
    await world.chat("yes", reply_to=asked.confirmation.id)
    assert (await world.runtime.handoffs(), world.salon.calls) == ([], [])


async def test_only_misses_in_a_row_hand_off(world):
    await world.start(local=True, handoff={"after_misses": 2, "reply": "Hold on for Reem."})
    texts = ["blorp zzzq", "What are your hours?", "qwxz vvvn", "mmmk frrrt"]
    results = [await world.chat(text) for text in texts]
    assert [result.status == "handed_off" for result in results] == [False, False, False, True]
    assert results[-1].reply.endswith("Hold on for Reem.")


async def test_with_nobody_there_the_assistant_takes_up_again(world):
    await world.start(local=True, handoff={"timeout": 600})
    for session in ("s", "claimed", "answered"):
        await world.chat(HUMAN, session=session)
    await world.runtime.update_session("claimed", paused=True, by="reem")
    await world.runtime.say("answered", "Hello, this is Reem.", by="operator")
    await world.start(local=True, handoff={"timeout": 600})
    world.clock.advance(600)
    assert "nobody" in (await world.told()).reply
    assert outcomes(await world.chat("What are your hours?")) == [("hours", "ok")]
    assert {one.session_id: one.claimed_by for one in await world.runtime.handoffs()} == {
        "claimed": "reem",
        "answered": "",
    }


async def test_outside_hours_it_is_listed_and_the_assistant_goes_on(world):
    await world.start(local=True, handoff={"hours": {"thu": "10:30-17:00"}, "timeout": 5})
    result = await world.chat(HUMAN)
    assert (result.status, "Thursday from 10:30" in result.reply) == ("handed_off", True)
    world.clock.advance(60)
    await world.chat(HUMAN)
    assert outcomes(await world.chat("What are your hours?")) == [("hours", "ok")]
    assert [handoff.since.minute for handoff in await world.runtime.handoffs()] == [0]


async def test_without_the_key_nothing_is_handed_off(world):
    await world.start(local=True)
    assert ((await world.chat(HUMAN)).status, await world.runtime.handoffs()) == ("completed", [])
