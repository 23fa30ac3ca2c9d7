"""The one reason why a turn reached its tool, or none. The page puts it into words."""

from typing import Any, NamedTuple

from turnout.conversation.events import CallStarted, ConfirmationWithdrawn, Decided, Routing, TurnFailed
from turnout.errors import Code
from turnout.routing.router import Router
from turnout.server.studio.turns import RecordedTurn

_FAINT = 0.05  # Confidence. Below it, the first tool is first only because some tool must be.
_PLACED = {"retrieved": "found", "recalled": "found", "documents": "documents"}


class _Candidate(NamedTuple):
    tool: str
    score: float
    confidence: float
    lexical: float
    reason: str


async def explain(router: Router, previous: RecordedTurn | None, turn: RecordedTurn) -> dict[str, Any]:
    """`reason`, with the values that its sentence needs. Examples are those of the catalog as it is now."""
    result = turn.ended.result
    steps = [event for event in turn.events if isinstance(event, Decided | TurnFailed)]
    routing = next((step.routing for step in reversed(steps) if step.routing), None)
    if reason := _outside_routing(turn, routed=routing is not None):
        return {"reason": reason, "tool": result.tool, "handoff": turn.ended.handoff and turn.ended.handoff.reason}
    assert routing
    if result.options and not result.tool:
        return {"reason": "tie", "tools": [option.id for option in result.options]}
    if result.meta.model_calls > sum(bool(step.routing and step.routing.asked_model) for step in steps):
        offered = len(routing.candidates if routing.offer is None else routing.offer)
        return {"reason": "model" if result.tool else "model_words", "tool": result.tool, "offered": offered}
    missed = any(isinstance(step, TurnFailed) or step.missed for step in steps)
    searches = {tool.id for tool in router.catalog.tools.values() if tool.kind == "documents"} if missed else set()
    if any(isinstance(event, CallStarted) and event.tool in searches for event in turn.events):
        return {"reason": "unanswered"}
    if result.tool:
        return await _chosen(router, previous, turn, routing, result.tool)
    return await _passed_over(router, turn, routing) if missed else {"reason": "talk"}


def _outside_routing(turn: RecordedTurn, *, routed: bool) -> str | None:
    result = turn.ended.result
    proposed = {call.id for event in turn.events if isinstance(event, Decided) for call in event.calls}
    started = {event.call_id for event in turn.events if isinstance(event, CallStarted)}
    declined = any(isinstance(event, ConfirmationWithdrawn) and event.reason == "declined" for event in turn.events)
    reasons = {
        "errand": not turn.ended.message_ids,
        "invoked": any(message.call for message in turn.messages),
        "interrupted": result.status == "interrupted",
        "handoff": result.status == "handed_off",
        "confirmed": started - proposed,
        "declined": declined and not proposed,
        "failed": result.error and not proposed and routed and result.error.code != Code.ROUTING_NO_MATCH,
        "unrouted": not routed,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


async def _chosen(
    router: Router, previous: RecordedTurn | None, turn: RecordedTurn, routing: Routing, tool: str
) -> dict[str, Any]:
    candidates = [_Candidate(*candidate) for candidate in routing.candidates]
    own = next((candidate for candidate in candidates if candidate.tool == tool), None)
    asked = previous.ended.result if previous and previous.asks else None
    if asked and (asked.tool == tool or tool in (option.id for option in asked.options)):
        return {"reason": "continued", "tool": tool}
    known = router.catalog.tools.get(tool)
    if known and known.kind == "documents":
        return {"reason": "documents", "tool": tool}
    if own is None or own.reason in _PLACED:
        return {"reason": _PLACED[own.reason] if own else "continued", "tool": tool}
    rival = max((one for one in candidates if one is not own), key=lambda one: one.score, default=None)
    example = await _closest(router, turn, [example.text for example in known.examples] if known else [])
    if rival and rival.score > own.score:
        return {"reason": "named" if own.reason == "named" else "fitted", "tool": tool, "rival": rival.tool}
    return {"reason": "example" if example else "description", "tool": tool, "example": example}


async def _passed_over(router: Router, turn: RecordedTurn, routing: Routing) -> dict[str, Any]:
    config, candidates = router.catalog.config.routing, [_Candidate(*candidate) for candidate in routing.candidates]
    best = max(candidates, key=lambda one: one.score, default=None)
    if best and best.confidence >= config.min_confidence:
        return {"reason": "unasked", "rival": best.tool}
    if denied := (routing.trace or {}).get("denied"):
        return {"reason": "denied", "services": list(denied)}
    if config.no_tool and not any(one.confidence for one in candidates):
        route = await router.route(turn.text, use_model=False)
        if route.no_tool:
            return {"reason": "no_tool", "example": await _closest(router, turn, config.no_tool)}
    if best is None or best.confidence < _FAINT:
        return {"reason": "nothing"}
    return {"reason": "weak", "rival": best.tool, "confidence": best.confidence, "needed": config.min_confidence}


async def _closest(router: Router, turn: RecordedTurn, examples: list[str]) -> str | None:
    places = await router.closest(turn.text, examples, 1) if examples and turn.text.strip() else []
    return examples[places[0]] if places else None
