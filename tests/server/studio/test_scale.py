"""Pages read only what they show: counted in SQLite's own steps, which do not depend on the machine."""

import sqlite3
from contextlib import closing

from tests.support.serving import serving
from turnout.server.studio.index.indexer import Indexer
from turnout.storage import sqlite

STEPS_A_TICK = 10
NUMBERS = "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?)"
PAGES = [
    "sessions",
    "sessions?before_at=1000&before_id=chat:001000",
    "sessions?search=chat:0",
    "sessions?search=person",
    "sessions?search=person-7",
    "sessions?search=hours",
    "session?session=long",
    "session/events?session=long&before=500",
    "queue",
    "figures?period=month",
    "figures/sessions?figure=alone&since=0&before_at=3e9",
    "review",
]


def grow(path, *, sessions, messages):
    """Copies the one-turn session `s` many times, and its turn many times into the session `long`."""
    with closing(sqlite3.connect(path)) as database, database:
        [(length,)] = database.execute("SELECT seq FROM turnout_sessions WHERE id = 's'")
        # The application's own calls are the latest, so that the list has to get past them.
        for name, later in (("chat", 0), ("invoke", 2e9)):
            database.execute(
                f"""{NUMBERS} INSERT OR IGNORE INTO turnout_sessions (id, epoch, seq, state, busy, sender, active_at)
                SELECT printf('{name}:%06d', i), epoch, seq, state, 0, 'person-' || (i % 10), i + {later}
                FROM n, turnout_sessions WHERE id = 's'""",
                [sessions if name == "chat" else sessions // 5],
            )
        database.execute(
            f"""{NUMBERS} INSERT OR IGNORE INTO turnout_events SELECT printf('chat:%06d', i), seq, type, data
            FROM n, turnout_events WHERE session = 's' AND (seq = 1 OR i >= ? - 200)""",
            [sessions, sessions],
        )
        database.execute(
            f"""{NUMBERS} INSERT OR IGNORE INTO turnout_events SELECT 'long', i * ? + seq, type, data
            FROM n, turnout_events WHERE session = 's'""",
            [messages, length],
        )
        database.execute(
            """INSERT OR REPLACE INTO turnout_sessions (id, epoch, seq, state, busy, sender, active_at)
            SELECT 'long', epoch, ?1, json_set(state, '$.seq', ?1), 0, sender, active_at
            FROM turnout_sessions WHERE id = 's'""",
            [messages * length],
        )
        database.execute("UPDATE turnout_sessions SET indexed = seq")
        for table, rest in (("texts", "terms"), ("facts", "hour, kind, name, amount")):
            database.execute(
                f"""{NUMBERS} INSERT INTO turnout_{table} (session, seq, at, {rest})
                SELECT printf('chat:%06d', i), seq, i, {rest} FROM n, turnout_{table} WHERE session = 's' AND seq = 1
                AND printf('chat:%06d', i) NOT IN (SELECT session FROM turnout_{table})""",
                [sessions],
            )


async def test_a_page_costs_the_same_in_a_large_database(world, monkeypatch):
    ticks = []
    connect = sqlite._connect

    def counting(name):
        connection = connect(name)
        connection.set_progress_handler(lambda: ticks.append(1), STEPS_A_TICK)
        return connection

    async def costs(**size):
        await world.stop()
        grow(world.storage["database"], **size)
        await world.start(local=True)
        found = {}
        async with serving(world.runtime) as client:
            for page in PAGES:
                ticks.clear()
                response = await client.get(f"/studio/api/{page}")
                found[page] = len(ticks)
                assert len(response.raise_for_status().content) > (5000 if "session" in page else 0), page
        return found

    monkeypatch.setattr(sqlite, "_connect", counting)
    await world.start(local=True)
    await world.chat("What are your hours?")
    await Indexer(world.runtime.parts.journal.store.database).index_some()
    small = await costs(sessions=2_000, messages=200)
    large = await costs(sessions=30_000, messages=3_000)
    assert small["sessions"] > 0
    assert {page: (small[page], cost) for page, cost in large.items() if cost > small[page] * 1.2 + 50} == {}
