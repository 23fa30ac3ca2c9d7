"""Model providers on loopback. Like the real ones, they answer 400 to a request that breaks their limits."""

import hashlib
import json
import re
import threading
from collections import deque
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-test-0123456789"
SIGNATURE = "c2lnbmF0dXJl"
CACHED = 4  # Of each request's 10 input tokens.
HANG = object()
# The keywords that Gemini documents for a JSON Schema, the narrowest of the three sets, less references.
KEYWORDS = {"type", "format", "description", "enum", "items", "minItems", "maxItems", "minimum", "maximum", "anyOf"}
KEYWORDS |= {"properties", "additionalProperties", "required"}


@dataclass
class Use:
    """A call to the tool with this name or description. `arguments` may be text, to send broken JSON."""

    tool: str
    arguments: dict | str = field(default_factory=dict)


@dataclass
class Refusal:
    status: int
    message: str = "no"


@dataclass
class Stopped:
    """A reply that ends early, for its `length`, for a `filter`, or as the model's own `refusal`."""

    reply: str | Use
    why: str


class BrokenLimitError(Exception):
    pass


class StaleThinkingError(Exception):
    """The one refusal that a client can recover from."""


def require(condition, problem):
    if not condition:
        raise BrokenLimitError(problem)


def check_schema(schema, inside_union=False):
    require(schema.keys() <= KEYWORDS, f"unknown keywords {schema.keys() - KEYWORDS}")
    require(isinstance(schema.get("type", ""), str), "type is a list")
    require(schema.get("type") != "array" or "items" in schema, "an array has no items")
    require(not (inside_union and "anyOf" in schema), "nested anyOf")
    require(set(schema.get("required", ())) <= schema.get("properties", {}).keys(), "required names no property")
    for branch in schema.get("anyOf", ()):
        check_schema(branch, inside_union=True)
    for part in [*schema.get("properties", {}).values(), *([schema["items"]] if "items" in schema else [])]:
        check_schema(part)


def check_tools(tools, name_pattern, argument_pattern=".*"):
    require(len(tools) <= 128, "too many tools")
    require(len({name for name, _, _ in tools}) == len(tools), "two tools have one name")
    for name, description, schema in tools:
        require(re.fullmatch(name_pattern, name), f"bad name {name}")
        require(len(description) <= 1024, "long description")
        require(schema["type"] == "object" and "anyOf" not in schema, "the top level is no plain object")
        require(all(re.fullmatch(argument_pattern, key) for key in schema["properties"]), "bad property name")
        check_schema(schema)


def check_pairs(calls, results, id_pattern):
    require(len(set(calls)) == len(calls), "a call id is used twice")
    require(sorted(calls) == sorted(results), "calls and results do not pair up")
    require(all(re.fullmatch(id_pattern, call) for call in calls), "bad call id")


def digest(*parts):
    """Of what a thinking block is bound to. Cache marks move, and do not count."""
    unmarked = json.loads(json.dumps(parts), object_hook=lambda o: {k: o[k] for k in o if k != "cache_control"})
    return hashlib.sha256(json.dumps(unmarked, sort_keys=True).encode()).hexdigest()[:16]


def as_text(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


class ChatCompletions:
    def tools(self, body):
        return [(f["name"], f["description"], f["parameters"]) for f in (t["function"] for t in body.get("tools", ()))]

    def check(self, body):
        check_tools(self.tools(body), r"[a-zA-Z0-9_-]{1,64}")
        calls = [call["id"] for message in body["messages"] for call in message.get("tool_calls", ())]
        check_pairs(calls, [m["tool_call_id"] for m in body["messages"] if m["role"] == "tool"], ".{1,40}")
        for place, message in enumerate(body["messages"]):
            made = {call["id"] for call in message.get("tool_calls", ())}
            following = body["messages"][place + 1 : place + 1 + len(made)]
            require(made == {m.get("tool_call_id") for m in following}, "results do not follow their calls")

    def stop(self, answer, why):
        [choice] = answer["choices"]
        if why == "refusal":  # Its finish reason is the usual one.
            choice["message"]["refusal"] = "I can't help with that."
        else:
            choice["finish_reason"] = {"length": "length", "filter": "content_filter"}[why]

    def answer(self, reply, number, body):
        message = {"role": "assistant", "content": reply}
        if isinstance(reply, Use):
            function = {"name": reply.tool, "arguments": as_text(reply.arguments)}
            message |= {"content": None, "tool_calls": [{"id": f"c{number}", "type": "function", "function": function}]}
        choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if isinstance(reply, Use) else "stop"}
        usage = {"prompt_tokens": 10, "completion_tokens": 3, "total_tokens": 13}
        usage["prompt_tokens_details"] = {"cached_tokens": CACHED}
        return {"id": "r", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice], "usage": usage}


