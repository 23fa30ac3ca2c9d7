"""The overview's figures, from the hourly totals, and the conversations behind each."""

from bisect import bisect_right
from collections import Counter
from datetime import datetime, time, timedelta
from typing import Any, Literal, TypeAlias, get_args
from zoneinfo import ZoneInfo

from turnout.server.studio import sessions
from turnout.server.studio.index.indexer import HOUR
from turnout.server.studio.index.reading import Kind
from turnout.storage.database import Database

Period: TypeAlias = Literal["day", "week", "month"]
Figure: TypeAlias = Literal[Kind, "alone"]

_DAYS = {"week": 7, "month": 30}
_FACTS_READ = 1000
_WITHOUT_HELP = """AND NOT EXISTS (
    SELECT 1 FROM turnout_facts h WHERE h.session = f.session AND h.kind = 'helped' AND h.seq = f.seq)"""
_SUMS = "CAST(sum(times) AS BIGINT), CAST(sum(amount) AS BIGINT) FROM turnout_totals WHERE hour >= ? AND hour < ?"


def edges_of(period: Period, now: float, zone: str) -> list[int]:
    """The hours at which the bars begin, and at which the last ends. A day's bar begins at the zone's midnight."""
    if period == "day":
        return [int(now // HOUR) + ago for ago in range(-23, 2)]
    today = datetime.fromtimestamp(now, ZoneInfo(zone)).date()
    days = (today + timedelta(ago) for ago in range(1 - _DAYS[period], 2))
    return [-int(-datetime.combine(day, time(), ZoneInfo(zone)).timestamp() // HOUR) for day in days]


async def overview(database: Database, edges: list[int]) -> dict[str, Any]:
    series = {kind: [0] * (len(edges) - 1) for kind in get_args(Kind)}
    for hour, kind, times, amount in await database.fetch(
        f"SELECT hour, kind, {_SUMS} GROUP BY hour, kind", edges[0], edges[-1]
    ):
        series[kind][bisect_right(edges, hour) - 1] += amount if kind == "tokens" else times
    series["alone"] = [every - helped for every, helped in zip(series["conversation"], series["helped"], strict=True)]

    named: dict[str, Counter[str]] = {kind: Counter() for kind in ("call", "failure", "refusal", "handoff", "ms")}
    sql = f"SELECT kind, name, {_SUMS} AND name <> '' GROUP BY kind, name HAVING sum(times) > 0 ORDER BY name"
    for kind, name, times, amount in await database.fetch(sql, edges[0], edges[-1]):
        named[kind][name] = times
        named["ms"][name] += amount
    tools = [
        {"tool": name, "calls": calls, "failures": named["failure"][name], "mean_ms": named["ms"][name] / calls}
        for name, calls in named["call"].most_common()
    ]
    return {
        "edges": [hour * HOUR for hour in edges],
        "series": series,
        "tools": tools,
        "refusals": named["refusal"].most_common(),
        "handoffs": named["handoff"].most_common(),
    }


async def behind(
    database: Database, figure: Figure, name: str | None, since: float, before: tuple[float, str]
) -> dict[str, Any]:
    """A page of the sessions in which a figure was counted, latest first, and where the next page begins."""
    kind, condition = ("conversation", _WITHOUT_HELP) if figure == "alone" else (figure, "")
    sql = f"""SELECT at, session, seq FROM turnout_facts f
        WHERE kind = ? AND at >= ? AND at <= ? AND (at < ? OR session < ?) {"" if name is None else "AND name = ?"}
        {condition} ORDER BY at DESC, session DESC LIMIT {_FACTS_READ}"""
    rows = await database.fetch(sql, kind, since, before[0], *before, *(() if name is None else (name,)))
    found: dict[str, tuple[int, str]] = {}
    more = len(rows) == _FACTS_READ
    for at, session, seq in rows:
        if session not in found and len(found) == sessions.PAGE:
            more = True
            break
        found.setdefault(session, (seq, ""))
        before = at, session
    listed = [sessions.pointing_at(one, found) for one in await sessions.summaries(database, list(found))]
    return {"sessions": listed, "more": more, "next": {"before_at": before[0], "before_id": before[1]}}
