"""A call that the person wants, with the words that it is made from. It travels in memos, so any worker can go on."""

from datetime import datetime, tzinfo
from typing import Any, Self, TypeAlias

from pydantic import BaseModel

from turnout.records import Message

Value: TypeAlias = str | int | float
"""What stands for an item in a call, such as its id."""


class Said(BaseModel):
    """One message of a request, with what the person had before them as they wrote it."""

    text: str
    at: datetime
    asked: list[str] = []
    listed: list[Value] = []
    """The items that had just been shown, in their order."""
    picked: dict[str, Value] = {}
    """Items that are settled whatever the words say: by a button, or as this call's share of "cancel both"."""
    stated: dict[str, Any] = {}
    """Values that the words stand for without saying them, as a time from a list is on that list's day."""

    def message(self, zone: tzinfo | None, text: str | None = None) -> Message:
        return Message(self.text if text is None else text, self.at.astimezone(zone))


class Request(BaseModel):
    tool: str
    arguments: dict[str, Any] = {}
    unclear: list[str] = []
    said: list[Said] = []
    read: int = 0
    """How many of `said` are already in `arguments`. The rest are read afresh whenever a lookup brings new items."""
    lent: dict[str, Any] = {}
    """Values from earlier calls, for what the words leave unsaid."""
    focus: dict[str, Value] = {}
    """For an argument that names an item, the one that "it" would be."""
    guessed: dict[str, list[Any]] | None = None
    """Set when a model gave the arguments: the items that it chose, this call's first."""
    resumed: bool = False
    """It began in an earlier turn, whose lookups still hold for it."""
    call: dict[str, Any] | None = None
    """The arguments with which the memo's own step proposed it. None while it waits its turn."""
    asks: list[str] = []
    menu: list[Value] = []

    def told(self, message: Message, **more: Any) -> Self:
        """The request with one more message, which answers whatever it last asked."""
        said = Said(**{"text": message.text, "at": message.sent_at, "asked": self.asks, "listed": self.menu} | more)
        return self.model_copy(update={"said": [*self.said, said], "call": None})
