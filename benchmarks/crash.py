"""Kills `turnout serve` with SIGKILL at random moments under load, then audits what it acknowledged and wrote.

python -m benchmarks.crash [--rounds 100] [--seed 1]
"""

import argparse
import asyncio
import json
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from contextlib import contextmanager, suppress
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx2

from tests.support.servers import free_port

MODES = ["followup", "collect", "steer", "interrupt"]


class Ledger(ThreadingHTTPServer):
    """The back end. `/refunds` honours Idempotency-Key; the other paths take effect each time they are called."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), LedgerHandler)
        self.effects = Counter()
        self.arrivals = {}
        self.traps = {}
        """By replica: what to do to it once its next write has taken effect, and before it hears so."""
        self.keys = set()
        self.lock = threading.Lock()

    def handle_error(self, request, client_address):
        pass  # Its client is killed in mid-request all the time.


class LedgerHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        reference = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["reference"]
        key = self.headers["Idempotency-Key"]
        with self.server.lock:
            if self.path != "/refunds" or key not in self.server.keys:
                self.server.effects[reference] += 1
                self.server.arrivals[reference] = time.time()
            self.server.keys.add(key)
        time.sleep(0.02)  # Widens the window in which a write has happened and its result is not recorded.
        if spring := self.server.traps.pop(self.headers["X-Replica"], None):
            spring()
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def running_ledger():
    with Ledger() as ledger:
        threading.Thread(target=ledger.serve_forever, daemon=True).start()
        try:
            yield ledger
        finally:
            ledger.shutdown()


def configuration(ledger):
    def tool(description, letter, path, **settings):
        schema = {"properties": {"reference": {"type": "string", "pattern": f"^{letter}-[0-9]+$"}}}
        return {
            "description": description,
            "examples": [f"{description} {letter}-1"],
            "input": {**schema, "required": ["reference"]},
            "http": {"method": "POST", "path": path},
            **settings,
        }

    tools = {
        "pay": tool("Record payment", "P", "/payments", confirm=False),
        "refund": tool("Issue refund", "R", "/refunds", confirm=False, idempotent=True),
        "ship": tool("Ship order", "S", "/shipments"),
    }
    service = {"base_url": f"http://127.0.0.1:{ledger.server_port}", "tools": tools}
    return {"version": 1, "routing": {"encoder": "none"}, "services": {"ledger": service}}


class Load:
    """Customers who repeat a request until it is answered, as a real back end would, and remember each receipt."""

    def __init__(self, urls, seed, sessions=12, pause=0):
        self.urls, self.sessions = urls, [f"session-{number}" for number in range(sessions)]
        self.acknowledged = defaultdict(list)
        self.stopping = False
        self._random, self._count, self._pause = random.Random(seed), 0, pause
        self._client = httpx2.AsyncClient(timeout=60, trust_env=False)

    async def request(self, method, path, **options):
        for _ in range(2400):
            with suppress(httpx2.TransportError):
                response = await self._client.request(method, self._random.choice(self.urls) + path, **options)
                if response.status_code not in (429, 503):
                    return response
            await asyncio.sleep(0.05)
        raise TimeoutError(f"{method} {path} was never answered")

    async def run(self):
        await asyncio.gather(*(self._customer(name, MODES[n % 4]) for n, name in enumerate(self.sessions)))

    async def _customer(self, session, mode):
        await self.request("PATCH", f"/v1/sessions/{session}", json={"queue_mode": mode})
        while not self.stopping:
            await asyncio.sleep(self._random.uniform(0, 2 * self._pause))
            self._count += 1
            text = self._random.choice(["Record payment P-{}", "Issue refund R-{}", "Ship order S-{}"])
            confirms = text.startswith("Ship")
            await self._send(session, text.format(self._count), wait=confirms or self._random.random() < 0.5)
            if confirms:  # Twice, like an impatient tap.
                await self._send(session, "yes", wait=False)
                await self._send(session, "yes", wait=True)

    async def _send(self, session, text, *, wait):
        message_id = f"m{len(self.acknowledged[session])}"
        path = f"/v1/sessions/{session}/messages"
        (await self.request("POST", path, json={"text": text, "message_id": message_id})).raise_for_status()
        self.acknowledged[session].append(message_id)
        if wait:
            await self.request("GET", f"{path}/{message_id}?wait=true")

    async def audit(self, ledger):
        """Counts of what happened. `lost`, `doubled`, `out_of_order` and `misreported` must be 0."""
        counts = Counter(lost=0, doubled=0, out_of_order=0, misreported=0)
        reported = {}
        for session, acknowledged in self.acknowledged.items():
            await self.request("GET", f"/v1/sessions/{session}/messages/{acknowledged[-1]}?wait=true")
            events = []
            while page := (await self.request("GET", f"/v1/sessions/{session}/events?after={len(events)}")).json():
                events += page
            answered = [name for event in events if event["type"] == "turn_ended" for name in event["message_ids"]]
            turns_of = Counter(answered)
            counts["acknowledged"] += len(acknowledged)
            counts["lost"] += sum(turns_of[name] != 1 for name in acknowledged)
            openers = [int(name[1:]) for e in events if e["type"] == "turn_ended" for name in e["message_ids"][:1]]
            counts["out_of_order"] += openers != sorted(openers)
            for event in events:
                if event["type"] == "call_finished" and event["outcome"] in ("ok", "unknown"):
                    reported[reference := event["arguments"]["reference"]] = event["outcome"]
                    if event["outcome"] == "unknown" and len(self.urls) > 1:
                        given_up = datetime.fromisoformat(event["at"]).timestamp()
                        counts["sent after being marked unknown"] += ledger.arrivals.get(reference, 0) > given_up
        counts["writes"] = len(ledger.effects)
        counts["doubled"] = sum(times > 1 for times in ledger.effects.values())
        counts["unknown"] = sum(outcome == "unknown" for outcome in reported.values())
        claimed = {reference for reference, outcome in reported.items() if outcome == "ok"}
        counts["misreported"] = len(claimed - ledger.effects.keys()) + len(ledger.effects.keys() - reported.keys())
        await self._client.aclose()
        return counts


def passed(counts):
    return counts["writes"] > 0 and not any(counts[name] for name in ("lost", "doubled", "out_of_order", "misreported"))


async def crash_test(rounds, seed, folder):
    chance, port = random.Random(seed), free_port()
    with running_ledger() as ledger, (folder / "server.log").open("w") as log:
        (folder / "turnout.json").write_text(json.dumps(configuration(ledger)))
        command = [sys.executable, "-m", "turnout", "serve", "turnout.json", "--port", str(port)]

        def start():
            return subprocess.Popen(command, cwd=folder, stderr=log)

        load, server = Load([f"http://127.0.0.1:{port}"], seed), start()
        customers = asyncio.create_task(load.run())
        try:
            for _ in range(rounds):
                await load.request("GET", "/healthz")
                await asyncio.sleep(chance.uniform(0, 0.6))
                server.kill()
                server.wait()
                server = start()
            load.stopping = True
            await customers
            return await load.audit(ledger)
        finally:
            customers.cancel()
            server.kill()
            server.wait()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        counts = asyncio.run(crash_test(options.rounds, options.seed, Path(folder)))
    print(f"{options.rounds} kills: " + ", ".join(f"{count} {name}" for name, count in counts.items()))
    sys.exit(0 if passed(counts) else 1)


if __name__ == "__main__":
    main()
