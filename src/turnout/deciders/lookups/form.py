"""What has to be found out for a call: the items to pick, and the values to read from the person's words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from turnout.catalog import Tool
from turnout.catalog.fields import takes_any_text
from turnout.catalog.services import Dependency
from turnout.deciders.lookups.items import vocabulary_of
from turnout.extraction.finder import finder_for
from turnout.extraction.schemas import alternatives
from turnout.language.field_names import name_words
from turnout.language.words import spell_out, words

_IDENTIFYING = frozenset({"id", "uuid", "key", "ref", "reference", "number", "code"})
_OFFERING = frozenset({"slot", "slots", "time", "times", "availability", "available", "openings"})


@dataclass(frozen=True, eq=False)
class ItemSlot:
    """An argument whose value is one of some items."""

    name: str
    """As the form knows it. For `items[].sku` it is `items`."""
    schema: Mapping[str, Any]
    required: bool
    dependency: Dependency | None = None
    source: Tool | None = None
    """None for an enum's values, for the records of recent results, and for a lookup that the sender may not make."""
    many: bool = False
    key: str | None = None
    """In an array of objects, the field that takes the item."""

    @property
    def is_record(self) -> bool:
        """An id with no lookup. The person may type any, or point at a record that was just shown."""
        return self.dependency is None and not self.many

    @cached_property
    def is_offer(self) -> bool:
        """Its items are free times, which have the date that the person wants and not one that they had."""
        names = [*name_words(self.name), *name_words(self.source.id if self.source else "")]
        needs_a_day = self.source and any(one.required and one.kind == "date" for one in finder_for(self.source).slots)
        return self.dependency is not None and bool(needs_a_day or _OFFERING.intersection(names))


@dataclass(frozen=True, eq=False)
class Form:
    tool: Tool
    slots: tuple[ItemSlot, ...]
    """Each after those that its lookup takes."""
    reader: Tool
    """The tool as values are read for it: less what is looked up, plus what its lookups and elements take."""
    elements: Mapping[str, Mapping[str, Any]]
    """The schema of one element, for each array of objects."""

    @cached_property
    def kinds(self) -> frozenset[str]:
        """The kinds of value that the words may give, apart from an item's own."""
        records = {slot.name for slot in self.slots}
        return frozenset(one.kind for one in finder_for(self.reader).slots if one.path[0] not in records)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """The stems with which people ask for this tool and its lookups."""
        return vocabulary_of(self.tool).union(*(vocabulary_of(slot.source) for slot in self.slots if slot.source))

    @cached_property
    def verbs(self) -> frozenset[str]:
        """The words of its name and its examples, as they are written."""
        return frozenset(words(" ".join([spell_out(self.tool.id), *(one.text for one in self.tool.examples)])))

    @cached_property
    def asker(self) -> Tool:
        """The tool with every field that the person may be asked for."""
        fields = self.reader.input["properties"] | self.tool.input["properties"]
        return replace(self.tool, input=self.tool.input | {"properties": fields})

    @cached_property
    def required(self) -> frozenset[str]:
        """The arguments that the tool or one of its lookups cannot do without."""
        tools = [self.tool, *(slot.source for slot in self.slots if slot.source)]
        return frozenset(name for tool in tools for name in tool.input.get("required", ()))

    def argument_for(self, kind: str) -> str | None:
        """The argument that takes a date, or a time, and nothing else."""
        found = finder_for(self.reader).slots
        return next((one.name for one in found if one.kind == kind and one.format != "date-time"), None)

    def twins(self, slot: ItemSlot) -> list[ItemSlot]:
        """The other arguments that are picked from the same list."""
        return [other for other in self.slots if other is not slot and slot.source and other.source is slot.source]

    def takes_text(self, name: str) -> bool:
        return name.partition(".")[0] in self.reader.input["properties"] and takes_any_text(self.reader, name)


