"""A conversation as the messages that a model is sent. Every call in them has exactly one result."""

import hashlib
import weakref
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse, TextPart, ToolCallPart, UserPromptPart
from pydantic_core import to_json

from turnout.deciders.model.tool_modes import NativeMode
from turnout.models.names import argument_name, tool_name
from turnout.records import Call, Message, Step, Turn

HISTORY_CHARS = 48_000  # About 12,000 tokens. Whole turns are left out beyond it, oldest first.
TURN_RESULT_CHARS = 48_000  # For the results of the running turn, between them.
RESULT_CHARS = 16_000
EARLIER_RESULT_CHARS = 2_000

_NOT_RUN = {
    "held": "Not run: the application asks the person to confirm or complete it. Repeat it only if they ask again.",
    "skipped": "Not run: the conversation moved on first. Call it again only if it is still wanted.",
    "rejected": "Not run. Correct the call as the error says, or leave out what you do not know. You have one try.",
    "failed": "The call failed. Tell the person so; do not say that it worked.",
    "unknown": "It is not known whether this took effect. It is being checked. Never call it again.",
}


@dataclass(frozen=True, slots=True)
class Rendered:
    messages: list[ModelMessage]
    times: list[datetime]
    """When each of the person's messages in it was sent."""
    chars: int = 0


class History:
    """Converts each finished turn once, so that a step costs little however much came before it."""

    def __init__(self, mode: NativeMode) -> None:
        self._mode = mode
        # By id, as a turn holds lists and so has no hash. An entry goes when its turn does.
        self._converted: dict[int, Rendered] = {}

    def transcript(self, earlier: Sequence[Turn], entries: Sequence[Message | Step]) -> Rendered:
        kept, room = [], HISTORY_CHARS
        for turn in reversed(earlier):
            converted = self._converted.get(id(turn)) or self._convert_finished(turn)
            room -= converted.chars
            if room < 0:
                break
            kept.append(converted)
        calls = sum(len(entry.calls) for entry in entries if isinstance(entry, Step))
        share = max(min(RESULT_CHARS, TURN_RESULT_CHARS // max(calls, 1)), EARLIER_RESULT_CHARS)
        messages: list[ModelMessage] = []
        times: list[datetime] = []
        for converted in [*reversed(kept), self._convert(entries, share, running=True)]:
            messages += converted.messages
            times += converted.times
        if isinstance(messages[0], ModelResponse):  # Gemini and Bedrock want the user to speak first.
            messages.insert(0, ModelRequest([UserPromptPart("(The assistant wrote first.)")]))
        return Rendered(messages, times)

    def _convert_finished(self, turn: Turn) -> Rendered:
        converted = self._convert(turn.entries, EARLIER_RESULT_CHARS, running=False)
        # Some providers and chat templates refuse a user's message straight after a result, or after another.
        reply = turn.reply or "(This turn ended with no reply.)"
        messages = [*converted.messages, ModelResponse([TextPart(self._mode.reply_text(reply))])]
        converted = Rendered(messages, converted.times, converted.chars + len(reply))
        self._converted[id(turn)] = converted
        weakref.finalize(turn, self._converted.pop, id(turn))
        return converted

    def _convert(self, entries: Sequence[Message | Step], result_chars: int, *, running: bool) -> Rendered:
        messages: list[ModelMessage] = []
        times: list[datetime] = []
        chars = 0
        for position, entry in enumerate(entries):
            if isinstance(entry, Message):
                text = entry.framed or entry.text or "(The person named a service, and wrote nothing else.)"
                messages.append(ModelRequest([UserPromptPart(text, timestamp=entry.sent_at)]))
                times.append(entry.sent_at)
                chars += len(text)
            elif entry.calls:
                place = f"{times[0].timestamp() if times else 0}.{position}"
                calls = [_call_part(call, f"{place}.{index}") for index, call in enumerate(entry.calls)]
                results = [_result(call, result_chars) for call in entry.calls]
                # What a provider needs back is only valid in the turn in which it was made.
                memo = entry.memo if running and times and _is_from(entry.memo, times[0]) else None
                messages += self._mode.exchange(calls, results, memo and memo["response"])
                if not running:
                    chars += sum(map(len, results)) + sum(len(call.args_as_json_str()) for call in calls)
        return Rendered(messages, times, chars)


def memo_for(response: ModelResponse, turn_started: datetime) -> Any:
    """Keeps what a provider wants back with its calls' results: reasoning, signatures and its own ids."""
    if all(
        isinstance(part, TextPart | ToolCallPart) and not (part.provider_details or part.id) for part in response.parts
    ):
        return None
    # The arguments come back from the recorded calls, from which the guard has removed any credential.
    parts = [replace(part, args=None) if isinstance(part, ToolCallPart) else part for part in response.parts]
    bare = ModelResponse(parts, model_name=response.model_name, provider_name=response.provider_name)
    return {"turn": turn_started.timestamp(), "response": to_json(bare).decode()}


def _is_from(memo: Any, turn_started: datetime) -> bool:
    return isinstance(memo, dict) and "response" in memo and memo.get("turn") == turn_started.timestamp()


def _call_part(call: Call, place: str) -> ToolCallPart:
    # Anthropic refuses an id that is used twice, as a held call's is once it runs. Mistral wants nine characters.
    call_id = hashlib.sha256(f"{call.id}{call.outcome}{place}".encode()).hexdigest()[:9]
    arguments = {argument_name(name): value for name, value in call.arguments.items()}
    return ToolCallPart(tool_name(call.tool), arguments, call_id)


def _result(call: Call, limit: int) -> str:
    """JSON text, so that nothing in a tool's response can pass for a part of the conversation."""
    if call.outcome == "ok":
        text = to_json({"outcome": "ok"} if call.result is None else call.result, fallback=str).decode()
        if len(text) <= limit:
            return text
        return to_json({"note": f"Only the first {limit} of {len(text)} characters.", "start": text[:limit]}).decode()
    outcome = call.outcome or "skipped"
    report: dict[str, Any] = {"outcome": outcome, "note": _NOT_RUN[outcome]}
    if call.error is not None:
        report["error"] = {"code": call.error.code, "message": call.error.message[:EARLIER_RESULT_CHARS]}
    return to_json(report).decode()
