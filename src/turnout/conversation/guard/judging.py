"""The whole guard, as one function. It does no I/O: it yields what it needs to know, and is sent the answer."""

import hashlib
import json
from collections.abc import Callable, Collection, Generator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from turnout.catalog import Catalog, Permissions
from turnout.conversation.events import Proposal
from turnout.conversation.guard.form import screen
from turnout.conversation.transcript import OpenTurn
from turnout.errors import Code
from turnout.records import Call, Problem


@dataclass(frozen=True, slots=True)
class UnknownTwin:
    """Is a write with this fingerprint waiting to be settled?"""

    fingerprint: str


Need: TypeAlias = UnknownTwin


@dataclass(frozen=True, slots=True)
class Circumstances:
    catalog: Catalog
    permissions: Permissions
    identity: Callable[[Call], Any]
    """The trusted context that a call would be made with."""
    turn: OpenTurn
    max_batch: int
    offered: Collection[str] | None = None
    unclear: Sequence[str] = ()
    """Arguments of the first call that count as missing."""
    confirmed: bool = False
    """Nobody needs to be asked."""


def judge(calls: Sequence[Call], given: Circumstances) -> Generator[Need, Any, tuple[Proposal, ...]]:
    proposals: list[Proposal] = []
    for call in _without_repeats(calls, given.turn):
        proposal = yield from _judge_one(call, given, () if proposals else given.unclear)
        if len(proposals) >= given.max_batch:
            too_many = f"one step may make at most {given.max_batch} calls (max_batch)"
            proposal = _rejected(proposal, Code.TURN_STEP_LIMIT, too_many)
        proposals.append(proposal)
    return tuple(proposals)


def _judge_one(call: Call, given: Circumstances, unclear: Sequence[str]) -> Generator[Need, Any, Proposal]:
    call, missing = screen(call, given.catalog, given.permissions, given.offered)
    if call.error:
        return Proposal(call.id, call.tool, call.arguments, "rejected", problem=call.error)
    tool = given.catalog.tools[call.tool]
    missing += tuple(name for name in unclear if name not in missing and name not in call.arguments)
    proposal = Proposal(
        id=call.id,
        tool=tool.id,
        arguments=call.arguments,
        judgement="incomplete" if missing else "confirm" if tool.confirm and not given.confirmed else "run",
        service=tool.service,
        effect=tool.effect,
        idempotent=tool.idempotent,
        missing=missing,
    )
    if tool.effect == "read" and proposal.judgement == "run":
        return proposal
    proposal = replace(proposal, fingerprint=_fingerprint(call, given.identity(call)))
    if tool.effect == "write" and (yield UnknownTwin(proposal.fingerprint)):
        unsettled = "an equal write may already have happened; settle that one first"
        return _rejected(proposal, Code.TOOL_OUTCOME_UNKNOWN, unsettled)
    return proposal


def _without_repeats(calls: Sequence[Call], turn: OpenTurn) -> Sequence[Call]:
    """A model may take a yes as its cue to propose the call that the yes has just run. A second yes would double it."""
    if not turn.only_agreed:
        return calls
    confirmed = next(iter(turn.calls.values()))
    done = (confirmed.tool, confirmed.arguments) if confirmed.outcome == "ok" else None
    return [call for call in calls if (call.tool, call.arguments) != done]


def _fingerprint(call: Call, identity: Any) -> str:
    """Numbers count by value, so 5.0 is 5."""
    arguments = json.loads(json.dumps(call.arguments), parse_float=_by_value)
    return hashlib.sha256(json.dumps([call.tool, arguments, identity], sort_keys=True).encode()).hexdigest()[:32]


def _by_value(numeral: str) -> float | int:
    number = float(numeral)
    return int(number) if number.is_integer() else number


def _rejected(call: Proposal, code: Code, message: str) -> Proposal:
    return replace(call, judgement="rejected", problem=Problem(code, message))
