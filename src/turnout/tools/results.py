"""The size and the shape of what a tool returns."""

import json
from collections.abc import Iterable
from typing import Any

from turnout.tools.calls import Dispatch, too_large

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def measure(call: Dispatch, value: Any, limit: int) -> None:
    """For answers that arrive as values, whose bytes were not counted on the way."""
    call.response_bytes = len(_encode(value).encode(errors="replace"))
    if call.response_bytes > limit:
        raise too_large(limit)


def keep_fields(value: Any, fields: Iterable[str]) -> Any:
    """Only these dotted paths. A path applies to each item of a list that it meets."""
    return _keep(value, [field.split(".") for field in fields])


def _keep(value: Any, paths: list[list[str]]) -> Any:
    if [] in paths:
        return value
    if isinstance(value, list):
        return [_keep(item, paths) for item in value]
    if not isinstance(value, dict):
        return None
    wanted = dict.fromkeys(path[0] for path in paths if path[0] in value)
    return {key: _keep(value[key], [path[1:] for path in paths if path[0] == key]) for key in wanted}
