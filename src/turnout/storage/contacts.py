"""What is known of the people on a channel: their other names, when they last wrote, and who has opted out.

A name here is `CHANNEL:ID`, as a session's and a sender's are.
"""

import hashlib

from turnout.storage.database import Database


class Contacts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def known_as(self, name: str) -> str:
        rows = await self._database.fetch("SELECT session FROM turnout_aliases WHERE alias = ?", name)
        return rows[0][0] if rows else name

    async def link(self, first: str, second: str) -> None:
        """From now on both are known by the one that was last written under, or else by the first."""
        names = await self.known_as(first), await self.known_as(second)
        if names[0] == names[1]:
            return
        sql = "SELECT id FROM turnout_sessions WHERE id IN (?, ?) ORDER BY sender = '', active_at DESC"
        kept = next((row[0] for row in await self._database.fetch(sql, *names)), names[0])
        other = names[names[0] == kept]
        await self._database.commit(
            [
                ("INSERT INTO turnout_aliases (alias, session) VALUES (?, ?) ON CONFLICT DO NOTHING", (other, kept)),
                ("UPDATE turnout_aliases SET session = ? WHERE session = ?", (kept, other)),
            ]
        )

    async def last_wrote(self, session: str) -> float:
        """When the session's latest message was stored, or 0."""
        sql = "SELECT active_at FROM turnout_sessions WHERE id = ? AND sender <> ''"
        return next((row[0] for row in await self._database.fetch(sql, session)), 0)

    async def has_opted_out(self, session: str) -> bool:
        digests = await self._digests(session)
        sql = f"SELECT 1 FROM turnout_opt_outs WHERE digest IN ({', '.join('?' * len(digests))})"
        return bool(await self._database.fetch(sql, *digests))

    async def set_opted_out(self, session: str, opted_out: bool) -> None:
        """Under every name, since erasing the session forgets that they belong together."""
        insert = "INSERT INTO turnout_opt_outs (digest) VALUES (?) ON CONFLICT DO NOTHING"
        sql = insert if opted_out else "DELETE FROM turnout_opt_outs WHERE digest = ?"
        for digest in await self._digests(session):
            await self._database.commit([(sql, (digest,))])

    async def _digests(self, session: str) -> list[str]:
        aliases = await self._database.fetch("SELECT alias FROM turnout_aliases WHERE session = ?", session)
        return [hashlib.sha256(name.encode()).hexdigest() for name in (session, *(row[0] for row in aliases))]
