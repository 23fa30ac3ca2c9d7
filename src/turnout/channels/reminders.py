"""The application's messages that have a time or a key. When one is due it is said, and then goes as any reply."""

import secrets
import time
from dataclasses import replace

from turnout.channels.obstacles import EXPIRED
from turnout.conversation.events import ReplyRefused, Said, SettingsChanged
from turnout.conversation.state import State
from turnout.storage.journal import Journal
from turnout.storage.marks import mark_of, say_once
from turnout.storage.outbox import Outbox
from turnout.storage.scheduled import Entry
from turnout.storage.store import EVENT

NEVER_SAID = 0
"""The `reply_id` in the refusal of a reminder that expired before it was said."""
_UNNAMED = "unnamed:"


class Reminders:
    def __init__(self, journal: Journal, outbox: Outbox) -> None:
        self._journal, self._outbox, self._schedule = journal, outbox, outbox.schedule

    async def set(self, session: str, said: Said) -> None:
        """`said.at` is when it is due. One that is due already has been said by the time this returns."""
        journal = self._journal

        async def if_new(state: State) -> SettingsChanged | None:
            return None if state.seq else SettingsChanged(at=journal.clock.now(), changes={})

        await journal.update(session, if_new)  # So that it can be listed and erased.
        # Reminders that are due together go by name, so unnamed ones go in the order in which they were set.
        name = said.key or f"{_UNNAMED}{time.time_ns()}.{secrets.token_hex(4)}"
        data = EVENT.dump_json(journal.masks.value(replace(said, key=name))).decode()
        entry = Entry("reminder", name, session, said.at, data)
        if not await self._schedule.add(entry):
            return
        try:
            if said.at <= journal.clock.now():
                await self._say(entry)
        finally:
            self._schedule.added["reminder"].set()

    async def perform(self, entry: Entry) -> None:
        if not await self._say(entry):
            reason = f"the reminder {entry.name!r} was dropped: {EXPIRED}"
            refused = ReplyRefused(at=self._journal.clock.now(), reply_id=NEVER_SAID, reason=reason)
            await self._journal.record(entry.session, refused)
        await self._schedule.finish(entry, keep_name=not entry.name.startswith(_UNNAMED))

    async def withdraw(self, key: str, only_session: str | None) -> bool:
        sessions = await self._schedule.sessions_with("reminder", key)
        return any([await self._withdraw(key, session) for session in sessions if only_session in (None, session)])

    async def _say(self, entry: Entry) -> bool:
        """False if it has expired unsaid."""
        said, now = EVENT.validate_json(entry.data), self._journal.clock.now()
        assert isinstance(said, Said)
        if said.expires_at is not None and now >= said.expires_at:
            return await self._outbox.marks.reply(entry.session, mark_of(entry.name)) is not None
        await say_once(self._journal, entry.session, replace(said, at=now), may_start=False)
        return True

    async def _withdraw(self, key: str, session: str) -> bool:
        """One that has been said can still be taken out of the outbox, where it may wait for days."""
        reply_id = await self._outbox.marks.reply(session, mark_of(key))
        if reply_id is None:
            return await self._schedule.withdraw("reminder", key, session)
        if not await self._outbox.withdraw(session, reply_id):
            return False
        refused = ReplyRefused(at=self._journal.clock.now(), reply_id=reply_id, reason="the application withdrew it")
        await self._journal.record(session, refused)
        await self._schedule.withdraw("reminder", key, session, even_if_taken=True)
        await self._outbox.marks.clear(session, mark_of(key))
        return True
