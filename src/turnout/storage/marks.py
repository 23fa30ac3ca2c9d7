"""Names for a session's replies, by which a reply is said only once or is found again."""

from collections.abc import Iterator

from turnout.conversation.events import Event, Said
from turnout.conversation.state import State
from turnout.storage.database import Database, Statement
from turnout.storage.journal import Journal


class Marks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def reply(self, session: str, name: str) -> int | None:
        sql = "SELECT seq FROM turnout_notices WHERE session = ? AND id = ?"
        return next((row[0] for row in await self._database.fetch(sql, session, name)), None)

    async def set(self, session: str, name: str, reply_id: int) -> bool:
        """False if the name is taken, or the session was erased."""
        return await self._database.commit([_marking(session, name, reply_id)])

    async def clear(self, session: str, name: str) -> None:
        await self._database.commit([("DELETE FROM turnout_notices WHERE session = ? AND id = ?", (session, name))])


def _marking(session: str, name: str, reply_id: int) -> Statement:
    sql = """INSERT INTO turnout_notices (session, id, seq)
        SELECT session, CAST(? AS TEXT), seq FROM turnout_events WHERE session = ? AND seq = ? ON CONFLICT DO NOTHING"""
    return sql, (name, session, reply_id)


def mark_of(key: str, by: str = "application") -> str:
    """The application's keys are kept apart from Turnout's own, which are the ids of the messages that it answers."""
    return key if by == "assistant" else f"key:{key}"


def marks_for(session: str, seq: int, event: Event) -> Iterator[Statement]:
    if isinstance(event, Said) and event.key:
        yield _marking(session, mark_of(event.key, event.by), seq)


async def say_once(journal: Journal, session: str, said: Said, *, may_start: bool = True) -> None:
    """Records it unless the session has something with its key. Without `may_start`, an erased session stays so."""
    assert said.key
    marks, name = Marks(journal.store.database), mark_of(said.key, said.by)

    async def unless_said(state: State) -> Said | None:
        return said if (state.seq or may_start) and await marks.reply(session, name) is None else None

    await journal.update(session, unless_said)
