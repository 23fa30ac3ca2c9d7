"""A turn's trace: why each service and candidate was there, and what the guard said."""

from dataclasses import asdict
from typing import Any

from turnout.conversation.events import CallFinished, Decided, Proposal, Routing
from turnout.conversation.open_turn import OpenTurn


def trace_of(turn: OpenTurn) -> dict[str, Any]:
    route = next((step.routing for step in reversed(turn.steps) if step.routing), Routing((), (), ()))
    columns = ("tool", "score", "confidence", "lexical", "reason")
    candidates = [dict(zip(columns, candidate, strict=True)) for candidate in route.candidates]
    judged = [call for step in turn.steps if isinstance(step, Decided) for call in step.calls]
    guard = [_shown(call) for call in [*judged, *map(_as_judged, turn.stopped)]]
    return {"services": {}, "denied": {}, "notes": [], **(route.trace or {}), "candidates": candidates, "guard": guard}


def _as_judged(stop: CallFinished) -> Proposal:
    return Proposal(stop.call_id, stop.tool, stop.arguments or {}, "rejected", problem=stop.error, rules=stop.rules)


def _shown(call: Proposal) -> dict[str, Any]:
    shown = {
        "tool": call.tool,
        "arguments": call.arguments,
        "judgement": call.judgement,
        "missing": list(call.missing),
        "problem": call.problem and asdict(call.problem),
    }
    return shown | {"rules": list(call.rules)} if call.rules else shown
