"""`turnout serve` as a process."""

import json
import re
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx2
import pytest

from tests.support import desk
from turnout import Runtime

SERVE = [sys.executable, "-m", "turnout", "serve", "turnout.json", "--port", "0"]


@pytest.fixture
def slow_api():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            api.reached.set()
            api.release.wait(60)
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as api:
        api.reached, api.release = threading.Event(), threading.Event()
        threading.Thread(target=api.handle_request, daemon=True).start()
        yield api


async def test_sigterm_ends_streams_and_lets_a_write_finish(tmp_path, slow_api):
    pay = {"description": "Pay the invoice", "confirm": False, "http": {"method": "POST", "path": "/pay"}}
    service = {"base_url": f"http://127.0.0.1:{slow_api.server_port}", "tools": {"pay": pay}}
    config = {"version": 1, "routing": {"encoder": "none"}, "services": {"bank": service}}
    stop_during_a_write(tmp_path, config, slow_api)
    async with Runtime.open(config, database=tmp_path / "turnout.db") as runtime:
        assert (await runtime.result("s", "m")).calls[0].outcome == "ok"


def stop_during_a_write(folder, config, api):
    (folder / "turnout.json").write_text(json.dumps(config))
    with subprocess.Popen(SERVE, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://[\d.:]+\d", server.stderr.readline())[0]
            httpx2.post(
                f"{url}/v1/sessions/s/messages", json={"text": "Pay the invoice", "message_id": "m"}, timeout=60
            )
            assert api.reached.wait(60)
            with httpx2.stream("GET", f"{url}/v1/sessions/s/events", headers={"accept": "text/event-stream"}) as stream:
                server.send_signal(signal.SIGTERM)
                stream.read()
            api.release.set()
            assert (server.wait(60), server.stderr.read()) == (0, "")
        finally:
            server.kill()


def test_another_address_needs_a_key(tmp_path):
    refused = subprocess.run([*SERVE, "--host", "0.0.0.0"], cwd=tmp_path, capture_output=True, text=True)
    assert (refused.returncode, "TURNOUT_API_KEY" in refused.stderr) == (2, True)


def test_sighup_reloads_a_server_with_a_plugin_and_a_broken_file_changes_nothing(tmp_path):
    def hang_up():
        server.send_signal(signal.SIGHUP)
        return server.stderr.readline(), httpx2.get(f"{url}/healthz").json()["config_hash"]

    path, command = desk.write_desk(tmp_path), [*SERVE, "--plugin", desk.__file__]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://[\d.:]+\d", server.stderr.readline())[0]
            path.write_text("{")
            refused, first = hang_up()  # As soon as it says that it serves.
            desk.write_desk(tmp_path, roles=None)
            reloaded, second = hang_up()
            assert ("nothing has changed" in refused, second in reloaded, first != second) == (True, True, True)
            answer = httpx2.post(f"{url}/v1/sessions/s/messages?wait=true", json={"text": "Show the sales report"})
            assert "940" in answer.json()["reply"]
        finally:
            server.kill()
