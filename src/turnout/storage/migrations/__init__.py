"""The tables, and how a database of an older format gets them.

Each format has a folder of SQL files, run in the order of their names. `NAME.sqlite.sql` and `NAME.postgres.sql` run on
that database alone. A statement ends at a semicolon that no indented line follows. A released folder never changes.

A table with a column named `session` loses a session's rows when that is erased. `turnout move` carries every table.
"""

import json
import re
from collections.abc import Generator, Iterator
from importlib.resources import files
from typing import Literal, TypeAlias

from turnout.errors import Code, StorageError
from turnout.storage.database import FORMAT_VERSION, SET_META, Rows, Statement

Dialect: TypeAlias = Literal["sqlite", "postgres"]
Upgrade: TypeAlias = Generator[Statement, Rows, None]
"""Yields statements for one transaction, and is sent the rows of each."""

_PAGE = 1000  # Events in memory at once.


def require_known(version: int, name: str) -> None:
    if version > FORMAT_VERSION:
        raise StorageError(
            f"{name} has format version {version}, and this Turnout reads up to {FORMAT_VERSION}; upgrade Turnout",
            Code.STORAGE_FORMAT,
        )


def upgrade_from(version: int, dialect: Dialect) -> Upgrade:
    """Brings a database of this version (0: empty) up to date."""
    for newer in range(version + 1, FORMAT_VERSION + 1):
        for sql in _statements(newer, dialect):
            yield sql, ()
        if newer == 2:
            yield from _index_senders_and_forks()
        yield SET_META, ("format", str(newer))


def _statements(version: int, dialect: Dialect) -> Iterator[str]:
    for file in sorted(files(__name__).joinpath(str(version)).iterdir(), key=lambda file: file.name):
        if file.name.partition(".")[2] in ("sql", f"{dialect}.sql"):
            script = re.sub(r"(?m)^--.*", "", file.read_text(encoding="utf-8"))
            yield from filter(str.strip, re.split(r";\s*\n(?=\S|\Z)", script))


def _index_senders_and_forks() -> Upgrade:
    """In Python, since each database's JSON functions refuse some of what an event may hold, such as NUL or NaN."""
    sql = """SELECT session, seq, data FROM turnout_events
        WHERE (session, seq) > (?, ?) AND type IN ('message_received', 'forked') ORDER BY session, seq LIMIT ?"""
    after = ("", 0)
    while rows := (yield sql, (*after, _PAGE)):
        after, senders = (rows[-1][0], rows[-1][1]), set()
        for session, _, data in rows:
            event = json.loads(data)
            if event["type"] == "message_received":
                senders.add((session, event["sender"]["id"]))
                continue
            entries = (entry for turn in event["history"] for entry in turn["entries"])
            senders |= {(session, entry["sender"]) for entry in entries if "sender" in entry}
            if event["parent"]:
                yield "INSERT INTO turnout_forks VALUES (?, ?)", (session, event["parent"])
        if senders:
            marks = ", ".join(["(?, ?)"] * len(senders))
            values = [value for pair in senders for value in pair]
            yield f"INSERT INTO turnout_senders VALUES {marks} ON CONFLICT DO NOTHING", values
