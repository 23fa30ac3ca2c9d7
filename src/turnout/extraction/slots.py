"""What a tool's schema says about each value that it takes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from turnout.catalog import Tool
from turnout.catalog.sensitive import is_sensitive
from turnout.catalog.validation import check_schema
from turnout.extraction import vocabulary
from turnout.extraction.passage import western_digits
from turnout.extraction.schemas import Schema, alternatives, matches
from turnout.language.durations import UNITS, find_durations
from turnout.language.words import spell_out, stem, stems, words

Kind: TypeAlias = Literal["choice", "boolean", "number", "date", "time", "pattern", "text"]
Role: TypeAlias = Literal["source", "target"]
Path: TypeAlias = tuple[str, ...]

DATE_LAYOUT = re.compile(r"\b(?:yyyy([-/.]?)mm\1dd|dd([-/.])mm\2yyyy|mm([-/.])dd\3yyyy)", re.IGNORECASE)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_CLOCK = re.compile(r"\d\d:\d\d")
_DECIMAL = re.compile(r"\d+(?:\.\d+)?")
_ASIDE = re.compile(r"\(|\. |\be\.g\b|\bsuch as\b|\bfor example\b|\bin the format\b", re.IGNORECASE)
_FORMATS = {"email": "email", "uri": "url", "url": "url", "uuid": "uuid", "ipv4": "ipv4", "phone": "phone"}
_FORMAT_NAMES = {"email": "email", "url": "url", "link": "url", "phone": "phone", "mobile": "phone", "tel": "phone"}
_DESCRIPTION_WEIGHT = 0.45  # Two words of a description say nearly as much as one of the name.
_TELLING_WORDS = 6  # The first words of a description say what a thing is.
_SHORTEST_IN_MINUTES = 10  # A duration that is never less than this counts minutes.
_MAX_NESTING = 3  # These two bound the work for one message.
_MAX_SLOTS = 200


@dataclass(frozen=True, eq=False)
class Slot:
    """One value to look for. A date with a time is two slots that share a path, and so is a union of two types."""

    path: Path
    kind: Kind
    schema: Schema
    alone: Tool
    """A tool whose only parameter is this value, for the guard's own check."""
    required: bool
    many: bool
    """The value is one item of a list."""
    names: tuple[str, ...]
    """The stems of its name."""
    preposition: str | None
    """The "by" of `written_by`."""
    topic: str | None
    """A key of `vocabulary.TOPICS`."""
    role: Role | None
    format: str | None
    """`date-time`, or the name of a well-known pattern."""
    unit: str | None
    """The unit of time that a number counts."""
    cues: dict[str, float] = field(default_factory=dict)
    """The stems that point at it, and how strongly."""

    def fits(self, value: Any) -> bool:
        return _fits(self.alone, value) if isinstance(value, str | int | float) else False

    def as_written(self, text: str) -> str:
        """Free text keeps the person's spelling, apart from an id's digits and a name's possessive."""
        if self.topic == "id":
            return western_digits(text)
        return text.removesuffix("'s").removesuffix("’s") if self.topic in ("person", "place") else text

    def value_in(self, arguments: Mapping[str, Any] | None) -> Any:
        value: Any = arguments
        for key in self.path:
            value = value.get(key) if isinstance(value, Mapping) else None
        if self.format == "date-time" and isinstance(value, str):
            return (value[:10] if self.kind == "date" else value[11:16]) or None
        return value

    def texts_in(self, arguments: Mapping[str, Any] | None) -> list[str]:
        value = self.value_in(arguments)
        return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]

    @property
    def is_a_count(self) -> bool:
        return self.kind == "number" and vocabulary.COUNTS.issuperset(self.names[-1:] or ("",))

    @property
    def takes_a_name(self) -> bool:
        return self.kind == "text" and (self.topic == "person" or self.path[-1].lower() == "name")

    @property
    def takes_an_address(self) -> bool:
        telling = [*self.names, *stems(self.description)[:_TELLING_WORDS]]
        named = not vocabulary.ADDRESS.isdisjoint(telling) and (
            stem("city") not in telling or "address" in self.name.lower()
        )
        return self.kind == "text" and named and self.topic in ("place", None)

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def description(self) -> str:
        return str(self.schema.get("description", ""))


