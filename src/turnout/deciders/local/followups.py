"""Messages that only vary a call that was just made: "and on Sunday?", "6 pm then"."""

from dataclasses import replace
from typing import TypeAlias

from turnout.catalog import Tool
from turnout.catalog.fields import takes_any_text
from turnout.deciders.local.agenda import Request
from turnout.deciders.local.recent_turns import RecentTurns
from turnout.deciders.local.references import fill_from_earlier, identifiers, records
from turnout.deciders.local.tool_choice import Choice
from turnout.extraction import extract
from turnout.extraction.leftover_words import own_words, parameters_to_change
from turnout.language import cues
from turnout.language.smalltalk import read_small_talk
from turnout.records import Call, Message

FollowUp: TypeAlias = tuple[Call, Request | None]
"""The call that a message follows, and what it asks for now. No request: it corrects a write that cannot be changed."""


def follow_up(
    message: Message, choice: Choice | None, turns: RecentTurns, *, reads_only: bool = False
) -> FollowUp | None:
    if not turns.recent or read_small_talk(message.text):
        return None
    call = turns.recent[0]
    tool = turns.offered.get(call.tool)
    if tool is None or (reads_only and (tool.effect != "read" or call.outcome == "held")):
        return None
    if turns.wrote(call) and not cues.adds(message.text):
        return _after_write(call, tool, message, turns)
    if varied := _varied(call, tool, message, choice):
        return call, varied
    if reads_only or call.outcome != "ok":
        return None
    return _retry_after_lookup(call, message, choice, turns) or _next_step(call, tool, message, turns)


def _varied(call: Call, tool: Tool, message: Message, choice: Choice | None) -> Request | None:
    """The same call with other values."""
    if call.outcome == "held" and Request(tool.id, call.arguments).missing(tool):
        return None  # It was given up. One that was declined is whole, and "6 pm then" may take it up again.
    found = extract(tool, [message], known=call.arguments)
    if not found.stated and not found.unclear:
        return None
    given = {name: found.arguments[name] for name in found.stated if name in found.arguments}
    retries = call.outcome == "failed" and choice is not None and choice.tool is tool
    if not retries and own_words(message, tool, given):
        return None
    return Request(tool.id, dict(found.arguments), list(found.unclear))


def _retry_after_lookup(lookup: Call, message: Message, choice: Choice | None, turns: RecentTurns) -> FollowUp | None:
    """A write failed, the person looked for an alternative, and now names it."""
    failed = next((call for call in turns.recent if call.outcome == "failed" or turns.wrote(call)), None)
    if failed is None or failed.outcome != "failed" or (tool := turns.offered.get(failed.tool)) is None:
        return None
    updated = {name: lookup.arguments.get(name, value) for name, value in failed.arguments.items()}
    request = _varied(replace(failed, arguments=updated), tool, message, choice)
    return (failed, request) if request else None


def _after_write(call: Call, tool: Tool, message: Message, turns: RecentTurns) -> FollowUp | None:
    """A "make it 6" that comes too late to amend the write goes to a tool that changes the same record."""
    # The write's own tool is tried first: after a cancellation, "no, B-2" means another one.
    for other in dict.fromkeys([tool, *turns.offered.values()]):
        if other.effect == "write" and other.confirm and any(records(call, other, name) for name in identifiers(other)):
            request = _from_values(call, other, message, turns)
            if request:
                return call, request
    if cues.corrects(message.text) and _varied(call, tool, message, None):
        return call, None
    return None


def _next_step(call: Call, lookup: Tool, message: Message, turns: RecentTurns) -> FollowUp | None:
    """After the free times were listed, "5 pm" goes to the one tool that takes it and needs no other record."""
    siblings = (tool for tool in turns.offered.values() if tool is not lookup and tool.service == lookup.service)
    safe = (tool for tool in siblings if tool.confirm or tool.effect == "read")
    requests = [request for tool in safe if (request := _from_values(call, tool, message, turns))]
    # A lookup that the conversation has moved on from is no reason to change an earlier record.
    requests = [request for request in requests if not identifiers(turns.offered[request.tool])] or requests
    return (call, requests[0]) if len(requests) == 1 else None


def _from_values(call: Call, tool: Tool, message: Message, turns: RecentTurns) -> Request | None:
    """The request that a message of values alone makes of this tool, if its record is known."""
    shared = {name: value for name, value in call.arguments.items() if name in tool.input["properties"]}
    if turns.wrote(call) and (names := parameters_to_change(message.text, tool)):
        kept = {name: value for name, value in shared.items() if name not in names}
        request = Request(tool.id, kept, names)
        fill_from_earlier(request, message, turns, follows=True)
        return Request(tool.id, request.arguments)
    found = extract(tool, [message], known=shared)
    if not found.arguments.keys() & found.stated and not found.unclear:
        # A bare "5" has a meaning only as the answer to something.
        lacking = Request(tool.id, shared).missing(tool)
        found = extract(
            tool, [message], known=shared, asked=[name for name in lacking if not takes_any_text(tool, name)]
        )
    given = {name: found.arguments[name] for name in found.stated if name in found.arguments}
    if not (given or found.unclear) or own_words(message, tool, given):
        return None
    request = Request(tool.id, given, list(found.unclear))
    fill_from_earlier(request, message, turns, follows=True)
    return None if set(identifiers(tool)) & set(request.missing(tool)) else request
