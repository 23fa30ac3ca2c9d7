"""Whether waiting reminders slow a turn, and whether one is on time after `kill -9`.

python -m benchmarks.reminders [--reminders 100000]

Two SQLite databases, one with no reminders and one with many, take turns in one run. Then a process sets three more
beside the many and is killed: one to be delivered, one that it withdraws, and one for a person who opts out.
"""

import argparse
import asyncio
import multiprocessing
import statistics
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from turnout import Runtime

TOOLS = {"opening_hours": {"effect": "read", "examples": ["What are your hours?"]}}
CONFIG = {
    "version": 1,
    "routing": {"encoder": "none"},
    "services": {"shop": {"tools": TOOLS}},
    "channels": {"pager": {"opt_out": True}},
}
SESSIONS, TURNS = 1000, 300
REMINDER = "It is time."
RESTART_SECONDS = 10


def opening_hours():
    """Tell when the shop opens and closes."""
    return "From nine to nine."


class Pager:
    max_length = 160

    def __init__(self):
        self.reminded = {}

    async def send(self, reply):
        if reply.text == REMINDER:
            self.reminded[reply.chat] = datetime.now(UTC)


async def beside_many(count, folder):
    async with (
        Runtime.open(CONFIG, tools=[opening_hours], database=folder / "none.db") as none,
        Runtime.open(CONFIG, tools=[opening_hours], database=folder / "many.db") as many,
    ):
        tomorrow, began = datetime.now(UTC) + timedelta(days=1), time.perf_counter()

        async def remind(session):
            for number in range(session, count, SESSIONS):
                await many.say(f"s{session}", "See you soon.", at=tomorrow + timedelta(seconds=number), key=str(number))

        await asyncio.gather(*map(remind, range(SESSIONS)))
        print(f"set {count:,} reminders, {count / (time.perf_counter() - began):,.0f} a second")
        times = {none: [], many: []}
        for number in range(TURNS):
            for runtime, taken in times.items():
                await runtime.update_session(f"s{number % SESSIONS}")
                began, used = time.perf_counter(), time.process_time()
                await runtime.chat(f"s{number % SESSIONS}", "What are your hours?")
                taken.append((time.perf_counter() - began, time.process_time() - used))
        for place, what in enumerate(("time", "CPU time")):
            without, beside = (statistics.median(turn[place] for turn in taken) * 1000 for taken in times.values())
            print(
                f"a turn's median {what}: {without:.1f} ms with none, {beside:.1f} with them, {beside / without:.2f}x"
            )


def set_three(database, pipe):
    async def run():
        async with Runtime.open(CONFIG, tools=[opening_hours], channels={"pager": Pager()}, database=database) as one:
            due = datetime.now(UTC) + timedelta(seconds=RESTART_SECONDS)
            for chat in ("waiting", "withdrawn", "opted-out"):
                await one.say(f"pager:{chat}", REMINDER, at=due, key=chat)
            await one.unsay("withdrawn")
            await one.receive("pager", "opted-out", "STOP", message_id="1")
            pipe.send(due)
            await asyncio.Event().wait()

    asyncio.run(run())


async def after_a_kill(database):
    context, pager = multiprocessing.get_context("spawn"), Pager()
    ours, theirs = context.Pipe()
    process = context.Process(target=set_three, args=(database, theirs))
    process.start()
    theirs.close()
    due = await asyncio.to_thread(ours.recv)
    process.kill()
    process.join()
    async with Runtime.open(CONFIG, tools=[opening_hours], channels={"pager": pager}, database=database):
        await asyncio.sleep((due - datetime.now(UTC)).total_seconds() + 2)
    for chat, at in pager.reminded.items():
        print(f"after kill -9, {chat!r} was delivered {(at - due).total_seconds() * 1000:.0f} ms after its time")
    if pager.reminded.keys() != {"waiting"}:
        raise SystemExit("exactly 'waiting' should have been delivered")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reminders", type=int, default=100_000)
    count = parser.parse_args().reminders
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(beside_many(count, Path(folder)))
        asyncio.run(after_a_kill(Path(folder) / "many.db"))