class Responses:
    def tools(self, body):
        return [(tool["name"], tool["description"], tool["parameters"]) for tool in body.get("tools", ())]

    def check(self, body):
        check_tools(self.tools(body), r"[a-zA-Z0-9_-]{1,64}")
        calls = [item["call_id"] for item in body["input"] if item.get("type") == "function_call"]
        results = [item["call_id"] for item in body["input"] if item.get("type") == "function_call_output"]
        check_pairs(calls, results, ".{1,64}")
        thoughts = {item["id"]: item for item in body["input"] if item.get("type") == "reasoning"}
        for item in body["input"]:
            if item.get("type") == "function_call" and item.get("id"):
                require(item["id"].replace("fc_", "rs_") in thoughts, "a call was sent without its reasoning")
        if body.get("store") is False:
            require(all(one.get("encrypted_content") for one in thoughts.values()), "no such item is stored")

    def stop(self, answer, why):
        if why == "refusal":
            content = [{"type": "refusal", "refusal": "I can't help with that."}]
            answer["output"].append({"type": "message", "id": "no", "role": "assistant", "content": content})
        else:
            reason = {"length": "max_output_tokens", "filter": "content_filter"}[why]
            answer.update(status="incomplete", incomplete_details={"reason": reason})

    def answer(self, reply, number, body):
        if isinstance(reply, Use):
            thought = {"type": "reasoning", "id": f"rs_{number}", "summary": []}
            if "reasoning.encrypted_content" in body.get("include", ()):
                thought["encrypted_content"] = SIGNATURE
            call = {"type": "function_call", "id": f"fc_{number}", "call_id": f"call_{number}", "name": reply.tool}
            output = [thought, call | {"arguments": as_text(reply.arguments)}]
        else:
            text = {"type": "output_text", "text": reply, "annotations": []}
            output = [{"type": "message", "id": "msg", "role": "assistant", "status": "completed", "content": [text]}]
        usage = {"input_tokens": 10, "output_tokens": 3, "total_tokens": 13}
        usage["input_tokens_details"] = {"cached_tokens": CACHED}
        about = {
            "id": f"resp_{number}",
            "object": "response",
            "created_at": 1,
            "model": "gpt-6.1-sol",
            "status": "completed",
        }
        return about | {"output": output, "usage": usage}


class Anthropic:
    def tools(self, body):
        return [(tool["name"], tool["description"], tool["input_schema"]) for tool in body.get("tools", ())]

    def check(self, body):
        check_tools(self.tools(body), r"[a-zA-Z0-9_-]{1,64}", r"[a-zA-Z0-9_.-]{1,64}")
        blocks = [block for message in body["messages"] for block in message["content"]]
        require(all(block["text"].strip() for block in blocks if block["type"] == "text"), "empty text")
        calls = [block["id"] for block in blocks if block["type"] == "tool_use"]
        check_pairs(calls, [b["tool_use_id"] for b in blocks if b["type"] == "tool_result"], "[a-zA-Z0-9_-]+")
        require(json.dumps(body).count('"cache_control"') <= 4, "more than four cache marks")
        for place, message in enumerate(body["messages"]):
            made = [block["id"] for block in message["content"] if block["type"] == "tool_use"]
            following = body["messages"][place + 1]["content"][: len(made)] if made else []
            require(set(made) == {block.get("tool_use_id") for block in following}, "results must come first")
            if any(name.startswith("toolu_") for name in made):
                self.check_thinking(message["content"][0], body, place)

    def check_thinking(self, block, body, place):
        require(block.get("thinking") == "Hm." and block["signature"].startswith(SIGNATURE), "thinking was changed")
        ignored = body.get("thinking", {}).get("block_binding", {}).get("prefix_mismatch_behavior") == "drop_block"
        if not ignored and block["signature"] != self.signature(body, place):
            raise StaleThinkingError("Invalid `signature`. The block is bound to a different conversation.")

    def signature(self, body, place=None):
        return SIGNATURE + digest(body.get("tools"), body.get("system"), body["messages"][:place])

    def stop(self, answer, why):
        answer["stop_reason"] = {"length": "max_tokens", "filter": "refusal", "refusal": "refusal"}[why]

    def answer(self, reply, number, body):
        content = [{"type": "text", "text": reply}]
        if isinstance(reply, Use):
            call = {"type": "tool_use", "id": f"toolu_{number}", "name": reply.tool, "input": reply.arguments}
            content = [{"type": "thinking", "thinking": "Hm.", "signature": self.signature(body)}, call]
        about = {"id": "msg", "type": "message", "role": "assistant", "model": "claude-sonnet-5-5"}
        stop = "tool_use" if isinstance(reply, Use) else "end_turn"
        cached = CACHED if "cache_control" in json.dumps(body) else 0  # It caches only when asked to.
        usage = {"input_tokens": 10 - cached, "cache_read_input_tokens": cached, "output_tokens": 3}
        return about | {"content": content, "stop_reason": stop, "usage": usage}

    def events(self, message):
        """The same answer as a stream, which the SDK asks for when the answer may be long."""
        yield {"type": "message_start", "message": message | {"content": [], "stop_reason": None}}
        for index, block in enumerate(message["content"]):
            start = block | {"input": {}} if block["type"] == "tool_use" else block
            yield {"type": "content_block_start", "index": index, "content_block": start}
            if block["type"] == "tool_use":
                delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
                yield {"type": "content_block_delta", "index": index, "delta": delta}
            yield {"type": "content_block_stop", "index": index}
        yield {"type": "message_delta", "delta": {"stop_reason": message["stop_reason"]}, "usage": message["usage"]}
        yield {"type": "message_stop"}


