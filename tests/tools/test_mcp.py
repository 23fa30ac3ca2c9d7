import asyncio
import json
import logging
import os
import signal
import socket
import subprocess
import sys
from contextlib import AsyncExitStack, contextmanager, nullcontext, suppress
from pathlib import Path

import pytest

from tests.support.api import CALLER, Answer, Api, SkippingClock, failure_of, toolbox_for
from tests.support.oauth import AuthServer
from turnout.clock import Clock
from turnout.errors import Code, ConfigError

SERVER = str(Path(__file__).parents[1] / "support" / "mcp_server.py")
NOTE = {"note": {"text": "milk"}}


class Notes:
    """The test server's settings, and the journal in which it records what it was asked."""

    def __init__(self, folder):
        self.journal = folder / "journal"
        self.journal.touch()
        self.env = {"JOURNAL": str(self.journal), "NOTES_KEY": "notes-key-123"}
        self.stdio = {"mcp": {"command": [sys.executable, SERVER], "env": self.env}, "bind": {"owner": "sender.id"}}
        self.port = 0

    @property
    def http(self):
        return {"mcp": {"url": f"http://127.0.0.1:{self.port}/mcp"}, "bind": {"owner": "sender.id"}}

    @property
    def events(self):
        return self.journal.read_text().splitlines()

    @contextmanager
    def serving(self):
        with socket.create_server(("127.0.0.1", self.port)) as listener:
            self.port = listener.getsockname()[1]
            command = [sys.executable, SERVER, str(listener.fileno())]
            process = subprocess.Popen(command, pass_fds=[listener.fileno()], env=os.environ | self.env)
        try:
            yield process
        finally:
            process.kill()
            process.wait()


@pytest.fixture
def notes(tmp_path):
    return Notes(tmp_path)


async def until(condition):
    while not condition():  # noqa: ASYNC110 (another process has no event to wait on)
        await asyncio.sleep(0.01)


def is_running(process_id):
    with suppress(ProcessLookupError):
        os.kill(process_id, 0)
        return True
    return False


async def test_a_published_server_is_listed_and_called():
    pytest.importorskip("mcp_server_time", reason="needs mcp-server-time, from the dev extra")
    command = [sys.executable, "-m", "mcp_server_time", "--local-timezone", "UTC"]
    async with toolbox_for({"mcp": {"command": command}}) as toolbox:
        assert {tool.id: tool.effect for tool in toolbox.catalog.tools.values()} == {
            "api.get_current_time": "read",
            "api.convert_time": "read",
        }
        arguments = {"source_timezone": "UTC", "time": "09:00", "target_timezone": "Asia/Riyadh"}
        result = await toolbox.call("api.convert_time", arguments, CALLER)
        assert "T12:00:00+03:00" in result["target"]["datetime"]
        error = await failure_of(toolbox.call("api.get_current_time", {"timezone": "Mars/Olympus"}, CALLER))
        assert "Mars/Olympus" in error.message


async def test_stdio_tools_results_errors_and_the_child_s_lifetime(notes):
    async with toolbox_for(notes.stdio, limits={"tool_response_bytes": 1000}) as toolbox:
        save = toolbox.catalog.tools["api.save"]
        assert (save.effect, save.confirm, save.idempotent) == ("write", True, False)
        assert list(save.input["properties"]) == ["note"]
        assert save.input["properties"]["note"]["required"] == ["text"]
        assert await toolbox.call("api.save", NOTE, CALLER) == {"text": "milk", "ticket": "key-1"}
        assert notes.events == ["save milk customer-7"]

        error = await failure_of(toolbox.call("api.refuse", {}, CALLER))
        assert (error.code, error.lost) == (Code.TOOL_FAILED, False)
        assert "no room for [redacted]" in error.message
        error = await failure_of(toolbox.call("api.repeat", {"times": 2000}, CALLER))
        assert error.code == Code.TOOL_RESPONSE_TOO_LARGE
        child = await toolbox.call("api.process_id", {}, CALLER)
    assert not is_running(child)


