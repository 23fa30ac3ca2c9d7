"""Fills requests from what the person shared: a file, a place or a contact."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from typing import Any

from turnout.attachments import Attachment, is_binary
from turnout.catalog import Tool
from turnout.catalog.paths import opened
from turnout.deciders.local.state import DialogueState
from turnout.deciders.lookups.request import Request
from turnout.extraction.schemas import matches
from turnout.language.en.channels import OnChannels, SharedValues
from turnout.language.field_names import name_words
from turnout.language.packs import heard, said
from turnout.language.text import normalize
from turnout.records import Message

_STILL_MEANT = timedelta(hours=1)  # A picture that was sent alone is for the request that follows this soon.


def take_shared(state: DialogueState, messages: Sequence[Message]) -> None:
    """For messages whose words have been read. What they carry goes to their requests, or else to the open one."""
    own, agenda = _carried(messages), state.agenda
    shared = own or _sent_before(state, messages)
    if not shared:
        return
    wordless = not any(message.text.strip() for message in messages)
    for thread in state.threads[:1] if own and not agenda.requests else ():
        takes_it = thread.stage != "lapsed" and _values_for(thread.tool, {}, shared)
        if takes_it or (wordless and thread.stage in ("input", "selection")):
            agenda.add(thread.request, *thread.later)
            agenda.missed = False

    def with_shared(request: Request, tool: Tool) -> Request:
        # With no empty argument to go to, it corrects what the request had from an earlier turn.
        values = _values_for(tool, state.peek(request, tool).arguments, shared)
        values = values or (_values_for(tool, {}, own) if request.resumed else {})
        return request.told(messages[-1], text="", asked=[], stated=values) if values else request

    agenda.requests = [with_shared(one, tool) if (tool := state.tool(one.tool)) else one for one in agenda.requests]
    if wordless and not agenda.requests:
        agenda.notes.append(said(OnChannels, state.context.language).what_for)


def _carried(messages: Sequence[Message]) -> list[Attachment]:
    return [attachment for message in messages for attachment in message.attachments if attachment.kind != "voice"]


def _sent_before(state: DialogueState, messages: Sequence[Message]) -> list[Attachment]:
    """What this sender has just sent, in turns that made nothing of it."""
    earlier: list[Attachment] = []
    for turn in reversed(state.context.history if messages else ()):
        theirs = [entry for entry in turn.entries if isinstance(entry, Message) and entry.sender == messages[-1].sender]
        unused = len(theirs) == len(turn.entries) and _carried(theirs)
        if not unused or messages[-1].sent_at - theirs[-1].sent_at > _STILL_MEANT:
            break
        earlier[:0] = unused
    return earlier


def _values_for(tool: Tool, known: Mapping[str, Any], shared: Sequence[Attachment]) -> dict[str, Any]:
    """Each part of each attachment goes to the first empty argument that takes it, required ones first."""
    values: dict[str, Any] = {}
    used: set[tuple[int, str]] = set()
    required = tool.input.get("required", ())
    for name in sorted(tool.input["properties"], key=lambda name: name not in required):
        schema = opened(tool.input["properties"][name], tool.input)
        if name in known and "properties" not in schema:
            continue
        if is_binary(schema.get("items")):
            values |= {name: files} if (files := [one.reference for one in shared if one.id]) else {}
            continue
        for number, attachment in enumerate(shared):
            if "properties" in schema:
                found = _object(attachment, schema, known.get(name) or {}, tool, is_required=name in required)
            else:
                found = _values(attachment, name, schema)
            if (part := next(found, None)) and (number, part[0]) not in used:
                used.add((number, part[0]))
                values[name] = part[1]
                break
    return values


def _object(
    shared: Attachment, schema: Mapping[str, Any], known: dict[str, Any], tool: Tool, *, is_required: bool
) -> Iterator[tuple[str, Any]]:
    """Such as `pickup: {lat, lng}`. An optional one is given only if nothing of it would be left to ask for."""
    fields = {name: opened(field, tool.input) for name, field in schema["properties"].items() if name not in known}
    parts = {part: (name, value) for name in reversed(fields) for part, value in _values(shared, name, fields[name])}
    filled = known | dict(parts.values())
    if parts and (is_required or filled.keys() >= set(schema.get("required", ()))):
        yield "object", filled


def _values(shared: Attachment, name: str, schema: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Which part of the attachment this argument takes, and its value."""
    known, words = heard(SharedValues), set(map(normalize, name_words(name)))
    is_text = schema.get("type", "string") == "string" and "enum" not in schema and not words & known.electronic
    if is_binary(schema):
        if shared.id:
            yield "file", shared.reference
    elif shared.kind == "place":
        for part, names, degrees in (
            ("lat", known.latitude, shared.latitude),
            ("lon", known.longitude, shared.longitude),
        ):
            if words & names:
                yield part, str(degrees) if schema.get("type") == "string" else degrees
        if words & known.place and is_text and words <= known.place | known.of_a_place:
            named = ", ".join(filter(None, [shared.name, shared.address]))
            yield "place", named if shared.address else f"{shared.latitude}, {shared.longitude}"
    elif shared.kind == "contact" and is_text:
        if shared.phone and (words & known.phone or schema.get("format") == "phone"):
            digits = re.sub(r"\D", "", shared.phone)
            spellings = ("+" * shared.phone.startswith("+") + digits, f"+{digits}", digits, shared.phone)
            if phone := next((one for one in spellings if matches(schema.get("pattern", ""), one)), None):
                yield "phone", phone
        elif shared.name and words & known.name and words <= known.name | known.person:
            yield "name", shared.name
