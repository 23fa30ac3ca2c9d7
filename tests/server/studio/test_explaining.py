"""Why?, and taking a turn or a session out of Studio: as a case, a test or a fork."""

import pytest

from tests.support.platforms import stored
from tests.support.studio import NEEDS_A_MANAGER, PLEA, Pager, Routes, endings, start_demo, twin_tools
from tests.support.world import DANA
from turnout import Runtime, Sender
from turnout.conversation.state import State
from turnout.conversation.transitions import apply
from turnout.errors import ToolError
from turnout.evaluation.cases import Case
from turnout.evaluation.prediction import open_predictor
from turnout.testing import Call, Say
from turnout.testing.conversations.player import open_player
from turnout.testing.conversations.script import read_conversations


async def reasons(world, routes, *texts):
    session = texts[0]
    for text in texts:
        await world.chat(text, session=session)
    return [
        await routes.get("session/why", session=session, ended=ended) for ended in await endings(world.runtime, session)
    ]


async def test_why_gives_the_reason_that_decided(world, stack):
    await world.start(local=True, handoff={}, routing={"no_tool": ["Book me a taxi"]})
    routes = await Routes.of(stack, world.runtime)
    booking = await reasons(world, routes, "Book a haircut tomorrow", "at 5 pm", "yes", "thanks")
    assert [why["reason"] for why in booking] == ["example", "continued", "confirmed", "talk"]
    assert (booking[0]["tool"], booking[0]["example"]) == ("book", "Book a haircut tomorrow at 5 pm")
    assert [why["reason"] for why in await reasons(world, routes, "Cancel booking B-7", "no")] == [
        "example",
        "declined",
    ]
    assert await reasons(world, routes, "book me a taxi please") == [{"reason": "no_tool", "example": "Book me a taxi"}]
    assert await reasons(world, routes, "zorp blick") == [{"reason": "nothing"}]
    handoff, paused = await reasons(world, routes, PLEA, "hello?")
    assert (handoff["reason"], handoff["handoff"], paused["reason"]) == ("handoff", "asked", "interrupted")
    await routes.get("session/why", session=PLEA, ended=1, refused=404)

    await world.start(local=True, routing={"min_confidence": 0.999})
    [weak] = await reasons(world, await Routes.of(stack, world.runtime), "Do the staff like football and chess?")
    assert (weak["reason"], weak["rival"], weak["confidence"] < weak["needed"]) == ("weak", "leave_note", True)


async def test_why_with_a_tie_and_with_a_model(world, stack):
    world.more_tools = twin_tools()
    await world.start(local=True)
    [tie] = await reasons(world, await Routes.of(stack, world.runtime), "Show the ledger")
    assert (tie["reason"], sorted(tie["tools"])) == ("tie", ["north", "south"])
    await world.start(Call("hours"), Say("At nine."), Say("You are welcome."))
    called, spoke = await reasons(world, await Routes.of(stack, world.runtime), "Cancel it all", "thanks")
    assert (called, spoke["reason"]) == ({"reason": "model", "tool": "hours", "offered": 7}, "model_words")


async def test_why_with_documents(stack, tmp_path):
    (tmp_path / "help.md").write_text("# Parking\n\nYou can park behind the building for free.\n")
    config = {"version": 1, "routing": {"encoder": "none"}, "services": {"help": {"documents": [str(tmp_path)]}}}
    runtime = await stack.enter_async_context(Runtime.open(config))
    for text in ("Can I park behind the building?", "Do you have a swimming pool?"):
        await runtime.chat("s", text)
    routes = await Routes.of(stack, runtime)
    found = [await routes.get("session/why", session="s", ended=ended) for ended in await endings(runtime)]
    assert [why["reason"] for why in found] == ["documents", "unanswered"]


async def test_each_saved_case_gives_its_turns_result(stack):
    runtime = await start_demo(stack)
    texts = ["Is anything available on Thursday?", "and on Sunday?", "Book a haircut", "Tuesday", "at 5 pm"]
    texts += ["What are your prices?", "yes", "zorp blick", "احجز لي مساج بكرة", "الساعة ٥ مساء"]
    results = [await runtime.chat("s", text, sender=DANA) for text in texts]
    routes = await Routes.of(stack, runtime)
    async with open_predictor(runtime.parts.catalog) as predictor:
        for text, result, ended in zip(texts, results, await endings(runtime), strict=True):
            case = await routes.post("session/case", {"tools": []}, session="s", ended=ended)
            predicted = await predictor.predict(Case.model_validate(case))
            assert (predicted.tool, case.get("note")) == (result.tool, None), text
            if result.status == "needs_confirmation":
                assert predicted.arguments == result.confirmation.arguments, text


