"""What the decider is told about a turn, limited to what its sender may see."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

from turnout.catalog import Catalog, Permissions, Tool
from turnout.conversation.consent.rules import open_asks
from turnout.conversation.events import Routing
from turnout.conversation.results import Meta
from turnout.deciders.protocol import Context, Decider, ModelLed
from turnout.effects import turn_routing
from turnout.effects.job import Job
from turnout.effects.visible_history import recent_turns, stored_turns
from turnout.records import Call, Pending
from turnout.routing.route import Candidate
from turnout.routing.router import Router
from turnout.storage import attachments
from turnout.tools.toolbox import Toolbox

ROUTING_TURNS = 4  # Older turns weigh next to nothing in the ranking.
_UNROUTED = Routing((), (), ())


class DeciderInput:
    """For one decision. Its `routing` is that of the turn's last step, until it is routed or a model searches."""

    def __init__(self, job: Job, router: Router, toolbox: Toolbox, decider: Decider) -> None:
        self._job, self._router, self._toolbox, self._decider = job, router, toolbox, decider
        self._history = recent_turns(job, toolbox)
        self._tools = _permitted_tools(job.catalog, job.permissions)
        self._pending: list[Pending] = []
        self.routing = job.transcript.turn.routing or _UNROUTED

    @property
    def new_routing(self) -> Routing | None:
        """What the step's event has to record."""
        return None if self.routing is _UNROUTED or self.routing is self._job.transcript.turn.routing else self.routing

    async def read_pending_work(self) -> None:
        job = self._job
        for ask in open_asks(job.state.work_of(job.turn.origin), job.turn.notes[-1].at):
            if ask.call is None or (ask.call.tool in self._tools and ask.call.tool not in job.turn.chosen):
                decided, held = await job.behind(ask)
                call = Call(held.tool, held.arguments, held.id, "held", labels=held.labels) if held else None
                missing = held.missing if held else ()
                self._pending.append(Pending(ask.kind, call, missing, decided.options, decided.memo))

    async def route(self) -> Meta:
        job = self._job
        if job.transcript.turn.received[0].as_model:
            self.routing = turn_routing.for_outside_model(job, self._router)
            return Meta()
        recent = self._history[-ROUTING_TURNS:]
        self.routing, found = await turn_routing.route(job, self._router, self._decider, recent, self._pending)
        return Meta(found.model_calls, found.recall_calls, found.input_tokens, found.output_tokens)

    def context(self) -> Context:
        job, routing, tools = self._job, self.routing, self._tools
        offer = None if routing.offer is None else [tools[name] for name in routing.offer if name in tools]
        candidates = [Candidate(tools[found[0]], *found[1:]) for found in routing.candidates if found[0] in tools]
        ranked = {candidate.tool for candidate in candidates}
        candidates += [Candidate(tool, 0, 0, reason="offered") for tool in offer or () if tool not in ranked]
        turns = job.agent.history_turns
        return Context(
            entries=job.transcript.turn.entries(),
            candidates=candidates,
            rank=partial(self._router.rank, tools=[candidate.tool.id for candidate in candidates]),
            language=job.language,
            history=self._history[-turns:] if turns else [],
            pending=self._pending,
            tools=tools,
            named=routing.named,
            instructions=job.agent.instructions,
            max_batch=job.agent.max_batch,
            rank_widely=self._rank_widely,
            offer=offer,
            find_tools=self._find_tools if turn_routing.can_find_more(job, routing) else None,
            whole_history=partial(stored_turns, job, self._toolbox) if 0 < turns <= len(self._history) else None,
            attachment=partial(attachments.fetch, job.journal.store, job.session),
            may_hand_off=job.catalog.config.handoff is not None,
            awaiting_approval=[
                one.call.tool for one in job.state.approvals if one.origin.sender == job.turn.origin.sender
            ],
        )

    def offered(self, also: Sequence[str]) -> set[str]:
        """What may be called: the candidates or a model's offer, and the tools that look up their arguments."""
        tools = self._job.catalog.tools
        listed = [*(self.routing.offer or ()), *also]
        if self.routing.offer is None or (isinstance(self._decider, ModelLed) and self._decider.ranks):
            listed += [found[0] for found in self.routing.candidates]
        names = [name for name in listed if name in tools]
        for name in names:  # Grows as it is read; the catalog has no cycles.
            names += [need.tool for need in tools[name].depends.values() if need.tool not in names]
        return set(names)

    async def _rank_widely(self, text: str) -> Sequence[Candidate]:
        active = [tool.id for tool in self._tools.values() if tool.service in self.routing.services]
        return (await self._router.rank(text, active))[: self._job.catalog.config.routing.candidates]

    async def _find_tools(self, query: str) -> Sequence[Tool]:
        self.routing, found = await turn_routing.search(self._job, self._router, self.routing, query)
        return [self._tools[name] for name in found]


@lru_cache(maxsize=64)
def _permitted_tools(catalog: Catalog, permissions: Permissions) -> Mapping[str, Tool]:
    return {name: tool for name, tool in catalog.tools.items() if name in permissions.tools}
