"""The turns that probably went wrong, with similar ones together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from turnout.routing.router import Router
from turnout.server.studio.index.reading import Reason
from turnout.storage.database import Database

_LISTED = 300  # The latest. Older ones come up as these are dealt with.
_SUGGESTED = 4


@dataclass(frozen=True)
class Doubt:
    session: str
    seq: int
    at: float
    reason: str
    text: str
    tool: str | None


async def open_doubts(database: Database, router: Router, only: Reason | None) -> dict[str, Any]:
    """The largest group first."""
    sql = f"""SELECT session, seq, at, reason, text, tool FROM turnout_doubts
        WHERE reviewed = 0 AND reason LIKE ? ORDER BY at DESC LIMIT {_LISTED}"""
    doubts = [Doubt(*row) for row in await database.fetch(sql, only or "%")]
    places = await router.groups([doubt.text for doubt in doubts]) if doubts else []
    groups = [[doubts[place] for place in sorted(group)] for group in places]
    counts = await database.fetch("SELECT reason, count(*) FROM turnout_doubts WHERE reviewed = 0 GROUP BY reason")
    return {
        "groups": sorted(groups, key=lambda group: (-len(group), -group[0].at)),
        "counts": {row[0]: row[1] for row in counts},
    }


async def suggestions(router: Router, text: str) -> list[str]:
    found = await router.search(text, named=router.catalog.services, limit=_SUGGESTED)
    return [candidate.tool.id for candidate in found]


async def mark(database: Database, turns: Sequence[tuple[str, int]], *, reviewed: bool) -> None:
    sql = "UPDATE turnout_doubts SET reviewed = ? WHERE session = ? AND seq = ?"
    always = ("UPDATE turnout_meta SET value = value WHERE name = 'format'", ())  # A commit needs a condition.
    await database.commit([always, *((sql, (int(reviewed), *turn)) for turn in sorted(turns))])
