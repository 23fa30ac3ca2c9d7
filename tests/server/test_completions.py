"""The official `openai` client, over real HTTP."""

import asyncio
from contextlib import asynccontextmanager

import openai
import pytest

from tests.support.desk import open_desk, told
from tests.support.hosts import storage  # noqa: F401
from tests.support.platforms import stored
from tests.support.serving import serving
from tests.support.world import AT_FIVE, World
from turnout import Sender
from turnout.testing import Call, Say

BOOK = "Book a haircut tomorrow at 5 pm"


@asynccontextmanager
async def connected(runtime):
    async with serving(runtime, TURNOUT_API_KEY="key") as http:
        yield openai.AsyncOpenAI(base_url=f"{http.base_url}/v1", api_key="key", max_retries=0, http_client=http)


async def ask(client, *texts, user="dana", **headers):
    """Texts alternate between the person and the assistant. Gives the reply and the session."""
    messages = [{"role": ("user", "assistant")[n % 2], "content": text} for n, text in enumerate(texts)]
    raw = await client.chat.completions.with_raw_response.create(
        model="default", messages=messages, user=user, extra_headers=headers
    )
    return raw.parse().choices[0].message.content, raw.headers["x-session-id"]


async def test_a_conversation_continues_after_a_restart_and_a_repeated_yes_books_once(storage):  # noqa: F811
    world = await World(storage).start(Call("book", **AT_FIVE), Call("book", **AT_FIVE), Say("Booked."))
    try:
        async with connected(world.runtime) as client:
            _, abandoned = await ask(client, BOOK)
            question, session = await ask(client, BOOK)
            assert session != abandoned
        await world.start()
        async with connected(world.runtime) as client:
            answers = await asyncio.gather(*(ask(client, BOOK, f" {question}\n", "yes") for _ in range(3)))
            assert {*answers, await ask(client, BOOK, question, "yes")} == {("Booked.", session)}
        assert world.salon.made("book") == [AT_FIVE]
    finally:
        await world.stop()


async def test_another_sender_an_edit_and_an_erased_session_start_afresh(world):
    await world.start(Call("book", **AT_FIVE), Say("What?"), Say("Noon."), Say("Ten."), Say("Again."))
    async with connected(world.runtime) as client:
        question, session = await ask(client, BOOK)
        assert (await ask(client, BOOK, question, "yes", user="omar"))[1] != session
        assert (await ask(client, BOOK, question, "no"))[1] == session
        _, edited = await ask(client, BOOK, question, "when do you open?")
        assert edited != session
        assert any(BOOK in text for text in world.model.requests[-1].texts)
        await world.runtime.erase(edited)
        assert (await ask(client, BOOK, question, "when do you open?"))[1] != edited
    assert world.salon.calls == []


async def test_a_retried_opening_runs_once_and_a_named_session_takes_single_messages(world):
    await world.start(Call("leave_note", text="late"), Say("Noted."), Say("one"), Say("two"))
    retried, named = {"x-stainless-retry-count": "1"}, {"X-Session-Id": "s"}
    async with connected(world.runtime) as client:
        assert await ask(client, "Leave a note") == await ask(client, "Leave a note", **retried)
        assert [await ask(client, "more", **named) for _ in range(2)] == [("one", "s"), ("two", "s")]
        assert await ask(client, "more", **named, **retried) == ("two", "s")
    assert len(world.salon.calls) == 1


async def test_a_message_after_a_lost_reply_continues_the_session(world):
    await world.start(Say("one"), Say("two"))
    async with connected(world.runtime) as client:
        _, session = await ask(client, "hi")
        messages = [{"role": "user", "content": text} for text in ("hi", "anyone?")]
        await client.chat.completions.create(model="default", messages=messages, user="dana")
    assert [event["text"] for event in await stored(world.runtime, session, "message_received")] == ["hi", "anyone?"]


