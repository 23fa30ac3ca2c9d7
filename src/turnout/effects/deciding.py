"""The `Decide` and `Review` effects: route, ask the decider, and put its calls before the guard."""

import logging
import secrets
from collections.abc import Sequence
from dataclasses import replace

from turnout import telemetry
from turnout.clock import give_way
from turnout.conversation import guard
from turnout.conversation.consent.meaning import amends
from turnout.conversation.effects import Review
from turnout.conversation.events import Decided, MessagesReviewed, Proposal, Routing, TurnFailed
from turnout.conversation.next_step import timeout_of
from turnout.conversation.results import Meta
from turnout.conversation.transcript import as_message
from turnout.deciders.protocol import Decider
from turnout.effects import decider_input
from turnout.effects.calling import with_twin_check
from turnout.effects.job import Job
from turnout.errors import Code, ModelError, StorageError, TurnoutError
from turnout.records import Call, Problem
from turnout.routing.router import Router
from turnout.tools.toolbox import Toolbox

log = logging.getLogger(__name__)


class Deciding:
    def __init__(self, router: Router, decider: Decider, toolbox: Toolbox) -> None:
        self._router, self._decider, self._toolbox = router, decider, toolbox

    async def decide(self, job: Job) -> Decided | TurnFailed:
        turn = job.turn
        if own := job.transcript.turn.received[0].call:
            judged = await self._judge(job, own, confirmed=True)
            return Decided(at=job.now, turn_id=turn.id, step=turn.step, calls=(judged,))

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
        proposed = guard.without_repeats(decision.calls, job.transcript.turn)
        asks = bool(proposed or decision.options)
        draft = decision.reply if asks else decision.reply or decision.question
        if not (asks or draft or job.transcript.turn.calls or turn.unread):
            problem = Problem(Code.ROUTING_NO_MATCH, "no tool fits this message")
            return TurnFailed(at=job.now, turn_id=turn.id, step=turn.step, error=problem, routing=routed, meta=meta)
        calls = await self._judge_all(job, proposed, decision.unclear, routing, timings) if proposed else ()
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

    async def review(self, job: Job, effect: Review) -> MessagesReviewed:
        """Judged with no model, so that a confirmed write never waits on one, whichever decider is in use."""
        messages = [as_message(job.transcript.messages[name]) for name in effect.message_ids]
        _, proposal = await job.behind(effect.ask)
        tool = job.catalog.tools.get(effect.call.tool)
        objection = tool is None or proposal is None
        for message in messages:
            if tool and proposal and not objection:
                route = await self._router.route(message.text, permitted=job.permissions, use_model=False)
                ranked = [(found.tool, found.confidence) for found in route.candidates]
                objection = amends(tool, Call(tool.id, proposal.arguments), message, ranked)
        return MessagesReviewed(
            at=job.now, turn_id=job.turn.id, call_id=effect.call.id, message_ids=effect.message_ids, objection=objection
        )

    async def _judge_all(
        self, job: Job, calls: Sequence[Call], unclear: Sequence[str], routing: Routing, timings: dict[str, float]
    ) -> tuple[Proposal, ...]:
        offered = decider_input.offered(job, routing)
        most = decider_input.agent_of(job).max_batch
        proposals = []
        with telemetry.stage("guard", timings=timings):
            for index, call in enumerate(calls):
                proposal = await self._judge(job, call, offered=offered, unclear=() if index else unclear)
                proposals.append(proposal if index < most else guard.refuse_surplus(proposal, most))
        return tuple(proposals)

    async def _judge(
        self,
        job: Job,
        call: Call,
        *,
        offered: set[str] | None = None,
        unclear: Sequence[str] = (),
        confirmed: bool = False,
    ) -> Proposal:
        # The id is also the call's Idempotency-Key and its confirmation's id, so it is ours and never the model's.
        call = Call(call.tool, call.arguments, secrets.token_hex(16))
        judged = guard.judge(call, job.catalog, job.permissions, offered=offered, unclear=unclear, confirmed=confirmed)
        return await with_twin_check(job, self._toolbox, judged)


def problem_of(error: Exception) -> Problem:
    """An unexpected error's own words go to the log only: they could hold anything."""
    if isinstance(error, TurnoutError):
        return Problem(error.code, error.message)
    log.error("a turn failed", exc_info=error)
    return Problem(Code.TURN_FAILED, f"{type(error).__name__} was raised; the log has the details")
