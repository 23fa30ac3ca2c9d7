"""The guard's first look at a call: may this sender use the tool, and do the arguments fit it?"""

import json
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from turnout.catalog import Catalog, Permissions
from turnout.catalog.sensitive import is_sensitive, sensitive_paths, without_secrets
from turnout.catalog.validation import check_schema, unknown_keys, without_idle_nulls
from turnout.errors import Code
from turnout.records import Call, Problem


class Screened(NamedTuple):
    call: Call
    """Safe to store: its arguments are JSON values, and hold no secret. Its `error` says why it is refused."""
    missing: tuple[str, ...] = ()


def screen(call: Call, catalog: Catalog, permissions: Permissions, offered: Collection[str] | None = None) -> Screened:
    """Passing lets no call run: only `judge` does that."""
    call, missing = _check(call, catalog, permissions, offered)
    if call.error:
        tool = catalog.tools.get(call.tool)
        call = replace(call, arguments=without_secrets(call.arguments, tool.input if tool else None))
    return Screened(call, missing)


def _check(call: Call, catalog: Catalog, permissions: Permissions, offered: Collection[str] | None) -> Screened:
    try:
        arguments = json.loads(_as_json(call.arguments))
    except (TypeError, ValueError, RecursionError):
        arguments = None
    if not isinstance(arguments, dict):
        return _refused(replace(call, arguments={}), Code.ARGUMENT_INVALID, "the arguments must be a JSON object")
    call = Call(call.tool, arguments, call.id, labels=call.labels)
    tool = catalog.tools.get(call.tool)
    if tool is None:
        return _refused(call, Code.TOOL_NOT_FOUND, "there is no such tool")
    if tool.id not in permissions.tools:
        return _refused(call, Code.TOOL_NOT_PERMITTED, "this sender may not use that tool")
    if offered is not None and tool.id not in offered:
        return _refused(call, Code.TOOL_NOT_OFFERED, "that tool was not offered for this message")
    if secrets := list(sensitive_paths(arguments, tool.input)):
        return _refused(call, Code.ARGUMENT_SENSITIVE, f"{', '.join(secrets)}: must come from the configuration")
    if masked := catalog.config.privacy.masks.spoiled(arguments):
        return _refused(call, Code.ARGUMENT_INVALID, f"{', '.join(masked)}: holds a value that privacy.mask hides")
    bound = catalog.targets[tool.id].bind
    if unknown := [name for name in arguments if name in bound] or list(unknown_keys(tool.input, arguments)):
        valid = ", ".join(tool.input["properties"]) or "none"
        return _refused(call, Code.ARGUMENT_UNKNOWN, f"unknown argument {', '.join(unknown)}; the tool takes: {valid}")
    given = without_idle_nulls(tool, arguments)
    missing, invalid = check_schema(tool, given)
    if invalid:
        return _refused(call, Code.ARGUMENT_INVALID, "; ".join(invalid))
    if secrets := [
        name for name in missing if is_sensitive(name.rpartition(".")[2], tool.input["properties"].get(name))
    ]:
        return _refused(call, Code.ARGUMENT_SENSITIVE, f"{', '.join(secrets)}: must be bound in the configuration")
    return Screened(call if given == arguments else replace(call, arguments=given), tuple(missing))


def _refused(call: Call, code: Code, message: str) -> Screened:
    return Screened(replace(call, error=Problem(code, message)))


def _as_json(value: Any) -> bytes:
    """Encoding also refuses text that could not be stored, such as half of a surrogate pair."""
    return json.dumps(value, allow_nan=False, ensure_ascii=False, default=to_jsonable_python).encode()
