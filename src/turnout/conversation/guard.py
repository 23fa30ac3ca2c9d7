"""Whether a call is safe to make. Every call passes here, whoever proposed it."""

import hashlib
import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from pydantic_core import to_jsonable_python

from turnout.catalog import Catalog, Permissions
from turnout.catalog.sensitive import is_sensitive, sensitive_paths, without_secrets
from turnout.catalog.validation import check_schema, unknown_keys, without_idle_nulls
from turnout.conversation.events import Proposal
from turnout.conversation.transcript import OpenTurn
from turnout.errors import Code
from turnout.records import Call, Problem


def judge(
    call: Call,
    catalog: Catalog,
    permissions: Permissions,
    *,
    offered: Collection[str] | None = None,
    unclear: Sequence[str] = (),
    confirmed: bool = False,
) -> Proposal:
    """`offered` is the turn's candidates, and `confirmed` says that nobody needs to be asked."""
    try:
        arguments = json.loads(_as_json(call.arguments))
    except (TypeError, ValueError, RecursionError):
        arguments = None
    if not isinstance(arguments, dict):
        return _rejected(replace(call, arguments={}), Code.ARGUMENT_INVALID, "the arguments must be a JSON object")
    call = Call(call.tool, arguments, call.id)

    tool = catalog.tools.get(call.tool)
    if tool is None:
        return _rejected(call, Code.TOOL_NOT_FOUND, "there is no such tool")
    if tool.id not in permissions.tools:
        return _rejected(call, Code.TOOL_NOT_PERMITTED, "this sender may not use that tool")
    if offered is not None and tool.id not in offered:
        return _rejected(call, Code.TOOL_NOT_OFFERED, "that tool was not offered for this message")
    if secrets := list(sensitive_paths(arguments)):
        return _rejected(call, Code.ARGUMENT_SENSITIVE, f"{', '.join(secrets)}: must come from the configuration")
    bound = catalog.targets[tool.id].bind
    if unknown := [name for name in arguments if name in bound] or list(unknown_keys(tool.input, arguments)):
        valid = ", ".join(tool.input["properties"]) or "none"
        return _rejected(call, Code.ARGUMENT_UNKNOWN, f"unknown argument {', '.join(unknown)}; the tool takes: {valid}")

    arguments = without_idle_nulls(tool, arguments)
    missing, invalid = check_schema(tool, arguments)
    if invalid:
        return _rejected(call, Code.ARGUMENT_INVALID, "; ".join(invalid))
    if secrets := [name for name in missing if is_sensitive(name.rpartition(".")[2])]:
        return _rejected(call, Code.ARGUMENT_SENSITIVE, f"{', '.join(secrets)}: must be bound in the configuration")
    missing += [name for name in unclear if name not in missing and name not in arguments]
    return Proposal(
        id=call.id,
        tool=tool.id,
        arguments=arguments,
        judgement="incomplete" if missing else "confirm" if tool.confirm and not confirmed else "run",
        service=tool.service,
        effect=tool.effect,
        idempotent=tool.idempotent,
        missing=tuple(missing),
    )


def fingerprint(call: Proposal, identity: Any) -> str:
    """`identity` is the trusted context that the call is made with. Numbers count by value, so 5.0 is 5."""
    arguments = json.loads(json.dumps(call.arguments), parse_float=_by_value)
    return hashlib.sha256(json.dumps([call.tool, arguments, identity], sort_keys=True).encode()).hexdigest()[:32]


def refuse_twin(call: Proposal, unknown_fingerprints: Collection[str]) -> Proposal:
    """A write equal to one that may have happened is refused until that one is settled."""
    if call.effect != "write" or call.fingerprint not in unknown_fingerprints:
        return call
    problem = Problem(Code.TOOL_OUTCOME_UNKNOWN, "an equal write may already have happened; settle that one first")
    return replace(call, judgement="rejected", problem=problem)


def without_repeats(calls: Sequence[Call], turn: OpenTurn) -> Sequence[Call]:
    """A model may take a yes as its cue to propose the call that the yes has just run. A second yes would double it."""
    if not (calls and turn.only_agreed):
        return calls
    confirmed = next(iter(turn.calls.values()))
    done = (confirmed.tool, confirmed.arguments) if confirmed.outcome == "ok" else None
    return [call for call in calls if (call.tool, call.arguments) != done]


def refuse_surplus(call: Proposal, max_batch: int) -> Proposal:
    problem = Problem(Code.TURN_STEP_LIMIT, f"one step may make at most {max_batch} calls (max_batch)")
    return replace(call, judgement="rejected", problem=problem)


def _by_value(numeral: str) -> float | int:
    number = float(numeral)
    return int(number) if number.is_integer() else number


def _rejected(call: Call, code: Code, message: str) -> Proposal:
    return Proposal(call.id, call.tool, without_secrets(call.arguments), "rejected", problem=Problem(code, message))


def _as_json(value: Any) -> bytes:
    """Encoding also refuses text that could not be stored, such as half of a surrogate pair."""
    return json.dumps(value, allow_nan=False, ensure_ascii=False, default=to_jsonable_python).encode()
