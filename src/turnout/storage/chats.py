"""The latest exchange of each session that a chat client holds, found by digests of its transcript."""

import time
from typing import Literal, NamedTuple

from turnout.storage.database import Database


class Exchange(NamedTuple):
    session: str
    message_id: str
    asked: str
    """The digest of the transcript up to the person's message."""
    at: float
    """By the wall clock, since it orders requests, and a replaced clock may stand still."""


class Chats:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(self, column: Literal["asked", "answered"], digest: str, session: str | None) -> Exchange | None:
        within = (" AND session = ?", [session]) if session else ("", [])
        sql = f"""SELECT session, message_id, asked, at FROM turnout_chats
            WHERE {column} = ?{within[0]} ORDER BY at DESC LIMIT 1"""
        return next((Exchange(*row) for row in await self._database.fetch(sql, digest, *within[1])), None)

    async def begin(self, session: str, message_id: str, asked: str) -> Exchange:
        exchange = Exchange(session, message_id, asked, time.time())
        sql = """INSERT INTO turnout_chats (session, message_id, asked, at) VALUES (?, ?, ?, ?) ON CONFLICT (session)
            DO UPDATE SET message_id = excluded.message_id, asked = excluded.asked, answered = NULL, at = excluded.at"""
        await self._database.commit([(sql, exchange)])
        return exchange

    async def follow(self, previous: Exchange, message_id: str, asked: str) -> Exchange | None:
        """None if another request has followed it first."""
        exchange = Exchange(previous.session, message_id, asked, time.time())
        sql = """UPDATE turnout_chats SET message_id = ?, asked = ?, answered = NULL, at = ?
            WHERE session = ? AND message_id = ?"""
        values = (message_id, asked, exchange.at, previous.session, previous.message_id)
        return exchange if await self._database.commit([(sql, values)]) else None

    async def answer(self, exchange: Exchange, answered: str) -> None:
        sql = "UPDATE turnout_chats SET answered = ? WHERE session = ? AND message_id = ?"
        await self._database.commit([(sql, (answered, exchange.session, exchange.message_id))])
