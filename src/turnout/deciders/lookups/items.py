"""The choices in a lookup's result, and the facts by which a person may refer to each."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, tzinfo
from typing import Any

from turnout.catalog.fields import Fields, schema_of
from turnout.catalog.services import Dependency
from turnout.language import Language
from turnout.language.words import stems
from turnout.models.schemas import label_words
from turnout.replies.plain import describe_item, shorten
from turnout.replies.templates import render

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_TIME = re.compile(r"\d\d:\d\d(:\d\d)?")
_MAX_DEPTH = 3
_MAX_FACT_CHARS = 200
_MAX_LABEL_CHARS = 160


@dataclass(frozen=True, slots=True)
class Item:
    value: str | int | float
    """What the dependent argument becomes."""
    data: Any


@dataclass(slots=True)
class Facts:
    moments: dict[str, list[date | time]] = field(default_factory=lambda: {"date": [], "time": []})
    stems: set[str] = field(default_factory=set)
    kinds: dict[str, str] = field(default_factory=dict)
    """The fields that some tool knows as an enum, with their values."""


def items_in(result: Any, need: Dependency, argument: str) -> list[Item] | None:
    """None if the result does not have the shape that the dependency describes."""
    listed = _at(result, need.items) if need.items else result
    if isinstance(listed, dict):
        lists = [value for value in listed.values() if isinstance(value, list)]
        alone = _value(listed, need, argument) is not None
        listed = [listed] if alone else lists[0] if len(lists) == 1 else None
    if not isinstance(listed, list):
        return None
    found = {value: data for data in listed if (value := _value(data, need, argument)) is not None}
    return [Item(value, data) for value, data in found.items()] if found or not listed else None


def label(item: Item, need: Dependency, language: Language, fields: Fields) -> str:
    text = need.label and render(need.label, item.data, language, fields=fields)
    return shorten(" ".join((text or describe_item(item.data, language, fields=fields)).split()), _MAX_LABEL_CHARS)


def facts(item: Item, zone: tzinfo | None, fields: Fields) -> Facts:
    found = Facts()
    for name, text in _texts(item.data, "", 0):
        if moments := _moments(text, zone):
            # When a record was made or changed is not when it takes place.
            if not name.lower().startswith(("created", "updated", "modified")):
                for kind, value in moments.items():
                    found.moments[kind].append(value)
        elif text != item.value or not isinstance(item.data, dict):
            found.stems.update(stems(text[:_MAX_FACT_CHARS]))
            if text in schema_of(name, fields).get("enum", ()):
                found.kinds[name] = text
    return found


def names_of(value: Any, schema: Mapping[str, Any]) -> list[str]:
    """What a person may call one value of an enum."""
    return [str(value), *label_words(schema.get("x-labels", {}).get(value, {}))]


def _value(data: Any, need: Dependency, argument: str) -> str | int | float | None:
    value = data
    if isinstance(data, dict):
        value = _at(data, need.value)
        if "value" not in need.model_fields_set:
            value = data.get(argument, value)
    return value if isinstance(value, str | int | float) else None


def _at(data: Any, path: str) -> Any:
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _texts(data: Any, name: str, depth: int) -> Iterator[tuple[str, str]]:
    if isinstance(data, str):
        yield name, data
    elif isinstance(data, dict | list) and depth < _MAX_DEPTH:
        for key, part in data.items() if isinstance(data, dict) else ((name, part) for part in data):
            yield from _texts(part, key, depth + 1)


def _moments(text: str, zone: tzinfo | None) -> dict[str, date | time]:
    try:
        if _TIME.fullmatch(text):
            return {"time": time.fromisoformat(text[:5])}
        if _DATE.fullmatch(text):
            return {"date": date.fromisoformat(text)}
        if _DATE.match(text):
            moment = datetime.fromisoformat(text)
            local = moment.astimezone(zone) if moment.tzinfo else moment
            return {"date": local.date(), "time": time(local.hour, local.minute)}
    except (ValueError, OverflowError):
        pass
    return {}
