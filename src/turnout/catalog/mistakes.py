"""Validation errors in the words of the person who wrote the file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError

from turnout.catalog.base import Section

_MOST_READ, _MOST_SHOWN = 100, 10
_BRANCH = re.compile(r"str|bool|int|float|constrained-\w+|\[.*\]|[\w-]+\[.+\]")
_COMMA = "; within { }, text that has a comma needs quotes"
_SHAPES = {
    **dict.fromkeys(["model_type", "dict_type"], "keys and values"),
    **dict.fromkeys(["int_type", "float_type"], "a number"),
    "bool_type": "true or false",
    "string_type": "text",
    "list_type": "a list",
}


def suggest(name: str, valid: Iterable[str]) -> str:
    """The end of a sentence about a wrong name."""
    by_fold = {option.casefold(): option for option in valid}
    nearest = get_close_matches(name.casefold(), by_fold, n=1, cutoff=0)
    return f"; did you mean {by_fold[nearest[0]]!r}?" if nearest else ""


def describe(error: ValidationError, root: type[BaseModel]) -> list[str]:
    """One line for each mistake. Values are left out, since one may be a secret."""
    problems: dict[tuple[str, ...], list[str]] = {}
    shapes: dict[tuple[str, ...], list[str]] = {}
    # An unknown key comes first: it is often why another is missing.
    for found in sorted(error.errors(), key=lambda found: found["type"] != "extra_forbidden")[:_MOST_READ]:
        # Pydantic names each branch of a union in the location; people know only their own keys.
        path = tuple(str(part) for part in found["loc"] if not _is_branch(part))
        problem = found["msg"].removeprefix("Value error, ")
        if found["type"] == "extra_forbidden":
            problem = "unknown key" + (_COMMA if " " in path[-1] else suggest(path[-1], _keys_at(root, path[:-1])))
        elif found["type"] == "missing":
            problem = "is required"
        elif found["loc"][-1:] == ("[key]",) and " " in path[-1]:
            problem = "unknown key" + _COMMA
        elif shape := _SHAPES.get(found["type"]) or (found["type"] == "literal_error" and found["ctx"]["expected"]):
            shapes.setdefault(path, []).append(shape)
            continue
        problems.setdefault(path, []).append(problem)
    for path, expected in shapes.items():
        # Where one form of a value came nearer, that it is none of the other forms says nothing.
        if not any(other[: len(path)] == path for other in [*problems, *(shapes.keys() - {path})]):
            problems[path] = [f"expected {' or '.join(dict.fromkeys(expected))} here"]
    lines = [f"{'.'.join(path)}: {problem}" if path else problem for path, own in problems.items() for problem in own]
    return list(dict.fromkeys(lines))[:_MOST_SHOWN]


def _is_branch(part: int | str) -> bool:
    sections = {section.__name__ for section in Section.__subclasses__()}
    return isinstance(part, str) and (part in sections or bool(_BRANCH.fullmatch(part)))


def _keys_at(annotation: Any, path: Sequence[str]) -> Iterator[str]:
    if isinstance(annotation, type) and get_origin(annotation) is None and issubclass(annotation, BaseModel):
        if not path:
            yield from (field.alias or name for name, field in annotation.model_fields.items())
        elif field := annotation.model_fields.get(path[0]):
            yield from _keys_at(field.annotation, path[1:])
    elif get_origin(annotation) in (list, dict):
        yield from _keys_at(get_args(annotation)[-1], path[1:])
    else:
        for option in get_args(annotation):
            yield from _keys_at(option, path)
