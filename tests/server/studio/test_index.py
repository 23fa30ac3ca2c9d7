"""Search, the overview's figures and the turns to review, on each database."""

import asyncio
import shutil
from pathlib import Path

import pytest

from tests.support.hosts import cluster_storage, everything_stored, storage  # noqa: F401
from tests.support.studio import PLEA, Routes, help_desk, twin_tools
from tests.support.world import World
from turnout import Runtime, Sender
from turnout.errors import ToolError
from turnout.server.studio import sessions
from turnout.server.studio.index import indexer, search
from turnout.server.studio.index.indexer import Indexer
from turnout.server.studio.index.terms import Wanted, hashed, terms_of
from turnout.storage.erasing import erase_idle
from turnout.storage.moving import move
from turnout.testing import Call, Say

DAY = 86_400
TABLES = ("texts", "facts", "doubts", "bookmarks")


@pytest.fixture
async def hosted(storage, stack):  # noqa: F811
    world = World(storage)
    stack.push_async_callback(world.stop)
    return world


async def totals(routes, period="week"):
    figures = await routes.get("figures", period=period)
    while figures["behind"]:
        figures = await routes.get("figures", period=period)
    return {name: sum(values) for name, values in figures["series"].items() if any(values)}


async def doubts(routes):
    await totals(routes)
    return sorted((turn["reason"], turn["text"]) for group in (await routes.get("review"))["groups"] for turn in group)


@pytest.mark.parametrize(
    ("text", "wanted", "found"),
    [
        ("I cancelled my Orders", "order CANCEL", True),
        ("I cancelled my order", "cancel refund", False),
        ("أُرِيد إلغاء الطلب", "اريد الغاء طلب", True),
        ("من المسؤول؟", "مسئول", True),
        ("call +966 50 123 4567", "1234567", True),
        ("call 966501234567", "050 123 4567", True),
        ("رقمي ٠٥٠١٢٣٤٥٦٧", "0123", True),
        ("1234 and 2345", "12345", False),
        ("order ORD88412 for table 12", "ord88412", True),
        ("order ORD88412 for table 12", "12", True),
    ],
)
def test_what_a_search_finds(text, wanted, found):
    assert Wanted.of(wanted).is_in(text) == found
    assert not found or set(hashed(Wanted.of(wanted).terms)) <= set(hashed(terms_of(text)))


async def test_search_reads_every_message_and_reply_and_forgets_what_is_erased(hosted, stack, monkeypatch):
    monkeypatch.setattr(sessions, "PAGE", 3)
    monkeypatch.setattr(search, "_RECENT_TEXTS", 2)
    world = await hosted.start(local=True)
    for session, sender, text in [
        ("web:1", "dana", "What are your hours?"),
        ("web:2", "danial", "أُرِيد مَساج \0 zanzibar"),
        ("wa:966501234567", "omar", '100% "sure" OR NEAR(a*'),
        ("web:10", "omar", "hello"),
    ]:
        await world.chat(text, session=session, sender=Sender(sender))
        world.clock.advance(1)
    await world.runtime.say("web:10", "Your parcel has left the warehouse", by="operator")
    await world.runtime.invoke("hours", idempotency_key="kept")
    routes = await Routes.of(stack, world.runtime)
    await totals(routes)

    first = await routes.get("sessions")
    last = first["sessions"][-1]
    second = await routes.get("sessions", before_at=last["active_at"], before_id=last["id"])
    assert (first["more"], second["more"]) == (True, False)
    assert [one["id"] for one in first["sessions"] + second["sessions"]] == [
        "web:10",
        "wa:966501234567",
        "web:2",
        "web:1",
    ]
    assert await routes.found(" web:1 ") == ["web:1", "web:10"]
    assert await routes.found("dan") == ["web:1", "web:2"]
    assert await routes.found("hours WHAT") == await routes.found("close 21:00") == ["web:1"]
    assert await routes.found("اريد مساج") == ["web:2"]
    assert await routes.found("01234") == await routes.found('"sure" OR NEAR(a*') == ["wa:966501234567"]
    assert await routes.found("%") == await routes.found("hours zanzibar") == []
    assert len(await routes.found("invoke:")) == 1
    [hit] = (await routes.get("sessions", search="warehouse parcels"))["sessions"]
    assert hit["preview"] == (await world.runtime.events("web:10"))[hit["event"] - 1]["text"]
    for bad in ("a\0", "a" * 300):
        await routes.get("sessions", search=bad, refused=422)

    assert "zanzibar" in str(await doubts(routes))
    await world.runtime.erase("web:2")
    assert await routes.found("zanzibar") == []
    [term] = hashed(["zanzibar"])
    assert not any(trace in everything_stored(world.storage) for trace in ("zanzibar", term))