class Gemini:
    def tools(self, body):
        declared = [each for tool in body.get("tools", ()) for each in tool["functionDeclarations"]]
        return [
            (d["name"], d["description"], d.get("parametersJsonSchema") or d["parameters_json_schema"])
            for d in declared
        ]

    def check(self, body):
        check_tools(self.tools(body), r"[a-zA-Z_][a-zA-Z0-9_.:-]{0,63}", r"[a-zA-Z_][a-zA-Z0-9_]{0,63}")
        require(body["contents"][0]["role"] == "user", "the model speaks first")
        for content, following in zip(body["contents"], [*body["contents"][1:], {"parts": []}], strict=True):
            calls = [part["functionCall"]["name"] for part in content["parts"] if "functionCall" in part]
            results = [part["functionResponse"]["name"] for part in following["parts"] if "functionResponse" in part]
            require(calls == results, "calls and responses do not pair up")
        spoke = (c["role"] == "user" and any("text" in part for part in c["parts"]) for c in body["contents"])
        for content in body["contents"][max(place for place, said in enumerate(spoke) if said) :]:
            for part in [part for part in content["parts"] if "functionCall" in part][:1]:
                require(part.get("thoughtSignature"), "a call of this turn has no thought signature")

    def stop(self, answer, why):
        answer["candidates"][0]["finishReason"] = {"length": "MAX_TOKENS", "filter": "SAFETY"}.get(why, "RECITATION")

    def answer(self, reply, number, body):
        part = {"text": reply}
        if isinstance(reply, Use):
            part = {"functionCall": {"name": reply.tool, "args": reply.arguments}, "thoughtSignature": SIGNATURE}
        candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
        usage = {"promptTokenCount": 10, "candidatesTokenCount": 3, "cachedContentTokenCount": CACHED}
        return {"candidates": [candidate], "usageMetadata": usage, "modelVersion": "gemini-3-pro-preview"}


APIS = {
    "openai:local": ChatCompletions(),
    "openai-responses:gpt-6.1-sol": Responses(),
    "anthropic:claude-sonnet-5-5": Anthropic(),
    "google:gemini-3-pro-preview": Gemini(),
}


class Provider(ThreadingHTTPServer):
    """Answers with its next reply: text, a `Use`, a `Stopped`, a `Refusal`, raw bytes or `HANG`."""

    def __init__(self, name, replies):
        super().__init__(("127.0.0.1", 0), Handler)
        self.api = APIS[name]
        self.replies = deque(replies)
        self.requests = []
        self.broken_limits = []
        self.stale_thinking = 0
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.settings = {"name": name, "base_url": self.url, "api_key": KEY}

    def tool_names(self, request=0):
        return [name for name, _, _ in self.api.tools(self.requests[request])]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        provider, api = self.server, self.server.api
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        provider.requests.append(body)
        try:
            api.check(body)
            reply = provider.replies.popleft()
        except BrokenLimitError as error:
            provider.broken_limits.append(str(error))
            reply = Refusal(400, str(error))
        except StaleThinkingError as error:
            provider.stale_thinking += 1
            reply = Refusal(400, str(error))
        if reply is HANG:
            provider.closing.wait()
        elif isinstance(reply, Refusal):
            self.send(reply.status, json.dumps({"error": {"code": reply.status, "message": reply.message}}).encode())
        elif isinstance(reply, bytes):
            self.send(200, reply)
        else:
            reply, why = (reply.reply, reply.why) if isinstance(reply, Stopped) else (reply, None)
            if isinstance(reply, Use):
                names = {description: name for name, description, _ in api.tools(body)}
                reply = Use(names.get(reply.tool, reply.tool), reply.arguments)
            answer = api.answer(reply, len(provider.requests), body)
            if why:
                api.stop(answer, why)
            if body.get("stream"):
                events = (f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in api.events(answer))
                self.send(200, "".join(events).encode(), "text/event-stream")
            else:
                self.send(200, json.dumps(answer).encode())

    def send(self, status, content, media_type="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("x-should-retry", "false")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def provider(*replies, name="openai:local"):
    with Provider(name, replies) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
    assert not server.broken_limits
