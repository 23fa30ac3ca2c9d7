"""Turns a second beside other frameworks, the cost of a long session, and the cost of idle ones.

python -m benchmarks.runtime [throughput] [long] [idle]
"""

import asyncio
import gc
import multiprocessing
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor

import psutil

from benchmarks import contenders
from benchmarks.contenders import CONTENDERS, REPLY, TURNOUT, WITH_ENCODER, open_turnout, question

SESSIONS, TURNS, RUNS = 100, 5, 3
RUN_SECONDS = 5  # New sessions follow until then, so that a quick contender is not judged on a moment.
LONG_SESSION, SAMPLES = 10_000, 200
IDLE_SESSIONS = 100_000
COMPARISONS = [
    (TURNOUT, contenders.DURABLE_PEERS),
    (TURNOUT, contenders.MEMORY_PEERS),
    (WITH_ENCODER, contenders.PEERS_WITH_MANY),
    (WITH_ENCODER, contenders.DURABLE_PEERS),
]
SPAWN = multiprocessing.get_context("spawn")


async def timed(turn, session):
    started = time.perf_counter()
    reply = await turn(session)
    assert reply == REPLY, reply
    return time.perf_counter() - started


async def contend(name, database, pipe):
    """For each run that the pipe names: turns a second, and a turn's median and 99th percentile in milliseconds."""

    async def converse(turn, session):
        return [await timed(turn, session) for _ in range(TURNS)]

    async with CONTENDERS[name](database) as turn:
        await converse(turn, "warm-up")
        pipe.send("ready")
        while (run := pipe.recv()) is not None:
            contenders.tool_calls.clear()
            started, sessions = time.perf_counter(), []
            while time.perf_counter() - started < RUN_SECONDS:
                sessions += await asyncio.gather(
                    *(converse(turn, f"{run}-{len(sessions) + n}") for n in range(SESSIONS))
                )
            rate = len(sessions) * TURNS / (time.perf_counter() - started)
            assert len(contenders.tool_calls) == len(sessions) * TURNS
            percentiles = statistics.quantiles([seconds * 1000 for turns in sessions for seconds in turns], n=100)
            pipe.send((rate, percentiles[49], percentiles[98]))


def throughput(folder):
    """Each contender's median run. They have a process each and take turns, so that all meet the same noise."""
    pipes, processes = {}, []
    for number, name in enumerate(CONTENDERS):
        pipes[name], theirs = SPAWN.Pipe()
        processes.append(SPAWN.Process(target=run, args=(contend, name, f"{folder}/{number}.db", theirs)))
        processes[-1].start()
        theirs.close()
    for pipe in pipes.values():
        pipe.recv()
    runs = {name: [] for name in pipes}
    for number in range(RUNS):
        for name, pipe in pipes.items():
            pipe.send(number)
            runs[name].append(pipe.recv())
    for pipe, process in zip(pipes.values(), processes, strict=True):
        pipe.send(None)
        process.join()
    return {name: sorted(figures)[RUNS // 2] for name, figures in runs.items()}


async def long_session(database):
    """The median cost of turn 10, and of the turns from 10,000 on. They alternate, so that both meet the same noise."""
    async with CONTENDERS[TURNOUT](database) as turn:
        for _ in range(LONG_SESSION - 1):
            await turn("long")
        early, late = [], []
        for sample in range(SAMPLES):
            for _ in range(9):
                await turn(f"short-{sample}")
            early.append(await timed(turn, f"short-{sample}"))
            late.append(await timed(turn, "long"))
    return statistics.median(early) * 1000, statistics.median(late) * 1000


def resident_mb():
    gc.collect()
    return psutil.Process().memory_info().rss / 1e6


async def fill(database):
    """Megabytes that a running process gains while the sessions each take a turn and fall idle."""
    async with open_turnout(database) as runtime:

        async def visit(numbers):
            for number in numbers:
                await runtime.chat(f"idle-{number}", question())
                contenders.tool_calls.clear()

        await visit([-1])
        before = resident_mb()
        await asyncio.gather(*(visit(range(first, IDLE_SESSIONS, SESSIONS)) for first in range(SESSIONS)))
        return resident_mb() - before


async def start_up(database):
    """The median milliseconds from opening to the first reply, imports aside, and the megabytes then in use."""
    times = []
    for attempt in range(21):
        started = time.perf_counter()
        async with open_turnout(database) as runtime:
            await runtime.chat(f"new-{attempt}", question())
            times.append(time.perf_counter() - started)
    return statistics.median(times[1:]) * 1000, resident_mb()


def run(measure, *arguments):
    return asyncio.run(measure(*arguments))


def apart(measure, *arguments):
    """In a process of its own, so that no contender pays for another's imports or garbage."""
    with ProcessPoolExecutor(1, SPAWN) as pool:
        return pool.submit(run, measure, *arguments).result()


def main(parts, folder):
    if "throughput" in parts:
        print(f"{'':40}{'turns/s':>9}{'median ms':>11}{'99th ms':>9}")
        rates = {}
        for name, figures in throughput(folder).items():
            rates[name], median, slowest = figures
            print(f"{name:40}{rates[name]:9.0f}{median:11.0f}{slowest:9.0f}", flush=True)
        for ours, peers in COMPARISONS:
            fastest = max(peers, key=rates.get)
            print(f"{ours}: {rates[ours] / rates[fastest]:.1f} times {fastest}")
    if "long" in parts:
        early, late = apart(long_session, f"{folder}/long.db")
        print(f"turn 10: {early:.2f} ms; turn {LONG_SESSION:,}: {late:.2f} ms; {late / early:.2f} times")
    if "idle" in parts:
        gained = apart(fill, f"{folder}/idle.db")
        print(f"{IDLE_SESSIONS:,} sessions, each after one turn, add {gained:.0f} MB")
        for name in ("empty", "idle"):
            milliseconds, megabytes = apart(start_up, f"{folder}/{name}.db")
            print(f"start-up on the {name} database: {milliseconds:.1f} ms to the first reply, {megabytes:.0f} MB")


if __name__ == "__main__":
    # Beside the code, since the system's temporary folder may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(dir=".", prefix=".bench-") as scratch:
        main(sys.argv[1:] or ["throughput", "long", "idle"], scratch)
