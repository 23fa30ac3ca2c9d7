"""Erasing more than one session: all of a sender's, and those that have been idle for too long."""

from turnout.storage.contacts import Contacts
from turnout.storage.journal import Journal
from turnout.storage.store import Store

_PAGE = 200
_IN_USE = " OR ".join(
    f"EXISTS (SELECT 1 FROM turnout_{table} WHERE session = s.id{condition})"
    for table, condition in (
        ("unknown_writes", ""),
        ("outbox", " AND refusal IS NULL"),
        ("scheduled", " AND kind = 'reminder' AND due_at IS NOT NULL"),
        ("handoffs", ""),
    )
)


async def erase_sender(journal: Journal, sender: str, *, by: str | None = None) -> list[str]:
    """Erases each session that the sender wrote in, whole, and its forks. Returns their ids."""
    store, sessions = journal.store, list[str]()
    for name in await _names_of(store, sender):
        # On a channel, a private chat has its person's name. It may hold only the application's words, or reminders.
        if ":" in name and not await store.database.fetch("SELECT 1 FROM turnout_senders WHERE session = ?", name):
            sessions.append(name)
        rows = await store.database.fetch("SELECT session FROM turnout_senders WHERE sender = ?", name)
        sessions += sorted((session for (session,) in rows), key=lambda session: session != name)
    for session in list(sessions):
        sessions += await store.forks_of(session)
    # Backwards, so that if this is cut short, the next attempt still finds the forks and the sender's other names.
    erased = [one for one in reversed(dict.fromkeys(sessions)) if await journal.erase(one, by=by, scrub=False)]
    await store.database.scrub()
    return sorted(erased)


async def _names_of(store: Store, sender: str) -> list[str]:
    """A platform may know one person by two names. The one that their session has comes first."""
    known_as = await Contacts(store.database).known_as(sender)
    aliases = await store.database.fetch("SELECT alias FROM turnout_aliases WHERE session = ?", known_as)
    return [known_as, *(alias for (alias,) in aliases)]


async def erase_idle(journal: Journal, since: float) -> int:
    """Erases the sessions in which nothing has happened since then, and nothing waits. Returns how many."""
    erased = 0
    for kind in ("<>", "="):  # Conversations and the application's own calls each have an index.
        sql = f"""SELECT active_at, id, epoch, seq, busy = 1 OR deadline IS NOT NULL OR {_IN_USE}
            FROM turnout_sessions s WHERE substr(id, 1, 7) {kind} 'invoke:' AND (active_at, id) > (?, ?)
            AND active_at <= ? ORDER BY active_at, id LIMIT {_PAGE}"""
        after = (-1.0, "")
        while rows := await journal.store.database.fetch(sql, *after, since):
            after = rows[-1][0], rows[-1][1]
            for _, session, epoch, seq, in_use in rows:
                # `active_at` is when the person last wrote. The application or an operator may have since.
                if not in_use and (last := await journal.store.event(session, seq)) and last.at <= since:
                    erased += await journal.erase(session, scrub=False, only_at=(epoch, seq))
    if erased:
        await journal.store.database.scrub()
    return erased
