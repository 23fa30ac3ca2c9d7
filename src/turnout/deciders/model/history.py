"""A conversation as the messages that a model is sent. Every call in them has exactly one result.

Each request only adds to the one before it, wherever it can: providers cache by prefix, and Anthropic refuses a
thinking block once anything before it has changed. Whatever is cut, the model can get back with `recall`.
"""

import hashlib
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pydantic_ai.messages import (
    BinaryContent,
    ModelMessage,
    ModelRequest,
    ModelResponse,
    TextPart,
    ToolCallPart,
    UserPromptPart,
)

from turnout.deciders.model import prompts
from turnout.deciders.model.memos import Round, as_round
from turnout.deciders.model.results import cut_result, whole_result
from turnout.deciders.model.tool_modes import NativeMode
from turnout.deciders.protocol import Context
from turnout.models.names import argument_name, tool_name
from turnout.records import Call, Message, Step, Turn

HISTORY_CHARS = 64_000  # About 16,000 tokens. Past it the oldest results are shortened, and then the oldest turns go.
TURN_RESULT_CHARS = 64_000  # For one turn's results, between them. Later ones are short.
RESULT_CHARS = 16_000
SHORT_RESULT_CHARS = 2_000

Pictures = Mapping[str, BinaryContent]


@dataclass(slots=True)
class Rendered:
    messages: list[ModelMessage] = field(default_factory=list)
    chars: int = 0
    cut: bool = False


class History:
    """Converts each finished turn once, so that a step costs little however much came before it."""

    def __init__(self, mode: NativeMode) -> None:
        self._mode = mode
        # By id, as a turn holds lists and so has no hash. An entry goes when its turn does.
        self._finished: dict[int, _Finished] = {}

    def transcript(self, context: Context, note: str, pictures: Pictures) -> Rendered:
        """`note` follows the person's latest message."""
        kept: list[Rendered] = []
        finished = [self._converted(turn, pictures) for turn in reversed(context.history)]
        room = HISTORY_CHARS
        for turn in finished:
            if turn.short.chars > room:
                break
            room -= turn.short.chars
            kept.append(turn.short)
        for place, (turn, short) in enumerate(zip(finished, kept, strict=False)):
            if short.cut and turn.full.chars - short.chars <= room:
                room -= turn.full.chars - short.chars
                kept[place] = turn.full
        running = _Rendering(self._mode, TURN_RESULT_CHARS, pictures).running(context, note)
        parts = [*reversed(kept), running]
        messages = [message for part in parts for message in part.messages]
        if isinstance(messages[0], ModelResponse):  # Gemini and Bedrock want the user to speak first.
            messages.insert(0, ModelRequest([UserPromptPart("(The assistant wrote first.)")]))
        return Rendered(messages, cut=len(kept) < len(finished) or any(part.cut for part in parts))

    def _converted(self, turn: Turn, pictures: Pictures) -> "_Finished":
        if pictures and any(isinstance(entry, Message) and entry.attachments for entry in turn.entries):
            return _Finished(self._mode, turn.entries, turn.reply, pictures)  # Not kept, as it holds their bytes.
        if id(turn) not in self._finished:
            self._finished[id(turn)] = _Finished(self._mode, turn.entries, turn.reply, {})
            weakref.finalize(turn, self._finished.pop, id(turn))
        return self._finished[id(turn)]


@dataclass
class _Finished:
    mode: NativeMode
    entries: Sequence[Message | Step]
    reply: str | None
    pictures: Pictures

    @cached_property
    def short(self) -> Rendered:
        return _Rendering(self.mode, 0, self.pictures).finished(self.entries, self.reply)

    @cached_property
    def full(self) -> Rendered:
        return _Rendering(self.mode, TURN_RESULT_CHARS, self.pictures).finished(self.entries, self.reply)


class _Rendering:
    def __init__(self, mode: NativeMode, result_chars: int, pictures: Pictures) -> None:
        self._mode, self._room, self._pictures = mode, result_chars, pictures
        self._out = Rendered()
        self._started, self._calls = 0.0, 0

    def finished(self, entries: Sequence[Message | Step], reply: str | None) -> Rendered:
        """Without the model's reasoning, which providers want back only within a turn."""
        for entry in entries:
            if isinstance(entry, Message):
                self._message(entry, "")
            else:
                self._step(entry.calls, Round())
        # Some providers and chat templates refuse a user's message straight after a result, or after another.
        reply = reply or "(This turn ended with no reply.)"
        self._out.messages.append(ModelResponse([TextPart(self._mode.reply_text(reply))]))
        self._out.chars += len(reply)
        return self._out

    def running(self, context: Context, note: str) -> Rendered:
        latest, seen = context.messages[-1], set()
        for entry in context.entries:
            if isinstance(entry, Message):
                self._message(entry, note if entry is latest else "")
                continue
            memo = as_round(entry.memo)
            if entry.memo is None:
                memo = Round(response=_proposed_with(entry, context.history))
            if signed := memo.get("response"):  # A provider's ids may stand only once in a request.
                memo = Round() if signed in seen else memo
                seen.add(signed)
            for earlier in memo.get("before", ()):
                self._out.messages += exchange(self._mode, earlier)
            self._step(entry.calls, memo)
        return self._out

    def _message(self, message: Message, note: str) -> None:
        text = prompts.persons_words(message, note)
        shown = [self._pictures[one.id] for one in message.attachments if one.id in self._pictures]
        part = UserPromptPart([*shown, text] if shown else text, timestamp=message.sent_at)
        self._out.messages.append(ModelRequest([part]))
        self._out.chars += len(text)
        self._started = self._started or message.sent_at.timestamp()

    def _step(self, calls: Sequence[Call], memo: Round) -> None:
        made = []
        for call in calls:
            whole = whole_result(call)
            result = cut_result(call, whole, max(min(RESULT_CHARS, self._room), SHORT_RESULT_CHARS))
            arguments = {argument_name(name): value for name, value in call.arguments.items()}
            # Anthropic refuses an id that is used twice, as a held call's is once it runs.
            self._calls += 1
            place = f"{call.id}{call.outcome}{self._started}.{self._calls}"
            made.append((ToolCallPart(tool_name(call.tool), arguments, _call_id(place)), result))
            self._room -= len(result)
            self._out.chars += len(result) + len(made[-1][0].args_as_json_str())
            self._out.cut |= result is not whole
        if made:
            self._out.messages += exchange(self._mode, memo, made)


def exchange(mode: NativeMode, memo: Round, made: Sequence[tuple[ToolCallPart, str]] = ()) -> list[ModelMessage]:
    """One answer of the model's, and the results of its calls: those to Turnout's own tools, and those `made`."""
    own = [(ToolCallPart(call["name"], call["arguments"], call["id"]), call["result"]) for call in memo.get("own", ())]
    return mode.exchange([*own, *made], memo.get("response"))


def _call_id(place: str) -> str:
    return hashlib.sha256(place.encode()).hexdigest()[:9]  # Mistral wants nine characters.


def _proposed_with(step: Step, history: Sequence[Turn]) -> str | None:
    """A call that a yes ran was made in an earlier turn, and its result goes back with the reasoning behind it."""
    ids = {call.id for call in step.calls}
    steps = (entry for turn in reversed(history) for entry in turn.entries if isinstance(entry, Step))
    asked = (entry for entry in steps if any(call.id in ids for call in entry.calls))
    return next((as_round(entry.memo).get("response") for entry in asked), None)
