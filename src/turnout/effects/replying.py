"""The `Finish` effect: a turn's result and the words of its reply."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from opentelemetry import trace

from turnout import telemetry
from turnout.conversation.effects import Finish
from turnout.conversation.events import Decided, Proposal, Routing, TurnEnded, TurnFailed
from turnout.conversation.next_step import ids_of
from turnout.conversation.results import CallSummary, Confirmation, Meta, Result
from turnout.conversation.transcript import OpenTurn
from turnout.effects.job import Job
from turnout.errors import Code
from turnout.language.phrases import phrase
from turnout.records import Call, Problem
from turnout.replies import wording

log = logging.getLogger(__name__)


async def finish(job: Job, ending: Finish) -> None:
    turn = job.transcript.turn
    decided, asked = await job.behind(ending.ask) if ending.ask else (None, None)
    calls = list(turn.calls.values())
    if job.turn.held_back and (held := (await job.behind(job.turn.held_back))[1]):
        calls.insert(0, Call(held.tool, held.arguments, held.id, "skipped"))
    problem = _problem(job, ending, calls)
    try:
        reply = "\n".join(filter(None, _sentences(job, ending, calls, problem, decided, asked)))
    except Exception:
        log.exception("wording a reply failed")
        reply = wording.explain(Code.TURN_FAILED, job.language)
    chosen = [call.tool for call in calls if call.outcome != "rejected"]
    result = Result(
        status=ending.status,
        reply=reply or None,
        turn_id=job.turn.id,
        tool=asked.tool if asked else chosen[-1] if chosen else None,
        calls=[
            CallSummary(c.tool, c.arguments, c.outcome) for c in calls if c.outcome not in ("rejected", "held", None)
        ],
        missing=list(asked.missing) if asked and ending.status == "needs_input" else [],
        options=list(decided.options) if decided and ending.status == "needs_selection" else [],
        confirmation=_confirmation(job, asked) if asked and ending.status == "needs_confirmation" else None,
        error=problem,
        meta=_meta(job, turn),
        trace=_trace(turn) if any(message.debug for message in turn.received) else None,
        output=calls[0].result if job.turn.direct and calls else None,
    )
    ended = TurnEnded(
        at=job.now,
        turn_id=job.turn.id,
        message_ids=ids_of(job.turn.notes),
        result=result,
        language=job.language,
        address=job.turn.origin.address,
    )
    if await job.record(ended):
        telemetry.turns.add(1, {"turnout.status": result.status})
        trace.get_current_span().set_attribute("turnout.status", result.status)
        if problem:
            telemetry.mark_failed(trace.get_current_span(), problem.code)


def _problem(job: Job, ending: Finish, calls: list[Call]) -> Problem | None:
    problems = [call.error for call in calls if call.error]
    failure = job.turn.failure
    if ending.status == "interrupted" and failure != Code.TOOL_OUTCOME_UNKNOWN:
        return None
    if failure:
        problems += [step.error for step in job.transcript.turn.steps if isinstance(step, TurnFailed)]
        return next(problem for problem in reversed(problems) if problem.code == failure)
    if ending.notice in ("expired", "closed"):
        return Problem(Code.CONFIRMATION_EXPIRED, "that confirmation has expired, or was already answered")
    return problems[-1] if problems and job.turn.trouble else None


def _sentences(
    job: Job,
    ending: Finish,
    calls: list[Call],
    problem: Problem | None,
    decided: Decided | None,
    asked: Proposal | None,
) -> Iterator[str | None]:
    language, tools = job.language, job.catalog.tools
    cut_short = ending.status == "interrupted" or job.turn.failure
    draft = None if cut_short else job.transcript.turn.draft
    yield draft
    # With no decider's words to say so, a write that happened, or may have, is reported in fixed ones.
    writes = [call for call in calls if call.tool in tools and tools[call.tool].effect == "write"]
    for call in () if draft else writes:
        if call.outcome == "ok" or call.outcome == "unknown":
            yield wording.report_write(tools[call.tool], call.arguments, call.outcome, language)
    if ending.status == "interrupted":
        return
    if problem and problem.code == Code.TOOL_OUTCOME_UNKNOWN:
        yield None if any(call.outcome == "unknown" for call in calls) else phrase("already_unknown", language)
    elif ending.notice == "closed":
        yield phrase("confirmation_closed", language)
    elif problem and not draft and any(call.outcome == "ok" for call in writes):
        yield phrase("error_after_write", language)  # "Please try again" would invite a second write.
    elif problem and not draft:
        yield wording.explain(problem.code, language)
    elif ending.notice in ("declined", "objection") and not draft:
        yield phrase("declined" if ending.notice == "declined" else "withdrawn", language)

    if decided and ending.status == "needs_selection":
        yield wording.ask_selection(decided.options, language, decided.question)
    elif decided and asked and ending.status == "needs_input":
        yield decided.question or wording.ask_missing(tools[asked.tool], asked.missing, language)
    elif asked:  # Never in the decider's words: the person must see exactly what a yes would run.
        yield wording.ask_confirmation(tools[asked.tool], asked.arguments, language)


def _confirmation(job: Job, call: Proposal) -> Confirmation:
    standing = job.state.work_of(job.turn.origin).question
    asked_again = standing and standing.call.id == call.id
    expires_at = standing.expires_at if standing and asked_again else job.now + job.turn.budget.confirmation_ttl
    return Confirmation(call.id, call.tool, call.arguments, datetime.fromtimestamp(expires_at, UTC))


def _meta(job: Job, turn: OpenTurn) -> Meta:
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
        timings={name: round(ms, 3) for name, ms in {**timings, "tools": turn.tool_ms, "total": total}.items()},
    )


def _trace(turn: OpenTurn) -> dict[str, Any]:
    route = next((step.routing for step in reversed(turn.steps) if step.routing), Routing((), (), ()))
    columns = ("tool", "score", "confidence", "lexical", "reason")
    candidates = [dict(zip(columns, candidate, strict=True)) for candidate in route.candidates]
    judged = [call for step in turn.steps if isinstance(step, Decided) for call in step.calls]
    guard = [
        {
            "tool": call.tool,
            "arguments": call.arguments,
            "judgement": call.judgement,
            "missing": list(call.missing),
            "problem": call.problem and asdict(call.problem),
        }
        for call in judged
    ]
    return {"services": {}, "denied": {}, "notes": [], **(route.trace or {}), "candidates": candidates, "guard": guard}
