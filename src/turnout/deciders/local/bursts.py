"""Messages of one turn that make sense only together with a later one."""

from collections.abc import Sequence

from turnout.extraction.leftover_words import plain_words
from turnout.language.answers import objects
from turnout.language.cues import is_question
from turnout.language.moments import find_moments
from turnout.records import Message

_MAX_CHARS = 200  # A longer message says more than a value.


def leading_values(messages: Sequence[Message]) -> Sequence[Message]:
    """Dates and times that come before their request: "tomorrow at 5", then "book a haircut"."""
    for place, message in enumerate(messages):
        if is_question(message.text) or not _is_only_values(message):
            return messages[:place]
    return ()


def without_false_stops(messages: Sequence[Message]) -> list[Message]:
    """A bare "wait" or "no" gives nothing up when the next message has the new value."""
    return [
        message
        for message, following in zip(messages, [*messages[1:], None], strict=False)
        if not (following and _is_only_values(following) and _is_bare_objection(message))
    ]


def _is_bare_objection(message: Message) -> bool:
    return (
        len(message.text) <= _MAX_CHARS
        and objects(message.text)
        and not plain_words(message)
        and not _is_only_values(message)
    )


def _is_only_values(message: Message) -> bool:
    if len(message.text) > _MAX_CHARS:
        return False
    return not plain_words(message) and bool(find_moments(message.text, message.sent_at, expecting="time"))
