"""Starts a request, with what it leaves unsaid taken from the calls just before it: "cancel it", "book 5 pm"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from turnout.catalog import Tool
from turnout.deciders.local.acts import act_in
from turnout.deciders.local.state import DialogueState, Thread
from turnout.deciders.lookups.form import Form, ItemSlot, identifiers
from turnout.deciders.lookups.items import items_in
from turnout.deciders.lookups.request import Request, Said, Value
from turnout.deciders.lookups.sources import accepts, records_of
from turnout.extraction import extract
from turnout.extraction.finder import finder_for
from turnout.extraction.leftover_words import doubtful_moments, plain_words
from turnout.language import cues
from turnout.language.moments import find_moments
from turnout.language.numbers import find_numbers
from turnout.language.words import stem
from turnout.records import Call, Message

_WORDS_OF_A_REPORT = 2  # A thing, and what is wrong with it.
_COMMON_ID = 100  # A smaller number is the id of something in nearly every list.


def new_request(tool: Tool, messages: Sequence[Message], state: DialogueState, *, follows: bool = False) -> Request:
    """`follows` says that the message is about the last call, even with no "it"."""
    if tool.kind == "documents":
        return Request(tool=tool.id, arguments={"query": messages[-1].text.strip()})
    form, text = state.form(tool), messages[-1].text
    at_hand = next((thread for thread in state.threads if thread.stage != "lapsed"), None)
    points_back = follows or cues.refers_back(text) or cues.calls_off(text) or bool(at_hand and cues.corrects(text))
    listed = listed_for(form, state)
    said = [Said(text=one.text, at=one.sent_at, listed=listed, stated=as_listed(form, one, state)) for one in messages]
    found = extract(form.reader, messages, earlier=state.open_history)
    carried = {name: value for name, value in found.arguments.items() if name not in found.stated}
    lent = _from_reads(form, state) | _from_the_request(form, at_hand, state, points_back=points_back) | carried
    lent = _as_a_report(form, messages[-1]) | lent
    if not form.slots:
        arguments = {name: value for name, value in lent.items() if name not in {*found.stated, *found.unclear}}
        arguments |= found.arguments | said[-1].stated
        unclear = [name for name in found.unclear if name not in arguments]
        return Request(tool=tool.id, arguments=arguments, unclear=unclear, said=said, read=len(said))
    focus = {slot.name: _focus(slot, tool, state, points_back=points_back) for slot in form.slots}
    return Request(
        tool=tool.id, said=said, lent=lent, focus={n: value for n, value in focus.items() if value is not None}
    )


def _as_a_report(form: Form, message: Message) -> dict[str, Any]:
    """ "The AC makes a loud noise" is itself the description that the tool wants."""
    finder = finder_for(form.reader)
    prose = [slot for slot in finder.slots if slot.topic == "prose" and slot.kind == "text"]
    wanted = [slot for slot in prose if slot.required and not slot.many and "reason" not in slot.names]
    text = message.text.strip()
    if len(wanted) != 1 or cues.asks_for_something(text) or act_in(message) or not wanted[0].fits(text):
        return {}
    said = set(map(stem, plain_words(message)))
    # An order, such as "open a ticket", has the tool's own words.
    tells = cues.is_statement(text) or said.isdisjoint(finder.common)
    return {wanted[0].name: text} if tells and len(said - finder.common) >= _WORDS_OF_A_REPORT else {}


def listed_for(form: Form, state: DialogueState) -> list[Value]:
    """The items that were last listed, in order, if this tool takes one of them."""
    call = next((call for call in state.shown if call.outcome != "held"), None)
    if call is None or call.outcome != "ok":
        return []
    for slot in form.slots:
        if slot.dependency and slot.dependency.tool == call.tool:
            return [item.value for item in items_in(call.result, slot.dependency, slot.key or slot.name) or ()]
        if slot.is_record and len(records := records_of(call, form.tool, slot.name)) > 1:
            return list(records)
    return []


def as_listed(form: Form, message: Message, state: DialogueState) -> dict[str, Any]:
    """A time from a list of free times is on that list's day. Of 10:00 and 22:00, "at 10" is the one that it had."""
    name, call = form.argument_for("time"), state.last.call if state.last else None
    if name is None or call is None or call.outcome != "ok" or state.wrote(call) or call.tool == form.tool.id:
        return {}
    moments = find_moments(message.text, message.sent_at) or doubtful_moments(message)
    readings = {f"{one:%H:%M}" for m in moments if m.kind == "time" for one in ((m.value,) if m.value else m.readings)}
    listed = [reading for reading in readings if any(reading in items for items in lists_in(call.result))]
    if len(listed) != 1 or any(moment.kind == "date" for moment in moments):
        return {}
    stated = {**call.arguments, name: listed[0]}
    fields = form.reader.input["properties"].keys() - {slot.name for slot in form.slots}
    return {key: value for key, value in stated.items() if key in fields and accepts(form.reader, key, value)}