async def test_a_child_that_dies_in_a_call_or_between_calls_is_started_again(notes):
    async with toolbox_for(notes.stdio) as toolbox:
        error = await failure_of(toolbox.call("api.crash", {}, CALLER))
        assert (error.code, error.lost) == (Code.TOOL_UNREACHABLE, True)
        child = await toolbox.call("api.process_id", {}, CALLER)
        os.kill(child, signal.SIGKILL)
        await until(lambda: not is_running(child))
        await asyncio.sleep(0.05)  # Lets the loop read the end of the child's output.
        await toolbox.call("api.save", NOTE, CALLER)
    assert notes.events == ["crash", "save milk customer-7"]


async def test_a_slow_child_is_kept_and_a_stuck_one_is_replaced(notes):
    clock = SkippingClock()

    async def time_out(name):
        call = asyncio.create_task(toolbox.call(f"api.{name}", {}, CALLER))
        await until(lambda: name in notes.events)
        await clock.expire()
        error = await failure_of(call)
        assert (error.code, error.lost) == (Code.TOOL_TIMEOUT, True)

    async with toolbox_for(notes.stdio, clock=clock) as toolbox:
        first = await toolbox.call("api.process_id", {}, CALLER)
        await time_out("dawdle")
        assert await toolbox.call("api.process_id", {}, CALLER) == first
        await time_out("freeze")
        call = asyncio.create_task(toolbox.call("api.process_id", {}, CALLER))
        await asyncio.sleep(0)
        await clock.expire()
        assert await call != first
    assert not is_running(first)


async def test_an_http_server_that_dies_in_a_write_works_again_once_it_is_back(notes):
    with notes.serving() as process:
        async with toolbox_for(notes.http) as toolbox:
            assert (await failure_of(toolbox.call("api.crash", {}, CALLER))).lost
            process.wait()
            refused = await failure_of(toolbox.call("api.save", NOTE, CALLER))
            assert (refused.code, refused.lost) == (Code.TOOL_UNREACHABLE, False)
            with notes.serving():
                await toolbox.call("api.save", NOTE, CALLER)
            # This time the session was open when the server went away.
            assert not (await failure_of(toolbox.call("api.save", NOTE, CALLER))).lost
    assert notes.events == ["crash", "save milk customer-7"]


async def test_http_credentials_and_the_response_limit(notes, caplog):
    caplog.set_level(logging.DEBUG)
    tokens = iter([None, "the-sender-s-token", None, None])
    with notes.serving():
        service = notes.http | {"auth": {"bearer": "the-service-s-token"}}
        options = {"credentials": lambda *_: next(tokens), "limits": {"tool_response_bytes": 5000}}
        async with toolbox_for(service, **options) as toolbox:
            for _ in range(3):
                assert await toolbox.call("api.greet", {}, CALLER) == "hello, Bearer [redacted]"
            error = await failure_of(toolbox.call("api.repeat", {"times": 1_000_000}, CALLER))
            assert error.code == Code.TOOL_RESPONSE_TOO_LARGE
    assert notes.events == ["Bearer the-service-s-token", "Bearer the-sender-s-token", "Bearer the-service-s-token"]
    assert "-s-token" not in caplog.text


@pytest.mark.parametrize("transport", ["stdio", "http"])
async def test_a_tool_that_asks_a_question_fails_clearly_and_text_beside_an_empty_object_is_kept(notes, transport):
    with notes.serving() if transport == "http" else nullcontext():
        async with toolbox_for(getattr(notes, transport)) as toolbox:
            shared = await failure_of(toolbox.call("api.share", {}, CALLER))
            archived = await failure_of(toolbox.call("api.archive", {}, CALLER))
            assert await toolbox.call("api.count", {}, CALLER) == "Three notes."
    assert (shared.lost, shared.reason) == (False, "With whom?")
    assert (archived.lost, archived.code, notes.events) == (False, Code.TOOL_FAILED, [])


