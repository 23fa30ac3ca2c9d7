"""Fixed answers to a channel's messages that start no turn, given once however often the message is redelivered."""

from turnout.conversation.events import Address, Said
from turnout.conversation.state import State
from turnout.storage.journal import Journal


async def say_once(journal: Journal, session: str, message_id: str, text: str, address: Address) -> None:
    store = journal.store

    async def unless_said(state: State) -> Said | None:
        sql = "SELECT seq FROM turnout_notices WHERE session = ? AND id = ?"
        for (seq,) in await store.database.fetch(sql, session, message_id):
            if isinstance(await store.event(session, seq), Said):
                return None
        # The row names the place that the answer is about to take. If a crash or another replica comes between,
        # no answer is in that place, and the next attempt names a later one.
        sql = """INSERT INTO turnout_notices VALUES (?, ?, ?)
            ON CONFLICT (session, id) DO UPDATE SET seq = excluded.seq WHERE turnout_notices.seq < excluded.seq"""
        await store.database.commit([(sql, (session, message_id, state.seq + 1))])
        return Said(at=journal.clock.now(), text=text, address=address)

    await journal.update(session, unless_said)
