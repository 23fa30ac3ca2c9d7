"""The messages, decisions and calls of the turn that is running."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from turnout.conversation.events import (
    ApprovalRequested,
    CallFinished,
    CallStarted,
    Decided,
    MessageReceived,
    Reading,
    Routing,
    TurnFailed,
)
from turnout.errors import Code
from turnout.records import Call, Message, Problem, Step

_AWAITS_APPROVAL = Problem(Code.APPROVAL_PENDING, "it waits for approval, and the person has been told so")


class _Words(NamedTuple):
    event: MessageReceived
    steered: bool = False
    answered: bool = False


class _Batch(NamedTuple):
    call_ids: list[str]
    memo: object = None


@dataclass(slots=True)
class OpenTurn:
    readings: Mapping[str, Reading] = field(default_factory=dict)
    received: list[MessageReceived] = field(default_factory=list)
    steps: list[Decided | TurnFailed] = field(default_factory=list)
    calls: dict[str, Call] = field(default_factory=dict)
    approvals: list[str] = field(default_factory=list)
    stopped: list[CallFinished] = field(default_factory=list)
    """The calls that were stopped as they were about to start."""
    routing: Routing | None = None
    """None until the latest message has been routed."""
    draft: str | None = None
    tool_ms: float = 0
    _started: dict[str, float] = field(default_factory=dict)
    _entries: list[_Words | _Batch] = field(default_factory=list)

    @property
    def debug(self) -> bool:
        return any(message.debug for message in self.received)

    @property
    def only_agreed(self) -> bool:
        """The person said nothing but yes, and the turn began with the call that this confirmed."""
        return bool(self.calls) and all(entry.answered for entry in self._entries if isinstance(entry, _Words))

    def texts(self) -> list[str]:
        """What the person asks for, with its mentions. A bare yes stands only where there is nothing else."""
        words = [entry for entry in self._entries if isinstance(entry, _Words)]
        return [one.event.text for one in words if not one.answered] or [one.event.text for one in words]

    def entries(self) -> list[Message | Step]:
        return [
            self._message(entry)
            if isinstance(entry, _Words)
            else Step([self.calls[name] for name in entry.call_ids], entry.memo)
            for entry in self._entries
        ]

    def read(self, message: MessageReceived, *, steered: bool) -> None:
        self.received.append(message)
        self._entries.append(_Words(message, steered))
        self.routing = self.draft = None

    def read_again(self, message: MessageReceived) -> None:
        if not self.steps:  # Nothing has been decided on it yet, so it only changes its place.
            self._entries = [one for one in self._entries if not (isinstance(one, _Words) and one.event is message)]
        self._entries.append(_Words(message))

    def hear(self, heard: MessageReceived) -> None:
        self.received = [heard if one.message_id == heard.message_id else one for one in self.received]
        for place, entry in enumerate(self._entries):
            if isinstance(entry, _Words) and entry.event.message_id == heard.message_id:
                self._entries[place] = entry._replace(event=heard)

    def take_answers(self) -> None:
        """The confirmation is dealt with. What an answer went on to ask becomes a message of its own."""
        for place, entry in enumerate(list(self._entries)):
            if isinstance(entry, _Batch) or entry.answered:
                continue
            reading = self.readings.get(entry.event.message_id)
            if entry.event.answer or (reading and reading.kind in ("yes", "no")):
                self._entries[place] = entry._replace(answered=True)
                if reading and reading.further:
                    rest = replace(entry.event, message_id="", text=reading.further, without_mentions=None)
                    self._entries.append(_Words(rest))

    def decide(self, event: Decided | TurnFailed) -> None:
        self.steps.append(event)
        self.routing = event.routing or self.routing
        if isinstance(event, TurnFailed):
            return
        self.draft = event.draft
        for call in event.calls:
            outcome: Literal["rejected", "held"] = "rejected" if call.problem else "held"
            self.calls[call.id] = Call(
                call.tool, call.arguments, call.id, outcome, None, call.problem, labels=call.labels
            )
        if event.calls:
            self._entries.append(_Batch([call.id for call in event.calls], event.memo))

    def update(self, event: CallStarted | CallFinished | ApprovalRequested) -> None:
        call = self.calls.get(event.call_id)
        if call is None:  # Proposed in an earlier turn, and confirmed or approved in this one.
            labels = {} if isinstance(event, CallFinished) else event.labels
            call = Call(event.tool, event.arguments or {}, event.call_id, labels=labels)
            self._entries.append(_Batch([call.id]))
            self.take_answers()
        match event:
            case CallStarted():
                self._started[call.id] = event.at
            case ApprovalRequested():
                call = replace(call, outcome="held", error=_AWAITS_APPROVAL)
                self.approvals += [*event.roles, *event.joins]
            case CallFinished():
                self.tool_ms += (event.at - self._started.get(call.id, event.at)) * 1000
                call = replace(call, outcome=event.outcome, result=event.result, error=event.error)
                call = replace(call, accepted=event.accepted, more=event.more) if event.accepted or event.more else call
                if event.outcome == "rejected":
                    self.stopped.append(event)
        self.calls[call.id] = call

    def _message(self, words: _Words) -> Message:
        reading = self.readings.get(words.event.message_id)
        doubts = reading is not None and reading.kind == "doubt"
        return as_message(words.event, steered=words.steered, answered=words.answered, doubts=doubts)


def as_message(
    event: MessageReceived, *, steered: bool = False, answered: bool = False, doubts: bool = False
) -> Message:
    text = event.plain_text
    sent_at = datetime.fromtimestamp(event.at if event.sent_at is None else event.sent_at, ZoneInfo(event.timezone))
    return Message(
        text,
        sent_at,
        event.sender.id,
        event.reply_to,
        event.policy.frame(text) if steered else None,
        answered=answered,
        doubts=doubts,
        transcribed=event.transcribed,
        attachments=event.attachments,
    )
