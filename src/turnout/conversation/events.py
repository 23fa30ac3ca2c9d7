"""The facts of a session. They are stored for good, so a field may be added, with a default, but never changed.

An event holds all that replay needs, so that a later change of configuration cannot change the past.
"""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from turnout.catalog.queue import Mode
from turnout.catalog.services import Effect
from turnout.conversation.policy import Policy
from turnout.conversation.results import Meta, Result
from turnout.language import Language
from turnout.records import Call, Option, Outcome, Problem, Sender, Turn, Verdict

Answer: TypeAlias = Literal["yes", "no"]


@dataclass(frozen=True, slots=True)
class Address:
    """Where a session's replies are delivered."""

    channel: str
    to: str


@dataclass(frozen=True, slots=True)
class Budget:
    max_steps: int = 8
    turn_timeout: float = 120
    confirmation_ttl: float = 900


@dataclass(frozen=True, slots=True)
class Proposal:
    """A call as a decider proposed it, with the guard's judgement."""

    id: str
    tool: str
    arguments: dict[str, Any]
    judgement: Literal["run", "confirm", "incomplete", "rejected"]
    service: str = ""
    effect: Effect = "read"
    idempotent: bool = False
    fingerprint: str = ""
    """Equal for two calls that would do the same thing."""
    missing: tuple[str, ...] = ()
    problem: Problem | None = None


@dataclass(frozen=True, slots=True)
class Routing:
    """What a turn's later steps need of its route, so that they need not route again."""

    services: tuple[str, ...]
    named: tuple[str, ...]
    candidates: tuple[tuple[str, float, float, float, str], ...]
    """Tool, score, confidence, lexical score and reason."""
    asked_model: bool = False
    trace: dict[str, Any] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class _Event:
    at: float
    """Seconds since the Unix epoch."""


@dataclass(frozen=True, slots=True, kw_only=True)
class MessageReceived(_Event):
    type: Literal["message_received"] = "message_received"
    message_id: str
    text: str
    sender: Sender
    agent: str = "default"
    verdict: Verdict = "queued"
    policy: Policy = field(default_factory=Policy)
    budget: Budget = field(default_factory=Budget)
    sent_at: float | None = None
    timezone: str = "UTC"
    without_mentions: str | None = None
    language: Language | None = None
    answer: Answer | None = None
    chips: tuple[str, ...] = ()
    reply_to: str | None = None
    address: Address | None = None
    call: Call | None = None
    """The application's own call, made with `invoke`."""
    debug: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnStarted(_Event):
    type: Literal["turn_started"] = "turn_started"
    turn_id: str
    message_ids: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnSteered(_Event):
    type: Literal["turn_steered"] = "turn_steered"
    turn_id: str
    message_ids: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Decided(_Event):
    type: Literal["decided"] = "decided"
    turn_id: str
    step: int
    spent: float = 0
    """Seconds of work in the turn so far. Time during which no process ran it does not count."""
    calls: tuple[Proposal, ...] = ()
    draft: str | None = None
    """The reply, unless a steer arrives before it is recorded."""
    question: str | None = None
    options: tuple[Option, ...] = ()
    drop_pending: bool = False
    memo: Any = None
    routing: Routing | None = None
    meta: Meta = field(default_factory=Meta)


@dataclass(frozen=True, slots=True, kw_only=True)
class CallStarted(_Event):
    type: Literal["call_started"] = "call_started"
    turn_id: str
    call_id: str
    tool: str
    arguments: dict[str, Any] | None = None
    """Given for writes and confirmed calls, which may have been proposed in an earlier turn."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CallFinished(_Event):
    type: Literal["call_finished"] = "call_finished"
    turn_id: str
    call_id: str
    tool: str
    outcome: Outcome | Literal["rejected"]
    arguments: dict[str, Any] | None = None
    fingerprint: str = ""
    result: Any = None
    error: Problem | None = None
    spent: float = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class CallSettled(_Event):
    type: Literal["call_settled"] = "call_settled"
    call_id: str
    outcome: Literal["ok", "failed"]


@dataclass(frozen=True, slots=True, kw_only=True)
class MessagesReviewed(_Event):
    """Whether these messages refuse or change the call that is up for confirmation."""

    type: Literal["messages_reviewed"] = "messages_reviewed"
    turn_id: str
    call_id: str
    message_ids: tuple[str, ...]
    objection: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class ConfirmationWithdrawn(_Event):
    type: Literal["confirmation_withdrawn"] = "confirmation_withdrawn"
    turn_id: str
    call_id: str
    reason: Literal["declined", "objection", "expired", "replaced"]


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnFailed(_Event):
    type: Literal["turn_failed"] = "turn_failed"
    turn_id: str
    step: int
    error: Problem
    routing: Routing | None = None
    meta: Meta = field(default_factory=Meta)


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnEnded(_Event):
    type: Literal["turn_ended"] = "turn_ended"
    turn_id: str
    message_ids: tuple[str, ...]
    result: Result
    language: Language = "en"
    address: Address | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Said(_Event):
    """The application's or an operator's own message."""

    type: Literal["said"] = "said"
    text: str
    by: Literal["application", "operator"] = "application"
    address: Address | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ReplyDelivered(_Event):
    type: Literal["reply_delivered"] = "reply_delivered"
    reply_id: int
    """The id of the event that recorded the reply."""
    confirmation_id: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ReplyRefused(_Event):
    type: Literal["reply_refused"] = "reply_refused"
    reply_id: int
    reason: str


@dataclass(frozen=True, slots=True)
class Settings:
    queue_mode: Mode | None = None
    timezone: str | None = None
    paused: bool = False
    """An operator has taken over: messages are kept, and the assistant stays silent."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SettingsChanged(_Event):
    type: Literal["settings_changed"] = "settings_changed"
    changes: dict[str, Any]


@dataclass(frozen=True, slots=True, kw_only=True)
class Forked(_Event):
    """The first event of a session that continues another. It holds a copy, so the parent can be erased."""

    type: Literal["forked"] = "forked"
    parent: str
    settings: Settings
    language: Language | None
    services: tuple[str, ...]
    history: tuple[Turn, ...]


Event: TypeAlias = (
    MessageReceived
    | TurnStarted
    | TurnSteered
    | Decided
    | CallStarted
    | CallFinished
    | CallSettled
    | MessagesReviewed
    | ConfirmationWithdrawn
    | TurnFailed
    | TurnEnded
    | Said
    | ReplyDelivered
    | ReplyRefused
    | SettingsChanged
    | Forked
)
