"""The `Decide` effect: route, ask the decider, and put its calls before the guard."""

import logging
from dataclasses import replace

from turnout import telemetry
from turnout.clock import give_way
from turnout.conversation.events import Decided, Proposal, TurnFailed
from turnout.conversation.next_step import timeout_of
from turnout.conversation.results import Meta
from turnout.deciders.protocol import Decider
from turnout.effects import decider_input, guarding
from turnout.effects.job import Job
from turnout.errors import Code, ModelError, StorageError, TurnoutError
from turnout.records import Problem
from turnout.routing.router import Router
from turnout.tools.toolbox import Toolbox

log = logging.getLogger(__name__)


class Deciding:
    def __init__(self, router: Router, decider: Decider, toolbox: Toolbox) -> None:
        self._router, self._decider, self._toolbox = router, decider, toolbox

    async def decide(self, job: Job) -> Decided | TurnFailed:
        turn = job.turn
        if own := job.transcript.turn.received[0].call:
            judged = await guarding.judge(job, self._toolbox, guarding.with_own_ids([own]), confirmed=True)
            return Decided(at=job.now, turn_id=turn.id, step=turn.step, calls=judged)

        timings: dict[str, float] = {}
        routing, routed, meta = job.transcript.turn.routing, None, Meta(timings=timings)
        try:
            async with job.journal.clock.timeout(job.time_left):
                pending = await decider_input.pending_work(job)
                if routing is None:
                    with telemetry.stage("route", timings=timings):
                        routing, meta = await decider_input.route(job, self._router, pending, meta)
                    routed = routing
                    await give_way()
                with telemetry.stage("decide", timings=timings):
                    decision = await self._decider.decide(decider_input.context(job, self._router, routing, pending))
        except StorageError:
            raise
        except Exception as error:
            problem = (
                timeout_of(turn) if isinstance(error, TimeoutError) and job.time_left < 0.01 else problem_of(error)
            )
            if isinstance(error, ModelError):
                meta = replace(meta, model_calls=meta.model_calls + error.requests)
            return TurnFailed(at=job.now, turn_id=turn.id, step=turn.step, error=problem, routing=routed, meta=meta)

        await give_way()
        meta = Meta(
            model_calls=meta.model_calls + decision.model_calls,
            recall_calls=meta.recall_calls,
            input_tokens=meta.input_tokens + decision.input_tokens,
            output_tokens=meta.output_tokens + decision.output_tokens,
            timings=timings,
        )
        calls: tuple[Proposal, ...] = ()
        if decision.calls:
            with telemetry.stage("guard", timings=timings):
                proposed = guarding.with_own_ids(decision.calls)
                offered = decider_input.offered(job, routing, decision.also_offered)
                calls = await guarding.judge(job, self._toolbox, proposed, offered=offered, unclear=decision.unclear)
        asks = bool(calls or decision.options)
        draft = decision.reply if asks else decision.reply or decision.question
        if not (asks or draft or job.transcript.turn.calls or turn.unread):
            problem = Problem(Code.ROUTING_NO_MATCH, "no tool fits this message")
            return TurnFailed(at=job.now, turn_id=turn.id, step=turn.step, error=problem, routing=routed, meta=meta)
        return Decided(
            at=job.now,
            turn_id=turn.id,
            step=turn.step,
            spent=job.spent,
            calls=calls,
            draft=draft,
            question=decision.question,
            options=tuple(decision.options),
            drop_pending=decision.drop_pending,
            memo=decision.memo,
            routing=routed,
            meta=meta,
        )


def problem_of(error: Exception) -> Problem:
    """An unexpected error's own words go to the log only: they could hold anything."""
    if isinstance(error, TurnoutError):
        return Problem(error.code, error.message)
    log.error("a turn failed", exc_info=error)
    return Problem(Code.TURN_FAILED, f"{type(error).__name__} was raised; the log has the details")