def identifiers(tool: Tool) -> list[str]:
    """The required parameters that name an existing record."""
    required = tool.input.get("required", ())
    return [name for name in required if name in tool.depends or _IDENTIFYING.intersection(name_words(name)[-1:])]


def form_of(tool: Tool, tools: Mapping[str, Tool] | None) -> Form:
    """With no `tools` to look things up with, a dependent argument is read from the words like any other."""
    return _form(tool, None if tools is None else tuple(dict.fromkeys(_sources(tool, tools))))


def _sources(tool: Tool, tools: Mapping[str, Tool]) -> Iterator[Tool]:
    for dependency in tool.depends.values():
        if source := tools.get(dependency.tool):
            yield from (source, *_sources(source, tools))


@lru_cache(maxsize=1024)
def _form(tool: Tool, sources: tuple[Tool, ...] | None) -> Form:
    by_id = {source.id: source for source in sources or ()}
    slots: dict[str, ItemSlot] = {}
    for slot in () if sources is None else _looked_up(tool, by_id, required=True):
        slots.setdefault(slot.name, slot)
    fields, required = dict(tool.input["properties"]), list(tool.input.get("required", ()))
    elements = {name: element for name in fields if (element := _element(fields[name], tool))}
    for name, element in elements.items():
        if name not in slots and (key := _key_of(element, tool)):
            slots[name] = ItemSlot(name, _flat(element["properties"][key], tool), name in required, many=True, key=key)
        if name in slots:
            fields = {key: schema for key, schema in element["properties"].items() if key != slots[name].key} | fields
    for source in by_id.values():
        for name in source.input.get("required", ()):
            fields.setdefault(name, source.input["properties"].get(name, {}))
    for name in [*slots, *([tool.pages.param] if tool.pages and tool.pages.param not in required else [])]:
        fields.pop(name, None)
    for name in identifiers(tool):
        slots.setdefault(name, ItemSlot(name, _flat(fields.get(name), tool), required=True))
    reader = tool
    if fields.keys() != tool.input["properties"].keys():
        kept = {key: tool.input[key] for key in ("type", "$defs", "definitions") if key in tool.input}
        reader = replace(tool, input=kept | {"properties": fields, "required": [n for n in required if n in fields]})
    return Form(tool, tuple(slots.values()), reader, {name: elements[name] for name in elements if name in slots})


def _looked_up(tool: Tool, sources: Mapping[str, Tool], *, required: bool) -> Iterator[ItemSlot]:
    slots = []
    for path, dependency in tool.depends.items():
        name, _, key = path.partition("[].")
        schema = _flat(tool.input["properties"].get(name), tool)
        many = schema.get("type") == "array"
        schema = _flat(schema.get("items"), tool) if many else schema
        schema = _flat(schema.get("properties", {}).get(key), tool) if key else schema
        is_required = required and name in tool.input.get("required", ())
        slots.append(ItemSlot(name, schema, is_required, dependency, sources.get(dependency.tool), many, key or None))
    own = {slot.name: slot for slot in slots}
    # What the person has comes before what is on offer, since its date is then out of the way.
    for slot in sorted(
        slots, key=lambda slot: (slot.is_offer, bool(slot.source and slot.source.input.get("required")))
    ):
        if slot.source:
            earlier = _looked_up(slot.source, sources, required=slot.required)
            yield from (own.get(other.name, other) for other in earlier if other.required or other.name in own)
        yield slot


def _flat(schema: Any, tool: Tool) -> Mapping[str, Any]:
    return next(iter(alternatives(schema, tool.input)), {})


def _element(schema: Any, tool: Tool) -> Mapping[str, Any] | None:
    element = _flat(_flat(schema, tool).get("items"), tool)
    return element if element.get("properties") else None


def _key_of(element: Mapping[str, Any], tool: Tool) -> str | None:
    """An element is named by its first required field that has a list of values."""
    fields = element["properties"]
    return next((name for name in element.get("required") or fields if "enum" in _flat(fields.get(name), tool)), None)
