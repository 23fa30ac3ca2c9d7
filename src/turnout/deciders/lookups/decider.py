"""Arguments that come from another tool's result, around a decider that does not look them up itself.

The decider never sees the lookups. It proposes the call that the person wants, and is next asked once that has run.
"""

from dataclasses import dataclass, replace
from typing import Any, Self

from pydantic import BaseModel

from turnout.catalog import Tool
from turnout.catalog.sensitive import without_secrets
from turnout.deciders.lookups.filling import fill
from turnout.deciders.lookups.request import Request, Said
from turnout.deciders.lookups.resolution import fill_all, lookups_of, offering, proposed
from turnout.deciders.lookups.sources import Sources
from turnout.deciders.protocol import Context, Decider, Decision
from turnout.deciders.relay import RELAYED, keeps
from turnout.deciders.selection import chosen_value
from turnout.extraction.long_messages import abridged, is_long
from turnout.language.answers import objects
from turnout.language.phrases import phrase
from turnout.records import Call, Message, Pending, Step
from turnout.replies import wording

_KEY = "lookups"
_FIRST_RELEASE_KEY = "depends"


class _Work(BaseModel):
    """A decision that waits for its dependent arguments."""

    requests: list[Request]
    memo: Any = None
    reply: str | None = None
    unclear: list[str] = []
    offered: list[str] = []

    @classmethod
    def from_memo(cls, memo: Any) -> Self | None:
        if not isinstance(memo, dict):
            return None
        if _FIRST_RELEASE_KEY in memo:
            return cls._from_first_release(memo[_FIRST_RELEASE_KEY])
        return cls.model_validate(memo[_KEY]) if _KEY in memo else None

    @classmethod
    def _from_first_release(cls, memo: dict[str, Any]) -> Self:
        said = [Said(text=text, at=at) for text, at in memo["said"]]
        requests = [Request(tool=tool, arguments=given, said=said, guessed={}) for tool, given in memo["calls"]]
        for index, by_tool in memo["settled"].items():
            for settled in by_tool.values():
                requests[int(index)].arguments |= settled
        if question := memo["question"]:
            asked = requests[question["index"]]
            asked.call, asked.asks, asked.menu = {}, question["names"], [value for value, _ in question["items"]]
        return cls(requests=requests, memo=memo["memo"], reply=memo["reply"], unclear=memo["unclear"])


@dataclass(frozen=True)
class DependentDecider:
    decider: Decider

    async def decide(self, context: Context) -> Decision:
        sources, latest = Sources(context), context.entries[-1]
        work = _Work.from_memo(latest.memo) if isinstance(latest, Step) else _continued(latest, sources)
        if work is not None:  # Its tools were on offer when the decider chose them.
            return _advance(work, Decision(also_offered=work.offered), sources)
        decision = await self.decider.decide(_without_lookups(context))
        if decision.options or looks_up_itself(decision.memo) or not any(_seeks(c, context) for c in decision.calls):
            return decision
        requests = [_request(call, decision, context) for call in decision.calls]
        work = _Work(requests=requests, memo=decision.memo, reply=decision.reply, unclear=list(decision.unclear))
        on_offer = {candidate.tool.id for candidate in context.candidates}.union(decision.also_offered)
        work.offered = [call.tool for call in decision.calls if call.tool in on_offer]
        return _advance(work, decision, sources)


def looks_up_itself(memo: Any) -> bool:
    """Whether the memo is the local decider's."""
    return isinstance(memo, dict) and memo.get("looks_up") is True


def _dependent(tool: Tool | None) -> set[str]:
    return {path.partition("[]")[0] for path in tool.depends} if tool else set()


def _seeks(call: Call, context: Context) -> bool:
    """An optional dependent argument is looked up only if the decider gave it."""
    tool = context.tools.get(call.tool)
    made = [(done.tool, done.arguments) for step in context.steps for done in step.calls if done.outcome == "ok"]
    if (call.tool, call.arguments) in made:
        return False  # A lookup would offer the other items. The guard drops a repeated write.
    return tool is not None and not _dependent(tool).isdisjoint([*call.arguments, *tool.input.get("required", ())])


def _request(call: Call, decision: Decision, context: Context) -> Request:
    tool = context.tools.get(call.tool)
    arguments = without_secrets(
        call.arguments, tool.input if tool else None
    )  # The memo is stored before the guard's check.
    names = _dependent(tool) & arguments.keys()
    alike = [other.arguments for other in decision.calls if other.tool == call.tool]
    drafted = next((work.call.arguments for work in context.pending if work.call and work.call.tool == call.tool), {})
    return Request(
        tool=call.tool,
        arguments={name: value for name, value in arguments.items() if name not in names or decision.memo == RELAYED},
        said=[Said(text=abridged(message).text, at=message.sent_at) for message in context.messages],
        guessed={name: [arguments[name], *(other.get(name) for other in alike)] for name in names},
        focus={name: drafted[name] for name in names if isinstance(drafted.get(name), str | int | float)},
    )


