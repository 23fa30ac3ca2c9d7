"""The few tools that the decider sees."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from turnout.routing.ranking import Ranking
from turnout.routing.route import Candidate


def choose_candidates(
    ranking: Ranking,
    active: Collection[str],
    limit: int,
    *,
    found: Sequence[Candidate],
    named: Sequence[str] = (),
    pending: Sequence[str] = (),
    searches: Sequence[str] = (),
) -> list[Candidate]:
    """Found tools lead and ranked ones follow. Pending tools, named services and searches displace the last."""
    ranked = ranking.best(limit, services=active) if active else []
    in_order = _by_id([*found, *ranked])
    reserved = [replace(in_order.get(tool_id) or ranking.candidate(tool_id), reason="pending") for tool_id in pending]
    for service in named[:limit]:
        own = [candidate for candidate in in_order.values() if candidate.tool.service == service]
        reserved += own[:1] or [replace(best, reason="named") for best in ranking.best(1, services=[service])]
    kept = searches[: limit // 2]
    reserved += [in_order.get(tool_id) or replace(ranking.candidate(tool_id), reason="documents") for tool_id in kept]
    chosen = list(_by_id([*reserved, *in_order.values()]).values())[:limit]
    places = {tool_id: place for place, tool_id in enumerate(in_order)}
    return sorted(chosen, key=lambda candidate: (places.get(candidate.tool.id, len(places)), -candidate.score))


def _by_id(candidates: Sequence[Candidate]) -> dict[str, Candidate]:
    unique: dict[str, Candidate] = {}
    for candidate in candidates:
        unique.setdefault(candidate.tool.id, candidate)
    return unique
