"""Routes a turn's messages, and works out what a model is offered."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from turnout.conversation.events import MessageReceived, Routing
from turnout.conversation.transcript import calls_of
from turnout.deciders.protocol import Decider, Local, ModelLed
from turnout.effects.job import Job
from turnout.records import Message, Pending, Turn
from turnout.routing import offer
from turnout.routing.route import PastTurn, Route
from turnout.routing.router import Router

_MADE = ("ok", "failed", "unknown")


async def route(
    job: Job, router: Router, decider: Decider, history: Sequence[Turn], pending: Sequence[Pending]
) -> tuple[Routing, Route]:
    turn = job.transcript.turn
    text, chips = "\n".join(turn.texts()), [chip for message in turn.received for chip in message.chips]
    unfinished = _unfinished(job, history, pending)
    model = decider if isinstance(decider, ModelLed) else None
    whole_services = model is not None and offer.offers_whole_services(job.catalog)
    settled = whole_services and offer.is_offered_whole(job.catalog, job.permissions)
    asked_model = any(step.routing and step.routing.asked_model for step in turn.steps)
    says_nothing_new = isinstance(decider, Local) and (turn.only_agreed or _only_tapped(turn.received, pending))
    found = await router.route(
        text,
        chips=chips,
        history=list(_past_turns(history, job.state.called_services)),
        parent_services=job.state.parent_services,
        permitted=job.permissions,
        pending=unfinished,
        use_model=not (settled or asked_model or turn.only_agreed),
        ranked=not (settled or says_nothing_new) or turn.debug or bool(model and model.ranks),
    )
    candidates, offered = found.candidates, None
    if model and found.no_tool:  # A model would not heed a confidence of nought.
        candidates = [each for each in candidates if each.tool.id in unfinished]
    elif settled:
        offered = offer.whole_offer(job.catalog, job.permissions)
    elif whole_services:
        called = [call.tool for past in history[::-1] for call in calls_of(past)[::-1] if call.outcome in _MADE]
        # After a steer, the last offer is this turn's own, and the model may not have come to its tools yet.
        just_called = bool(history and calls_of(history[-1])) and not turn.steps
        progress = offer.Progress(job.transcript.offer, unfinished, called, just_called)
        offered = offer.next_offer(job.catalog, job.permissions, found, progress)
    routing = Routing(
        services=tuple(found.services),
        named=tuple(found.named),
        candidates=tuple((c.tool.id, c.score, c.confidence, c.lexical, c.reason) for c in candidates),
        asked_model=found.model_calls > 0,
        trace={"services": found.services, "denied": found.denied, "notes": found.notes},
        offer=offered,
    )
    searches = next((_searches(step.routing) for step in reversed(turn.steps) if step.routing), [])
    return routing if offered is None else _traced(routing, searches), found


def for_outside_model(job: Job, router: Router) -> Routing:
    """It has searched by itself, so its tool is on offer, unless that is of an `opt_in` service which nobody named."""
    message = job.transcript.turn.received[0]
    named = (*router.resolve_handles(message.chips), *router.mentioned_services(message.text))
    tool = job.catalog.tools.get(message.call.tool) if message.call else None
    if tool is None or (job.catalog.services[tool.service].opt_in and tool.service not in named):
        return Routing((), named, ())
    return Routing((tool.service,), named, ((tool.id, 0, 1, 0, "named"),))


def can_find_more(job: Job, routing: Routing) -> bool:
    return routing.offer is not None and offer.can_find_more(
        job.catalog, job.permissions, routing.offer, _reach(job, routing)
    )


async def search(job: Job, router: Router, routing: Routing, query: str) -> tuple[Routing, list[str]]:
    """The routing with a wider offer, and what was found."""
    offered = routing.offer or ()
    found = await offer.find_tools(router, query, job.permissions, offered, _reach(job, routing))
    wider = replace(routing, offer=tuple(dict.fromkeys([*offered, *found])))
    return _traced(wider, [*_searches(routing), {"query": query[: offer.QUERY_CHARS], "found": found}]), found


def _reach(job: Job, routing: Routing) -> set[str]:
    """The services that may be searched even if they are `opt_in`."""
    tools = job.catalog.tools
    return {*routing.services, *(tools[name].service for name in routing.offer or () if name in tools)}


def _searches(routing: Routing) -> list[object]:
    return list((routing.trace or {}).get("find_tools", ()))


def _traced(routing: Routing, searches: list[object]) -> Routing:
    return replace(routing, trace={**(routing.trace or {}), "offer": list(routing.offer or ()), "find_tools": searches})


def _only_tapped(messages: Sequence[MessageReceived], pending: Sequence[Pending]) -> bool:
    buttons = {option.id for work in pending for option in work.options}
    return all(message.reply_to in buttons for message in messages)


def _unfinished(job: Job, history: Sequence[Turn], pending: Sequence[Pending]) -> list[str]:
    unfinished = [call.tool for call in job.transcript.turn.calls.values() if call.outcome != "rejected"]
    unfinished += [work.call.tool for work in pending if work.call]
    unfinished += [option.id for work in pending if work.call is None for option in work.options]
    if history and history[-1].status == "interrupted":
        unfinished += [call.tool for call in calls_of(history[-1]) if call.outcome == "skipped"]
    return [tool for tool in dict.fromkeys(unfinished) if tool in job.permissions.tools]


def _past_turns(history: Sequence[Turn], called_services: Sequence[str]) -> Iterator[PastTurn]:
    if called_services:
        yield PastTurn("assistant", "", services=tuple(called_services))
    for turn in history:
        if text := "\n".join(entry.text for entry in turn.entries if isinstance(entry, Message)):
            yield PastTurn("user", text)
        made = [call.tool for call in calls_of(turn) if call.outcome in _MADE]
        yield PastTurn("assistant", turn.reply or "", made[-1] if made else None)
