"""Reads from an operation how its next page is asked for."""

import re
from collections.abc import Iterator

from turnout.catalog.pages import NEXT_FIELDS, folded
from turnout.catalog.paths import opened
from turnout.catalog.proposals.outline import Outline, Shape

_CURSORS = re.compile(r"(page|next|continuation|pagination|start)?(cursor|token)|(page|starting)?after|marker")
_OFFSETS = re.compile(r"(page)?offset|skip|start(index|at)?|from")
_NUMBERS = re.compile(r"page(number|num|no|index)?")
_NEXT = re.compile(rf"{NEXT_FIELDS.pattern}|next|(end)?cursor|after")


def is_page_argument(name: str) -> bool:
    return bool(_NUMBERS.fullmatch(folded(name)) or _CURSORS.fullmatch(folded(name)) or folded(name) == "offset")


def pages_of(outline: Outline) -> dict[str, str] | None:
    if not outline.reads:
        return None
    optional = [name for name in outline.arguments if outline.place_of(name) != "path"]
    for pattern in (_CURSORS, _NUMBERS, _OFFSETS):
        for param in (name for name in optional if pattern.fullmatch(folded(name)) and folded(name) != "token"):
            is_number = "integer" in str(outline.arguments[param]) or "number" in str(
                outline.arguments[param].get("type")
            )
            is_moment = "date" in str(opened(outline.arguments[param], outline.tool.input).get("format"))
            if is_moment or (folded(param) in ("start", "from", "startat") and not is_number):
                continue
            if path := _next_path(outline.answer, param, is_number):
                return {"param": param, "next": path}
            if pattern is _NUMBERS:
                return {"param": param}
            if pattern is _OFFSETS and is_number:
                return {"param": param, "counts": "items"}
            lists = [path for path, item in outline.answer.lists().items() if "id" in item.fields]
            if folded(param) == "startingafter" and len(lists) == 1:
                return {"param": param, "next": f"{lists[0]}.-1.id".lstrip(".")}
    return None


def _next_path(answer: Shape, param: str, is_number: bool) -> str | None:
    paths = [path for path in _leaves(answer) if any(_NEXT.fullmatch(folded(step)) for step in path)]
    if is_number:  # A cursor is no value for it, though a link may hold one.
        paths = [path for path in paths if not re.search("cursor|token", folded(path[-1]))]
    best = max(paths, key=lambda path: (folded(param) in folded(path[-1]), -len(path)), default=None)
    return ".".join(best) if best else None


def _leaves(shape: Shape, depth: int = 3) -> Iterator[tuple[str, ...]]:
    for name, field in shape.fields.items():
        if not field.fields and not field.item and field.schema.get("type") != "boolean":
            yield (name,)
        elif depth > 1 and "id" not in field.fields:  # One with an id is a record, such as the next appointment.
            yield from ((name, *path) for path in _leaves(field, depth - 1))
