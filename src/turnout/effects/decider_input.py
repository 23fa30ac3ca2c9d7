"""What the router and the decider are told about a turn, limited to what its sender may see."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from turnout.catalog import Catalog, Permissions, Tool
from turnout.conversation.consent.rules import open_asks
from turnout.conversation.events import Routing
from turnout.conversation.results import Meta
from turnout.conversation.transcript import calls_of, visible_to
from turnout.deciders.protocol import Context
from turnout.effects.job import Job
from turnout.records import Call, Message, Pending, Turn
from turnout.routing.route import Candidate, PastTurn
from turnout.routing.router import Router

ROUTING_TURNS = 4  # Older turns weigh next to nothing in the ranking.


async def pending_work(job: Job) -> list[Pending]:
    pending = []
    for ask in open_asks(job.state.work_of(job.turn.origin), job.turn.notes[-1].at):
        if ask.call is None or (ask.call.tool in job.permissions.tools and ask.call.tool not in job.turn.chosen):
            decided, proposal = await job.behind(ask)
            call = Call(proposal.tool, proposal.arguments, proposal.id, "held") if proposal else None
            pending.append(Pending(ask.kind, call, proposal.missing if proposal else (), decided.options, decided.memo))
    return pending


async def route(job: Job, router: Router, pending: Sequence[Pending], meta: Meta) -> tuple[Routing, Meta]:
    turn = job.transcript.turn
    asked_model = any(step.routing and step.routing.asked_model for step in turn.steps)
    unfinished = [call.tool for call in turn.calls.values() if call.outcome != "rejected"]
    unfinished += [work.call.tool for work in pending if work.call]
    unfinished += [option.id for work in pending if work.call is None for option in work.options]
    history = _history(job, ROUTING_TURNS)
    if history and history[-1].status == "interrupted":
        unfinished += [call.tool for call in calls_of(history[-1]) if call.outcome == "skipped"]
    found = await router.route(
        "\n".join(message.text for message in turn.received),
        chips=[chip for message in turn.received for chip in message.chips],
        history=list(_past_turns(history, job.state.called_services)),
        parent_services=job.state.parent_services,
        permitted=job.permissions,
        pending=[tool for tool in dict.fromkeys(unfinished) if tool in job.permissions.tools],
        use_model=not (asked_model or turn.only_agreed),
    )
    routing = Routing(
        services=tuple(found.services),
        named=tuple(found.named),
        candidates=tuple((c.tool.id, c.score, c.confidence, c.lexical, c.reason) for c in found.candidates),
        asked_model=found.model_calls > 0,
        trace={"services": found.services, "denied": found.denied, "notes": found.notes},
    )
    return routing, Meta(found.model_calls, found.recall_calls, found.input_tokens, found.output_tokens, meta.timings)


def context(job: Job, router: Router, routing: Routing, pending: Sequence[Pending]) -> Context:
    agent, tools = job.agent, _permitted_tools(job.catalog, job.permissions)
    candidates = [Candidate(tools[found[0]], *found[1:]) for found in routing.candidates if found[0] in tools]

    async def rank(text: str) -> Sequence[Candidate]:
        return await router.rank(text, [candidate.tool.id for candidate in candidates])

    async def rank_widely(text: str) -> Sequence[Candidate]:
        active = [tool.id for tool in tools.values() if tool.service in routing.services]
        return (await router.rank(text, active))[: job.catalog.config.routing.candidates]

    return Context(
        entries=job.transcript.turn.entries(),
        candidates=candidates,
        rank=rank,
        language=job.language,
        history=_history(job, agent.history_turns),
        pending=pending,
        tools=tools,
        named=routing.named,
        instructions=agent.instructions,
        max_batch=agent.max_batch,
        rank_widely=rank_widely,
    )


def offered(job: Job, routing: Routing, also: Sequence[str]) -> set[str]:
    """The candidates, and the tools that their arguments are looked up with."""
    names = [name for name in (*(found[0] for found in routing.candidates), *also) if name in job.catalog.tools]
    for name in names:  # Grows as it is read; the catalog has no cycles.
        names += [need.tool for need in job.catalog.tools[name].depends.values() if need.tool not in names]
    return set(names)


def _history(job: Job, turns: int) -> list[Turn]:
    history = list(job.transcript.history)
    if len(job.permissions.tools) < len(job.catalog.tools):
        history = list(visible_to(job.turn.origin.sender, job.permissions.tools, history))
    return history[-turns:] if turns else []


def _past_turns(history: Sequence[Turn], called_services: Sequence[str]) -> Iterator[PastTurn]:
    if called_services:
        yield PastTurn("assistant", "", services=tuple(called_services))
    for turn in history:
        if text := "\n".join(entry.text for entry in turn.entries if isinstance(entry, Message)):
            yield PastTurn("user", text)
        made = [call.tool for call in calls_of(turn) if call.outcome in ("ok", "failed", "unknown")]
        yield PastTurn("assistant", turn.reply or "", made[-1] if made else None)


@lru_cache(maxsize=64)
def _permitted_tools(catalog: Catalog, permissions: Permissions) -> Mapping[str, Tool]:
    return {name: tool for name, tool in catalog.tools.items() if name in permissions.tools}
