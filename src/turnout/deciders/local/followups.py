"""Messages that only vary a call that was just made: "and on Sunday?", "6 pm then"."""

from turnout.catalog import Tool
from turnout.conversation.records import Call, Message
from turnout.deciders.extraction import extract
from turnout.deciders.local.agenda import Request
from turnout.deciders.local.choice import Choice
from turnout.deciders.local.references import fill_from_earlier, identifiers, records
from turnout.deciders.local.scene import Scene
from turnout.deciders.residue import own_words
from turnout.language import cues
from turnout.language.smalltalk import read_small_talk


def follow_up(
    message: Message, choice: Choice | None, scene: Scene, *, reads_only: bool = False
) -> tuple[Call, Request | None] | None:
    """The call that the message follows, with what it now asks for. No request: that write cannot be changed."""
    if not scene.recent or read_small_talk(message.text):
        return None
    call = scene.recent[0]
    tool = scene.offered.get(call.tool)
    if tool is None or (reads_only and (tool.effect != "read" or call.outcome == "held")):
        return None
    if scene.wrote(call) and not cues.adds(message.text):
        return _after_write(call, tool, message, scene)
    varied = _varied(call, tool, message, choice)
    if varied or reads_only:
        return (call, varied) if varied else None
    if call.outcome == "ok" and (request := _next_step(message, tool, scene)):
        return call, request
    if failed := next((call for call in scene.recent if call.outcome == "failed" or scene.wrote(call)), None):
        tool = scene.offered.get(failed.tool)
        if tool and failed.outcome == "failed" and (varied := _varied(failed, tool, message, choice)):
            return failed, varied
    return None


def _varied(call: Call, tool: Tool, message: Message, choice: Choice | None) -> Request | None:
    """The same call with other values."""
    if call.outcome == "held" and not tool.confirm:
        return None  # It was given up, and nobody would be asked before it ran.
    found = extract(tool, [message], known=call.arguments)
    if not found.stated and not found.unclear:
        return None
    given = {name: found.arguments[name] for name in found.stated if name in found.arguments}
    retries = call.outcome == "failed" and choice is not None and choice.tool is tool
    if not retries and own_words(message, tool, given):
        return None
    return Request(tool.id, dict(found.arguments), list(found.unclear))


def _after_write(call: Call, tool: Tool, message: Message, scene: Scene) -> tuple[Call, Request | None] | None:
    """ "Make it 6" comes too late to amend the write, so it goes to a tool that changes the same record."""
    for other in scene.offered.values():
        if other.effect == "write" and any(records(call, other, name) for name in identifiers(other)):
            request = _only_values(message, other, scene)
            if request and not any(name in request.missing(other) for name in identifiers(other)):
                return call, request
    if cues.corrects(message.text) and _only_values(message, tool, scene):
        return call, None
    return None


def _next_step(message: Message, lookup: Tool, scene: Scene) -> Request | None:
    """ "5 pm", after the free times were listed, goes to the one tool that takes it and needs no other record."""
    requests = []
    for tool in scene.offered.values():
        if tool is not lookup and tool.service == lookup.service and (tool.confirm or tool.effect == "read"):
            request = _only_values(message, tool, scene)
            if request and not any(name in request.missing(tool) for name in identifiers(tool)):
                requests.append(request)
    return requests[0] if len(requests) == 1 else None


def _only_values(message: Message, tool: Tool, scene: Scene) -> Request | None:
    found = extract(tool, [message])
    if not (found.arguments or found.unclear) or own_words(message, tool, found.arguments):
        return None
    request = Request(tool.id, dict(found.arguments), list(found.unclear))
    fill_from_earlier(request, message.text, scene)
    return request
