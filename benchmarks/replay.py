"""Replays a recorded conversation through a runtime: a script makes the recorded calls, and an API on loopback gives
the recorded results. It shows what Turnout lets through, and says nothing of any model's accuracy."""

import json
import threading
from collections import deque
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

from turnout import Sender
from turnout.models.names import tool_name

CALL_ID = "123456789"


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def tool_as_sent(name, description, parameters):
    """This and the next two give the JSON of a chat completions request."""
    return compact(
        {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}
    )


def call_as_sent(name, arguments):
    call = {"id": CALL_ID, "type": "function", "function": {"name": name, "arguments": compact(arguments)}}
    return compact({"role": "assistant", "tool_calls": [call]})


def text_as_sent(role, content):
    return compact({"role": role, "content": content} | ({"tool_call_id": CALL_ID} if role == "tool" else {}))


def part_as_sent(part):
    if isinstance(part, ToolCallPart):
        return call_as_sent(part.tool_name, part.args_as_dict())
    return text_as_sent({"text": "assistant", "tool-return": "tool"}.get(part.part_kind, "user"), part.content)


def leaves(value):
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from leaves(part)
    else:
        yield str(value)


@dataclass
class Request:
    tools: int
    tool_chars: int
    text: str
    """Its tools, instructions and messages, in the order in which providers cache them."""


@dataclass
class Replay:
    record: dict
    descriptions: dict
    requests: list[Request] = field(default_factory=list)
    made: list[dict] = field(default_factory=list)
    """The recorded calls that reached the API."""
    stopped: list[tuple[dict, str]] = field(default_factory=list)
    """Those that were proposed and did not, each with the error that the script was shown."""
    searches: int = 0
    values_cut: int = 0

    def __post_init__(self):
        self.reservations = dict(self.record["reservations"])
        self.known = ""  # All that the recorded model had read by now.
        self.calls, self.reply = deque(), ""
        self.proposed = self.searched_for = None

    @property
    def complete(self):
        return len(self.made) == sum(len(turn["calls"]) for turn in self.record["turns"])

    async def run(self, runtime):
        session, sender = self.record["id"], Sender(self.record["user"]["user_id"])
        for turn in self.record["turns"]:
            self.calls, self.reply, self.proposed = deque(turn["calls"]), turn["reply"] or "Done.", None
            self.known += turn["text"]
            result = await runtime.chat(session, turn["text"], sender=sender)
            while result.status == "needs_confirmation":
                result = await runtime.chat(session, "yes", sender=sender)
            if self.proposed and result.error:
                self.stopped.append((self.proposed, result.error.message))
            self.known += self.reply

    def next_answer(self, messages, info):
        sent = [tool_as_sent(tool.name, tool.description, tool.parameters_json_schema) for tool in info.function_tools]
        sent += [text_as_sent("system", info.instructions), *(part_as_sent(p) for m in messages for p in m.parts)]
        text = ",".join(sent)
        self.requests.append(Request(len(info.function_tools), sum(map(len, sent[: len(info.function_tools)])), text))
        if self.proposed:  # The script is asked again, though its call never arrived.
            self.stopped.append((self.calls.popleft(), json.loads(messages[-1].parts[-1].content)["error"]["message"]))
            self.proposed = None
        if not self.calls:
            return TextPart(self.reply)
        call, offered = self.calls[0], {tool.name for tool in info.function_tools}
        if tool_name(call["tool"]) in offered:
            self.values_cut += any(
                each in self.known and compact(each)[1:-1] not in text for each in leaves(call["arguments"])
            )
            self.proposed = call
            return ToolCallPart(tool_name(call["tool"]), call["arguments"])
        if "find_tools" in offered and self.searched_for is not call:
            self.searches, self.searched_for = self.searches + 1, call
            return ToolCallPart("find_tools", {"query": self.descriptions[call["tool"]]})
        return TextPart("I have no tool for that.")

    def answer(self, tool, arguments):
        """The recorded result for the script's call. Any other is a rule's fact, and gets the record as it stands."""
        call = self.proposed
        if call and (tool, arguments) == (call["tool"], call["arguments"]):
            self.made.append(self.calls.popleft())
            self.proposed = None
            result = call.get("result")
            self.known += compact(result)
            if isinstance(result, dict) and "reservation_id" in result:
                self.reservations[result["reservation_id"]] = result
            return (400, {"error": call["error"]}) if "error" in call else (200, result)
        user = self.record["user"] if arguments.get("user_id") == self.record["user"]["user_id"] else None
        found = {
            "get_user_details": user,
            "get_reservation_details": self.reservations.get(arguments.get("reservation_id")),
        }
        return (200, found[tool]) if found.get(tool) else (404, {"error": "not found"})


class Stage(ThreadingHTTPServer):
    """The API and the scripted model, for whichever replay is `playing`."""

    playing: Replay

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.model = FunctionModel(self._answer)
        self.model.decides_only = True  # Routing stays local.

    async def _answer(self, messages, info):
        return ModelResponse([self.playing.next_answer(messages, info)])


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        arguments = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        status, result = self.server.playing.answer(self.path.lstrip("/"), arguments)
        body = json.dumps(result).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def stage():
    with Stage() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
