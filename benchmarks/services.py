"""Checks that routing to services grows no faster than the message's length or the number of services.

Run with: python benchmarks/services.py
"""

import asyncio
import random
import string
import sys
import time
from typing import Any

from turnout.routing.router import Router

GROWTH = 10
SERVICES = 100
MESSAGE_CHARS = 3_000
ROUNDS = 15
MESSAGES_A_ROUND = 10


def words(rng: random.Random, count: int) -> str:
    return " ".join("".join(rng.choices(string.ascii_lowercase, k=6)) for _ in range(count))


def configuration(size: int) -> dict[str, Any]:
    """Every step has work that grows with `size`: aliases, rules, a chain of `requires`, stateful services."""
    rng = random.Random(1)
    services = {
        f"service_{number}": {
            "description": words(rng, 8),
            "aliases": [f"alias.{number}", f"خدمة {number}"],
            "stateful": number % 2 == 0,
            "requires": [f"service_{(number + 1) % size}"],
            "tools": {f"tool_{number}": {"description": words(rng, 8)}},
        }
        for number in range(size)
    }
    rules = [{"match": rf"\bticket-{number}\b", "services": [f"service_{number}"]} for number in range(size // 10)]
    return {"version": 1, "routing": {"encoder": "none", "rules": rules}, "services": services}


def message(rng: random.Random, chars: int) -> str:
    parts = "@alias.1 @خدمة 2 desk@example.com https://example.com/@alias.3 @nobody ticket-4"
    return " ".join(f"{parts} {words(rng, 3)}" for _ in range(chars // 100))


async def processor_seconds(size: int, chars: int) -> float:
    """For one message, in the quietest round. No message repeats, so no cache helps."""
    rng = random.Random(2)
    history = [{"role": "assistant", "text": "", "services": [f"service_{number}" for number in range(0, size, 5)]}]
    rounds = []
    async with Router.open(configuration(size)) as router:
        for _ in range(ROUNDS):
            texts = [message(rng, chars) for _ in range(MESSAGES_A_ROUND)]
            started = time.process_time()
            for text in texts:
                route = await router.route(text, chips=["service-0"], history=history)
                if route.notes or len(route.services) != size:
                    sys.exit(f"the router skipped work: {route.notes}")
            rounds.append((time.process_time() - started) / MESSAGES_A_ROUND)
    return min(rounds)


async def main() -> int:
    base = await processor_seconds(SERVICES, MESSAGE_CHARS)
    print(f"{SERVICES} services, {MESSAGE_CHARS:,} characters: {base * 1000:.2f} ms")
    grown = {
        "message": await processor_seconds(SERVICES, MESSAGE_CHARS * GROWTH),
        "services": await processor_seconds(SERVICES * GROWTH, MESSAGE_CHARS),
    }
    for name, seconds in grown.items():
        print(f"{GROWTH} times the {name}: {seconds * 1000:.2f} ms, {seconds / base:.1f} times the time")
    return int(max(grown.values()) > base * GROWTH)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
