"""The `Decide` effect: route, ask the decider, and put its calls before the guard."""

import logging
from dataclasses import replace

from turnout import telemetry
from turnout.clock import give_way
from turnout.conversation.events import Decided, Proposal, TurnFailed
from turnout.conversation.next_step import timeout_of
from turnout.conversation.results import Meta
from turnout.deciders.lookups.decider import DependentDecider
from turnout.deciders.protocol import Decider, Decision
from turnout.deciders.relay import RelayDecider
from turnout.effects import guarding
from turnout.effects.decider_input import DeciderInput
from turnout.effects.job import Job
from turnout.errors import Code, ModelError, StorageError, TurnoutError
from turnout.records import Problem
from turnout.routing.router import Router
from turnout.tools.toolbox import Toolbox

log = logging.getLogger(__name__)
_NOTHING_USED = Meta()


class Deciding:
    def __init__(self, router: Router, decider: Decider, toolbox: Toolbox) -> None:
        self._router, self._decider, self._toolbox = router, decider, toolbox

    async def decide(self, job: Job) -> Decided | TurnFailed:
        turn, first = job.turn, job.transcript.turn.received[0]
        if first.call and not first.as_model:
            judged = await guarding.judge(job, self._toolbox, guarding.with_own_ids([first.call]), stage="invoked")
            return Decided(at=job.now, turn_id=turn.id, step=turn.step, calls=judged)

        decider = DependentDecider(RelayDecider(first.call)) if first.as_model else self._decider
        given = DeciderInput(job, self._router, self._toolbox, self._decider)
        timings: dict[str, float] = {}
        meta = _NOTHING_USED
        try:
            async with job.journal.clock.timeout(job.time_left):
                await given.read_pending_work()
                if job.transcript.turn.routing is None:
                    with telemetry.stage("route", timings=timings):
                        meta = await given.route()
                    await give_way()
                with telemetry.stage("decide", timings=timings):
                    decision = await decider.decide(given.context())
        except StorageError:
            raise
        except Exception as error:
            timed_out = isinstance(error, TimeoutError) and job.time_left < 0.01
            requests = error.requests if isinstance(error, ModelError) else 0
            meta = replace(meta, model_calls=meta.model_calls + requests, timings=timings)
            return _failed(job, given, timeout_of(turn) if timed_out else problem_of(error), meta)

        await give_way()
        meta = Meta(
            model_calls=meta.model_calls + decision.model_calls,
            recall_calls=meta.recall_calls,
            input_tokens=meta.input_tokens + decision.input_tokens,
            output_tokens=meta.output_tokens + decision.output_tokens,
            cached_tokens=decision.cached_tokens,
            timings=timings,
        )
        if _is_empty(decision) and not (job.transcript.turn.calls or turn.unread):
            return _failed(job, given, Problem(Code.ROUTING_NO_MATCH, "no tool fits this message"), meta)
        calls: tuple[Proposal, ...] = ()
        if decision.calls:
            with telemetry.stage("guard", timings=timings):
                proposed, offered = guarding.with_own_ids(decision.calls), given.offered(decision.also_offered)
                calls = await guarding.judge(job, self._toolbox, proposed, offered=offered, unclear=decision.unclear)
        return Decided(
            at=job.now,
            turn_id=turn.id,
            step=turn.step,
            spent=job.spent,
            calls=calls,
            draft=decision.reply if calls or decision.options else decision.reply or decision.question,
            question=decision.question,
            options=tuple(decision.options),
            drop_pending=decision.drop_pending,
            asks_again=decision.asks_again,
            hand_off=decision.hand_off,
            missed=decision.missed,
            memo=decision.memo,
            routing=given.new_routing,
            meta=meta,
        )


def _is_empty(decision: Decision) -> bool:
    words = decision.reply or decision.question or decision.asks_again
    return not (decision.calls or decision.options or words or decision.hand_off)


def _failed(job: Job, given: DeciderInput, problem: Problem, meta: Meta) -> TurnFailed:
    turn = job.turn
    return TurnFailed(at=job.now, turn_id=turn.id, step=turn.step, error=problem, routing=given.new_routing, meta=meta)


def problem_of(error: Exception) -> Problem:
    """An unexpected error's own words go to the log only: they could hold anything."""
    if isinstance(error, TurnoutError):
        return Problem(error.code, error.message)
    log.error("a turn failed", exc_info=error)
    return Problem(Code.TURN_FAILED, f"{type(error).__name__} was raised; the log has the details")
