"""Times calls to a healthy service, alone and while many calls hang on another.

    python benchmarks/isolation.py [--hanging 500]

Both servers run in a second process, on loopback. Rounds with and without hanging calls alternate, so that a change
in the machine's load falls on both.
"""

import argparse
import asyncio
import multiprocessing
import socket
import statistics
import time
from contextlib import suppress

from turnout import Runtime

ROUNDS, CALLS = 7, 150
ANSWER = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 2\r\n\r\n{}"


def serve(healthy, hung, hanging, release):
    async def answer(reader, writer):
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while await reader.readuntil(b"\r\n\r\n"):
                writer.write(ANSWER)

    async def hang(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        hanging.value += 1
        await released.wait()
        writer.write(ANSWER)
        writer.close()
        hanging.value -= 1

    async def run():
        await asyncio.start_server(answer, sock=healthy)
        await asyncio.start_server(hang, sock=hung, backlog=1024)
        while True:
            await asyncio.sleep(0.05)
            released.set() if release.value else released.clear()

    released = asyncio.Event()
    asyncio.run(run())


async def timed(runtime):
    seconds = []
    for _ in range(CALLS):
        started = time.perf_counter()
        result = await runtime.invoke("healthy", {})
        seconds.append(time.perf_counter() - started)
        assert result.error is None, result.error
    return seconds


async def measure(listeners, hanging, release, count):
    services = {
        name: {
            "base_url": f"http://127.0.0.1:{listener.getsockname()[1]}",
            "tools": {name: {"description": name, "timeout": 60, "http": {"path": "/"}}},
        }
        for name, listener in listeners.items()
    }
    alone, beside = [], []
    async with Runtime.open({"version": 1, "routing": {"encoder": "none"}, "services": services}) as runtime:
        await timed(runtime)
        for _ in range(ROUNDS):
            alone += await timed(runtime)
            calls = [asyncio.create_task(runtime.invoke("hung", {})) for _ in range(count)]
            while hanging.value < count:  # noqa: ASYNC110 (another process has no event to wait on)
                await asyncio.sleep(0.05)
            beside += await timed(runtime)
            assert not any(call.done() for call in calls)
            release.value = 1
            await asyncio.gather(*calls)
            release.value = 0
            await asyncio.sleep(0.2)
    return statistics.median(alone), statistics.median(beside)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hanging", type=int, default=500)
    count = parser.parse_args().hanging
    listeners = {name: socket.create_server(("127.0.0.1", 0)) for name in ("healthy", "hung")}
    hanging, release = multiprocessing.RawValue("i"), multiprocessing.RawValue("i")
    servers = multiprocessing.Process(target=serve, args=(*listeners.values(), hanging, release), daemon=True)
    servers.start()
    try:
        alone, beside = asyncio.run(measure(listeners, hanging, release, count))
    finally:
        servers.kill()
    print(f"median: {alone * 1000:.2f} ms alone, {beside * 1000:.2f} ms beside {count} hanging calls")
    print(f"ratio: {beside / alone:.2f}")


if __name__ == "__main__":
    main()