class OlderServer(Api):
    """Speaks the protocol of 2025, with sessions, and lists one tool a page."""

    session = "first"
    call_status = 200

    def __init__(self):
        super().__init__(self.reply)
        self.calls = 0

    def reply(self, request):
        message = request.json if request.body else {}
        method = message.get("method")
        if "id" not in message:
            return Answer(202 if method else 405, b"")
        if method == "initialize":
            info = {"name": "older", "version": "1"}
            result = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": info}
        elif request.headers.get("mcp-session-id") != self.session:
            return Answer(404 if "mcp-session-id" in request.headers else 400, b"")
        elif method == "tools/list":
            page = int((message.get("params") or {}).get("cursor", 0))
            schema = {"type": "object", "properties": {"x": {"$ref": "#/nowhere"}} if page == 1 else {}}
            result = {"tools": [{"name": f"t{page}", "inputSchema": schema}]}
            result |= {"nextCursor": str(page + 1)} if page < 2 else {}
        else:
            self.calls += 1
            picture = {"type": "image", "data": "AAAA", "mimeType": "image/png"}
            result = {"content": [{"type": "text", "text": json.dumps({"n": 1})}, picture]}
        status = self.call_status if method == "tools/call" else 200
        return Answer(
            status, {"jsonrpc": "2.0", "id": message["id"], "result": result}, {"Mcp-Session-Id": self.session}
        )


async def test_every_page_is_listed_and_an_ended_session_is_renewed():
    async with OlderServer() as server, toolbox_for({"mcp": {"url": server.url}}) as toolbox:
        assert list(toolbox.catalog.tools) == ["api.t0", "api.t2"]
        assert "t1 is not imported: the dangling reference" in toolbox.catalog.warnings[0]
        server.session = "second"
        assert await toolbox.call("api.t2", {}, CALLER) == [{"n": 1}, {"type": "image", "mime_type": "image/png"}]
        assert server.calls == 1


@pytest.mark.parametrize(("status", "lost"), [(401, False), (503, False), (500, True), (502, True)])
async def test_the_http_status_says_whether_a_write_is_lost(status, lost):
    async with OlderServer() as server, toolbox_for({"mcp": {"url": server.url}}) as toolbox:
        server.call_status = status
        assert (await failure_of(toolbox.call("api.t0", {}, CALLER))).lost is lost
        assert server.calls == 1


@pytest.mark.parametrize(
    ("mcp", "cause"),
    [
        ({"command": ["no-such-program"]}, "no-such-program cannot be started"),
        ({"command": [sys.executable, "-c", "pass"]}, "closed the connection"),
        ({"url": "localhost:3000"}, "starts with http"),
    ],
)
async def test_a_server_that_cannot_start_is_a_configuration_error(mcp, cause):
    with pytest.raises(ConfigError, match=rf"services\.api\.mcp.*{cause}"):
        async with toolbox_for({"mcp": mcp}, clock=Clock()):
            pass


async def test_a_refused_listing_names_the_status():
    async with Api(Answer(401)) as api:
        with pytest.raises(ConfigError, match="401 Unauthorized"):
            async with toolbox_for({"mcp": {"url": api.url}}):
                pass


async def test_a_reload_keeps_the_process_of_an_unchanged_server(notes):
    async with AsyncExitStack() as first:
        old = await first.enter_async_context(toolbox_for(notes.stdio))
        process_id = await old.call("api.process_id", {}, CALLER)
        async with toolbox_for(notes.stdio | {"description": "Notes."}, previous=old) as new:
            await first.aclose()
            assert await new.call("api.process_id", {}, CALLER) == process_id
    assert not is_running(process_id)


async def test_an_oauth_token_reaches_the_server_and_is_renewed_when_refused():
    async with AuthServer() as issuer, OlderServer() as server:
        server.answers = [issuer.guarding(server.reply)]
        async with toolbox_for({"mcp": {"url": server.url}, "auth": issuer.auth}) as toolbox:
            issuer.revoke()
            await toolbox.call("api.t0", {}, CALLER)
    assert (len(issuer.issued), server.calls) == (2, 1)