async def test_the_overview_counts_and_each_figure_leads_to_its_conversations(hosted, stack):
    rule = {"cancel": {"rules": [{"require": "args.booking_id != 'B-7'"}]}}
    world = await hosted.start(local=True, handoff={}, tool_keys=rule, timezone="Asia/Riyadh")
    await world.chat("What are your hours?", session="twice")
    world.clock.advance(10 * DAY)
    await world.chat("What are your hours?", session="twice")
    world.clock.advance(2 * DAY)
    await world.chat("zorp blick", session="lost")
    await world.chat(PLEA, session="lost")
    await world.chat("Cancel booking B-7", session="refused")
    world.salon.failures["hours"] = ToolError("down")
    slow = world.salon.hold("hours")
    receipt = await world.send("What are your hours?", session="failed")
    await slow.reached()
    world.clock.advance(3)
    slow.open()
    await world.result(receipt, "failed")
    routes = await Routes.of(stack, world.runtime)

    today = {"conversation": 3, "alone": 2, "helped": 1, "turn": 4, "miss": 1, "handoff": 1, "refusal": 1}
    assert await totals(routes, "day") == today | {"call": 1, "failure": 1}
    assert [(await totals(routes, period))["conversation"] for period in ("week", "month")] == [4, 5]
    week = await routes.get("figures", period="week")
    assert week["series"]["conversation"] == [0, 0, 0, 0, 1, 0, 3]
    assert all((edge + 3 * 3600) % DAY == 0 for edge in week["edges"])
    assert week["tools"] == [{"tool": "hours", "calls": 2, "failures": 1, "mean_ms": 1500}]
    assert (week["refusals"], week["handoffs"]) == ([["cancel\nargs.booking_id != 'B-7'", 1]], [["asked", 1]])

    async def behind(figure, **name):
        period = {"since": week["edges"][0], "before_at": week["edges"][-1]}
        return sorted(
            one["id"] for one in (await routes.get("figures/sessions", figure=figure, **period, **name))["sessions"]
        )

    assert await behind("alone") == ["failed", "refused", "twice"]
    assert await behind("helped") == await behind("miss") == await behind("handoff", name="asked") == ["lost"]
    assert await behind("refusal", name=week["refusals"][0][0]) == ["refused"]
    assert (await behind("call", name="hours"), await behind("failure")) == (["failed", "twice"], ["failed"])

    await world.runtime.erase("lost")
    assert await totals(routes, "day") == {
        "conversation": 2,
        "alone": 2,
        "turn": 2,
        "refusal": 1,
        "call": 1,
        "failure": 1,
    }
    await erase_idle(world.runtime.parts.journal, world.clock.now() + 1)
    assert await totals(routes, "month") == {}
    for table in TABLES:
        assert await world.runtime.parts.journal.store.database.fetch(f"SELECT * FROM turnout_{table}") == []


async def test_a_figures_conversations_come_in_pages(world, stack, monkeypatch):
    monkeypatch.setattr(sessions, "PAGE", 2)
    await world.start(*[Say("hi")] * 5)
    for number in range(5):
        await world.chat("hello", session=f"s{number}")
    routes = await Routes.of(stack, world.runtime)
    assert (await totals(routes))["tokens"] > 0
    seen, page = [], {"more": True, "next": {"before_at": world.clock.now() + 1}}
    while page["more"]:
        page = await routes.get("figures/sessions", figure="tokens", since=0, **page["next"])
        seen += [one["id"] for one in page["sessions"]]
    assert seen == ["s4", "s3", "s2", "s1", "s0"]