async def test_a_case_says_so_if_it_would_not_give_its_turns_result(world, stack):
    await world.start(local=True)
    await world.chat("What are your hours?")
    await world.start(local=True, routing={"no_tool": ["What are your hours?"]}, without=["hours"])
    routes, [ended] = await Routes.of(stack, world.runtime), await endings(world.runtime)
    case = await routes.post("session/case", {"tools": []}, session="s", ended=ended)
    assert case["note"] == "the turn reached hours, and this case reaches no tool"


async def test_a_saved_session_passes_turnout_test_and_notices_a_change(world, stack, tmp_path):
    await world.start(local=True, handoff={}, tool_keys=NEEDS_A_MANAGER)
    runtime = world.runtime
    for text in ("Any free slots on Monday?", "Book a haircut tomorrow", "17:00"):
        await world.chat(text)
    world.clock.advance(3600)
    assert (await world.chat("yes")).error.code == "CONFIRMATION_EXPIRED"
    world.salon.failures["hours"] = ToolError("down")
    for text in ("What are your hours?", "Cancel booking B-7", "yes"):
        await world.chat(text)
    await runtime.approve((await runtime.approvals())[0].id, by=Sender("layla", ["manager"]))
    await world.told()
    await world.chat(PLEA)
    await world.chat("hello?")
    await runtime.say("s", "no: I am here", by="operator")
    await runtime.update_session("s", paused=False)
    await world.chat("Any free slots on Friday?")
    routes = await Routes.of(stack, runtime)
    (tmp_path / "saved.yml").write_text((await routes.get("session/script", session="s"))["text"])
    [conversation] = read_conversations(tmp_path / "saved.yml")
    assert [(write.tool, write.arguments) for write in conversation.writes] == [("cancel", {"booking_id": "B-7"})]

    config, calls = runtime.parts.catalog.config.model_dump(exclude_unset=True), len(world.salon.calls)
    async with open_player(config, tools=world.salon.tools()) as player:
        assert (await player.play(conversation)).difference is None
    async with open_player(config | {"confirmation_ttl": 7200}, tools=world.salon.tools()) as player:
        assert "status" in (await player.play(conversation)).difference
    assert len(world.salon.calls) == calls
    await routes.get("session/script", session="nobody", refused=404)


@pytest.mark.parametrize(
    ("texts", "answer", "status"),
    [
        (["Book a haircut on Tuesday"], "at 5 pm", "needs_confirmation"),
        (["Book a haircut on Tuesday at 5 pm"], "yes", "completed"),
        (["Book a haircut on Tuesday at 5 pm", "What are your prices?"], "yes", "completed"),
        (["Cancel my booking"], "the second one", "needs_confirmation"),
    ],
)
async def test_a_fork_goes_on_as_the_customer_and_never_writes_to_them(stack, texts, answer, status):
    pager, customer = Pager(), Sender("pager:7")
    runtime = await start_demo(stack, channels={"pager": pager})
    for day in ("2030-05-09", "2030-05-12"):
        await runtime.invoke("book", {"service": "haircut", "date": day, "time": "11:00"}, sender=customer)
    for number, text in enumerate(texts):
        await runtime.result("pager:7", (await runtime.receive("pager", "7", text, message_id=str(number))).message_id)
    routes = await Routes.of(stack, runtime)
    fork = (await routes.post("session/fork", session="pager:7"))["session"]
    shown = await routes.get("session", session=fork)
    assert (shown["speaker"]["sender"], shown["channel"]) == (customer.id, None)
    result = await runtime.chat(fork, answer, sender=customer)
    assert (result.status, result.tool) == (status, "cancel" if "Cancel" in texts[0] else "book")
    assert [event["address"] for event in await stored(runtime, fork, "turn_ended")] == [None, None]

    store = runtime.parts.journal.store
    replayed = State(shown["epoch"])
    for _, event in await store.events(fork, 0):
        replayed = apply(replayed, event)
    assert replayed == await store.state(fork)
    assert fork in await runtime.erase_sender(customer.id)
