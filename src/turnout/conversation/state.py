"""A session's state: ids, counters and recorded judgements. It holds no text, and its size is bounded.

It is copied with changes and encoded at every commit, which msgspec does many times faster than dataclasses.
"""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec import Struct, field

from turnout.conversation.events import Address, Answer, Budget, Settings
from turnout.errors import Code
from turnout.language import Language

Notice: TypeAlias = Literal["declined", "objection", "expired", "unavailable", "taken_back"]


class _Value(Struct, frozen=True, gc=False):
    """A frozen tree has no cycles, so the garbage collector need not walk it."""


class Note(_Value, frozen=True):
    """A stored message."""

    seq: int
    id: str
    at: float
    answer: Answer | None = None
    reply_to: str | None = None
    language: Language | None = None
    further: bool = False
    """Beside its answer, it asks for something else."""
    written_at: float | None = None
    secondhand: bool = False
    takes_back: str | None = None
    media: Literal["pending", "unreadable"] | None = None


class Origin(_Value, frozen=True):
    """Only messages of one origin ever share a turn, so nobody borrows another's permissions."""

    sender: str
    roles: tuple[str, ...]
    agent: str
    address: Address | None = None


class CallRef(_Value, frozen=True):
    id: str
    tool: str
    service: str
    writes: bool
    repeatable: bool
    fingerprint: str
    ruled: bool = False

    @property
    def gated(self) -> bool:
        """It runs alone, and passes the guard again as it starts."""
        return self.writes or self.ruled


class Errand(_Value, frozen=True):
    """What a turn with no message is for."""

    kind: Literal["approved", "rejected", "expired", "nobody_came"]
    seq: int
    """The event that caused it."""
    call: CallRef | None = None
    requested: int = 0
    """The `approval_requested` event, which holds the call's arguments."""


class WaitingTurn(_Value, frozen=True):
    origin: Origin
    budget: Budget
    notes: tuple[Note, ...]
    starts_at: float = 0
    interrupting: bool = False
    direct: bool = False
    errand: Errand | None = None
    followup: bool = False
    """Its policy gave it a turn of its own, after the running one."""

    @property
    def seq(self) -> int:
        return self.errand.seq if self.errand else self.notes[0].seq


class Ask(_Value, frozen=True):
    """Something that only the person can settle. The `decided` event `seq` holds its arguments and wording."""

    kind: Literal["confirmation", "input", "selection", "withdrawn"]
    call: CallRef | None
    seq: int
    at: float


class OpenConfirmation(_Value, frozen=True):
    """The one call that a yes would confirm."""

    ask: Ask
    call: CallRef
    expires_at: float
    open_after: int | None
    """Only a typed yes stored after this event counts. None until the question has been delivered."""
    cleared: tuple[str, ...] = ()
    """Messages that were reviewed and leave it standing."""
    counts_after: int = 0
    """No yes up to this event counts, not even a button's: the first asking, or the latest doubt."""
    asked_in: int = 0
    """The reply whose delivery sets `open_after`."""
    written_after: float = 0
    """A typed yes that the platform stamped earlier was not written to this question."""
    suspended: int | None = None
    """The first later words to the sender. A typed yes stored after them does not count."""
    last_words: Literal["ask", "question", "remark"] = "remark"
    """While suspended: an `ask` is for a value or a choice, and a `question` is in somebody's own words."""


class OpenApproval(_Value, frozen=True):
    call: CallRef
    seq: int
    origin: Origin
    budget: Budget
    at: float
    expires_at: float
    roles: dict[str, str]
    """The roles that have yet to answer, by their approval's id."""
    followed: bool = False
    """Its sender has made another write since, so "cancel it" is no longer about this call."""


class OpenHandoff(_Value, frozen=True):
    origin: Origin
    budget: Budget
    reason: str
    since: float
    seq: int
    """The `turn_ended` event, which holds what was gathered."""
    times_out_at: float | None = None
    claimed_by: str | None = None


class Work(_Value, frozen=True):
    """What one sender has left open."""

    question: OpenConfirmation | None = None
    queue: tuple[Ask, ...] = ()
    """Writes to ask about after this one."""
    drafts: tuple[Ask, ...] = ()
    """Most recent first."""


class Deciding(_Value, frozen=True, tag=True):
    """A decision may be under way, so a steer has to wait for it."""

    results_unseen: bool = False


class Boundary(_Value, frozen=True, tag=True):
    """Nothing is under way: a steer may join, or the reply be worded."""

    results_unseen: bool = False


class Calling(_Value, frozen=True, tag=True):
    planned: tuple[CallRef, ...] = ()
    running: tuple[CallRef, ...] = ()
    results_unseen: bool = False


class Failed(Calling, frozen=True, tag=True, kw_only=True):
    """Calls in flight finish, planned ones are skipped, and the turn ends."""

    code: Code


Phase: TypeAlias = Deciding | Boundary | Calling | Failed


class RunningTurn(_Value, frozen=True):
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
    notice: Notice | None = None
    held_back: Ask | None = None
    """The call that was confirmed, and withdrawn before it started."""
    errand: Errand | None = None
    awaits_approval: bool = False
    asks_again: bool = False
    hand_off: str | None = None
    missed: bool = False

    @property
    def calls(self) -> Calling:
        return self.phase if isinstance(self.phase, Calling) else _NO_CALLS

    @property
    def failure(self) -> Code | None:
        return self.phase.code if isinstance(self.phase, Failed) else None


class State(_Value, frozen=True):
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
    approvals: tuple[OpenApproval, ...] = ()
    handoff: OpenHandoff | None = None
    misses: int = 0
    """Turns in a row that were not understood."""

    @property
    def deadline(self) -> float | None:
        """When the host must let time pass for this session, even if no message comes."""
        if not (self.approvals or self.handoff):
            return None
        times = [approval.expires_at for approval in self.approvals]
        if self.handoff and self.handoff.times_out_at is not None:
            times.append(self.handoff.times_out_at)
        return min(times, default=None)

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

    def not_yet_read(self, turn: RunningTurn) -> tuple[Note, ...]:
        """What the turn's sender has written since."""
        own = (waiting for waiting in self.waiting if waiting.origin.sender == turn.origin.sender)
        return turn.unread + tuple(note for waiting in own for note in waiting.notes)


_NO_WORK, _NO_CALLS = Work(), Calling()
