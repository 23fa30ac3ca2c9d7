"""One effect's view of its turn."""

import asyncio
import logging
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from turnout.catalog import Catalog, Permissions
from turnout.catalog.config import AgentConfig
from turnout.clock import give_way
from turnout.conversation.events import ApprovalRequested, Decided, Event, Proposal
from turnout.conversation.state import Ask, RunningTurn, State
from turnout.conversation.transcript import Transcript
from turnout.errors import StorageError
from turnout.language import Language
from turnout.records import Call
from turnout.storage.journal import FollowUp, Journal
from turnout.tools.toolbox import Caller

log = logging.getLogger(__name__)
_KEEP_TRYING_SECONDS = (0.05, 0.2, 0.5, *[1] * 30)


@dataclass(slots=True)
class Job:
    journal: Journal
    catalog: Catalog
    session: str
    state: State
    turn: RunningTurn
    transcript: Transcript
    began: float
    """By the monotonic clock."""
    permissions: Permissions = field(init=False)

    def __post_init__(self) -> None:
        self.permissions = self.catalog.permissions(self.turn.origin.roles, self.turn.origin.agent)

    @property
    def now(self) -> float:
        return self.journal.clock.now()

    @property
    def moment(self) -> datetime:
        """In the session's zone."""
        return datetime.fromtimestamp(self.now, ZoneInfo(self.state.settings.timezone or self.catalog.config.timezone))

    @property
    def spent(self) -> float:
        return self.turn.spent + self.journal.clock.monotonic() - self.began

    @property
    def time_left(self) -> float:
        return self.turn.budget.turn_timeout - self.spent

    @property
    def language(self) -> Language:
        return self.state.language or self.catalog.config.language

    @property
    def agent(self) -> AgentConfig:
        return self.catalog.agents.get(self.turn.origin.agent) or AgentConfig()

    def caller(self, call_id: str) -> Caller:
        return Caller(self.session, self.turn.origin.sender, self.turn.origin.roles, call_id)

    async def record(self, event: Event, then: FollowUp | None = None) -> list[Event]:
        """Empty if the turn has moved on. A result that cost a call is not given up at the first storage error."""
        await give_way()
        for pause in _KEEP_TRYING_SECONDS:
            try:
                return await self.journal.record(self.session, event, then=then)
            except StorageError as error:
                log.warning("could not record %s, and will try again: %s", event.type, error)
                await asyncio.sleep(pause)
        return await self.journal.record(self.session, event, then=then)

    async def behind(self, ask: Ask) -> tuple[Decided, Proposal | None]:
        """The decision that raised a question, and the call that it is about."""
        decided = await self.journal.event(self.session, ask.seq)
        if not isinstance(decided, Decided):
            raise StorageError(f"the session was erased while turn {self.turn.id} ran")
        return decided, next((call for call in decided.calls if ask.call and call.id == ask.call.id), None)

    async def errands_call(self) -> Call | None:
        """In a turn with no message: the call whose approval was answered."""
        errand = self.turn.errand
        if errand is None or errand.call is None:
            return None
        asked = await self.journal.event(self.session, errand.requested)
        if not isinstance(asked, ApprovalRequested):
            raise StorageError(f"the session was erased while turn {self.turn.id} ran")
        return Call(asked.tool, asked.arguments, asked.call_id, labels=asked.labels)
