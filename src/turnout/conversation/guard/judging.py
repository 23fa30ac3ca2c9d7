"""The whole guard, as one function. It does no I/O: it yields what it needs to know, and is sent the answer."""

import hashlib
import json
from collections.abc import Callable, Collection, Generator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal, TypeAlias

from turnout.catalog import Catalog, Permissions, in_language
from turnout.catalog.rulebook import FactRead, apply_rules
from turnout.conversation.events import Proposal
from turnout.conversation.guard.form import screen
from turnout.conversation.guard.requested import follows_a_document, only_asked_about, without_repeats
from turnout.conversation.transcript import Transcript
from turnout.errors import Code
from turnout.language import Language
from turnout.language.en.outcomes import Outcomes
from turnout.language.packs import said
from turnout.records import Call, Problem, Sender

Stage: TypeAlias = Literal["proposed", "invoked", "starting"]
"""A decider `proposed` the call, or the application `invoked` it; or else it is about to start."""


@dataclass(frozen=True, slots=True)
class UnknownTwin:
    """Is a write with this fingerprint waiting to be settled?"""

    fingerprint: str


Need: TypeAlias = UnknownTwin | FactRead


@dataclass(frozen=True, slots=True)
class Circumstances:
    catalog: Catalog
    permissions: Permissions
    sender: Sender
    identity: Callable[[Call], Any]
    """The trusted context that a call would be made with."""
    transcript: Transcript
    moment: datetime
    """In the session's zone."""
    language: Language
    max_batch: int
    stage: Stage = "proposed"
    offered: Collection[str] | None = None
    unclear: Sequence[str] = ()
    """Arguments of the first call that count as missing."""


def judge(calls: Sequence[Call], given: Circumstances) -> Generator[Need, Any, tuple[Proposal, ...]]:
    proposals: list[Proposal] = []
    for call in without_repeats(calls, given.catalog, given.transcript) if given.stage == "proposed" else calls:
        proposal = yield from _judge_one(call, given, () if proposals else given.unclear)
        if len(proposals) >= given.max_batch:
            too_many = f"one step may make at most {given.max_batch} calls (max_batch)"
            proposal = _rejected(proposal, Problem(Code.TURN_STEP_LIMIT, too_many))
        proposals.append(proposal)
    return tuple(proposals)


def _judge_one(call: Call, given: Circumstances, unclear: Sequence[str]) -> Generator[Need, Any, Proposal]:
    call, missing = screen(call, given.catalog, given.permissions, given.offered)
    if call.error:
        return Proposal(call.id, call.tool, call.arguments, "rejected", problem=call.error)
    tool, proposed = given.catalog.tools[call.tool], given.stage == "proposed"
    missing += tuple(name for name in unclear if name not in missing and name not in call.arguments)
    needs_yes = proposed and (
        tool.confirm or (tool.effect == "write" and follows_a_document(given.catalog, given.transcript))
    )
    proposal = Proposal(
        id=call.id,
        tool=tool.id,
        arguments=call.arguments,
        judgement="incomplete" if missing else "confirm" if needs_yes else "run",
        service=tool.service,
        effect=tool.effect,
        idempotent=tool.idempotent,
        missing=missing,
        labels={str(path): str(label) for path, label in call.labels.items()},
        ruled=bool(given.catalog.targets[tool.id].config.rules),
    )
    if tool.effect == "read" and proposal.judgement == "run" and not proposal.ruled:
        return proposal
    proposal = replace(proposal, fingerprint=_fingerprint(call, given.identity(call)))
    if tool.effect == "write":
        if proposed and proposal.judgement == "run" and only_asked_about(given.transcript):
            only_asked = "the person only asked about this write; answer them, and do not make it"
            return _rejected(proposal, Problem(Code.TOOL_NOT_OFFERED, only_asked))
        if (yield UnknownTwin(proposal.fingerprint)):
            unsettled = "an equal write may already have happened; settle that one first"
            return _rejected(proposal, Problem(Code.TOOL_OUTCOME_UNKNOWN, unsettled))
    # A call that needs no yes starts at once, so its facts are read only then.
    if proposal.ruled and not missing and (proposal.judgement == "confirm" or given.stage == "starting"):
        return (yield from _under_rules(proposal, given))
    return proposal


def _under_rules(call: Proposal, given: Circumstances) -> Generator[Need, Any, Proposal]:
    config, words = given.catalog.targets[call.tool].config, said(Outcomes, given.language)
    ruling = yield from apply_rules(
        config, call.arguments, given.sender, given.moment, approvals=given.stage == "starting"
    )
    # The values come from facts, which are stored only for someone who asked for a trace.
    shown = ruling.trace if given.transcript.turn.debug else ()
    if ruling.outcome == "allowed":
        return replace(call, approvers=ruling.approvals)
    if ruling.outcome == "refused":
        reason = in_language(ruling.reason, given.language) if ruling.reason else words.rule_refused
        problem = Problem(Code.RULE_REFUSED, f"{ruling.message}: {reason}", reason=reason)
    else:
        problem = Problem(Code.RULE_UNCHECKED, ruling.message, reason=words.rule_unchecked)
    return replace(_rejected(call, problem), rules=shown)


def _fingerprint(call: Call, identity: Any) -> str:
    """Numbers count by value, so 5.0 is 5."""
    arguments = json.loads(json.dumps(call.arguments), parse_float=_by_value)
    return hashlib.sha256(json.dumps([call.tool, arguments, identity], sort_keys=True).encode()).hexdigest()[:32]


def _by_value(numeral: str) -> float | int:
    number = float(numeral)
    return int(number) if number.is_integer() else number


def _rejected(call: Proposal, problem: Problem) -> Proposal:
    return replace(call, judgement="rejected", problem=problem)