@pytest.mark.parametrize("events_at_once", [100, 3])
async def test_the_turns_that_probably_went_wrong(world, stack, monkeypatch, events_at_once):
    monkeypatch.setattr(indexer, "_EVENTS", events_at_once)
    await world.start(local=True, handoff={})
    talks = {
        "fine": ["Any free slots on Monday?", "Any free slots on Friday?", "thanks", "Book tomorrow at 5 pm", "yes"],
        "missed": ["Do you sell gift vouchers?"],
        "alike": ["do you sell gift vouchers"],
        "declined": ["Book a haircut tomorrow", "at 5 pm", "no"],
        "rephrased": ["What are your hours?", "I said, what are your hours"],
        "handoff": ["Any free slots on Sunday?", PLEA],
    }
    for session, texts in talks.items():
        for text in texts:
            await world.chat(text, session=session)
    world.more_tools = twin_tools()
    await world.start(local=True)
    await world.chat("Show the ledger", session="tie")
    routes = await Routes.of(stack, world.runtime)
    assert await doubts(routes) == [
        ("declined", "Book a haircut tomorrow"),
        ("handoff", "Any free slots on Sunday?"),
        ("missed", "Do you sell gift vouchers?"),
        ("missed", "do you sell gift vouchers"),
        ("rephrased", "What are your hours?"),
        ("tie", "Show the ledger"),
    ]
    [largest, *_] = (await routes.get("review"))["groups"]
    assert {turn["session"] for turn in largest} == {"missed", "alike"}
    turns = [[turn["session"], turn["seq"]] for turn in largest]
    await routes.post("review/mark", {"turns": turns})
    assert (await routes.get("review", reason="missed"))["groups"] == []
    await routes.post("review/mark", {"turns": turns, "reviewed": False})
    assert (await routes.get("review"))["counts"]["missed"] == 2


async def test_a_weak_match_is_listed_until_there_is_a_better_reason(stack, tmp_path):
    runtime = await stack.enter_async_context(Runtime.open(help_desk(tmp_path), debug=True))
    routes, text = await Routes.of(stack, runtime), "does shipping cost much for heavy furniture"
    result = await runtime.chat("s", text)
    assert (result.tool, result.trace["candidates"][0]["confidence"] < 0.7) == ("delivery", True)
    await runtime.chat("sure", "Do you deliver abroad?")
    assert await doubts(routes) == [("unsure", text)]
    await runtime.chat("s", f"{text}?")
    assert ("rephrased", text) in await doubts(routes)


async def test_two_indexers_count_once_and_neither_brings_an_erased_session_back(hosted, stack):
    world = await hosted.start(Call("hours"), Say("At nine."), Say("Hello."))
    await world.chat("hours?", session="kept")
    await world.chat("zanzibar", session="erased")
    database = world.runtime.parts.journal.store.database
    plans = [*await Indexer(database)._next_commits(), *await Indexer(database)._next_commits()]
    await world.runtime.erase("erased")
    assert sorted(await asyncio.gather(*map(database.commit, plans))) == [False, False, False, True]
    routes = await Routes.of(stack, world.runtime)
    assert ((await totals(routes))["call"], await routes.found("zanzibar")) == (1, [])


async def test_what_was_indexed_in_sqlite_is_found_after_a_move(world, stack, cluster_storage):  # noqa: F811
    await world.start(local=True)
    await world.chat("zanzibar", session="indexed")
    await Indexer(world.runtime.parts.journal.store.database).index_some()
    await world.chat("zanzibar again", session="not yet")
    await world.stop()
    await move(world.storage["database"], cluster_storage["database"])
    world.storage = cluster_storage
    await world.start(local=True)
    routes = await Routes.of(stack, world.runtime)
    assert (await totals(routes))["miss"] == 2
    assert await routes.found("zanzibar") == ["indexed", "not yet"]
    await world.runtime.erase("indexed")
    assert (await totals(routes))["miss"] == 1


async def test_a_damaged_event_is_passed_over(world, stack, caplog):
    await world.start(local=True)
    await world.chat("zanzibar", session="damaged")
    await world.chat("zanzibar", session="whole")
    damage = "UPDATE turnout_events SET data = '{}' WHERE session = 'damaged' AND type = 'decided'"
    await world.runtime.parts.journal.store.database.commit([(damage, ())])
    assert await (await Routes.of(stack, world.runtime)).found("zanzibar") == ["damaged", "whole"]
    assert "of session 'damaged' was not indexed" in caplog.text


async def test_what_the_first_release_stored_is_found_and_counted(world, stack):
    shutil.copy(Path(__file__).parents[2] / "stored" / "format-1.db", world.storage["database"])
    await world.start(local=True)
    routes = await Routes.of(stack, world.runtime)
    assert (await totals(routes))["conversation"] >= 4
    assert await routes.found("تفتحون") == await routes.found("التاسعه") == ["finished"]
