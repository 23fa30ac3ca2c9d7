"""The things that a conversation is made of, as deciders and callers see them."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import datetime
from typing import Any, Literal, TypeAlias

from turnout.attachments import Attachment
from turnout.errors import Code

Outcome: TypeAlias = Literal["ok", "failed", "skipped", "unknown"]
Status: TypeAlias = Literal[
    "completed",
    "needs_input",
    "needs_selection",
    "needs_confirmation",
    "needs_approval",
    "handed_off",
    "interrupted",
    "error",
]
Verdict: TypeAlias = Literal["started", "queued", "collected", "steered", "interrupted"]


@dataclass(frozen=True, slots=True)
class Sender:
    """Who wrote a message. The application vouches for it."""

    id: str
    roles: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Problem:
    code: Code
    message: str
    reason: str | None = field(default=None, kw_only=True)
    """Words that are meant for the person, such as a back end's refusal. `message` is for the developer."""


@dataclass(frozen=True, slots=True)
class Option:
    id: str
    label: str


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    """Without its known mentions."""
    sent_at: datetime
    """In the session's zone."""
    sender: str = ""
    reply_to: str | None = None
    framed: str | None = None
    """For a message that steered its turn: the text inside `steer_join`, which a model is shown instead."""
    _: KW_ONLY
    answered: bool = False
    """It was the yes or the no to a confirmation, and is dealt with. Whatever else it asked follows as a message."""
    doubts: bool = False
    """It questions or postpones the open confirmation, without refusing or changing it."""
    transcribed: bool = False
    attachments: Sequence[Attachment] = ()


@dataclass(frozen=True, slots=True)
class Call:
    """A decider proposes one with `tool` and `arguments`. The rest is filled in once it is judged and run."""

    tool: str
    arguments: dict[str, Any] = field(default_factory=dict)
    id: str = ""
    outcome: Outcome | Literal["rejected", "held"] | None = None
    """`rejected` by the guard, or `held` for a confirmation or for missing arguments: neither was run."""
    result: Any = None
    error: Problem | None = None
    _: KW_ONLY
    labels: dict[str, str] = field(default_factory=dict)
    """For an argument that holds an id, what the person is shown with it."""
    accepted: bool = False
    """The tool took the request, and will carry it out later."""
    more: bool = False
    """The result is one page of several."""


@dataclass(frozen=True, slots=True)
class Step:
    """One batch of calls, each with its outcome."""

    calls: Sequence[Call]
    memo: Any = None
    """What the decider noted when it took this step."""


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Turn:
    """A finished turn. One with no entries is a message of the application's or an operator's own."""

    entries: Sequence[Message | Step]
    reply: str | None = None
    status: Status = "completed"


@dataclass(frozen=True, slots=True)
class Pending:
    """Work that an earlier turn left open for this sender."""

    kind: Literal["confirmation", "input", "selection", "withdrawn"]
    """`withdrawn` was up for confirmation until the person objected; their words may amend it."""
    call: Call | None
    """None when the person was asked which tool they meant."""
    missing: Sequence[str] = ()
    options: Sequence[Option] = ()
    memo: Any = None
