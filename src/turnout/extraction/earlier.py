"""Values that a follow-up takes from the turns just before it."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from turnout.catalog import Tool
from turnout.language.cues import after_giving_up
from turnout.records import Call, Message, Step, Turn

# A follow-up belongs to a quick exchange; anything older or longer was about something else.
_MOST_TURNS = 3
_MOST_MESSAGES = 5
_LONGEST = 500  # Characters.
_STALE = timedelta(hours=1)


def open_turns(tool: Tool, earlier: Sequence[Turn], now: datetime) -> Iterator[Turn]:
    """The latest turns, newest first, back to where a request was finished, refused or given up."""
    for index in reversed(range(len(earlier))[-_MOST_TURNS:]):
        turn = earlier[index]
        said = messages_of(turn)
        if not said or now - said[-1].sent_at > _STALE:
            return
        confirming = any(other.status == "needs_confirmation" for other in earlier[max(0, index - 1) : index + 1])
        wrote = tool.effect == "write" and any(call.tool == tool.id for call in calls_of(turn))
        gave_up = any(after_giving_up(message.text) is not None for message in said)
        if confirming or wrote or gave_up:
            return
        yield turn


def messages_of(turn: Turn) -> list[Message]:
    """Its last few. A long message is no part of a quick exchange, and is not read again."""
    said = [entry for entry in turn.entries if isinstance(entry, Message)][-_MOST_MESSAGES:]
    return said if all(len(message.text) <= _LONGEST for message in said) else []


def calls_of(turn: Turn) -> list[Call]:
    steps = (entry for entry in turn.entries if isinstance(entry, Step))
    return [call for step in steps for call in step.calls if call.outcome in ("ok", "unknown")]
