"""Whether waiting reminders slow a turn: two databases, one with none and one with many, take turns in one run.

python -m benchmarks.reminders [--reminders 100000]
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from turnout import Runtime

TOOLS = {"opening_hours": {"effect": "read", "examples": ["What are your hours?"]}}
CONFIG = {"version": 1, "routing": {"encoder": "none"}, "services": {"shop": {"tools": TOOLS}}}
SESSIONS, TURNS = 1000, 1000


def opening_hours():
    """Tell when the shop opens and closes."""
    return "From nine to nine."


async def main(count, folder):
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
                began = time.perf_counter()
                await runtime.chat(f"s{number % SESSIONS}", "What are your hours?")
                taken.append((time.perf_counter() - began) * 1000)
        without, beside = map(statistics.median, times.values())
        print(f"a turn's median: {without:.2f} ms with none, {beside:.2f} ms with them, ratio {beside / without:.2f}")
        due = datetime.now(UTC) + timedelta(seconds=1)
        await many.say("soon", "It is time.", at=due)
        async for event in many.follow("soon"):
            if event["type"] == "said":
                return print(
                    f"one more was said {(datetime.now(UTC) - due).total_seconds() * 1000:.0f} ms after its time"
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reminders", type=int, default=100_000)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(parser.parse_args().reminders, Path(folder)))
