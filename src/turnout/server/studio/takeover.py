"""An operator's acts on a session. Each is checked in its own commit, so a stale page cannot act."""

from collections.abc import Awaitable, Callable
from typing import Any

from turnout.conversation.events import Event, Said, SettingsChanged
from turnout.conversation.state import State
from turnout.errors import Code, RequestError
from turnout.runtime.intake import check_name
from turnout.runtime.runtime import Runtime
from turnout.storage.marks import Marks, mark_of
from turnout.storage.store import Store, decode_event


def require_same(state: State, epoch: str | None) -> None:
    """`epoch` is the one that the page was shown. A later session may have the same id."""
    if not state.seq or epoch not in (None, state.epoch):
        raise RequestError("this session was erased", Code.NOT_FOUND)


async def holder_of(store: Store, session: str, state: State) -> str | None:
    """The operator who has the conversation, if one has and gave a name."""
    if state.handoff:
        return state.handoff.claimed_by or None
    if not state.settings.paused:
        return None
    sql = """SELECT data FROM turnout_events WHERE session = ? AND type = 'settings_changed'
        AND data LIKE '%"paused":true%' ORDER BY seq DESC LIMIT 1"""
    pauses = [decode_event(data) for (data,) in await store.database.fetch(sql, session)]
    return next((pause.by for pause in pauses if isinstance(pause, SettingsChanged)), None)


class Takeover:
    def __init__(self, runtime: Runtime, session: str, epoch: str | None, operator: str) -> None:
        self._runtime, self._journal = runtime, runtime.parts.journal
        self._session, self._epoch, self._operator = session, epoch, operator

    async def claim(self, *, taken_from: str | None = None, handoff: bool = False) -> None:
        """A colleague's conversation is taken only by naming that colleague. With `handoff`, one must still be open."""

        async def propose(state: State, holder: str | None) -> Event | None:
            if handoff and not state.handoff:
                raise RequestError("this conversation no longer waits for a person", Code.CONFLICT)
            self._require_free(None if holder == taken_from else holder)
            return None if holder == self._operator and state.settings.paused else self._changed({"paused": True})

        await self._act(propose)

    async def hand_back(self) -> None:
        async def propose(state: State, holder: str | None) -> Event | None:
            self._require_free(holder)
            return self._changed({"paused": False}) if state.settings.paused or state.handoff else None

        await self._act(propose)

    async def say(self, text: str, key: str | None) -> None:
        """One `key` is said once. The page gives its epoch, and may then write only while the assistant is paused."""
        self._runtime.intake.check_text(text)
        if key is not None:
            check_name(key, "key")
        marks = Marks(self._journal.store.database)

        async def propose(state: State, holder: str | None) -> Event | None:
            if key and await marks.reply(self._session, mark_of(key, "operator")):
                return None
            self._require_free(holder)
            if self._epoch and not state.settings.paused:
                raise RequestError("this conversation is the assistant's again; take it over first", Code.CONFLICT)
            return Said(at=self._journal.clock.now(), text=text, by="operator", operator=self._operator, key=key)

        await self._act(propose)

    async def _act(self, propose: Callable[[State, str | None], Awaitable[Event | None]]) -> None:
        async def checked(state: State) -> Event | None:
            require_same(state, self._epoch)
            return await propose(state, await holder_of(self._journal.store, self._session, state))

        await self._journal.update(self._session, checked)

    def _require_free(self, holder: str | None) -> None:
        if holder not in (None, self._operator):
            raise RequestError(f"{holder} has this conversation", Code.CONFLICT)

    def _changed(self, changes: dict[str, Any]) -> SettingsChanged:
        return SettingsChanged(at=self._journal.clock.now(), changes=changes, by=self._operator)
