"""A copy of a customer's session for the playground, which can go on from the question that they were last asked."""

import secrets
from dataclasses import replace

from turnout.conversation.consent.rules import open_asks
from turnout.conversation.events import Decided, Event, Forked, MessageReceived, Settings, TurnEnded
from turnout.conversation.machine import advance
from turnout.conversation.policy import Policy
from turnout.conversation.results import Meta
from turnout.conversation.state import State
from turnout.conversation.transcript import Transcript, calls_of
from turnout.runtime.runtime import Runtime
from turnout.storage.store import Store

PLAYGROUND = "playground:"


async def fork_to_playground(runtime: Runtime, session: str) -> str:
    journal, fork = runtime.parts.journal, PLAYGROUND + secrets.token_hex(6)
    state, transcript = await journal.view(session)
    history, ended = tuple(transcript.history), transcript.last_ended
    asking = await _asking(journal.store, session, state, transcript, journal.clock.now())
    if not (asking and ended):
        return await runtime.fork(session, fork)
    if history and history[-1].reply == ended.result.reply and all(c.outcome == "held" for c in calls_of(history[-1])):
        history = history[:-1]  # The asking stands for it. A turn that also made calls stays, for their results.
    forked = Forked(
        at=journal.clock.now(),
        parent=session,
        settings=Settings(state.settings.queue_mode, state.settings.timezone),
        language=state.language,
        services=state.active_services,
        history=history,
    )
    empty = State(secrets.token_hex(8))
    after, events = _asked_again(empty, forked, *asking, ended)
    if after.busy:  # The turn asked more than one thing, and one decision does not give its reply.
        return await runtime.fork(session, fork)
    await journal.store.append(fork, empty, after, events)
    return fork


async def _asking(
    store: Store, session: str, state: State, transcript: Transcript, now: float
) -> tuple[MessageReceived, Decided] | None:
    """The last turn's message, and the decision behind the question that it left open."""
    ended = transcript.last_ended
    stored = await store.message(session, ended.message_ids[-1]) if ended and ended.message_ids else None
    message = await store.event(session, stored.seq) if stored else None
    if not (ended and isinstance(message, MessageReceived) and message.sender.id in state.work):
        return None
    asks = open_asks(state.work[message.sender.id], now)
    kind = "confirmation" if ended.result.confirmation else ended.result.status.removeprefix("needs_")
    ask = next((ask for ask in asks if ask.kind == kind), None)
    decided = await store.event(session, ask.seq) if ask else None
    if not (ask and isinstance(decided, Decided)):
        return None
    return message, replace(decided, calls=tuple(c for c in decided.calls if ask.call and c.id == ask.call.id))


def _asked_again(
    state: State, forked: Forked, message: MessageReceived, decided: Decided, ended: TurnEnded
) -> tuple[State, list[Event]]:
    """Puts one turn through the state machine. It has no address, so nothing reaches the customer.

    The call keeps its id, which is its Idempotency-Key, so a back end can tell if both sessions confirm it.
    """
    now, result, turn_id = forked.at, ended.result, f"{state.epoch}-1"
    status = "needs_confirmation" if result.confirmation else result.status
    tool = result.confirmation.tool if result.confirmation else result.tool
    result = replace(result, turn_id=turn_id, status=status, tool=tool, calls=[], error=None, meta=Meta())
    plain = replace(message, address=None, answer=None, reply_to=None, takes_back=None, attachments=())
    events: list[Event] = []
    for event in (
        forked,
        replace(plain, at=now, policy=Policy()),
        replace(decided, at=now, turn_id=turn_id, step=0, spent=0, meta=Meta()),
        replace(ended, at=now, turn_id=turn_id, message_ids=(message.message_id,), result=result, address=None),
    ):
        state, more = advance(state, event, now)
        events += more
    return state, events
