"""Performs what the state machine asks for. Both hosts use it; they differ only in how they schedule it."""

from contextlib import AbstractContextManager
from functools import partial

from opentelemetry import trace
from opentelemetry.trace import Span

from turnout import telemetry
from turnout.conversation.effects import Decide, Effect, Finish, Read, Recover, Review, Transcribe, Write
from turnout.conversation.events import Event, TurnEnded, TurnFailed
from turnout.conversation.machine import next_effect
from turnout.conversation.state import RunningTurn, State
from turnout.conversation.transcript import Transcript
from turnout.deciders.protocol import Decider
from turnout.effects import calling, replying, reviewing
from turnout.effects.deciding import Deciding, problem_of
from turnout.effects.job import Job
from turnout.effects.transcribing import Media, transcribe
from turnout.errors import StorageError
from turnout.routing.router import Router
from turnout.storage.journal import Journal
from turnout.tools.toolbox import Toolbox


class Worker:
    def __init__(self, journal: Journal, toolbox: Toolbox, router: Router, decider: Decider, media: Media) -> None:
        self._journal, self._toolbox, self._router, self._media = journal, toolbox, router, media
        self._deciding = Deciding(router, decider, toolbox)

    async def perform(self, session: str, state: State, transcript: Transcript, effect: Effect) -> None:
        """Returns once the effect's events are recorded, or were refused because the session has moved on.

        A session's effects are performed one at a time. Only StorageError escapes, and then it is safe to look at
        the session again and perform whatever is pending.
        """
        turn = state.turn
        if turn is None:
            await self._journal.record(session, None)
            return
        began = self._journal.clock.monotonic()
        job = Job(self._journal, self._toolbox.catalog, session, state, turn, transcript, began)
        try:
            match effect:
                case Decide():
                    _count(await job.record(await self._deciding.decide(job), partial(_reply_at_once, job)))
                case Transcribe():
                    await job.record(await transcribe(job, effect, self._media))
                case Review():
                    await job.record(await reviewing.review(job, self._router, effect))
                case Read():
                    await calling.read(job, self._toolbox, effect)
                case Write():
                    await calling.write(job, self._toolbox, effect)
                case Recover():
                    await calling.recover(job, self._toolbox, effect)
                case Finish():
                    _count(await job.record(await replying.finish(job, effect)))
        except StorageError:
            raise
        except Exception as error:
            # Whatever went wrong ends this turn and no more. If even that is refused, the host backs off.
            if not await job.record(TurnFailed(at=job.now, turn_id=turn.id, step=turn.step, error=problem_of(error))):
                raise


async def _reply_at_once(deciding: Job, state: State, transcript: Transcript) -> Event | None:
    """A turn's last decision and its reply share a commit."""
    ending = next_effect(state)
    if not (state.turn and isinstance(ending, Finish)):
        return None
    journal = deciding.journal
    job = Job(journal, deciding.catalog, deciding.session, state, state.turn, transcript, journal.clock.monotonic())
    return await replying.finish(job, ending)


def _count(stored: list[Event]) -> None:
    for result in (event.result for event in stored if isinstance(event, TurnEnded)):
        telemetry.turns.add(1, {"turnout.status": result.status})
        trace.get_current_span().set_attribute("turnout.status", result.status)
        if result.error:
            telemetry.mark_failed(trace.get_current_span(), result.error.code)


def turn_span(session: str, turn: RunningTurn) -> AbstractContextManager[Span]:
    attributes = {
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.agent.name": turn.origin.agent,
        "gen_ai.conversation.id": session,
        "turnout.turn.id": turn.id,
    }
    return telemetry.stage("invoke_agent", turn.origin.agent, attributes)
