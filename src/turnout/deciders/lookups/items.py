"""The choices in a lookup's result, and the facts by which a person may refer to each."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, tzinfo
from functools import lru_cache
from typing import Any

from turnout.catalog import Tool
from turnout.catalog.fields import Fields, schema_of
from turnout.catalog.services import Dependency
from turnout.deciders.lookups.request import Value
from turnout.language import Language
from turnout.language.field_names import name_words
from turnout.language.words import spell_out, stems, words
from turnout.models.schemas import label_words
from turnout.replies.direction import in_reading_order
from turnout.replies.plain import NAMING, shorten, summary
from turnout.replies.templates import render

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_TIME = re.compile(r"\d\d:\d\d(:\d\d)?")
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?")
_MAX_DEPTH = 3
_MAX_FACT_CHARS = 200
_MAX_LABEL_CHARS = 160
_MAX_EXAMPLES = 50  # Enough to show a tool's words, and it bounds the work.
_STATES = frozenset({"status", "state"})
_PRICES = frozenset({"price", "cost", "fee", "fare", "rate"})


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    value: Value
    """What the argument becomes."""
    data: Any
    admitted: bool = True
    """False if the dependency's `where` rules it out. It is still recognised, so that no other stands in for it."""


@dataclass(slots=True)
class Facts:
    dates: list[date] = field(default_factory=list)
    times: list[time] = field(default_factory=list)
    made: datetime | None = None
    """When the record was created, which is not when it takes place."""
    words: set[str] = field(default_factory=set)
    names: list[frozenset[str]] = field(default_factory=list)
    """The stems of each of its whole names."""
    states: set[str] = field(default_factory=set)
    """Words for its status. They count only as written, since "cancel" does not mean "the cancelled one"."""
    numbers: set[float] = field(default_factory=set)
    price: float | None = None
    enums: set[str] = field(default_factory=set)
    """The fields that some tool knows as an enum."""

    @property
    def when(self) -> datetime | None:
        if not (self.dates or self.times):
            return self.made
        return datetime.combine(self.dates[0] if self.dates else date.max, self.times[0] if self.times else time.max)


def items_in(result: Any, dependency: Dependency, argument: str) -> list[Item] | None:
    """None if the result does not have the shape that the dependency describes."""
    listed = _at(result, dependency.items) if dependency.items else result
    if isinstance(listed, dict):
        lists = [value for value in listed.values() if isinstance(value, list)]
        alone = _value(listed, dependency, argument) is not None
        listed = [listed] if alone else lists[0] if len(lists) == 1 else None
    if not isinstance(listed, list):
        return None
    found = {value: data for data in listed if (value := _value(data, dependency, argument)) is not None}
    return (
        [Item(value, data, dependency.admits(data)) for value, data in found.items()] if found or not listed else None
    )


def label(item: Item, dependency: Dependency | None, language: Language, fields: Fields, zone: tzinfo | None) -> str:
    text = dependency and dependency.label and render(dependency.label, item.data, language, fields=fields)
    text = _TIMESTAMP.sub(lambda found: _local(found[0], zone), text or summary(item.data, language, fields))
    return in_reading_order(shorten(" ".join(text.split()), _MAX_LABEL_CHARS))


def _local(timestamp: str, zone: tzinfo | None) -> str:
    """As the person would name it."""
    day, hour = _moment(timestamp, zone)
    return f"{day} {hour:%H:%M}" if day else timestamp


def facts(item: Item, zone: tzinfo | None, fields: Fields, ignored: Collection[str] = ()) -> Facts:
    found, data = Facts(), item.data
    if isinstance(data, dict):
        data = {name: value for name, value in data.items() if name not in ignored}
    for name, value in _leaves(data, "", 0):
        called = name_words(name)
        if isinstance(value, str) and any(moment := _moment(value, zone)):
            _add_moment(found, called, *moment)
        elif value == item.value and called[-1:] == ["id"]:
            continue
        elif isinstance(value, str | bool):
            schema = schema_of(name, fields)
            said = words(" ".join(names_of(value, schema))[:_MAX_FACT_CHARS])
            (found.states if _STATES.intersection(called) else found.words).update(said)
            if not called or NAMING.intersection(called):
                found.names += [frozenset(stems(text)) for text in names_of(value, schema) if words(text)]
            found.enums.update([name] if "enum" in schema and not _STATES.intersection(called) else [])
        elif called[-1:] != ["id"]:
            found.numbers.add(value)
            found.price = value if found.price is None and _PRICES.intersection(called) else found.price
    return found


def names_of(value: Any, schema: Mapping[str, Any]) -> list[str]:
    """What a person may call one value of a field."""
    labels = schema.get("x-labels", {})
    own = [] if isinstance(value, bool) else [str(value)]
    return [*own, *label_words(labels.get(value) or labels.get(str(value).lower()) or {})]


def as_typed(value: Any, schema: Mapping[str, Any]) -> Any:
    """APIs often list an id as a number and take it as text, or the reverse."""
    if schema.get("type") == "integer" and isinstance(value, str) and value.isdecimal():
        return int(value)
    return str(value) if schema.get("type") == "string" else value


def is_same(value: Any, other: Any) -> bool:
    """APIs often list an id as a number and take it as text."""
    return other is not None and str(value).casefold() == str(other).casefold()


@lru_cache(maxsize=1024)
def vocabulary_of(tool: Tool) -> frozenset[str]:
    titles = tool.label.values() if isinstance(tool.label, dict) else [tool.title or ""]
    examples = (example.text for example in tool.examples[:_MAX_EXAMPLES])
    names = map(spell_out, [tool.id, *tool.input["properties"]])
    return frozenset(stems(" ".join([*names, tool.description, *titles, *tool.keywords, *examples])))


def _add_moment(found: Facts, called: list[str], day: date | None, hour: time | None) -> None:
    if called[:1] == ["created"] and day:
        found.made = found.made or datetime.combine(day, hour or time.min)
    elif not {"updated", "modified", "end", "ends", "birth"}.intersection(called):
        found.dates += [day] if day else []
        found.times += [hour] if hour is not None else []


def _value(data: Any, dependency: Dependency, argument: str) -> Value | None:
    value = data
    if isinstance(data, dict):
        value = _at(data, dependency.value)
        if "value" not in dependency.model_fields_set:
            value = data.get(argument, value)
    return value if isinstance(value, str | int | float) else None


def _at(data: Any, path: str) -> Any:
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _leaves(data: Any, name: str, depth: int) -> Iterator[tuple[str, Any]]:
    if isinstance(data, str | int | float):
        yield name, data
    elif isinstance(data, dict | list) and depth < _MAX_DEPTH:
        for key, part in data.items() if isinstance(data, dict) else ((name, part) for part in data):
            yield from _leaves(part, key, depth + 1)


def _moment(text: str, zone: tzinfo | None) -> tuple[date | None, time | None]:
    try:
        if _TIME.fullmatch(text):
            return None, time.fromisoformat(text[:5])
        if _DATE.fullmatch(text):
            return date.fromisoformat(text), None
        if _DATE.match(text):
            moment = datetime.fromisoformat(text)
            local = moment.astimezone(zone) if moment.tzinfo else moment
            return local.date(), time(local.hour, local.minute)
    except (ValueError, OverflowError):
        pass
    return None, None
