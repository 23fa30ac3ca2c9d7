"""Arrays of objects, such as the lines of an order: one element for each item that was named."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from turnout.catalog import Tool
from turnout.catalog.fields import schema_of
from turnout.deciders.lookups.form import Form, ItemSlot
from turnout.deciders.lookups.items import Item, is_same
from turnout.deciders.lookups.references import Referent
from turnout.deciders.lookups.request import Request
from turnout.deciders.lookups.values import Values
from turnout.extraction import extract
from turnout.records import Message


def enum_items(slot: ItemSlot) -> list[Item]:
    return [Item(value, value) for value in slot.schema["enum"] if isinstance(value, str | int | float)]


def build_elements(
    form: Form, slot: ItemSlot, named: Sequence[Referent], keys: Sequence[Any], request: Request, values: Values
) -> tuple[list[dict[str, Any]], list[str]]:
    """The elements, and the required fields that some of them lack.

    An element takes a field from the words about its own item. A required one may also be said once for all.
    """
    schema = form.elements[slot.name]
    fields, required = schema["properties"], schema.get("required", ())
    counter = _counter(fields, slot.key)
    given = [*(request.guessed or {}).get(slot.name, [])[:1], request.arguments.get(slot.name)]
    earlier = [one for elements in given if isinstance(elements, list) for one in elements if isinstance(one, dict)]
    elements = []
    for one, key in zip(named, keys, strict=True):
        element = dict(next((other for other in earlier if is_same(key, other.get(slot.key or ""))), {}))
        if request.guessed is None:
            shared = {n: v for n, v in values.known.items() if n in fields and (n in required or len(named) == 1)}
            said = [Message(one.text, request.said[-1].at)] if one.text else []
            own = extract(_reader(form, slot.name), said).arguments
            own = {name: value for name, value in own.items() if name != counter}
            own |= {counter: one.count} if counter and one.count else {}
            # With one element, a later "make it large" can only be about it.
            element |= own | shared if len(named) == 1 and len(request.said) > 1 else shared | own
        if counter in required:
            element.setdefault(counter, 1)
        elements.append({**element, slot.key or "": key})
    return elements, [name for name in required if any(name not in element for element in elements)]


def _counter(fields: Mapping[str, Any], key: str | None) -> str | None:
    """The field that says how many."""
    return next((name for name in fields if name != key and schema_of(name, fields).get("type") == "integer"), None)


@lru_cache(maxsize=256)
def _reader(form: Form, name: str) -> Tool:
    key = next(slot.key for slot in form.slots if slot.name == name)
    fields = {field: schema for field, schema in form.elements[name]["properties"].items() if field != key}
    return replace(form.reader, input={**form.reader.input, "properties": fields, "required": []})
