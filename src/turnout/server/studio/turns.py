"""A session's stored events, gathered by turn."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from turnout.conversation.events import Event, MessageReceived, Transcribed, TurnEnded
from turnout.errors import Code, RequestError
from turnout.storage.store import Store

_EARLIER_EVENTS = 200  # Ample for the turns that routing looks back on.


@dataclass(frozen=True)
class RecordedTurn:
    messages: list[MessageReceived]
    """A voice note has its words."""
    events: list[Event]
    ended: TurnEnded

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.messages)

    @property
    def asks(self) -> bool:
        return self.ended.result.status in ("needs_input", "needs_selection", "needs_confirmation")


def gathered(events: Iterable[Event]) -> Iterator[RecordedTurn | Event]:
    """Each turn as it ends, and each event that belongs to none."""
    messages: dict[str, MessageReceived] = {}
    own: list[Event] = []
    for event in events:
        match event:
            case MessageReceived():
                messages[event.message_id] = event
            case Transcribed() if event.message_id in messages:
                messages[event.message_id] = replace(messages[event.message_id], text=event.text, without_mentions=None)
            case TurnEnded():
                yield RecordedTurn([messages.pop(name) for name in event.message_ids if name in messages], own, event)
                own = []
            case _ if hasattr(event, "turn_id"):
                own.append(event)
            case _:
                yield event


async def ending_at(store: Store, session: str, ended_id: int) -> tuple[list[RecordedTurn | Event], RecordedTurn]:
    """What came shortly before the turn that this event ended, and that turn."""
    ended = await store.event(session, ended_id)
    if not isinstance(ended, TurnEnded):
        raise RequestError(f"session {session!r} has no turn that ends at event {ended_id}", Code.NOT_FOUND)
    opening = await store.message(session, ended.message_ids[0]) if ended.message_ids else None
    after = max((opening.seq if opening else ended_id) - 1 - _EARLIER_EVENTS, 0)
    *earlier, turn = gathered(event for _, event in await store.events(session, after, ended_id - after))
    assert isinstance(turn, RecordedTurn)
    return earlier, turn
