"""The `Read`, `Write` and `Recover` effects."""

import asyncio
import json
import logging
from dataclasses import replace
from functools import partial
from typing import Any

from turnout import telemetry
from turnout.conversation.effects import Read, Recover, Write
from turnout.conversation.events import CallFinished, CallStarted
from turnout.conversation.next_step import timeout_of
from turnout.conversation.state import CallRef
from turnout.effects import approving, guarding
from turnout.effects.fencing import still_to_send
from turnout.effects.job import Job
from turnout.errors import Code, ToolError
from turnout.language.en.outcomes import Outcomes
from turnout.language.packs import said
from turnout.records import Call, Problem
from turnout.tools.calls import Returned
from turnout.tools.toolbox import Toolbox

log = logging.getLogger(__name__)
_NOTHING = Returned(None)


async def read(job: Job, toolbox: Toolbox, effect: Read) -> None:
    async def read_one(call: CallRef) -> None:
        await job.record(await _make(job, toolbox, call, job.transcript.turn.calls[call.id].arguments))

    if len(effect.calls) == 1:
        return await read_one(effect.calls[0])
    for outcome in await asyncio.gather(*map(read_one, effect.calls), return_exceptions=True):
        if outcome is not None:
            raise outcome


async def write(job: Job, toolbox: Toolbox, effect: Write) -> None:
    call, approved = effect.call, await job.errands_call()
    confirmed = (await job.behind(effect.confirmed))[1] if effect.confirmed else None
    proposed = approved or confirmed or job.transcript.turn.calls[call.id]
    arguments, labels = proposed.arguments, proposed.labels
    # Roles, the catalog, the facts and the unknown writes may all have changed since the call was proposed.
    again = Call(call.tool, arguments, call.id, labels=labels)
    [judged] = await guarding.judge(job, toolbox, [again], stage="starting")
    granted = await approving.granted(job)
    judged = replace(judged, approvers=tuple(role for role in judged.approvers if role not in granted))
    if judged.judgement != "run":
        problem = judged.problem or Problem(Code.ARGUMENT_INVALID, f"{', '.join(judged.missing)}: is required")
        await job.record(
            replace(_finished(job, call, arguments), outcome="rejected", error=problem, rules=judged.rules)
        )
    elif judged.approvers:
        crowded = Problem(
            Code.RULE_REFUSED, "too many approvals wait", reason=said(Outcomes, job.language).too_many_approvals
        )
        requested = await approving.request(job, call, judged, granted)
        await job.record(requested or replace(_finished(job, call, arguments), outcome="rejected", error=crowded))
    elif await job.record(
        CallStarted(
            at=job.now, turn_id=job.turn.id, call_id=call.id, tool=call.tool, arguments=arguments, labels=labels
        )
    ):
        await job.record(await _make(job, toolbox, call, arguments))


async def recover(job: Job, toolbox: Toolbox, effect: Recover) -> None:
    call = effect.call
    arguments = job.transcript.turn.calls[call.id].arguments
    finished = await _make(job, toolbox, call, arguments) if call.repeatable else None
    # A second attempt that fails says nothing of the first.
    if finished is None or finished.outcome != "ok":
        finished = _unknown(job, call, arguments, "Turnout stopped before its result was recorded")
    await job.record(finished)


async def _make(job: Job, toolbox: Toolbox, call: CallRef, arguments: dict[str, Any]) -> CallFinished:
    attributes = {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": call.tool,
        "gen_ai.tool.call.id": call.id,
    }
    with telemetry.stage("execute_tool", call.tool, attributes) as span:
        try:
            returned = await _send(job, toolbox, call, arguments)
            finished = _finished(job, call, arguments, returned)
        except ToolError as error:
            if error.lost and call.writes:
                finished = _unknown(job, call, arguments, error.message)
            else:
                problem = Problem(error.code, error.message, reason=error.reason)
                finished = replace(_finished(job, call, arguments), outcome="failed", error=problem)
        if finished.error:
            telemetry.mark_failed(span, finished.error.code)
        if job.catalog.config.telemetry.content:
            for name, content in (("arguments", arguments), ("result", job.journal.masks.value(finished.result))):
                span.set_attribute(f"gen_ai.tool.call.{name}", json.dumps(content, ensure_ascii=False))
    telemetry.calls.add(1, {"gen_ai.tool.name": call.tool, "turnout.outcome": finished.outcome})
    return finished


async def _send(job: Job, toolbox: Toolbox, call: CallRef, arguments: dict[str, Any]) -> Returned:
    if call.tool not in job.permissions.tools:
        raise ToolError("this sender may no longer use that tool", Code.TOOL_NOT_PERMITTED)
    try:
        if call.writes:  # A turn's timeout never cuts off a write; the tool's own timeout bounds it.
            fence = partial(still_to_send, job, call.id)
            return await toolbox.run(call.tool, arguments, job.caller(call.id), before_send=fence)
        async with job.journal.clock.timeout(job.time_left):
            return await toolbox.run(call.tool, arguments, job.caller(call.id))
    except ToolError:
        raise
    except TimeoutError:
        raise ToolError(timeout_of(job.turn).message, Code.TURN_TIMEOUT, lost=True) from None
    except Exception as error:
        log.exception("calling %s failed", call.tool)
        raise ToolError(
            f"{type(error).__name__} was raised; the log has the details", lost=True, reason=None
        ) from error


def _finished(job: Job, call: CallRef, arguments: dict[str, Any], returned: Returned = _NOTHING) -> CallFinished:
    return CallFinished(
        at=job.now,
        turn_id=job.turn.id,
        call_id=call.id,
        tool=call.tool,
        outcome="ok",
        arguments=arguments,
        fingerprint=call.fingerprint,
        result=returned.value,
        accepted=returned.accepted,
        more=returned.more,
        spent=job.spent,
    )


def _unknown(job: Job, call: CallRef, arguments: dict[str, Any], cause: str) -> CallFinished:
    log.warning("the outcome of %s (call %s in session %r) is unknown; settle it", call.tool, call.id, job.session)
    problem = Problem(Code.TOOL_OUTCOME_UNKNOWN, f"{call.tool} may or may not have taken effect: {cause}")
    return replace(_finished(job, call, arguments), outcome="unknown", error=problem)
