"""What a caller gets back: a receipt when a message is stored, and a result when its turn ends."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from turnout.records import Option, Outcome, Problem, Status, Verdict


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


@dataclass(frozen=True, slots=True)
class UnknownWrite:
    """A write that may or may not have happened, waiting for someone to look and say which."""

    id: str
    """The Idempotency-Key that it was sent with."""
    session_id: str
    tool: str
    arguments: dict[str, Any]
    at: datetime
