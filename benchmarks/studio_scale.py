"""Studio's pages with a million messages stored, and what that does to a turn.

python -m benchmarks.studio_scale sqlite|postgres [MESSAGES]

Fifty conversations are played through the demo and indexed. SQL then copies them across thirty days, with the events
that hold a message or a reply. So every word is common, but for those of one conversation that is not copied.
"""

import asyncio
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path

from tests.support.servers import PostgresServer, TemporalServer
from tests.support.serving import serving
from turnout import Runtime, Sender
from turnout.demo.assistant import open_demo
from turnout.server.studio.index.indexer import HOUR, Indexer
from turnout.storage.moving import move
from turnout.testing import ManualClock

SEED_SESSIONS, LENGTH, HOURS = 50, 5, 29 * 24
REPEATS, TURNS, ROUNDS = 5, 40, 5
TEXTS = [
    "What are your prices?",
    "Where is the salon?",
    "Is anything available on Thursday?",
    "What time do you open?",
    "List my bookings",
    "Book a haircut on Tuesday at 5 pm",
    "no",
    "thanks",
    "Do you sell gift cards?",
    "كم سعر المساج؟",
    "وش المواعيد المتاحة بكرة؟",
    "أين يقع الصالون؟",
]
PAGES = {
    "search: a common word": ("sessions?search=haircut", 50),
    "search: two common Arabic words": ("sessions?search=سعر مساج", 50),
    "search: two common words that never meet": ("sessions?search=riyals thursday", 0),
    "search: a word in one old message": ("sessions?search=zanzibar", 1),
    "search: part of a phone number": ("sessions?search=0987654", 1),
    "the queue": ("queue", None),
    "the overview of 30 days": ("figures?period=month", None),
    "a figure's conversations": ("figures/sessions?figure=alone&since=0&before_at=9e9", 50),
    "the turns to review": ("review", None),
}
SESSION, LATER = "c.name || session", "at + c.hours * 3600"
COPIES = {
    "sessions": {"id": "c.name || id", "sender": "c.name || sender", "active_at": "active_at + c.hours * 3600"}
    | {name: name for name in ("epoch", "seq", "state", "busy", "indexed")},
    "events": {"session": SESSION, "seq": "seq", "type": "type", "data": "data"},
    "messages": {"session": SESSION, "id": "id", "seq": "seq", "verdict": "verdict", "ended": "ended"},
    "handoffs": {"session": SESSION, "seq": "seq", "since": "since + c.hours * 3600"},
    "texts": {"session": SESSION, "seq": "seq", "at": LATER, "terms": "terms"},
    "doubts": {"session": SESSION, "seq": "seq", "at": LATER, "reason": "reason", "text": "text", "tool": "tool"},
    "facts": {"session": SESSION, "seq": "seq", "at": LATER, "hour": "hour + c.hours"}
    | {name: name for name in ("kind", "name", "amount")},
}


async def play_seed(config, path):
    choose = random.Random(1).choice
    async with Runtime.open(config, database=path, clock=ManualClock()) as runtime:
        runtime.parts.journal.clock.advance(time.time() - HOURS * HOUR - runtime.parts.journal.clock.now())
        await runtime.chat("rare", "Do you have a branch in Zanzibar?", sender=Sender("whatsapp:966509876543"))
        for number in range(SEED_SESSIONS):
            last = "I want to talk to a person" if number == 0 else choose(TEXTS)
            for text in [*(choose(TEXTS) for _ in range(LENGTH - 1)), last]:
                await runtime.chat(f"seed-{number:03}", text)
        size, began, indexer = (
            SEED_SESSIONS * LENGTH,
            time.process_time(),
            Indexer(runtime.parts.journal.store.database),
        )
        while await indexer.index_some():
            pass
        print(f"Indexing in SQLite: {size / (time.process_time() - began):,.0f} messages a CPU-second")


