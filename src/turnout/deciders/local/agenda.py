"""What a turn has been asked to do so far. It travels from step to step in the memo."""

import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from turnout.catalog import Tool
from turnout.deciders.protocol import Context
from turnout.language.answers import read_answer
from turnout.records import Call, Message


@dataclass
class Request:
    """A call that the person wants, which may still lack arguments."""

    tool: str
    arguments: dict[str, Any] = field(default_factory=dict)
    unclear: list[str] = field(default_factory=list)

    @classmethod
    def from_memo(cls, memo: dict[str, Any]) -> Self:
        return cls(memo["tool"], dict(memo["arguments"]), list(memo["unclear"]))

    def missing(self, tool: Tool) -> list[str]:
        absent = [name for name in tool.input.get("required", ()) if name not in self.arguments]
        return list(dict.fromkeys([*absent, *self.unclear]))

    def is_same_as(self, other: "Call | Request") -> bool:
        return (self.tool, self.arguments) == (other.tool, other.arguments)


@dataclass
class Doubt:
    """A request that fits several tools equally well, with its arguments for each, best first."""

    readings: list[Request]

    def to_memo(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_memo(cls, memo: Any) -> Self | None:
        if not isinstance(memo, dict) or "readings" not in memo:
            return None
        return cls([Request.from_memo(reading) for reading in memo["readings"]])


@dataclass
class Agenda:
    turn: int
    """Marks a memo as this decider's, and as this turn's."""
    read: int = 0
    """How many of the turn's messages it covers."""
    requests: list[Request] = field(default_factory=list)
    doubt: Doubt | None = None
    superseded: list[int] = field(default_factory=list)
    """Places, among the turn's calls, of finished reads that the person no longer wants to hear about."""
    remarks: list[str] = field(default_factory=list)
    """Keys of phrases for the reply."""
    drop_pending: bool = False

    def add(self, request: Request) -> None:
        if not any(request.is_same_as(other) for other in self.requests):
            self.requests.append(request)

    def remark(self, key: str) -> None:
        if key not in self.remarks:
            self.remarks.append(key)

    def to_memo(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def recover(cls, context: Context) -> Self:
        """The agenda of the latest step, less what has run since. Calls that were skipped are wanted again."""
        agenda = cls(_fingerprint(context.messages[0]))
        messages: list[Message] = []
        for entry in context.entries:
            if isinstance(entry, Message):
                messages.append(entry)
                continue
            if isinstance(entry.memo, dict) and entry.memo.get("turn") == agenda.turn:
                agenda = cls._from_memo(entry.memo)
            elif len(messages) == 1 or not any(read_answer(message.text) == "yes" for message in messages):
                # A yes confirmed this step, or a model took it and then failed: the messages so far have been acted
                # on. Only what was merged with a yes is still to be read.
                agenda.read = len(messages)
            agenda._settle(entry.calls)
        return agenda

    @classmethod
    def _from_memo(cls, memo: dict[str, Any]) -> Self:
        return cls(
            turn=memo["turn"],
            read=memo["read"],
            requests=[Request.from_memo(request) for request in memo["requests"]],
            doubt=Doubt.from_memo(memo["doubt"]),
            superseded=list(memo["superseded"]),
            remarks=list(memo["remarks"]),
            drop_pending=memo["drop_pending"],
        )

    def _settle(self, calls: Sequence[Call]) -> None:
        due = list(self.requests)
        for call in calls:
            # A call may have gained a dependent argument since it was proposed.
            alike = [request for request in due if request.tool == call.tool]
            request = next((request for request in alike if request.is_same_as(call)), alike[0] if alike else None)
            if request:
                due.remove(request)
            if call.outcome != "skipped" and request:
                self.requests.remove(request)
            elif call.outcome == "skipped" and not request:
                self.add(Request(call.tool, dict(call.arguments)))


def _fingerprint(message: Message) -> int:
    return zlib.crc32(ascii((message.text, message.sent_at.timestamp())).encode())
