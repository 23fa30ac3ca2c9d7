"""Bounds what is read of a long message on the event loop, so that a pasted document stalls no other session."""

from dataclasses import replace

from turnout.language.text import normalize
from turnout.records import Message

_MAX_CHARS = 1000  # People type less; more was pasted.
_KEPT_AT_EACH_END = 300  # A request stands before or after what was pasted.


def is_long(message: Message) -> bool:
    # One ligature can stand for a whole phrase, so the normalised length counts too.
    return len(message.text) > _MAX_CHARS or len(normalize(message.text)) > _MAX_CHARS


def abridged(message: Message) -> Message:
    if not is_long(message) or len(message.text) <= 2 * _KEPT_AT_EACH_END:
        return message
    # A value that is cut in two would read as another one.
    opening = message.text[:_KEPT_AT_EACH_END].rpartition(" ")[0]
    ending = message.text[-_KEPT_AT_EACH_END:].partition(" ")[2]
    return replace(message, text=f"{opening}\n{ending}")
