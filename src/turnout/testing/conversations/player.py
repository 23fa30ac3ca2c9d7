"""Plays conversations through one real runtime, each in a session of its own."""

import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Literal
from zoneinfo import ZoneInfo

from anyio.from_thread import BlockingPortal, start_blocking_portal

from turnout.catalog import Source, load_config
from turnout.catalog.loading import Loaded
from turnout.conversation.events import ApprovalRequested, CallFinished, Decided, Said, TurnEnded
from turnout.errors import RequestError, ToolError
from turnout.records import Call, Sender
from turnout.runtime.runtime import Runtime
from turnout.testing.clock import ManualClock
from turnout.testing.conversations.differences import (
    Exchange,
    turn_differences,
    unequal,
    unknown_names,
    write_differences,
)
from turnout.testing.conversations.outcome import Played
from turnout.testing.conversations.script import Conversation, Person, Step, Stub
from turnout.tools.calls import Dispatch, StandIn


@dataclass
class _Backend:
    """Answers for every tool, from the conversation that is being played."""

    results: dict[str, Any] = field(default_factory=dict)
    stubs: list[Stub] = field(default_factory=list)
    unanswered: list[str] = field(default_factory=list)

    async def send(self, call: Dispatch) -> Any:
        tool = call.tool.id
        fitting = (stub for stub in self.stubs if stub.tool == tool)
        stub = next((stub for stub in fitting if not unequal(stub.arguments or {}, call.arguments)), None)
        if stub and (stub.error or stub.lost):
            raise ToolError(stub.error or "The tool's answer was lost.", lost=stub.lost)
        if not stub and tool not in self.results:
            self.unanswered.append(tool)
        call.accepted = True
        return deepcopy(stub.result if stub else self.results.get(tool))


