"""Fills what a request leaves unsaid from the calls just before it: "cancel it", "book 5 pm"."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from turnout.catalog import Tool
from turnout.catalog.fields import schema_of, takes_any_text
from turnout.catalog.validation import check_schema
from turnout.deciders.local.agenda import Request
from turnout.deciders.local.recent_turns import RecentTurns
from turnout.extraction import extract
from turnout.extraction.leftover_words import doubtful_moments, plain_words
from turnout.language import cues
from turnout.language.field_names import name_words
from turnout.language.moments import find_moments
from turnout.language.numbers import find_numbers
from turnout.language.words import stem
from turnout.records import Call, Message
from turnout.replies.plain import MAX_ITEMS

_IDENTIFYING = frozenset({"id", "uuid", "key", "ref", "reference", "number", "code"})
_MAX_DEPTH = 3


def identifiers(tool: Tool) -> list[str]:
    """The required parameters that name an existing record."""
    return [name for name in tool.input.get("required", ()) if _IDENTIFYING.intersection(name_words(name)[-1:])]


def new_request(tool: Tool, said: Sequence[Message], at_hand: Request | None, turns: RecentTurns) -> Request:
    """`at_hand` is the latest unfinished request, if there is one."""
    found = extract(tool, said, earlier=turns.open_history)
    lent = {name: value for name, value in _lent(tool, said[-1], at_hand, turns).items() if name not in found.stated}
    request = Request(tool.id, lent | found.arguments, list(found.unclear))
    fill_from_earlier(request, said[-1], turns)
    return request


def fill_from_earlier(request: Request, message: Message, turns: RecentTurns, *, follows: bool = False) -> None:
    """`follows` says that the message is about the last call, even with no "it"."""
    tool = turns.offered[request.tool]
    points_back = follows or cues.refers_back(message.text) or cues.calls_off(message.text)
    for name in identifiers(tool):
        # "My booking" is guessed only where it cannot be looked up, and the person will see the guess first.
        may_guess = points_back or (tool.confirm and name not in tool.depends)
        if may_guess and name not in request.arguments and name not in request.unclear:
            _fill_identifier(request, name, message, turns, latest_only=points_back)
    _fill_from_lookups(request, message, turns)
    _keep_unchanged(request, turns)


def records(call: Call, tool: Tool, name: str) -> dict[Any, Mapping[str, Any]]:
    """What the call was about or returned, by the value that each record would give the parameter `name`."""
    found: dict[Any, Mapping[str, Any]] = {}
    for owner, record in islice(_objects(call), MAX_ITEMS + 2):
        value = record.get(name, record.get("id") if _may_be_about(owner, tool, name) else None)
        if isinstance(value, str | int) and _accepts(tool, name, value):
            found[value] = {**call.arguments, **record}
    return found


def spell_out_place(message: Message, turns: RecentTurns) -> Message:
    """After a lookup that listed plain values, "the first one" becomes that value."""
    ordinals = [number for number in find_numbers(message.text) if number.ordinal] if turns.recent else []
    if len(ordinals) != 1 or plain_words(message) or find_moments(message.text, message.sent_at):
        return message
    lists, place = _lists(turns.recent[0].result), int(ordinals[0].value)
    if len(lists) == 1 and 1 <= place <= len(lists[0]) and isinstance(item := lists[0][place - 1], str):
        return replace(message, text=item)
    return message


def _lent(tool: Tool, message: Message, at_hand: Request | None, turns: RecentTurns) -> dict[str, Any]:
    """A lookup takes the values that it needs from the request at hand, and a write only the record that "it" is."""
    source: Request | Call | None = at_hand
    if not cues.refers_back(message.text):
        names = tool.input.get("required", []) if tool.effect == "read" else []
    elif tool.effect == "write":
        names = identifiers(tool)
    else:
        names, source = tool.input["properties"], at_hand or next(iter(turns.recent), None)
    known = source.arguments if source else {}
    return {name: known[name] for name in names if name in known and _accepts(tool, name, known[name])}


def _fill_identifier(request: Request, name: str, message: Message, turns: RecentTurns, *, latest_only: bool) -> None:
    tool = turns.offered[request.tool]
    found: dict[Any, Mapping[str, Any]] = {}
    for call in turns.recent:
        if call.outcome == "ok" or (latest_only and call.outcome != "rejected"):
            found |= {value: record for value, record in records(call, tool, name).items() if value not in found}
        if found and (latest_only or (call.outcome == "ok" and not turns.wrote(call))):
            break
    values = _described(found, request, message, turns) if found else []
    if len(values) == 1:
        filled = Request(tool.id, {**request.arguments, name: values[0]})
        if not any(turns.wrote(call) and filled.is_same_as(call) for call in turns.recent):
            request.arguments = filled.arguments


def _described(
    found: Mapping[Any, Mapping[str, Any]], request: Request, message: Message, turns: RecentTurns
) -> list[Any]:
    """The records that fit "the second one", "Friday's" or "the wash". What the request sets describes none."""
    moments = find_moments(message.text, message.sent_at)
    ordinals = [number for number in find_numbers(message.text) if number.ordinal]
    places = [int(n.value) for n in ordinals if not any(moment.start <= n.start < moment.end for moment in moments)]
    if len(places) == 1:
        return list(found)[places[0] - 1 : places[0]]
    fields = {key for record in found.values() for key in record} - request.arguments.keys() - set(request.unclear)
    stated: dict[str, Any] = {}
    for tool in turns.offered.values():
        if wanted := [key for key in tool.input["properties"] if key in fields and not takes_any_text(tool, key)]:
            arguments = extract(tool, [message]).arguments
            stated |= {key: arguments[key] for key in wanted if key in arguments}
    return [value for value, record in found.items() if all(record.get(key) == stated[key] for key in stated)]


def _fill_from_lookups(request: Request, message: Message, turns: RecentTurns) -> None:
    """A lookup that led up to this request has already settled some of its arguments."""
    tool = turns.offered[request.tool]
    for call in turns.recent:
        if turns.wrote(call):
            return
        source = turns.tool(call.tool)
        if call.outcome == "ok" and source is not None and source is not tool and source.service == tool.service:
            _settle_time(request, tool, message, call.result)
            _take(request, tool, {key: value for key, value in call.arguments.items() if key not in identifiers(tool)})


def _settle_time(request: Request, tool: Tool, message: Message, result: Any) -> None:
    """Of 10:00 and 22:00, "at 10" is the one that the lookup listed."""
    for name in [name for name in request.unclear if "time" in name_words(name)]:
        moments = doubtful_moments(message)
        readings = [f"{reading:%H:%M}" for moment in moments if moment.kind == "time" for reading in moment.readings]
        listed = [reading for reading in readings if any(reading in items for items in _lists(result))]
        if len(readings) == 2 and len(listed) == 1 and _accepts(tool, name, listed[0]):
            request.arguments[name] = listed[0]
            request.unclear.remove(name)


def _lists(result: Any) -> list[list[Any]]:
    return [value for value in (result.values() if isinstance(result, dict) else [result]) if isinstance(value, list)]


def _keep_unchanged(request: Request, turns: RecentTurns) -> None:
    """ "Move it to 6 pm" leaves the record's other fields as they are. The confirmation shows them."""
    tool = turns.offered[request.tool]
    keys = [name for name in identifiers(tool) if name in request.arguments]
    if not tool.confirm or len(keys) != 1 or len(request.arguments) == 1:
        return
    for call in turns.recent:
        if call.outcome == "ok" and (record := records(call, tool, keys[0]).get(request.arguments[keys[0]])):
            _take(request, tool, record)
            return


