"""What a caller gets back: a receipt when a message is stored, and a result when its turn ends."""

from dataclasses import KW_ONLY, dataclass, field
from datetime import datetime
from typing import Any

from turnout.records import Call, Option, Outcome, Problem, Status, Verdict


@dataclass(frozen=True, slots=True)
class Receipt:
    message_id: str
    verdict: Verdict
    duplicate: bool = False


@dataclass(frozen=True, slots=True)
class CallSummary:
    tool: str
    arguments: dict[str, Any]
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Confirmation:
    id: str
    """A button sends it back as its message's `reply_to`."""
    tool: str
    arguments: dict[str, Any]
    expires_at: datetime


@dataclass(frozen=True, slots=True)
class Meta:
    model_calls: int = 0
    """Every request to a language model, the routing one included."""
    recall_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    timings: dict[str, float] = field(default_factory=dict)
    """Milliseconds in each stage. The names are free to change."""
    cached_tokens: int = field(default=0, kw_only=True)
    """Those of `input_tokens` that the provider read from its prompt cache."""


@dataclass(frozen=True, slots=True)
class Source:
    document: str
    title: str
    passage: str


@dataclass(frozen=True, slots=True)
class Result:
    status: Status
    reply: str | None
    turn_id: str
    joined: bool = False
    tool: str | None = None
    calls: list[CallSummary] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    confirmation: Confirmation | None = None
    error: Problem | None = None
    meta: Meta = field(default_factory=Meta)
    trace: dict[str, Any] | None = None
    """With `debug`: why each service and candidate was there, and what the guard said. Free to change."""
    output: Any = None
    """For `invoke`: what the tool returned."""
    _: KW_ONLY
    sources: list[Source] = field(default_factory=list)
    approvals: list[str] = field(default_factory=list)
    """With `needs_approval`: the ids of the approvals that the call waits for."""


@dataclass(frozen=True, slots=True)
class UnknownWrite:
    """A write that may or may not have happened, waiting for someone to look and say which."""

    id: str
    """The Idempotency-Key that it was sent with."""
    session_id: str
    tool: str
    arguments: dict[str, Any]
    at: datetime


@dataclass(frozen=True, slots=True)
class Approval:
    """A call that waits for someone with `role` to allow it."""

    id: str
    session_id: str
    sender: str
    tool: str
    arguments: dict[str, Any]
    role: str
    expires_at: datetime


@dataclass(frozen=True, slots=True)
class Handoff:
    """A conversation that waits for a person, or has one."""

    session_id: str
    sender: str
    reason: str
    since: datetime
    claimed_by: str | None = None
    """The operator who has taken it up, or "" if they gave no name."""
    gathered: list[Call] = field(default_factory=list)
    """The requests that were unfinished, with the values given so far."""
