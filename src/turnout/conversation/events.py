"""The facts of a session. They are stored for good, so a field may be added, with a default, but never changed.

An event holds all that replay needs, so that a later change of configuration cannot change the past.
"""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from turnout.attachments import Attachment
from turnout.catalog.queue import Mode
from turnout.catalog.services import Effect
from turnout.conversation.policy import Policy
from turnout.conversation.results import Meta, Result
from turnout.language import Language
from turnout.records import Call, Option, Outcome, Problem, Sender, Turn, Verdict

Answer: TypeAlias = Literal["yes", "no"]
MeaningKind: TypeAlias = Literal["yes", "no", "change", "doubt", "aside"]
Withdrawal: TypeAlias = Literal["declined", "objection", "expired", "replaced", "unavailable"]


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
    hands_off: bool = False
    after_misses: int | None = None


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
    labels: dict[str, str] = field(default_factory=dict)
    ruled: bool = False
    """It has business rules, which are checked just before it starts."""
    approvers: tuple[str, ...] = ()
    """The roles that must approve it."""
    rules: tuple[dict[str, Any], ...] = ()
    """For the trace: the rules up to the one that stopped it, with their values."""


@dataclass(frozen=True, slots=True)
class Routing:
    """What a turn's later steps need of its route, so that they need not route again."""

    services: tuple[str, ...]
    named: tuple[str, ...]
    candidates: tuple[tuple[str, float, float, float, str], ...]
    """Tool, score, confidence, lexical score and reason."""
    asked_model: bool = False
    trace: dict[str, Any] | None = None
    offer: tuple[str, ...] | None = None
    """The tools that a model is offered, in order. None is the candidates."""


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
    """The application's own call, made with `invoke`; or with `as_model`, an outside model's."""
    debug: bool = False
    as_model: bool = False
    secondhand: bool = False
    """It was forwarded, or quotes a message that is no confirmation."""
    takes_back: str | None = None
    """The call, waiting for approval, that it withdraws."""
    attachments: tuple[Attachment, ...] = ()
    transcribed: bool = False

    @property
    def plain_text(self) -> str:
        return self.text if self.without_mentions is None else self.without_mentions

    @property
    def written_at(self) -> float | None:
        """The platform's stamp. Only a channel delivers messages late or out of order."""
        return self.sent_at if self.address else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Transcribed(_Event):
    """A message's files have been fetched, and its voice note put into words."""

    type: Literal["transcribed"] = "transcribed"
    turn_id: str
    message_id: str
    text: str
    attachments: tuple[Attachment, ...] = ()
    transcribed: bool = False
    problem: Problem | None = None
    language: Language | None = None
    takes_back: str | None = None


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
    asks_again: bool = False
    """The reply answers something else, and is to end with the open confirmation."""
    hand_off: str | None = None
    missed: bool = False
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
    labels: dict[str, str] = field(default_factory=dict)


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
    accepted: bool = False
    more: bool = False
    rules: tuple[dict[str, Any], ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class CallSettled(_Event):
    type: Literal["call_settled"] = "call_settled"
    call_id: str
    outcome: Literal["ok", "failed"]
    by: str | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    message_id: str
    kind: MeaningKind
    further: str = ""
    """What a yes or a no goes on to ask."""


@dataclass(frozen=True, slots=True, kw_only=True)
class MessagesReviewed(_Event):
    """What these messages mean for the call that is up for confirmation."""

    type: Literal["messages_reviewed"] = "messages_reviewed"
    turn_id: str
    call_id: str
    message_ids: tuple[str, ...]
    objection: bool
    """One of them changes the call."""
    readings: tuple[Reading, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class ConfirmationWithdrawn(_Event):
    type: Literal["confirmation_withdrawn"] = "confirmation_withdrawn"
    turn_id: str
    call_id: str
    reason: Withdrawal


@dataclass(frozen=True, slots=True, kw_only=True)
class ApprovalRequested(_Event):
    """In place of `call_started`."""

    type: Literal["approval_requested"] = "approval_requested"
    turn_id: str
    call_id: str
    tool: str
    arguments: dict[str, Any]
    sender: str
    fingerprint: str
    expires_at: float
    roles: dict[str, str] = field(default_factory=dict)
    """The role that must answer each new approval, by the approval's id."""
    joins: tuple[str, ...] = ()
    """The approvals of an equal call that already waits. Then there are no new ones."""
    granted: tuple[str, ...] = ()
    """The roles that had approved the call already, before a new rule or a fresh fact called for these."""
    labels: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class ApprovalAnswered(_Event):
    type: Literal["approval_answered"] = "approval_answered"
    approval_id: str
    decision: Literal["approve", "reject"]
    by: Sender
    reason: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ApprovalClosed(_Event):
    type: Literal["approval_closed"] = "approval_closed"
    call_id: str
    reason: Literal["expired", "withdrawn"]


@dataclass(frozen=True, slots=True)
class HandoffOpened:
    sender: str
    reason: str
    paused: bool = True
    """False outside the business's hours."""
    timeout: float | None = None
    gathered: tuple[Call, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class HandoffTimedOut(_Event):
    type: Literal["handoff_timed_out"] = "handoff_timed_out"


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
    handoff: HandoffOpened | None = None


@dataclass(frozen=True, slots=True)
class Template:
    """A message that WhatsApp has approved, for writing to someone after 24 hours."""

    name: str
    language: str
    parameters: tuple[str, ...] | dict[str, str] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Said(_Event):
    """The application's or an operator's own message."""

    type: Literal["said"] = "said"
    text: str
    by: Literal["application", "operator", "assistant"] = "application"
    address: Address | None = None
    operator: str | None = None
    key: str | None = None
    expires_at: float | None = None
    template: Template | None = None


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
    by: str | None = None
    held_until: float | None = None
    """The quiet time was shortened, so no message that already waits is held past this moment."""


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
    | Transcribed
    | TurnStarted
    | TurnSteered
    | Decided
    | CallStarted
    | CallFinished
    | CallSettled
    | MessagesReviewed
    | ConfirmationWithdrawn
    | ApprovalRequested
    | ApprovalAnswered
    | ApprovalClosed
    | HandoffTimedOut
    | TurnFailed
    | TurnEnded
    | Said
    | ReplyDelivered
    | ReplyRefused
    | SettingsChanged
    | Forked
)