@lru_cache(maxsize=1024, typed=True)
def _fits(alone: Tool, value: str | float) -> bool:
    return check_schema(alone, {"value": value}) == ([], [])


def content_stems(text: str) -> list[str]:
    return [stem(word) for word in words(text) if word not in vocabulary.FILLERS or word in vocabulary.NOUNS_TOO]


def read_slots(tool: Tool) -> list[Slot]:
    slots: list[Slot] = []
    for slot in _walk(tool, tool.input, (), required=True):
        if len(slots) == _MAX_SLOTS:
            break
        slots.append(slot)
    # With nothing to tell it from, a "start time" is just the time: "move it from 3 to 5" means 5.
    kinds = Counter(slot.kind for slot in slots)
    slots = [replace(slot, role=None) if slot.kind != "text" and kinds[slot.kind] == 1 else slot for slot in slots]
    # A word that several parameters share says less about each of them.
    sharing = Counter((slot.kind, key) for slot in slots for key, weight in slot.cues.items() if weight == 1)
    for slot in slots:
        for key, weight in slot.cues.items():
            rivals = sharing[slot.kind, key] - (weight == 1)
            slot.cues[key] = weight / (1 + 0.3 * rivals)
    return slots


def _walk(tool: Tool, parent: Schema, path: Path, *, required: bool) -> Iterator[Slot]:
    for name, declared in parent.get("properties", {}).items():
        if is_sensitive(name, declared):
            continue
        needed = required and name in parent.get("required", ())
        for schema in alternatives(declared, tool.input):
            if schema.get("readOnly") or schema.get("format") in ("password", "binary"):
                continue
            if schema.get("type") == "object" or "properties" in schema:
                if len(path) < _MAX_NESTING - 1:
                    yield from _walk(tool, schema, (*path, name), required=needed)
            elif schema.get("type") == "array":
                for item in alternatives(schema.get("items", {}), tool.input):
                    if item.get("type") not in ("object", "array"):
                        described = {"description": schema.get("description", ""), **item}
                        yield from _slots(tool, (*path, name), described, required=needed, many=True)
            else:
                yield from _slots(tool, (*path, name), schema, required=needed, many=False)


def _slots(tool: Tool, path: Path, schema: Schema, *, required: bool, many: bool) -> Iterator[Slot]:
    name = words(spell_out(path[-1]))
    summary = _ASIDE.split(str(schema.get("description", "")))[0]
    shown = [(example.arguments or {}).get(path[0]) for example in tool.examples]
    kind = _kind(schema, name, [value for value in shown if isinstance(value, str)])
    named = content_stems(" ".join(name))
    cues = dict.fromkeys(content_stems(f"{summary} {spell_out(' '.join(path[:-1]))}"), _DESCRIPTION_WEIGHT)
    for key in (*named, *content_stems(_titles(schema))):
        for group in vocabulary.SYNONYMS.values():
            if key in group:
                cues |= {other: 0.9 for other in group if cues.get(other, 0) < 1}
        cues[key] = 1
    definitions: Schema = {key: tool.input[key] for key in ("$defs", "definitions") if key in tool.input}
    slot = Slot(
        path=path,
        kind=kind,
        schema=schema,
        alone=Tool(tool.id, tool.service, "", {**definitions, "properties": {"value": schema}}),
        required=required,
        many=many,
        names=tuple(named),
        preposition=name[-1] if name and name[-1] in ("by", "with", "for", "at", "in", "on") else None,
        topic=_topic([stem(word) for word in name], stems(summary)),
        role=_role(name, words(summary)),
        format=_format(schema, name),
        unit=_unit(tool, path, schema, name) if kind == "number" else None,
        cues=cues,
    )
    yield slot
    if slot.format == "date-time" and kind == "date":
        yield replace(slot, kind="time", cues=dict(cues))