def multiplying(copies):
    rows = ", ".join(f"('{number:05}-', {number * HOURS // copies})" for number in range(1, copies))
    yield "CREATE TEMPORARY TABLE copies (name TEXT, hours INTEGER)"
    yield f"INSERT INTO copies VALUES {rows}"
    for table, columns in COPIES.items():
        only = "AND type IN ('message_received', 'turn_ended')" if table == "events" else ""
        seeds = f"SELECT * FROM turnout_{table} WHERE {'id' if table == 'sessions' else 'session'} LIKE 'seed-%' {only}"
        values = ", ".join(value if "c." in value else f"seed.{value}" for value in columns.values())
        yield f"CREATE TEMPORARY TABLE seed AS {seeds}"
        yield f"INSERT INTO turnout_{table} ({', '.join(columns)}) SELECT {values} FROM copies c CROSS JOIN seed"
        yield "DROP TABLE seed"
    yield "DELETE FROM turnout_totals"
    yield """INSERT INTO turnout_totals
        SELECT hour, kind, name, count(*), sum(amount) FROM turnout_facts GROUP BY hour, kind, name"""


async def time_pages(client):
    print("\n| page | first, ms | median, ms |\n|---|---|---|")
    for name, (page, listed) in PAGES.items():
        times = []
        for _ in range(REPEATS):
            began = time.perf_counter()
            answer = (await client.get(f"/studio/api/{page}")).raise_for_status().json()
            times.append((time.perf_counter() - began) * 1000)
        assert listed is None or len(answer["sessions"]) == listed, name
        print(f"| {name} | {times[0]:.0f} | {statistics.median(times):.0f} |", flush=True)


async def time_turns(runtimes):
    """In rounds, so that the machine's other work falls on each alike. A round ends when its index has caught up."""
    waits, work = {name: [] for name in runtimes}, dict.fromkeys(runtimes, 0.0)
    for round_ in range(ROUNDS):
        for name, (runtime, client) in runtimes.items():
            started = time.process_time()
            for number in range(TURNS):
                began = time.perf_counter()
                await runtime.chat(f"timed-{round_}-{number // LENGTH}", TEXTS[number % 5])
                waits[name].append((time.perf_counter() - began) * 1000)
            while client and (await client.get("/studio/api/sessions?search=nothing")).json()["behind"]:
                pass
            work[name] += (time.process_time() - started) * 1000 / (TURNS * ROUNDS)
    print("\n| turns | median wait, ms | this process's CPU for each, ms |\n|---|---|---|")
    for name in runtimes:
        print(f"| {name} | {statistics.median(waits[name]):.1f} | {work[name]:.1f} |")


async def main(kind, messages):
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        config = await stack.enter_async_context(open_demo())
        config |= {"routing": {"encoder": "none"}, "handoff": {}}
        await play_seed(config, folder / "full.db")
        statements = list(multiplying(messages // (SEED_SESSIONS * LENGTH)))
        if kind == "sqlite":
            places = [{"database": folder / f"{name}.db"} for name in ("full", "empty", "bare")]
            with closing(sqlite3.connect(folder / "full.db")) as connection, connection:
                connection.executescript(
                    f"PRAGMA synchronous = OFF; PRAGMA cache_size = -500000; {';'.join(statements)}"
                )
        else:
            postgres, temporal = stack.enter_context(PostgresServer()), stack.enter_context(TemporalServer())
            places = [{"database": postgres.new_database(), "temporal": temporal.address} for _ in range(3)]
            await move(folder / "full.db", places[0]["database"])
            script = ["SET turnout.format = 2", "SET gin_pending_list_limit = '256MB'", *statements, "VACUUM ANALYZE"]
            (folder / "fill.sql").write_text(";\n".join(script))
            postgres.client("psql", places[0]["database"], "--set=ON_ERROR_STOP=1", f"--file={folder / 'fill.sql'}")
        full, empty, bare = [await stack.enter_async_context(Runtime.open(config, **place)) for place in places]
        [(stored,)] = await full.parts.journal.store.database.fetch("SELECT count(*) FROM turnout_messages")
        print(f"{kind}: {stored:,} messages", flush=True)
        clients = [await stack.enter_async_context(serving(runtime)) for runtime in (full, empty)]
        await time_pages(clients[0])
        await time_turns(
            {"empty, with no server": (bare, None), "empty": (empty, clients[1]), "full": (full, clients[0])}
        )


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000))
