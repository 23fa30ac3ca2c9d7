"""The `Finish` effect: a turn's result."""

import logging
from collections import Counter
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from turnout.conversation.consent.rules import open_asks
from turnout.conversation.effects import Finish
from turnout.conversation.events import (
    ApprovalAnswered,
    ConfirmationWithdrawn,
    HandoffOpened,
    Proposal,
    TurnEnded,
    TurnFailed,
)
from turnout.conversation.next_step import ids_of
from turnout.conversation.results import CallSummary, Confirmation, Meta, Result, Source
from turnout.conversation.trace import trace_of
from turnout.effects.job import Job
from turnout.effects.sentences import Reply
from turnout.errors import RULED_OUT, Code
from turnout.records import Call, Problem
from turnout.replies import wording
from turnout.replies.direction import in_reading_order

log = logging.getLogger(__name__)


async def finish(job: Job, ending: Finish) -> TurnEnded | ConfirmationWithdrawn:
    turn = job.transcript.turn
    decided, asked = await job.behind(ending.ask) if ending.ask else (None, None)
    if asked and asked.tool not in job.catalog.tools:
        return ConfirmationWithdrawn(at=job.now, turn_id=job.turn.id, call_id=asked.id, reason="unavailable")
    calls = list(turn.calls.values())
    if job.turn.held_back and (held := (await job.behind(job.turn.held_back))[1]):
        calls.insert(0, Call(held.tool, held.arguments, held.id, "skipped"))
    problem = await _refusal(job) or _problem(job, ending, calls)
    subject, someone_comes = await job.errands_call(), _next_opening(job) if ending.handoff else None
    try:
        sentences = Reply(job, ending, calls, problem, decided, asked, subject, someone_comes).sentences()
        reply = in_reading_order("\n".join(filter(None, sentences)))
    except Exception:
        log.exception("wording a reply failed")
        reply = wording.explain(Code.TURN_FAILED, job.language)
    # A call that a rule stopped was rightly chosen, unlike one that the rest of the guard rejected.
    chosen = [call for call in calls if call.outcome != "rejected" or (call.error and call.error.code in RULED_OUT)]
    aside = ending.status in ("completed", "error", "needs_approval")
    about = (chosen[-1] if chosen else subject) if aside or not asked else asked
    if aside and job.turn.missed:  # A lookup that only tried to understand the message served no request.
        about = None
    gives_output = job.turn.direct or any(message.as_model for message in turn.received)
    result = Result(
        status=ending.status,
        reply=reply or None,
        turn_id=job.turn.id,
        tool=about.tool if about else None,
        calls=[
            CallSummary(c.tool, c.arguments, c.outcome) for c in calls if c.outcome not in ("rejected", "held", None)
        ],
        missing=list(asked.missing) if asked and ending.status == "needs_input" else [],
        options=list(decided.options) if decided and ending.status == "needs_selection" else [],
        confirmation=_confirmation(job, asked) if asked and ending.ask and ending.ask.kind == "confirmation" else None,
        error=problem,
        meta=_meta(job),
        trace=trace_of(turn) if turn.debug else None,
        output=calls[-1].result if gives_output and calls else None,
        sources=_sources(job, calls),
        approvals=list(turn.approvals),
    )
    return TurnEnded(
        at=job.now,
        turn_id=job.turn.id,
        message_ids=ids_of(job.turn.notes),
        result=result,
        language=job.language,
        address=job.turn.origin.address,
        handoff=await _handoff(job, ending.handoff, someone_comes) if ending.handoff else None,
    )


def _problem(job: Job, ending: Finish, calls: list[Call]) -> Problem | None:
    problems = [call.error for call in calls if call.error and call.outcome != "held"]
    failure = job.turn.failure
    if ending.status in ("interrupted", "handed_off") and failure != Code.TOOL_OUTCOME_UNKNOWN:
        return None
    if failure:
        problems += [step.error for step in job.transcript.turn.steps if isinstance(step, TurnFailed)]
        return next(problem for problem in reversed(problems) if problem.code == failure)
    if ending.notice in ("expired", "closed"):
        return Problem(Code.CONFIRMATION_EXPIRED, "that confirmation has expired, or was already answered")
    if problems and job.turn.trouble:
        return problems[-1]
    return job.transcript.unreadable.get(job.turn.notes[0].id) if ending.status == "error" and job.turn.notes else None


async def _refusal(job: Job) -> Problem | None:
    errand = job.turn.errand
    if errand is None or errand.kind not in ("rejected", "expired"):
        return None
    answer = await job.journal.event(job.session, errand.seq)
    reason = answer.reason if isinstance(answer, ApprovalAnswered) else None
    return Problem(
        Code.APPROVAL_REFUSED,
        f"the approval was {errand.kind}" if errand.kind == "rejected" else "the approval expired (approval_ttl)",
        reason=reason,
    )


def _confirmation(job: Job, call: Proposal) -> Confirmation:
    standing = job.state.work_of(job.turn.origin).question
    asked_again = standing and standing.call.id == call.id
    expires_at = standing.expires_at if standing and asked_again else job.now + job.turn.budget.confirmation_ttl
    return Confirmation(call.id, call.tool, call.arguments, datetime.fromtimestamp(expires_at, UTC))


def _next_opening(job: Job) -> datetime | None:
    """In the session's zone. None while someone is there."""
    config = job.catalog.config
    if not (config.handoff and config.handoff.hours):
        return None
    here = job.moment.astimezone(ZoneInfo(config.timezone))
    opens = config.handoff.hours.next_open(here)
    return opens.astimezone(job.moment.tzinfo) if opens > here else None


async def _handoff(job: Job, reason: str, someone_comes: datetime | None) -> HandoffOpened | None:
    if someone_comes and job.state.handoff:
        return None  # It is listed already.
    work, config = job.state.work_of(job.turn.origin), job.catalog.config.handoff
    proposals = [(await job.behind(ask))[1] for ask in [*job.turn.asks, *open_asks(work, job.now), *work.queue]]
    gathered = tuple(Call(call.tool, call.arguments, call.id, labels=call.labels) for call in proposals if call)
    timeout = config.timeout if config and not someone_comes else None
    return HandoffOpened(job.turn.origin.sender, reason, not someone_comes, timeout, gathered)


def _sources(job: Job, calls: list[Call]) -> list[Source]:
    """The passages that the reply quotes. A model puts them in its own words, so all that it read are given."""
    tools, turn = job.catalog.tools, job.transcript.turn
    searches = (c for c in calls if c.outcome == "ok" and c.tool in tools and tools[c.tool].kind == "documents")
    found = [Source(one["document"], one["title"], one["passage"]) for c in searches for one in c.result["sources"]]
    if not (found and turn.draft):
        return []
    quoted = [source for source in found if source.passage in turn.draft]
    return list(dict.fromkeys(quoted or (found if turn.steps[-1].meta.model_calls else [])))


def _meta(job: Job) -> Meta:
    turn = job.transcript.turn
    parts = [step.meta for step in turn.steps]
    timings: Counter[str] = Counter()
    for part in parts:
        timings.update(part.timings)
    total = job.spent * 1000
    return Meta(
        model_calls=sum(part.model_calls for part in parts),
        recall_calls=sum(part.recall_calls for part in parts),
        input_tokens=sum(part.input_tokens for part in parts),
        output_tokens=sum(part.output_tokens for part in parts),
        cached_tokens=sum(part.cached_tokens for part in parts),
        timings={name: round(ms, 3) for name, ms in {**timings, "tools": turn.tool_ms, "total": total}.items()},
    )
