"""What a channel hears, in one form for all of them."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal, TypeAlias

from turnout.language import Language

_YEAR_9000 = 221_845_392_000


@dataclass(frozen=True, slots=True)
class Inbound:
    """A person's message or tap. With neither text nor payload, it is something that cannot be read."""

    chat: str
    sender: str
    message_id: str
    text: str | None = None
    payload: str | None = None
    sent_at: datetime | None = None
    kind: Literal["message", "opening", "edit"] = "message"
    language: Language | None = None
    """That of the person's app, for an answer before they have written anything."""


@dataclass(frozen=True, slots=True)
class Failed:
    """The platform accepted a reply, and then could not deliver it."""

    chat: str
    reply_id: int
    reason: str


Update: TypeAlias = Inbound | Failed


def moment(seconds: int) -> datetime | None:
    """A wrong timestamp is no reason to lose a message."""
    return datetime.fromtimestamp(seconds, UTC) if 2 * 86_400 < seconds < _YEAR_9000 else None
