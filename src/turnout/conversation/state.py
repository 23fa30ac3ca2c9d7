"""A session's state: ids, counters and recorded judgements. It holds no text, and its size is bounded.

It is copied with changes and encoded at every commit, which msgspec does many times faster than dataclasses.
"""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec import Struct, field

from turnout.conversation.events import Address, Answer, Budget, Settings
from turnout.errors import Code
from turnout.language import Language


class Note(Struct, frozen=True):
    """A stored message."""

    seq: int
    id: str
    at: float
    answer: Answer | None = None
    reply_to: str | None = None
    language: Language | None = None


class Origin(Struct, frozen=True):
    """Only messages of one origin ever share a turn, so nobody borrows another's permissions."""

    sender: str
    roles: tuple[str, ...]
    agent: str
    address: Address | None = None


class WaitingTurn(Struct, frozen=True):
    origin: Origin
    budget: Budget
    notes: tuple[Note, ...]
    starts_at: float = 0
    interrupting: bool = False
    direct: bool = False


class CallRef(Struct, frozen=True):
    id: str
    tool: str
    service: str
    writes: bool
    repeatable: bool
    fingerprint: str


class Ask(Struct, frozen=True):
    """Something that only the person can settle. The `decided` event `seq` holds its arguments and wording."""

    kind: Literal["confirmation", "input", "selection", "withdrawn"]
    call: CallRef | None
    seq: int
    at: float


class OpenConfirmation(Struct, frozen=True):
    """The one call that a yes would confirm."""

    ask: Ask
    call: CallRef
    expires_at: float
    open_after: int | None
    """Only a yes stored after this event counts. None until the question has been delivered."""
    cleared: tuple[str, ...] = ()
    """Messages that were reviewed and leave it standing."""


class Work(Struct, frozen=True):
    """What one sender has left open."""

    question: OpenConfirmation | None = None
    queue: tuple[Ask, ...] = ()
    """Writes to ask about after this one."""
    drafts: tuple[Ask, ...] = ()
    """Most recent first."""


class Deciding(Struct, frozen=True, tag=True):
    """A decision may be under way, so a steer has to wait for it."""

    results_unseen: bool = False


class Boundary(Struct, frozen=True, tag=True):
    """Nothing is under way: a steer may join, or the reply be worded."""

    results_unseen: bool = False


class Calling(Struct, frozen=True, tag=True):
    planned: tuple[CallRef, ...] = ()
    running: tuple[CallRef, ...] = ()


class Failed(Calling, frozen=True, tag=True, kw_only=True):
    """Calls in flight finish, planned ones are skipped, and the turn ends."""

    code: Code


Phase: TypeAlias = Deciding | Boundary | Calling | Failed


class RunningTurn(Struct, frozen=True):
    id: str
    origin: Origin
    budget: Budget
    notes: tuple[Note, ...]
    fresh: tuple[Note, ...]
    """The notes that no decision has seen and no confirmation has used up."""
    direct: bool = False
    """The application's own call: nothing is routed, confirmed or worded."""
    unread: tuple[Note, ...] = ()
    """Steers that wait for the next boundary."""
    steers: int = 0
    interrupted: bool = False
    phase: Phase = Deciding()
    step: int = 0
    """Tells a decision from a late copy of an earlier one."""
    steps_used: int = 0
    repairs: int = 0
    spent: float = 0
    asks: tuple[Ask, ...] = ()
    trouble: Literal["call", "write"] | None = None
    """What failed or was rejected in the last batch. After a write, the rest of the batch is skipped."""
    chosen: tuple[str, ...] = ()
    """The tools whose drafts this turn has taken up."""
    wrote: bool = False
    notice: Literal["declined", "objection", "expired"] | None = None
    held_back: Ask | None = None
    """The call that was confirmed, and withdrawn before it started."""

    @property
    def calls(self) -> Calling:
        return self.phase if isinstance(self.phase, Calling) else _NO_CALLS

    @property
    def failure(self) -> Code | None:
        return self.phase.code if isinstance(self.phase, Failed) else None

    @property
    def results_unseen(self) -> bool:
        return isinstance(self.phase, Calling) or self.phase.results_unseen


class State(Struct, frozen=True):
    epoch: str
    """Tells this session from an erased one of the same name."""
    seq: int = 0
    """The id of the last event."""
    turns: int = 0
    settings: Settings = field(default_factory=Settings)
    language: Language | None = None
    address: Address | None = None
    turn: RunningTurn | None = None
    waiting: tuple[WaitingTurn, ...] = ()
    work: dict[str, Work] = field(default_factory=dict)
    called_services: tuple[str, ...] = ()
    active_services: tuple[str, ...] = ()
    parent_services: tuple[str, ...] = ()

    @property
    def busy(self) -> bool:
        return self.turn is not None or bool(self.waiting)

    def work_of(self, origin: Origin) -> Work:
        return self.work.get(origin.sender, _NO_WORK)

    def open_notes(self) -> Iterator[Note]:
        """Every message that has no result yet."""
        if self.turn:
            yield from self.turn.notes + self.turn.unread
        for waiting in self.waiting:
            yield from waiting.notes


_NO_WORK, _NO_CALLS = Work(), Calling()
