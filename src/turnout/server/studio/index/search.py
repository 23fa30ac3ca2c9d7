"""Finds messages and replies by their words, with each database's own full-text index."""

from turnout.server.studio.index.reading import names_of, text_of
from turnout.server.studio.index.terms import Wanted, hashed
from turnout.storage.database import Database, Rows
from turnout.storage.store import decode_event

_HITS = 400  # One session may hold many of them.
_RECENT_TEXTS = 20_000
_WITH_EVENTS = """SELECT e.session, e.seq, e.data FROM ({}) hit
    JOIN turnout_events e ON e.session = hit.session AND e.seq = hit.seq ORDER BY hit.at DESC, hit.seq DESC"""


async def saying(database: Database, search: str, most: int) -> dict[str, tuple[int, str]]:
    """By session, latest first: the id and the text of its latest event that holds every word."""
    wanted, found = Wanted.of(search), dict[str, tuple[int, str]]()
    if not wanted.terms:
        return found
    find = _in_postgres if database.shared else _in_sqlite
    for session, seq, data in await find(database, hashed(wanted.terms)):
        if session not in found and len(found) < most:
            event = decode_event(data)
            if wanted.is_in(names_of(session, event) + text_of(event)):
                found[session] = seq, text_of(event)
    return found


async def _in_sqlite(database: Database, terms: list[str]) -> Rows:
    sql = f"""SELECT session, seq, at FROM turnout_texts WHERE id IN (
        SELECT rowid FROM turnout_search WHERE turnout_search MATCH ? ORDER BY rowid DESC LIMIT {_HITS})"""
    return await database.fetch(_WITH_EVENTS.format(sql), " AND ".join(f'"{term}"' for term in terms))


async def _in_postgres(database: Database, terms: list[str]) -> Rows:
    """Its index has no order, and sorting all that holds a common word is slow. Such a word is in recent texts too."""
    query, holds = " & ".join(terms), "lexemes @@ CAST(CAST(? AS TEXT) AS TSQUERY)"
    sql = f"""SELECT session, seq, at FROM (SELECT * FROM turnout_texts ORDER BY at DESC LIMIT {_RECENT_TEXTS}) recent
        WHERE {holds} ORDER BY at DESC LIMIT {_HITS}"""
    if len(rows := await database.fetch(_WITH_EVENTS.format(sql), query)) == _HITS:
        return rows
    # `OFFSET 0` keeps the planner from walking the index of times, which for a rare word reads the whole table.
    sql = f"""SELECT * FROM (SELECT session, seq, at FROM turnout_texts WHERE {holds} OFFSET 0) every
        ORDER BY at DESC LIMIT {_HITS}"""
    return await database.fetch(_WITH_EVENTS.format(sql), query)
