"""What a channel hears, in one form for all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal, TypeAlias

from turnout.attachments import Attachment
from turnout.channels.protocol import DeliveryError
from turnout.language import Language

_YEAR_9000 = 221_845_392_000


@dataclass(frozen=True, slots=True)
class Inbound:
    """A person's message or tap. With no text, payload or attachment, it is something that cannot be read."""

    chat: str
    sender: str
    message_id: str
    text: str | None = None
    payload: str | None = None
    sent_at: datetime | None = None
    kind: Literal["message", "opening", "edit"] = "message"
    language: Language | None = None
    """That of the person's app, for an answer before they have written anything."""
    attachments: Sequence[Attachment] = ()
    forwarded: bool = False
    quoted: str | None = None
    """The platform's id of the message that this one replies to."""
    in_album: bool = False
    """More pictures may follow at once."""


@dataclass(frozen=True, slots=True)
class Failed:
    """The platform accepted a part of a reply, and then could not deliver it."""

    chat: str
    reply_id: int
    part: int
    report: str
    """The same if the platform tells of this failure twice."""
    error: DeliveryError
    at: datetime | None


@dataclass(frozen=True, slots=True)
class Renamed:
    """Two ids stand for one chat or one person."""

    first: str
    second: str


Update: TypeAlias = Inbound | Failed | Renamed


def moment(seconds: int) -> datetime | None:
    """A wrong timestamp is no reason to lose a message."""
    return datetime.fromtimestamp(seconds, UTC) if 2 * 86_400 < seconds < _YEAR_9000 else None
