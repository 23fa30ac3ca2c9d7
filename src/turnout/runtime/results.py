"""Reads what became of a message, and a session's events."""

from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from turnout.conversation.events import Event, TurnEnded
from turnout.conversation.results import Result
from turnout.conversation.state import State
from turnout.errors import Code, RequestError, StorageError
from turnout.storage.journal import Journal
from turnout.storage.store import EVENT

PAGE = 500


class ResultReader:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._closed = False

    def close(self) -> None:
        """Releases everyone who waits."""
        self._closed = True
        self._journal.announce()

    async def result(self, session: str, message_id: str, *, wait: bool) -> Result | None:
        def is_answered(state: State) -> bool:
            return all(note.id != message_id for note in state.open_notes())

        with self._journal.watch(session, is_answered) as changed:
            while not is_answered(await self._journal.state(session)):
                if not wait:
                    return None
                if self._closed:
                    raise StorageError("the runtime is closing; the message is stored, and its turn will still run")
                await changed.wait()
                changed.clear()
        ended = await self._ending(session, message_id)
        return ended.result if ended.message_ids[0] == message_id else replace(ended.result, joined=True)

    async def events(self, session: str, after: int, limit: int) -> list[dict[str, Any]]:
        return [as_served(*stored) for stored in await self._journal.store.events(session, after, limit)]

    async def follow(self, session: str, after: int) -> AsyncIterator[dict[str, Any]]:
        """Ends when the runtime closes or the session is erased."""
        epoch = None
        with self._journal.watch(session) as changed:
            while not self._closed:
                changed.clear()
                state = await self._journal.state(session)
                if epoch not in (None, state.epoch):
                    return
                epoch = state.epoch if state.seq else None
                page = await self.events(session, after, PAGE) if state.seq > after else []
                for event in page:
                    after = event["id"]
                    yield event
                if len(page) < PAGE:
                    await changed.wait()

    async def _ending(self, session: str, message_id: str) -> TurnEnded:
        recent = self._journal.recent(session)
        if recent and recent.last_ended and message_id in recent.last_ended.message_ids:
            return recent.last_ended
        stored = await self._journal.store.message(session, message_id)
        ended = await self._journal.store.event(session, stored.ended) if stored and stored.ended else None
        if not isinstance(ended, TurnEnded):
            raise RequestError(f"session {session!r} has no message {message_id!r}", Code.NOT_FOUND)
        return ended


def as_served(seq: int, event: Event) -> dict[str, Any]:
    data = EVENT.dump_python(event, mode="json", exclude={"memo", "history", "budget", "fingerprint"})
    return {"id": seq, "type": event.type, **data, "at": datetime.fromtimestamp(event.at, UTC).isoformat()}