def _unit(tool: Tool, path: Path, schema: Schema, name: list[str]) -> str | None:
    """From its name, or for a duration from its description, its examples or its bounds."""
    described = words(f"{schema.get('description', '')} {_titles(schema)}")
    is_a_length = not vocabulary.LENGTHS.isdisjoint(map(stem, name))
    told = [
        word for before, word in zip(["", *described], described, strict=False) if before in ("in", "of") or is_a_length
    ]
    if unit := next((vocabulary.UNITS[word] for word in (*name, *told) if word in vocabulary.UNITS), None):
        return None if "age" in name else unit
    if not is_a_length:
        return None
    for example in tool.examples:
        shown = (example.arguments or {}).get(path[0])
        for duration in find_durations(example.text) if shown else ():
            if unit := next((unit for unit in UNITS if duration.counted_in(unit) == shown), None):
                return unit
    bounds = [n for n in (schema.get("minimum"), *schema.get("enum", ())) if isinstance(n, int | float)]
    return "minute" if bounds and min(bounds) >= _SHORTEST_IN_MINUTES else None


def _titles(schema: Schema) -> str:
    shown = schema.get("x-title", "")
    return " ".join(map(str, [schema.get("title", ""), *(shown.values() if isinstance(shown, dict) else [shown])]))


def _kind(schema: Schema, name: list[str], shown: list[str]) -> Kind:
    options = schema.get("enum") or ([schema["const"]] if "const" in schema else [])
    if schema.get("type") == "boolean" or {"true", "false"} <= {str(option).lower() for option in options}:
        return "boolean"
    if schema.get("type") in ("integer", "number") or (options and all(type(o) in (int, float) for o in options)):
        return "choice" if "x-labels" in schema else "number"
    if sum(str(option).isdigit() for option in options) > len(options) / 2 and "x-labels" not in schema:
        return "number"
    if options:
        return "time" if all(_CLOCK.fullmatch(str(option)) for option in options) else "choice"
    if _format(schema, name) == "date-time" or schema.get("format") == "date":
        return "date"
    if schema.get("format") == "time":
        return "time"
    is_money = not vocabulary.MONEY.isdisjoint(map(stem, name[-1:]))
    if is_money and all(map(_DECIMAL.fullmatch, shown)) and (shown or matches(schema.get("pattern", "(?!)"), "12")):
        return "number"  # Many APIs take money as text, so that no float rounds it.
    if pattern := schema.get("pattern"):
        return _kind_of_pattern(pattern)
    if _format(schema, name):
        return "pattern"
    # Examples outrank a name: they may show that a "date" is wanted in the person's own words.
    description = str(schema.get("description", ""))
    dated = DATE_LAYOUT.search(description) or _ISO_DATE.search(description) or "date" in name
    if all(_ISO_DATE.fullmatch(value) for value in shown) and (shown or (dated and "range" not in name)):
        return "date"
    timed = "hh:mm" in description.lower() or _CLOCK.search(description) or name == ["time"]
    if all(_CLOCK.fullmatch(value) for value in shown) and (shown or timed):
        return "time"
    return "text"


def _kind_of_pattern(pattern: str) -> Kind:
    if matches(pattern, "word") or matches(pattern, "Word"):
        return "text"
    if not matches(pattern, "1130") and (matches(pattern, "11:30") or matches(pattern, "11:30:00")):
        return "time"
    if not matches(pattern, "1130-1") and matches(pattern, "2030-11-12"):
        return "date"
    return "pattern"


def _format(schema: Schema, name: list[str]) -> str | None:
    description = str(schema.get("description", "")).lower()
    if schema.get("format") == "date-time" or re.search(r"yyyy-mm-dd[t ]hh:mm", description):
        return "date-time"
    last = [word for word in name if word not in ("address", "number")][-1:]
    return _FORMATS.get(schema.get("format", "")) or _FORMAT_NAMES.get("".join(last))


def _topic(name: list[str], summary: list[str]) -> str | None:
    """The last word of a name says what a thing is, and so do the first words of a description."""
    found = [
        topic
        for key in (*name[::-1], *summary[:_TELLING_WORDS])
        for topic, keys in vocabulary.TOPICS.items()
        if key in keys
    ]
    if found[:1] == ["title"]:  # The name of a city is a place, and a customer's is a person.
        return next((topic for topic in found if topic in ("place", "person")), "title")
    return found[0] if found else None


def _role(name: list[str], summary: list[str]) -> Role | None:
    joined = "".join(name)
    named = {stem(word) for word in name} | {word for word in ("checkin", "checkout", "pickup") if word in joined}
    for keys in (named, {stem(word) for word in summary[:3] if word != "to"}):
        if keys & vocabulary.SOURCE_NAMES:
            return "source"
        if keys & vocabulary.TARGET_NAMES:
            return "target"
    return None
