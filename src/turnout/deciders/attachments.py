"""Fills the local decider's calls from what the person shared: a file, a place or a contact."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from turnout.attachments import Attachment, id_in, is_binary
from turnout.catalog import Tool
from turnout.catalog.paths import opened
from turnout.deciders.protocol import Context, Decider, Decision
from turnout.extraction.schemas import matches
from turnout.language.en.channels import OnChannels, SharedValues
from turnout.language.field_names import name_words
from turnout.language.packs import heard, said
from turnout.language.text import normalize
from turnout.records import Call, Message, Step
from turnout.replies.wording import report_call

_STILL_MEANT = timedelta(hours=1)  # A picture that was sent alone is for the request that follows this soon.
_MAX_NESTING = 2


@dataclass(frozen=True)
class AttachmentDecider:
    """The decider inside reads only words, so it never sees a value that is filled in here."""

    decider: Decider

    async def decide(self, context: Context) -> Decision:
        shared = _shared(context)
        if shared and not any(message.text.strip() for message in context.messages):
            return _without_words(context, shared)
        inner = (
            replace(context, entries=[_unfilled(entry, context, shared) for entry in context.entries])
            if shared
            else context
        )
        decision = await self.decider.decide(inner)
        calls = [_filled(call, context, shared) for call in decision.calls]
        if calls == list(decision.calls):
            return decision
        return replace(decision, calls=calls, question=decision.question if decision.options else None)


def _shared(context: Context) -> list[Attachment]:
    """What this turn's messages carry, or else what the sender has just sent to no purpose."""
    if own := _carried(context.messages):
        return own
    earlier: list[Attachment] = []
    for turn in reversed(context.history if context.messages else ()):
        latest = context.messages[-1]
        messages = [entry for entry in turn.entries if isinstance(entry, Message) and entry.sender == latest.sender]
        unused = len(messages) == len(turn.entries) and _carried(messages)
        if not unused or latest.sent_at - messages[-1].sent_at > _STILL_MEANT:
            break
        earlier[:0] = unused
    return earlier


def _carried(messages: Sequence[Message]) -> list[Attachment]:
    return [attachment for message in messages for attachment in message.attachments if attachment.kind != "voice"]


def _without_words(context: Context, shared: list[Attachment]) -> Decision:
    """An attachment alone answers the open question, or changes the call that waits for a yes."""
    if ran := [call for step in context.steps for call in step.calls if call.outcome != "held"]:
        reports = (report_call(context.tools[c.tool], c, context.language) for c in ran if c.tool in context.tools)
        return Decision(reply="\n\n".join(reports) or None)
    for pending in context.pending[:1]:
        if pending.call and pending.kind != "selection" and pending.call.tool in context.tools:
            call = Call(pending.call.tool, pending.call.arguments, labels=pending.call.labels)
            filled = _filled(call, context, shared, replacing=True)
            if filled != call or pending.kind == "input":
                return Decision([filled], memo=pending.memo)
    return Decision(reply=said(OnChannels, context.language).what_for, asks_again=True)


def _filled(call: Call, context: Context, shared: list[Attachment], *, replacing: bool = False) -> Call:
    if not (tool := context.tools.get(call.tool)):
        return call
    arguments = _without_typed_files(call.arguments, tool)
    filled = _fill(tool.input, arguments, shared, tool) if shared else arguments
    if replacing and filled == arguments:
        again = _fill(tool.input, {}, shared, tool)
        filled = arguments | {
            k: arguments[k] | v if isinstance(arguments.get(k), dict) else v for k, v in again.items()
        }
    return replace(call, arguments=filled)


def _unfilled(entry: Message | Step, context: Context, shared: list[Attachment]) -> Message | Step:
    if isinstance(entry, Message):
        return entry
    calls = []
    for call in entry.calls:
        ours = _filled(Call(call.tool), context, shared).arguments
        calls.append(
            replace(call, arguments={k: v for k, v in call.arguments.items() if k not in ours or ours[k] != v})
        )
    return replace(entry, calls=calls)


def _without_typed_files(arguments: dict[str, Any], tool: Tool) -> dict[str, Any]:
    """Words are no file, whatever was asked for."""
    properties = tool.input["properties"]
    return {
        name: value
        for name, value in arguments.items()
        if not _takes_files(properties.get(name), tool)
        or all(map(id_in, value if isinstance(value, list) else [value]))
    }


def _takes_files(schema: Any, tool: Tool) -> bool:
    own = opened(schema, tool.input) if isinstance(schema, dict) else {}
    return is_binary(own) or is_binary(own.get("items"))


def _fill(
    schema: Mapping[str, Any], given: dict[str, Any], shared: list[Attachment], tool: Tool, depth: int = 0
) -> dict[str, Any]:
    """Each part of each attachment goes to the first empty argument that takes it, required ones first."""
    filled, used, required = dict(given), set[tuple[int, str]](), schema.get("required", ())
    for name, raw in sorted(schema.get("properties", {}).items(), key=lambda item: item[0] not in required):
        part = opened(raw, tool.input) if isinstance(raw, dict) else {}
        if "properties" in part and depth < _MAX_NESTING and isinstance(held := filled.get(name, {}), dict):
            left = [one for number, one in enumerate(shared) if (number, "object") not in used]
            if (inner := _fill(part, held, left[:1], tool, depth + 1)) != held and (
                name in required or "place" in {one.kind for one in left}
            ):
                filled[name] = inner
                used.add((shared.index(left[0]), "object"))
        elif name in filled:
            continue
        elif is_binary(part.get("items")):
            if references := [one.reference for one in shared if one.id]:
                filled[name] = references
        else:
            for number, attachment in enumerate(shared):
                found = next(_values(attachment, name, part), None)
                if found and (number, found[0]) not in used:
                    used.add((number, found[0]))
                    filled[name] = found[1]
                    break
    return filled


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
            yield from (("phone", phone) for phone in spellings if matches(schema.get("pattern", ""), phone))
        elif shared.name and words & known.name and words <= known.name | known.person:
            yield "name", shared.name
