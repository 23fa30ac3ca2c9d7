"""Where items come from: a lookup's pages, or the records in recent results."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from turnout.catalog import Tool
from turnout.catalog.fields import schema_of
from turnout.catalog.validation import check_schema
from turnout.deciders.lookups.form import Form, ItemSlot, form_of
from turnout.deciders.lookups.items import Item, items_in
from turnout.deciders.protocol import Context
from turnout.errors import Code
from turnout.language.field_names import name_words
from turnout.language.words import stem
from turnout.records import Call, Message, Step, Turn
from turnout.replies import wording
from turnout.replies.plain import MAX_ITEMS

logger = logging.getLogger("turnout.deciders")

MAX_PAGES = 10  # Each is a step of the turn.
RECENT_TURNS = 4  # "It" reaches past a thanks and a short digression, and no further.
_MAX_DEPTH = 3


@dataclass(frozen=True)
class Listing:
    items: Sequence[Item] = ()
    lookup: Call | None = None
    """The call that would give more of them."""
    failure: str | None = None
    """Why there are none, in words for the person."""
    is_cut: bool = False
    """There are more pages than a lookup reads."""


class Sources:
    def __init__(self, context: Context, *, looks_up: bool = True, outlives_writes: bool = False) -> None:
        """With `outlives_writes`, a lookup is used even if a write may have changed its items since."""
        self.context = context
        self.zone = context.messages[-1].sent_at.tzinfo
        sender = context.messages[0].sender
        self.history = [turn for turn in context.history if _is_from(turn, sender)]
        """In a group, what one person said is no part of another's request."""
        self.calls = calls_in(context.entries)
        """This turn's calls, in order."""
        self._tools = {candidate.tool.id: candidate.tool for candidate in context.candidates}
        self._looks_up, self._outlives_writes = looks_up, outlives_writes

    def tool(self, tool_id: str) -> Tool | None:
        return self._tools.get(tool_id) or self.context.tools.get(tool_id)

    def form(self, tool: Tool) -> Form:
        return form_of(tool, self.context.tools if self._looks_up else None)

    @cached_property
    def recent(self) -> list[Call]:
        """The calls of this turn and of the last few, latest first."""
        earlier = [call for turn in self.history[-RECENT_TURNS:] for call in calls_in(turn.entries)]
        return [*earlier, *self.calls][::-1]

    def wrote(self, call: Call) -> bool:
        tool = self.tool(call.tool)
        return call.outcome in ("ok", "unknown") and tool is not None and tool.effect == "write"

    def look_up(self, slot: ItemSlot, arguments: dict[str, Any], *, resumed: bool) -> Listing:
        """The items of the pages that have been read. A request that is `resumed` may use an earlier turn's."""
        source, language = slot.source, self.context.language
        if source is None or slot.dependency is None:
            return Listing(failure=wording.explain(Code.TOOL_NOT_PERMITTED, language))
        items: dict[Any, Item] = {}
        for _ in range(MAX_PAGES):
            done = self._finished(Call(source.id, arguments), resumed=resumed)
            page = items_in(done.result, slot.dependency, slot.key or slot.name) if done else None
            if done is None or (page is None and done not in self.calls):
                return Listing(list(items.values()), Call(source.id, arguments))
            if done.outcome != "ok":
                return Listing(failure=wording.report_call(source, done, language))
            if page is None:
                logger.warning("depends.%s: the result of %s has no such `items` or `value`", slot.name, source.id)
                return Listing(failure=wording.explain(Code.TOOL_BAD_RESPONSE, language))
            # A service that ignores the page gives the same items again.
            is_new = any(item.value not in items for item in page)
            items = {item.value: item for item in [*items.values(), *page]}
            following = source.pages.following(arguments, done.result) if source.pages and is_new else None
            if following is None:
                return Listing(list(items.values()))
            arguments = following
        return Listing(list(items.values()), is_cut=True)

    def _finished(self, wanted: Call, *, resumed: bool) -> Call | None:
        """The same call, unless a write has run since."""
        earlier = [call for turn in self.history for call in calls_in(turn.entries)] if resumed else []
        for call in reversed([*(call for call in earlier if call.outcome == "ok"), *self.calls]):
            if (call.tool, call.arguments) == (wanted.tool, wanted.arguments) and call.outcome != "held":
                return call
            if self.wrote(call) and not self._outlives_writes:
                break
        return None

    def records(self, tool: Tool, name: str) -> list[Item]:
        """The records that the latest read listed, and those that have been written since."""
        found: dict[Any, Mapping[str, Any]] = {}
        for call in (call for call in self.recent if call.outcome == "ok"):
            found |= {value: record for value, record in records_of(call, tool, name).items() if value not in found}
            if found and not self.wrote(call):
                break
        return [Item(value, record) for value, record in found.items()]


def calls_in(entries: Sequence[Message | Step]) -> list[Call]:
    """Without the skipped ones."""
    return [call for step in entries if isinstance(step, Step) for call in step.calls if call.outcome != "skipped"]


def records_of(call: Call, tool: Tool, name: str) -> dict[Any, Mapping[str, Any]]:
    """What the call was about or returned, by the value that each record would give the parameter `name`."""
    found: dict[Any, Mapping[str, Any]] = {}
    owner = call.tool.rpartition(".")[2]
    for holder, record in islice(_objects_in([call.arguments, call.result], owner, -1), MAX_ITEMS + 2):
        value = record.get(name, record.get("id") if _may_be_about(holder, tool, name, call) else None)
        if isinstance(value, str | int) and (name in tool.depends or accepts(tool, name, value)):
            found[value] = {**call.arguments, **record}
    return found


def accepts(tool: Tool, name: str, value: Any) -> bool:
    _, invalid = check_schema(tool, {name: value})
    return not invalid


def _may_be_about(owner: str, tool: Tool, name: str, call: Call) -> bool:
    """Whether the `id` of a record found under `owner` could be this parameter: an order's is no `customer_id`."""
    if "pattern" in schema_of(name, tool.input["properties"]):
        return True
    if name in tool.depends and tool.depends[name].tool == call.tool:
        return True
    kinds = name_words(name)[:-1] or name_words(tool.id.rpartition(".")[2])[1:]
    return any(stem(kind) in map(stem, name_words(owner)) for kind in kinds)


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


def _is_from(turn: Turn, sender: str) -> bool:
    return all(entry.sender == sender for entry in turn.entries if isinstance(entry, Message))