def _advance(work: _Work, decision: Decision, sources: Sources) -> Decision:
    """`decision` is the decider's own, for what it cost and whatever else it said."""
    context = sources.context
    plain = [request for request in work.requests if not _dependent(sources.tool(request.tool))]
    found = fill_all([request for request in work.requests if request not in plain], sources)
    decision = replace(decision, question=None, unclear=())
    if failure := next((filled.failure for filled in found if filled.failure), None):
        return replace(decision, calls=(), reply=failure, memo=None)
    if lookups := lookups_of(found):
        return replace(decision, calls=lookups, reply=None, memo={_KEY: work.model_dump(mode="json")})
    reply = "\n".join(filter(None, [work.reply, *(note for filled in found for note in filled.notes)])) or None
    for filled in found:
        lacking = [name for name in filled.missing if name not in filled.tool.input["properties"]]
        unchosen = _dependent(filled.tool).intersection(filled.tool.input.get("required", ())) - filled.arguments.keys()
        if filled.menu or unchosen:
            kept = [proposed(other) if other is filled else other.request for other in found]
            memo = {_KEY: work.model_copy(update={"requests": [*kept, *plain]}).model_dump(mode="json")}
            if filled.menu:
                asking = offering(filled, sources)
                return replace(
                    decision,
                    calls=asking.calls,
                    options=asking.options,
                    question=asking.question,
                    reply=reply,
                    memo=memo,
                )
            question = wording.ask_missing(filled.form.reader, lacking or filled.missing, context.language)
            return replace(decision, calls=[filled.call], question=question, reply=reply, memo=memo)
    if work.memo == RELAYED and found and not keeps(work.requests[0].arguments, found[0].arguments):
        return replace(decision, calls=(), reply=phrase("no_match", context.language), memo=None)
    order = [request.tool for request in work.requests]
    calls = [*(filled.call for filled in found), *(Call(request.tool, request.arguments) for request in plain)]
    calls.sort(key=lambda call: order.index(call.tool))
    unclear = [name for name in work.unclear if name not in calls[0].arguments]
    return replace(decision, calls=calls, reply=reply, unclear=unclear, memo=work.memo)


def _continued(message: Message, sources: Sources) -> _Work | None:
    """The waiting work, if the message only answers its question, or only says that another item was meant."""
    pending = next(iter(sources.context.pending), None)
    tool = sources.tool(pending.call.tool) if pending and pending.call else None
    if not (pending and pending.call and tool and tool.depends) or looks_up_itself(pending.memo) or is_long(message):
        return None
    work = _Work.from_memo(pending.memo)
    if work is None:
        if not objects(message.text):
            return None
        work = _Work(
            requests=[Request(tool=tool.id, arguments=pending.call.arguments, call={}, guessed={})], memo=pending.memo
        )
    place = next(place for place, request in enumerate(work.requests) if request.call is not None)
    asked = work.requests[place].model_copy(update={"resumed": True})
    if (value := chosen_value(asked.menu, pending.options, message)) is not None:
        request = asked.told(message, text="", picked={asked.asks[0]: value})
    else:
        request = asked.told(message)
        filled = fill(request, tool, sources)
        sets_its_own = filled.given.keys() & tool.input["properties"].keys() - set(asked.asks)
        if filled.leftover or sets_its_own or not (filled.pointed or filled.given):
            return None
        request.arguments = request.arguments | {
            name: filled.values[name] for name in filled.given if name in filled.values
        }
    requests = [other.model_copy(update={"resumed": True}) for other in work.requests]
    return work.model_copy(update={"requests": [*requests[:place], request, *requests[place + 1 :]], "reply": None})


def _without_lookups(context: Context) -> Context:
    """To the decider, a question of ours is a call that lacks an argument."""
    entries = [entry for entry in context.entries if not (isinstance(entry, Step) and _Work.from_memo(entry.memo))]
    return replace(context, entries=entries, pending=[_as_input(each, context) for each in context.pending])


def _as_input(pending: Pending, context: Context) -> Pending:
    work, call = _Work.from_memo(pending.memo), pending.call
    if work is None or call is None:
        return pending
    missing = sorted(_dependent(context.tools[call.tool]) - call.arguments.keys())
    return Pending("input", call, missing, memo=work.memo)
