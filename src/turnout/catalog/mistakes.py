"""Validation errors in the words of the person who wrote the file."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError

_MOST_SHOWN = 10


def suggest(name: str, valid: Iterable[str]) -> str:
    """The end of a sentence about a wrong name."""
    by_fold = {option.casefold(): option for option in valid}
    nearest = get_close_matches(name.casefold(), by_fold, n=1, cutoff=0)
    return f"; did you mean {by_fold[nearest[0]]!r}?" if nearest else ""


def describe(error: ValidationError, root: type[BaseModel]) -> list[str]:
    """One line for each mistake. Values are left out, since one may be a secret."""
    lines: dict[str, None] = {}
    # An unknown key comes first: it is often why another is missing.
    for found in sorted(error.errors(), key=lambda found: found["type"] != "extra_forbidden")[:_MOST_SHOWN]:
        # Pydantic names each branch of a union in the location; people know only their own keys.
        path = [str(part) for part in found["loc"] if not _is_branch(part)]
        problem = found["msg"].removeprefix("Value error, ")
        if found["type"] == "extra_forbidden":
            problem = "unknown key" + suggest(path[-1], _keys_at(root, path[:-1]))
        elif found["type"] == "missing":
            problem = "is required"
        elif found["type"] in ("model_type", "dict_type"):
            problem = "expected keys and values here"
        lines[f"{'.'.join(path)}: {problem}" if path else problem] = None
    return list(lines)


def _is_branch(part: int | str) -> bool:
    return isinstance(part, str) and ("[" in part or part in ("str", "FixedValue", "BreakerConfig"))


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
