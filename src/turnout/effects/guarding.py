"""Puts calls before the guard, and finds out what it needs to know."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace

from turnout.conversation import guard
from turnout.conversation.events import Proposal
from turnout.effects.job import Job
from turnout.records import Call
from turnout.tools.toolbox import Toolbox


def with_own_ids(calls: Sequence[Call]) -> list[Call]:
    """The id is also a call's Idempotency-Key and its confirmation's id, so it is ours and never the decider's."""
    return [replace(call, id=secrets.token_hex(16)) for call in calls]


async def judge(
    job: Job,
    toolbox: Toolbox,
    calls: Sequence[Call],
    *,
    offered: Collection[str] | None = None,
    unclear: Sequence[str] = (),
    confirmed: bool = False,
) -> tuple[Proposal, ...]:
    given = guard.Circumstances(
        job.catalog,
        job.permissions,
        lambda call: toolbox.identity(call.tool, job.caller(call.id)),
        job.transcript.turn,
        job.agent.max_batch,
        offered,
        unclear,
        confirmed,
    )
    judging, answer = guard.judge(calls, given), None
    try:
        while True:
            answer = await job.journal.store.unknown_fingerprints(judging.send(answer).fingerprint)
    except StopIteration as judged:
        return tuple(judged.value)
