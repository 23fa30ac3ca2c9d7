"""What the state machine can ask of a host. The host answers each with events."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from turnout.conversation.state import Ask, CallRef, Notice
from turnout.records import Status


@dataclass(frozen=True, slots=True)
class Wait:
    """Advance the machine at this time, or sooner if another event comes."""

    until: float


@dataclass(frozen=True, slots=True)
class Decide:
    """Route, ask the decider and judge its calls: `Decided` or `TurnFailed`."""


@dataclass(frozen=True, slots=True)
class Transcribe:
    """Fetch the message's files, and put its voice note into words: `Transcribed`."""

    message_id: str


@dataclass(frozen=True, slots=True)
class Review:
    """Say what these messages mean for the call: `MessagesReviewed`."""

    ask: Ask
    call: CallRef
    message_ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Read:
    """Make these calls together: a `CallFinished` for each."""

    calls: tuple[CallRef, ...]


@dataclass(frozen=True, slots=True)
class Write:
    """Judge a write, or a read with rules, again. Record that it is rejected, needs approval, or is started.

    Only if the machine accepts `CallStarted`, make the call and record `CallFinished`.
    """

    call: CallRef
    confirmed: Ask | None = None


@dataclass(frozen=True, slots=True)
class Recover:
    """A write was started and has no result. A host that is not making it at this moment has lost that result.

    It may send the write again only if the call is `repeatable`; otherwise the outcome is `unknown`.
    """

    call: CallRef


@dataclass(frozen=True, slots=True)
class Finish:
    """Word the reply: `TurnEnded`. If the tool to be asked about is gone, `ConfirmationWithdrawn`."""

    status: Status
    ask: Ask | None = None
    notice: Notice | Literal["closed"] | None = None
    handoff: str | None = None
    """The reason, with the status `handed_off`."""


Effect: TypeAlias = Wait | Transcribe | Decide | Review | Read | Write | Recover | Finish
