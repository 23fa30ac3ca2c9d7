"""What routing one message finds."""

from dataclasses import KW_ONLY, dataclass, field

from turnout.catalog import Tool


@dataclass(frozen=True, slots=True)
class PastTurn:
    """Something said earlier in the conversation."""

    role: str
    """user, assistant or system."""
    text: str
    tool: str | None = None
    """A tool that was called in that turn."""
    services: tuple[str, ...] = ()
    """Services whose tools were called in that turn."""


@dataclass(frozen=True, slots=True)
class Candidate:
    tool: Tool
    score: float
    """The ranking's score. It orders the tools for one message and means nothing across messages."""
    confidence: float
    """From 0 to 1, and comparable across catalogs: how well the message fits this tool."""
    lexical: float = 0.0
    """From 0 to 1: how strongly the words alone match."""
    reason: str = "ranked"
    """Why it has a place: ranked, retrieved, recalled, named, pending or documents."""


@dataclass(frozen=True, slots=True)
class Route:
    text: str
    """The message without its known mentions."""
    services: dict[str, list[str]]
    """Each active service, with the reasons why it is there."""
    candidates: list[Candidate]
    """Best first."""
    named: list[str] = field(default_factory=list)
    """The permitted services that the person clicked or mentioned."""
    denied: dict[str, list[str]] = field(default_factory=dict)
    """Services that were asked for but not permitted, with the reasons why they were asked for."""
    notes: list[str] = field(default_factory=list)
    """What was skipped or went wrong on the way, such as a classifier's timeout."""
    model_calls: int = 0
    recall_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    _: KW_ONLY
    no_tool: bool = False
    """The message is like one of `routing.no_tool`, so no ranked candidate has any confidence."""