def spell_out_place(message: Message, state: DialogueState) -> Message:
    """After a read that listed plain values, "the first one" becomes that value."""
    call = state.last.call if state.last else None
    ordinals = [number for number in find_numbers(message.text) if number.ordinal] if call else []
    if call is None or len(ordinals) != 1 or plain_words(message) or find_moments(message.text, message.sent_at):
        return message
    lists, place = lists_in(call.result), int(ordinals[0].value)
    if len(lists) == 1 and 1 <= place <= len(lists[0]) and isinstance(item := lists[0][place - 1], str):
        return replace(message, text=item)
    return message


def lists_in(result: Any) -> list[list[Any]]:
    return [value for value in (result.values() if isinstance(result, dict) else [result]) if isinstance(value, list)]


def record_behind(call: Call, slot: ItemSlot, tool: Tool) -> dict[Any, Any]:
    """What the call was about or returned, by the value that each record would give this argument."""
    records = records_of(call, tool, slot.name)
    made = call.result.get("id") if isinstance(call.result, dict) and call.tool != tool.id else None
    # A lookup will tell whether the id is one of its own, so the names need not agree.
    if not records and slot.dependency and not slot.is_offer and isinstance(made, str | int):
        is_telling = not str(made).isdecimal() or int(made) >= _COMMON_ID or len(tool.depends) == 1
        return {made: call.arguments | call.result} if is_telling else {}
    return records


def _focus(slot: ItemSlot, tool: Tool, state: DialogueState, *, points_back: bool) -> Value | None:
    """The record that the conversation is about. With no "it", only one that was just asked about counts."""
    if slot.many:
        return None
    for call in _spoken_of(state):
        if records := record_behind(call, slot, tool):
            asked_about = slot.name in call.arguments and not state.wrote(call)
            is_passing = call.outcome != "held" or tool.effect == "read"
            return next(iter(records)) if len(records) == 1 and (points_back or (asked_about and is_passing)) else None
        if not points_back:
            return None
    return None


def _spoken_of(state: DialogueState) -> Iterator[Call]:
    for thread in state.threads[:1]:
        if thread.is_latest:
            filled = state.peek(thread.request, thread.tool)
            yield Call(thread.tool.id, filled.arguments | filled.barred, outcome="held")
    yield from (call for call in state.shown if call.outcome != "rejected")


def _from_the_request(form: Form, at_hand: Thread | None, state: DialogueState, *, points_back: bool) -> dict[str, Any]:
    """A read in passing takes what it needs from the open request, and after "it" all that it can use."""
    if form.tool.effect == "write":
        return {}
    source = at_hand or (state.last if points_back else None)
    known = state.peek(source.request, source.tool).values if source else {}
    names = form.reader.input["properties"] if points_back else form.reader.input.get("required", ())
    return {name: known[name] for name in names if name in known and accepts(form.reader, name, known[name])}


def _from_reads(form: Form, state: DialogueState) -> dict[str, Any]:
    """A read that led up to this request has already settled some of its arguments."""
    tool, found = form.tool, dict[str, Any]()
    wanted = form.required - set(identifiers(tool))
    for call in state.shown:
        if state.wrote(call):
            break
        source = state.tool(call.tool)
        if call.outcome == "ok" and source and source is not tool and source.service == tool.service:
            found = {n: value for n, value in call.arguments.items() if n in wanted} | found
    return {name: value for name, value in found.items() if accepts(form.reader, name, value)}
