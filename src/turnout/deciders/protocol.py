"""What a decider is given, and what it answers."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Protocol

from turnout.attachments import Attachment
from turnout.catalog import Tool
from turnout.language import Language
from turnout.records import Call, Message, Option, Pending, Step, Turn
from turnout.routing.route import Candidate


@dataclass(frozen=True, slots=True)
class Context:
    """All of it is already limited to what this sender may use and see."""

    entries: Sequence[Message | Step]
    """The running turn so far, in order. It starts with a message, and every call in it has an outcome."""
    candidates: Sequence[Candidate]
    """The only tools that may be called, best first."""
    rank: Callable[[str], Awaitable[Sequence[Candidate]]]
    """Scores the same candidates against another text, such as one part of a message. It calls no model."""
    language: Language = "en"
    history: Sequence[Turn] = ()
    """Earlier turns, oldest first. An unchanged turn is the same object from one call to the next."""
    pending: Sequence[Pending] = ()
    """Most recent first."""
    tools: Mapping[str, Tool] = field(default_factory=dict)
    """Every tool that the sender may use, for describing what the assistant can do."""
    named: Sequence[str] = ()
    """The services that the person clicked or mentioned."""
    instructions: str = ""
    max_batch: int = 8
    _: KW_ONLY
    rank_widely: Callable[[str], Awaitable[Sequence[Candidate]]] | None = None
    """Like `rank`, but gives the best few of all the active services' permitted tools."""
    offer: Sequence[Tool] | None = None
    """For a model: the tools that it may call in place of the candidates, in an order that stays as it grows."""
    find_tools: Callable[[str], Awaitable[Sequence[Tool]]] | None = None
    """Searches the permitted tools, and adds what it finds to the offer. None if the offer is all of them."""
    whole_history: Callable[[], Awaitable[Sequence[Turn]]] | None = None
    """Reads the session from storage. None unless it has turns that are older than `history`."""
    attachment: Callable[[str], Awaitable[Attachment]] | None = None
    """Reads an attachment's bytes, by its id."""
    may_hand_off: bool = False
    awaiting_approval: Sequence[str] = ()
    """The tools of this sender's calls that wait for approval in this session."""

    @property
    def messages(self) -> list[Message]:
        return [entry for entry in self.entries if isinstance(entry, Message)]

    @property
    def steps(self) -> list[Step]:
        return [entry for entry in self.entries if isinstance(entry, Step)]


@dataclass(frozen=True, slots=True)
class Decision:
    """Calls to make, a reply that ends the turn, or neither, which hands the turn to the responder.

    After calls have run, the decider is asked again. A call that lacks a required argument is not run: the turn ends
    with `needs_input`. With `options`, no call is run: the turn ends with `needs_selection`, and the one call, if
    there is one, comes back as pending work.
    """

    calls: Sequence[Call] = ()
    reply: str | None = None
    """Beside calls, it is shown only if the turn now stops to ask something, and goes before that question."""
    options: Sequence[Option] = ()
    question: str | None = None
    """Asks for the missing arguments or for one of the options. Left out, Turnout words the question."""
    unclear: Sequence[str] = ()
    """Optional arguments of the first call that were stated ambiguously, and so count as missing."""
    drop_pending: bool = False
    """The person gave up the unfinished work."""
    memo: Any = None
    """Any JSON value. It is stored, and comes back with this step and with the work that it leaves pending."""
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    _: KW_ONLY
    cached_tokens: int = 0
    """Those of `input_tokens` that the provider read from its cache."""
    missed: bool = False
    """The message was not understood. `handoff.after_misses` counts these."""
    hand_off: str | None = None
    """Ends the turn by handing the conversation to a person, for this reason: asked, complaint or model."""
    asks_again: bool = False
    """The reply answers a side question, so the open confirmation is asked again after it."""
    also_offered: Sequence[str] = ()
    """Tools that count as candidates for this decision. The guard still checks that they are permitted."""


class Decider(Protocol):
    async def decide(self, context: Context) -> Decision: ...


@dataclass(frozen=True)
class ModelLed:
    """Marks a decider that asks a model, which is offered whole services and not only the candidates."""

    decider: Decider
    ranks: bool = False
    """Something in it needs the candidates' scores even when every tool is on offer."""

    async def decide(self, context: Context) -> Decision:
        return await self.decider.decide(context)


@dataclass(frozen=True)
class Local:
    """Marks the local decider, which needs no candidates for a plain yes or a tap."""

    decider: Decider

    async def decide(self, context: Context) -> Decision:
        return await self.decider.decide(context)


class Responder(Protocol):
    async def respond(self, context: Context) -> str:
        """Words for a message that needs no tool. They must not claim that anything was done."""
        ...