def _take(request: Request, tool: Tool, values: Mapping[str, Any]) -> None:
    for name in request.missing(tool):
        if name in values and name not in request.unclear and _accepts(tool, name, values[name]):
            request.arguments[name] = values[name]


def _accepts(tool: Tool, name: str, value: Any) -> bool:
    _, invalid = check_schema(tool, {name: value})
    return not invalid


def _may_be_about(owner: str, tool: Tool, name: str) -> bool:
    """Whether the `id` of a record found under `owner` could be this parameter: an order's is no `customer_id`."""
    if "pattern" in schema_of(name, tool.input["properties"]):
        return True
    kinds = name_words(name)[:-1] or name_words(tool.id.rpartition(".")[2])[1:]
    return any(stem(kind) in map(stem, name_words(owner)) for kind in kinds)


def _objects(call: Call) -> Iterator[tuple[str, Mapping[str, Any]]]:
    owner = call.tool.rpartition(".")[2]
    yield owner, call.arguments
    yield from _objects_in(call.result, owner, 0)


def _objects_in(value: Any, owner: str, depth: int) -> Iterator[tuple[str, Mapping[str, Any]]]:
    if depth > _MAX_DEPTH:
        return
    if isinstance(value, list):
        for item in value[:MAX_ITEMS]:
            yield from _objects_in(item, owner, depth + 1)
    elif isinstance(value, dict):
        yield owner, value
        for key, item in value.items():
            # What lies inside a record is another kind of thing; a wrapper around records is not.
            yield from _objects_in(item, key if "id" in value else f"{owner} {key}", depth + 1)
