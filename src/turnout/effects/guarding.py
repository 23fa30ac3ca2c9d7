"""Puts calls before the guard, and finds out what it needs to know."""

import logging
import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from turnout.catalog.rulebook import FactRead
from turnout.conversation import guard
from turnout.conversation.events import Proposal
from turnout.effects.job import Job
from turnout.errors import Code, ToolError
from turnout.records import Call, Sender
from turnout.tools.toolbox import Toolbox

log = logging.getLogger(__name__)


def with_own_ids(calls: Sequence[Call]) -> list[Call]:
    """The id is also a call's Idempotency-Key and its confirmation's id, so it is ours and never the decider's."""
    return [replace(call, id=secrets.token_hex(16)) for call in calls]


async def judge(
    job: Job,
    toolbox: Toolbox,
    calls: Sequence[Call],
    *,
    stage: guard.Stage = "proposed",
    offered: Collection[str] | None = None,
    unclear: Sequence[str] = (),
) -> tuple[Proposal, ...]:
    given = guard.Circumstances(
        job.catalog,
        job.permissions,
        Sender(job.turn.origin.sender, job.turn.origin.roles),
        lambda call: toolbox.identity(call.tool, job.caller(call.id)),
        job.transcript,
        job.moment,
        job.language,
        job.agent.max_batch,
        stage,
        offered,
        unclear,
    )
    judging = guard.judge(calls, given)
    try:
        need = next(judging)
        while True:
            try:
                answer = await _find_out(job, toolbox, need)
            except ToolError as error:
                need = judging.throw(error)
            else:
                need = judging.send(answer)
    except StopIteration as judged:
        return tuple(judged.value)


async def _find_out(job: Job, toolbox: Toolbox, need: guard.Need) -> Any:
    if not isinstance(need, FactRead):
        return await job.journal.store.unknown_fingerprints(need.fingerprint)
    try:
        async with job.journal.clock.timeout(job.time_left):
            return await toolbox.call(need.tool, need.arguments, job.caller(secrets.token_hex(16)), whole=True)
    except ToolError:
        raise
    except TimeoutError:
        raise ToolError("the turn ran out of time", Code.TURN_TIMEOUT) from None
    except Exception as error:
        log.exception("reading a fact from %s failed", need.tool)
        raise ToolError(type(error).__name__) from error