class Player:
    """Plays one conversation at a time, since they share a clock."""

    def __init__(self, runtime: Runtime, clock: ManualClock, backend: _Backend) -> None:
        self._runtime, self._clock, self._backend = runtime, clock, backend
        self._sessions = (f"test-{number}" for number in count(1))

    async def play(self, conversation: Conversation) -> Played:
        played, session, began = Played(conversation), next(self._sessions), time.perf_counter()
        try:
            played.difference = await self._first_difference(session, played)
        finally:
            for write in await self._runtime.unknown_writes():  # It would block an equal one in a later conversation.
                await self._runtime.settle(write.id, "failed")
            await self._runtime.erase(session)
        played.seconds = time.perf_counter() - began
        return played

    async def _first_difference(self, session: str, played: Played) -> str | None:
        conversation, catalog = played.conversation, self._runtime.parts.catalog
        if unknown := next(unknown_names(conversation, catalog), None):
            return unknown
        now = conversation.now
        start = now.replace(tzinfo=now.tzinfo or ZoneInfo(catalog.config.timezone)).timestamp() if now else time.time()
        self._clock.advance(start - self._clock.now())
        self._backend.results, self._backend.stubs = dict(conversation.results), conversation.stubs
        # Each message waits for its answer, so there is nothing to debounce.
        await self._runtime.update_session(session, queue_mode="followup")
        for number, step in enumerate(conversation.turns, 1):
            try:
                exchange = await self._take_turn(session, conversation, step)
            except RequestError as error:
                return f"turn {number}: {error.message}"
            played.exchanges.append(exchange)
            played.writes += (call for call in exchange.calls if catalog.tools[call.tool].effect == "write")
            if difference := next(turn_differences(step.expect, exchange), None):
                return f"turn {number}: {difference}"
        if conversation.writes is None:
            return None
        return next(write_differences(conversation.writes, played.writes), None)

    async def _take_turn(self, session: str, conversation: Conversation, step: Step) -> Exchange:
        journal = self._runtime.parts.journal
        before = (await journal.state(session)).seq
        self._backend.results |= step.results
        self._backend.unanswered.clear()
        exchange = Exchange(await self._act(session, conversation, step))
        await self._settle(session)
        exchange.approvals = [approval.role for approval in await self._runtime.approvals()]
        for _, event in await journal.store.events(session, before):
            match event:
                case Decided():
                    exchange.proposed += (Call(call.tool, call.arguments) for call in event.calls)
                case ApprovalRequested():
                    exchange.proposed.append(Call(event.tool, event.arguments))
                case CallFinished(outcome="rejected") if event.arguments is not None:
                    exchange.proposed.append(Call(event.tool, event.arguments))
                case CallFinished(outcome="ok" | "failed" | "unknown"):
                    exchange.calls.append(Call(event.tool, event.arguments or {}, outcome=event.outcome))
                case TurnEnded():
                    exchange.result = event.result
                    exchange.replies += filter(None, [event.result.reply])
                case Said(by="assistant"):
                    exchange.replies.append(event.text)
        exchange.notes += (f"{tool} is not in results, so it answered null" for tool in self._backend.unanswered)
        return exchange

    async def _act(self, session: str, conversation: Conversation, step: Step) -> str:
        """Returns what was done, as the transcript shows it."""
        runtime = self._runtime
        if step.wait:
            self._clock.advance(step.wait)
            return f"({step.wait:g} seconds pass)"
        self._clock.advance(1)  # An answer is written after its question.
        if step.say is not None:
            person = step.sender or conversation.sender
            await runtime.send(session, step.say, sender=Sender(person.id, person.roles), agent=conversation.agent)
            return f"{person.id}> {step.say}"
        if person_who_answers := step.approve or step.reject:
            return await self._answer_approval(person_who_answers, step)
        if step.hand_back:
            await runtime.update_session(session, paused=False)
            return "(the operator hands back)"
        by: Literal["application", "operator"] = "operator" if step.operator else "application"
        await runtime.say(session, text := step.operator or step.application or "", by=by)
        return f"{by}> {text}"

    async def _answer_approval(self, person: Person, step: Step) -> str:
        waiting = await self._runtime.approvals()
        if not waiting:
            raise RequestError("no approval is waiting")
        approval = next((approval for approval in waiting if approval.role in person.roles), waiting[0])
        by = Sender(person.id, person.roles or [approval.role])
        if step.approve:
            await self._runtime.approve(approval.id, by=by)
        else:
            await self._runtime.reject(approval.id, by=by, reason=step.reason)
        return f"({person.id} {'approves' if step.approve else 'rejects'} as {approval.role})"

    async def _settle(self, session: str) -> None:
        """Waits for the turns that an action has started, and for those that the time has."""
        journal = self._runtime.parts.journal
        await journal.record(session, None)
        await self._runtime.parts.host.wake(session)
        with journal.watch(session) as changed:
            while (await journal.state(session)).busy:
                await changed.wait()
                changed.clear()


@asynccontextmanager
async def open_player(config: Source, *, live: bool = False, **options: Any) -> AsyncIterator[Player]:
    clock, backend = ManualClock(), _Backend()
    options |= {"clock": clock, "channels": None, "database": None, "temporal": None}
    if not live:
        options |= {"tools": [*options.get("tools", ()), StandIn(backend.send)], "credentials": None}
    async with Runtime.open(_kept_apart(load_config(config, for_calls=live)), **options) as runtime:
        yield Player(runtime, clock, backend)


def _kept_apart(loaded: Loaded) -> Loaded:
    """A test writes to no customer and no operator, even when its tools are live."""
    limits = loaded.config.limits.model_copy(update={"messages_per_minute": None})  # Its clock hardly moves.
    off: dict[str, Any] = {"channels": {}, "notify": None, "transcription": None, "limits": limits}
    return replace(loaded, config=loaded.config.model_copy(update=off))


class BlockingPlayer:
    def __init__(self, portal: BlockingPortal, player: Player) -> None:
        self._portal, self._player = portal, player

    def check(self, conversation: Conversation) -> None:
        """Plays it. Raises AssertionError, with the transcript and the first difference, if it fails."""
        __tracebackhide__ = True
        played = self._portal.call(self._player.play, conversation)
        if played.difference:
            raise AssertionError(f"{played.title}\n{played.explanation()}")


@contextmanager
def conversation_player(config: Source, *, live: bool = False, **options: Any) -> Iterator[BlockingPlayer]:
    """Loads the assistant once, for a test fixture. `options` are those of `Runtime.open`, such as `tools`."""
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(open_player(config, live=live, **options)) as player,
    ):
        yield BlockingPlayer(portal, player)
