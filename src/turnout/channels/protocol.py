"""What a channel is: something that sends one message to one chat."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Protocol

from turnout.conversation.events import Template
from turnout.language import Language


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    payload: str
    """At most 64 ASCII characters. When the button is tapped, pass it to `Runtime.receive`."""


@dataclass(frozen=True, slots=True)
class Reply:
    """One message to send: a whole reply, or a part of a long one."""

    id: str
    """The same on every attempt, and different for each message of a session."""
    chat: str
    text: str
    """Plain text. It asks its question in words too, so a channel may leave the buttons out."""
    buttons: Sequence[Button] = ()
    language: Language | None = None
    """That of the buttons."""
    _: KW_ONLY
    asks: bool = False
    """It ends with a question that the assistant waits to have answered."""
    answers: str | None = None
    """The id of the last message that it is a reply to."""
    template: Template | None = None
    """A platform that has templates sends this in place of the text."""


class DeliveryError(Exception):
    """Operators read the reason. Unless the failure is `permanent`, the message is tried again."""

    def __init__(self, reason: str, *, permanent: bool = False, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.reason, self.permanent, self.retry_after = reason, permanent, retry_after


class TooLateError(DeliveryError):
    """The platform takes no free text for this chat until the person writes again."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason, permanent=True)


class Channel(Protocol):
    """It may also have `async def typing(chat, message_id)`, which is called every few seconds while a turn runs."""

    max_length: int
    """In UTF-16 code units. A longer reply is sent in parts."""

    async def send(self, reply: Reply) -> str | None:
        """Returns once the platform has accepted it, with the id by which a later message may quote it.

        Any exception but a permanent `DeliveryError` means a retry.
        """
        ...
