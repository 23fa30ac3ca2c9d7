"""What a turn has been asked to do so far. It travels from step to step in the memo."""

import zlib
from collections.abc import Sequence
from typing import Any, Self

from pydantic import BaseModel

from turnout.deciders.lookups.request import Request
from turnout.deciders.protocol import Context
from turnout.records import Call, Message


class Doubt(BaseModel):
    """A request that fits several tools equally well, as it reads for each, best first."""

    readings: list[Request]

    @classmethod
    def from_memo(cls, memo: Any) -> Self | None:
        return cls.model_validate(memo) if isinstance(memo, dict) and "readings" in memo else None


class Agenda(BaseModel):
    turn: int
    """Marks a memo as this decider's, and as this turn's."""
    read: int = 0
    """How many of the turn's messages it covers."""
    requests: list[Request] = []
    doubt: Doubt | None = None
    superseded: list[int] = []
    """Places, among the turn's calls, of finished reads that the person no longer wants to hear about."""
    remarks: list[str] = []
    """Keys of phrases for the reply."""
    notes: list[str] = []
    """Whole sentences for the reply."""
    drop_pending: bool = False
    hand_off: str | None = None
    missed: bool = False
    looking: bool = False
    """The memo's own step made lookups, which the person neither asked for nor saw."""
    readings: list[Request] = []
    """What a message might ask for, if those lookups were made to find that out."""

    def add(self, *requests: Request) -> None:
        self.requests += [request for request in requests if request not in self.requests]

    def remark(self, key: str) -> None:
        if key not in self.remarks:
            self.remarks.append(key)

    def to_memo(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True) | {"read": self.read, "looks_up": True}

    @classmethod
    def from_memo(cls, memo: Any) -> Self | None:
        return cls.model_validate(memo) if isinstance(memo, dict) and {"turn", "read"} <= memo.keys() else None

    @classmethod
    def recover(cls, context: Context) -> Self:
        """The agenda of the latest step, less what has run since. Calls that were skipped are wanted again."""
        agenda = cls(turn=_fingerprint(context.messages[0]))
        messages: list[Message] = []
        for entry in context.entries:
            if isinstance(entry, Message):
                messages.append(entry)
                continue
            if (own := cls.from_memo(entry.memo)) and own.turn == agenda.turn:
                agenda = own
            elif entry is not context.steps[0] or not any(message.answered for message in messages):
                # A model took this step and then failed, so the messages so far have been acted on.
                agenda.read = len(messages)
            if not agenda.looking:
                agenda._settle(entry.calls)
            agenda.looking, agenda.readings = False, []
        return agenda

    def behind(self, call: Call) -> Request | None:
        """The request that this call of the memo's step was made from."""
        alike = [request for request in self.requests if request.tool == call.tool]
        return next(
            (one for one in alike if call.arguments in (one.call, one.arguments if one.call is None else None)), None
        )

    def _settle(self, calls: Sequence[Call]) -> None:
        for call in calls:
            request = self.behind(call)
            if request and call.outcome != "skipped":
                self.requests.remove(request)
            elif request:
                request.call, request.asks, request.menu = None, [], []
            elif call.outcome == "skipped":
                self.add(Request(tool=call.tool, arguments=dict(call.arguments)))


def _fingerprint(message: Message) -> int:
    return zlib.crc32(ascii((message.text, message.sent_at.timestamp())).encode())
