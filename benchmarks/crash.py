"""Kills `turnout serve` with SIGKILL at random moments under load, then audits what it acknowledged and wrote.

python -m benchmarks.crash [--rounds 100] [--seed 1]
"""

import argparse
import asyncio
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx2

from benchmarks import gateway
from tests.support.servers import free_port

MODES = ["followup", "collect", "steer", "interrupt"]
REQUESTS = ["Record payment P-{}", "Issue refund R-{}", "Ship order S-{}", "Grant credit C-{}"]
FAILURES = ("lost", "doubled", "out_of_order", "misreported", "unapproved", "left_waiting", "unnoticed", "unwanted")
REMINDED = "sms:555"


class Ledger(ThreadingHTTPServer):
    """The back end. `/refunds` honours Idempotency-Key; the other paths take effect each time they are called."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), LedgerHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.effects = Counter()
        self.texts = defaultdict(list)
        """When each text reached the SMS gateway."""
        self.arrivals = {}
        self.traps = {}
        """By replica: what to do to it once its next write has taken effect, and before it hears so."""
        self.notices = {}
        self.keys = set()
        self.lock = threading.Lock()

    def handle_error(self, request, client_address):
        pass  # Its client is killed in mid-request all the time.


class LedgerHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/notices":
            self.server.notices[body["id"]] = body
        elif self.path == "/texts":
            self.server.texts[body["text"]].append(time.time())
        else:
            self._take_effect(body["reference"], self.headers["Idempotency-Key"])
        self.send_response(204)
        self.end_headers()

    def _take_effect(self, reference, key):
        with self.server.lock:
            if self.path != "/refunds" or key not in self.server.keys:
                self.server.effects[reference] += 1
                self.server.arrivals[reference] = time.time()
            self.server.keys.add(key)
        time.sleep(0.02)  # Widens the window in which a write has happened and its result is not recorded.
        if spring := self.server.traps.pop(self.headers["X-Replica"], None):
            spring()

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
        "credit": tool("Grant credit", "C", "/credits", confirm=False, rules=[{"when": "true", "approval": "manager"}]),
    }
    service = {"base_url": f"http://127.0.0.1:{ledger.server_port}", "tools": tools}
    return {
        "version": 1,
        "routing": {"encoder": "none"},
        "services": {"ledger": service},
        "handoff": {"timeout": 0.5},
        "notify": {"url": f"{service['base_url']}/notices", "secret": "whsec_" + "A" * 32},
    }


class Load:
    """Customers who repeat a request until it is answered, as a real back end would, and remember each receipt."""

    def __init__(self, urls, seed, sessions=12, pause=0):
        self.urls, self.sessions = urls, [f"session-{number}" for number in range(sessions)]
        self.acknowledged = defaultdict(list)
        self.reminders, self.withdrawn = {}, {}
        """By key: when each is due, and whether withdrawing it was answered with success."""
        self.stopping, self.server_errors = False, 0
        self._random, self._count, self._pause = random.Random(seed), 0, pause
        self._client = httpx2.AsyncClient(timeout=60, trust_env=False)

    async def request(self, method, path, **options):
        for _ in range(2400):
            with suppress(httpx2.TransportError):
                response = await self._client.request(method, self._random.choice(self.urls) + path, **options)
                self.server_errors += response.status_code == 500
                if response.status_code not in (429, 500, 503):
                    return response
            await asyncio.sleep(0.05)
        raise TimeoutError(f"{method} {path} was never answered")

    async def run(self):
        customers = (self._customer(name, MODES[n % 4]) for n, name in enumerate(self.sessions))
        await asyncio.gather(self._manager(), self._remind(), *customers)

    async def _remind(self):
        while not self.stopping:
            key, due = f"reminder-{len(self.reminders)}", datetime.now(UTC) + timedelta(seconds=3)
            body = {"text": key, "key": key, "at": due.isoformat()}
            (await self.request("POST", f"/v1/sessions/{REMINDED}/say", json=body)).raise_for_status()
            self.reminders[key] = due.timestamp()
            await asyncio.sleep(0.2)
            if self._random.random() < 0.25:
                # Once it is due it may be on its way, and 404 may answer the repeat of a request that worked.
                answer = await self.request("DELETE", f"/v1/reminders/{key}")
                self.withdrawn[key] = answer.is_success and time.time() < due.timestamp()

    async def _manager(self):
        while not self.stopping:
            await asyncio.sleep(0.5)
            await self._answer_approvals()

    async def _answer_approvals(self):
        """Two managers answer each at once, and do not always agree."""

        def answer(approval, manager):
            decision = self._random.choice(["approve"] * 3 + ["reject"])
            body = {"decision": decision, "by": {"id": manager, "roles": ["manager"]}}
            return self.request("POST", f"/v1/approvals/{approval['id']}", json=body)

        waiting = (await self.request("GET", "/v1/approvals")).json()
        await asyncio.gather(*(answer(approval, manager) for approval in waiting for manager in ("mia", "max")))

    async def _until_nothing_waits(self):
        queues = [
            f'turnout_queue_size{{queue="{name}"}} 0.0'
            for name in ("busy_sessions", "approvals", "handoffs", "notices", "reminders", "outbox")
        ]
        for _ in range(240):
            await self._answer_approvals()
            await asyncio.sleep(0.5)
            metrics = (await self.request("GET", "/metrics")).text
            if all(line in metrics for line in queues):
                return
        print(*(line for line in metrics.splitlines() if "queue_size" in line), sep="\n", file=sys.stderr)

    async def _customer(self, session, mode):
        await self.request("PATCH", f"/v1/sessions/{session}", json={"queue_mode": mode})
        while not self.stopping:
            await asyncio.sleep(self._random.uniform(0, 2 * self._pause))
            self._count += 1
            text = self._random.choice(3 * REQUESTS + ["I want to talk to a human"])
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
        """Counts of what happened. Those in FAILURES must be 0."""
        counts, reported = Counter(dict.fromkeys(FAILURES, 0)), {}
        await self._until_nothing_waits()
        for session, acknowledged in self.acknowledged.items():
            await self.request("GET", f"/v1/sessions/{session}/messages/{acknowledged[-1]}?wait=true")
            events = await self._events(session)
            answered = [name for event in events if event["type"] == "turn_ended" for name in event["message_ids"]]
            turns_of = Counter(answered)
            counts["acknowledged"] += len(acknowledged)
            counts["lost"] += sum(turns_of[name] != 1 for name in acknowledged)
            openers = [int(name[1:]) for e in events if e["type"] == "turn_ended" for name in e["message_ids"][:1]]
            counts["out_of_order"] += openers != sorted(openers)
            counts.update(audit_waiting(session, events, ledger))
            for event in events:
                if event["type"] == "call_finished" and event["outcome"] in ("ok", "unknown"):
                    reported[reference := event["arguments"]["reference"]] = event["outcome"]
                    if event["outcome"] == "unknown" and len(self.urls) > 1:
                        given_up = datetime.fromisoformat(event["at"]).timestamp()
                        counts["sent after being marked unknown"] += ledger.arrivals.get(reference, 0) > given_up
        counts["answered 500 and repeated"] = self.server_errors
        counts["writes"] = len(ledger.effects)
        counts["doubled"] += sum(times > 1 for times in ledger.effects.values())
        counts["unknown"] = sum(outcome == "unknown" for outcome in reported.values())
        claimed = {reference for reference, outcome in reported.items() if outcome == "ok"}
        counts["misreported"] = len(claimed - ledger.effects.keys()) + len(ledger.effects.keys() - reported.keys())
        counts.update(self._audit_reminders(await self._events(REMINDED), ledger))
        await self._client.aclose()
        return counts

    async def _events(self, session):
        events = []
        while page := (await self.request("GET", f"/v1/sessions/{session}/events?after={len(events)}")).json():
            events += page
        return events

    def _audit_reminders(self, events, ledger):
        """Each is said once, and not early. A channel gets it again if a fault hides that it was delivered."""
        said = Counter(event["text"] for event in events if event["type"] == "said")
        kept = self.reminders.keys() - self.withdrawn.keys()
        delays = [min(ledger.texts[key]) - self.reminders[key] for key in kept & ledger.texts.keys()]
        return {
            "reminders": len(self.reminders),
            "lost": len(kept) - len(delays),
            "doubled": sum(times > 1 for times in said.values()),
            "unwanted": sum(delay < 0 for delay in delays) + sum(self.withdrawn.get(key, 0) for key in ledger.texts),
            "reminders delivered again": sum(len(times) > 1 for times in ledger.texts.values()),
            "seconds late, the latest reminder": round(max(delays, default=0)),
        }


def audit_waiting(session, events, ledger):
    """Each approval and handoff is posted to `notify` and ends once, and only what was approved is written."""
    of = defaultdict(list)
    for event in events:
        of[event["type"]].append(event)
    asked = {name: event["arguments"]["reference"] for event in of["approval_requested"] for name in event["roles"]}
    answers = Counter(event["approval_id"] for event in of["approval_answered"])
    approved = {asked[event["approval_id"]] for event in of["approval_answered"] if event["decision"] == "approve"}
    finished = {event["arguments"]["reference"] for event in of["call_finished"] if event["arguments"]}
    handoffs = sum(event["result"]["status"] == "handed_off" for event in of["turn_ended"])
    unknown = sum(event["outcome"] == "unknown" for event in of["call_finished"])
    noticed = Counter(notice["type"] for notice in ledger.notices.values() if notice["session_id"] == session)
    return {
        "approvals": len(asked),
        "handoffs": handoffs,
        "doubled": sum(times > 1 for times in answers.values()),
        "unapproved": len((set(asked.values()) - approved) & ledger.effects.keys()),
        "left_waiting": len(asked.keys() - answers)
        + len(approved - finished)
        + handoffs
        - len(of["handoff_timed_out"]),
        "unnoticed": int(noticed != Counter(approval=len(asked), handoff=handoffs, unknown_write=unknown)),
    }


def passed(counts):
    return counts["writes"] > 0 and not any(counts[name] for name in FAILURES)


async def crash_test(rounds, seed, folder):
    chance, port = random.Random(seed), free_port()
    with running_ledger() as ledger, (folder / "server.log").open("w") as log:
        (folder / "turnout.json").write_text(json.dumps(configuration(ledger)))
        command = [sys.executable, "-m", "turnout", "serve", "turnout.json", "--port", str(port)]
        command += ["--plugin", gateway.__file__]

        def start():
            return subprocess.Popen(command, cwd=folder, stderr=log, env={**os.environ, gateway.LEDGER_URL: ledger.url})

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