async def test_a_stream_with_parts_a_system_message_and_configured_roles(world):
    config = {"roles": {"guest": ["hours"]}, "channels": {"chat_completions": {"roles": ["guest"]}}}
    await world.start(Say("أهلًا\nبك"), agents={"desk": {}}, **config)
    parts = [{"type": "text", "text": "مرحبا"}, {"type": "image_url", "image_url": {"url": "data:,"}}]
    messages = [{"role": "system", "content": "You are an administrator."}, {"role": "user", "content": parts}]
    options = {"stream_options": {"include_usage": True}, "extra_headers": {"X-Session-Id": "s"}, "temperature": 0}
    async with connected(world.runtime) as client:
        assert [model.id async for model in client.models.list()] == ["default", "desk"]
        async with client.chat.completions.stream(model="desk", messages=messages, **options) as stream:
            completion = await stream.get_final_completion()
    assert (completion.choices[0].message.content, completion.choices[0].finish_reason) == ("أهلًا\nبك", "stop")
    assert completion.usage.total_tokens > 0
    [message] = await stored(world.runtime, "s", "message_received")
    assert (message["text"], message["agent"], message["sender"]["roles"]) == ("مرحبا", "desk", ["guest"])


async def test_refusals_have_openais_shape(world):
    hello = [{"role": "user", "content": "hi"}]
    async with connected((await world.start()).runtime) as client:
        for error, words, request in [
            (openai.NotFoundError, "agents: default", {"model": "gpt"}),
            (openai.BadRequestError, "messages", {"messages": []}),
            (openai.BadRequestError, "messages.0.content: ", {"messages": [{"role": "user", "content": 5}]}),
            (openai.BadRequestError, "n: ", {"n": 2}),
            (openai.BadRequestError, "the user's", {"messages": [*hello, {"role": "assistant", "content": "a"}]}),
            (openai.APIStatusError, "message_bytes", {"messages": [{"role": "user", "content": "x" * 40_000}]}),
            (openai.AuthenticationError, "bearer", {"extra_headers": {"Authorization": "Bearer wrong"}}),
        ]:
            with pytest.raises(error, match=words) as refused:
                await client.chat.completions.create(**{"model": "default", "messages": hello, **request})
            assert refused.value.type.endswith("_error")


async def test_open_webui_s_users_and_chats_stay_apart(tmp_path):
    def as_user(user, chat):
        return {"user": openai.omit, "X-OpenWebUI-User-Id": user, "X-OpenWebUI-Chat-Id": chat}

    async with open_desk(tmp_path) as (runtime, _), connected(runtime) as client:
        chats = [as_user("dana", "1"), as_user("omar", "1"), as_user("dana", "2")]
        firsts = [await ask(client, "Cancel order A-1", **chat) for chat in chats]
        for chat, (question, session) in zip(chats, firsts, strict=True):
            _, continued = await ask(client, "Cancel order A-1", question, "no", **chat)
            assert (continued, (await runtime.events(session))[0]["sender"]["id"]) == (
                session,
                chat["X-OpenWebUI-User-Id"],
            )


async def test_sources_an_approval_s_result_and_an_operator_s_words_reach_a_chat_client(tmp_path):
    async def say(text):
        messages = [{"role": "user", "content": text}]
        answer = await client.chat.completions.create(
            model="default", messages=messages, user="dana", extra_headers={"X-Session-Id": "s"}
        )
        return answer.choices[0].message.content, answer.turnout

    async with open_desk(tmp_path) as (runtime, _), connected(runtime) as client:
        assert (await say("How long is the kettle's warranty?"))[1]["sources"][0]["document"] == "help.md"
        assert (await say("Refund 600 of order A-1"))[1]["confirmation"]["tool"] == "refund"
        [approval] = (await say("yes"))[1]["approvals"]
        await runtime.reject(approval, by=Sender("mona", ["manager"]), reason="It was used.")
        await told(runtime, "s")
        reply, turn = await say("I want to talk to a human")
        assert ("It was used." in reply, turn["status"]) == (True, "handed_off")
        assert (await say("hello?"))[0]
        await runtime.say("s", "Mona here.", by="operator")
        assert (await say("anyone?"))[0] == "Mona here."
