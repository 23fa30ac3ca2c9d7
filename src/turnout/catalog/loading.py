"""From a file or a mapping to a checked `Config`."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from pydantic import ValidationError

from turnout.catalog.collector import collector_paused
from turnout.catalog.config import Config, Limits
from turnout.catalog.documents import read_document
from turnout.catalog.mistakes import describe
from turnout.errors import ConfigError

DEFAULT_SERVICE = "default"
_VARIABLE = re.compile(r"\$(\$?)\{([A-Za-z_][A-Za-z0-9_]*)(?::-([^}]*))?\}")
# Aliases may make a file this many times as large: room for 20,000 tools that share a schema, but not for aliases
# of aliases, which multiply without end.
_MAX_GROWTH, _ALWAYS_ALLOWED, _MAX_VALUES = 200, 100_000, 5_000_000
_MAX_DEPTH = 100
_CHARS_PER_VALUE = 100
_CONTAINERS = (dict, list, tuple, Mapping)
_ONLY_FOR_CALLS = {"auth", "bind", "base_url"}
_ONLY_FOR_SERVING = {"channels", "notify", "operators", "mcp_server", "transcription"}


@dataclass(frozen=True)
class Loaded:
    config: Config
    name: str
    """What error messages call the configuration."""
    folder: Path
    """Where its relative paths start."""


Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Any] | list[dict[str, Any]] | Loaded


@collector_paused()
def load_config(source: Source, *, for_calls: bool = True) -> Loaded:
    """Without `for_calls`, variables that only a tool call or a channel would need may be unset."""
    if isinstance(source, Loaded):
        return source
    name, folder, raw = "configuration", Path.cwd(), source
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        name, folder = str(path), path.absolute().parent
        raw = read_document(path, Limits().spec_bytes, "the limit for a configuration")
    if isinstance(raw, list):
        data: Mapping[str, Any] = _from_tool_list(raw, name)
        _survey(data, name)
    elif isinstance(raw, Mapping):
        # Expanding also copies, so that a caller's own mapping may change afterwards.
        data = _expand(raw, name, for_calls) if _survey(raw, name).has_variables or raw is source else raw
    else:
        raise ConfigError(f"{name}: expected keys such as 'version: 1' and 'services:'")
    _refuse_too_many_tools(data, name)
    try:
        return Loaded(Config.model_validate(data), name, folder)
    except ValidationError as error:
        raise ConfigError("\n".join(f"{name}: {line}" for line in describe(error, Config))) from None


def check_tool_count(count: int, limit: int, name: str) -> None:
    if count > limit:
        raise ConfigError(f"{name}: more than {limit:,} tools (limits.tools)")


def _refuse_too_many_tools(document: Mapping[str, Any], name: str) -> None:
    """Before each one is validated, which takes long. A document of the wrong shape is left to that validation."""
    with suppress(AttributeError, TypeError, ValidationError):
        limit = Limits.model_validate(document.get("limits")).tools
        count = sum(len(service.get("tools") or ()) for service in document.get("services", {}).values() if service)
        check_tool_count(count, limit, name)


class _Survey:
    """Counts what a document would be if written out, while visiting each shared part only once."""

    def __init__(self) -> None:
        self.written = 0
        self.has_variables = False
        self._sizes: dict[int, int] = {}

    def size(self, part: Any, depth: int) -> int:
        if (known := self._sizes.get(id(part))) is not None:
            return known
        if depth > _MAX_DEPTH:
            return _MAX_VALUES
        self._sizes[id(part)] = _MAX_VALUES  # If it is met again within itself, it has no end.
        size = 1 + len(part)
        for value in part.values() if type(part) is dict or isinstance(part, Mapping) else part:
            if isinstance(value, str):
                size += len(value) // _CHARS_PER_VALUE
                self.has_variables |= "${" in value
            elif isinstance(value, _CONTAINERS):
                size += self.size(value, depth + 1) - 1
        self._sizes[id(part)] = size
        self.written += len(part)
        return size


def _survey(document: Mapping[str, Any], name: str) -> _Survey:
    """Refuses aliases that multiply."""
    survey = _Survey()
    if survey.size(document, 0) >= min(_MAX_VALUES, max(_ALWAYS_ALLOWED, _MAX_GROWTH * survey.written)):
        sections = {key: survey.size(value, 1) for key, value in document.items() if isinstance(value, _CONTAINERS)}
        largest = max(sections or document, key=lambda key: sections.get(key, 0))
        raise ConfigError(f"{name}: {largest}: too large or too deeply nested once its aliases are followed")
    return survey


def _expand(document: Mapping[str, Any], name: str, for_calls: bool) -> Any:
    copies: dict[int, Any] = {}
    originals: list[Any] = []  # Kept alive, so that no id is used twice.

    def substitute(found: re.Match[str], path: tuple[Any, ...]) -> str:
        escaped, variable, default = found.groups()
        if escaped:
            return found[0][1:]
        if (value := os.environ.get(variable, default)) is not None:
            return value
        if not for_calls and (path[0] in _ONLY_FOR_SERVING or (path[0] == "services" and _ONLY_FOR_CALLS & {*path})):
            return found[0]
        raise ConfigError(f"{name}: {'.'.join(map(str, path))}: the environment variable {variable} is not set")

    def walk(value: Any, path: tuple[Any, ...]) -> Any:
        if isinstance(value, str):
            return _VARIABLE.sub(partial(substitute, path=path), value) if "${" in value else value
        if not isinstance(value, _CONTAINERS):
            return value
        if (known := copies.get(id(value))) is not None:
            return known
        if isinstance(value, list | tuple):
            copy: Any = [walk(item, (*path, index)) for index, item in enumerate(value)]
        else:
            copy = {key: walk(item, (*path, key)) for key, item in value.items()}
        copies[id(value)] = copy
        originals.append(value)
        return copy

    return walk(document, ())


def _from_tool_list(tools: list[Any], name: str) -> dict[str, Any]:
    """A bare list of tools is a catalog that can be routed, but not called."""
    services: dict[str, dict[str, Any]] = {}
    for number, entry in enumerate(tools, 1):
        if not isinstance(entry, dict) or not isinstance(entry.get("id"), str):
            raise ConfigError(f"{name}: entry {number}: a tool needs an 'id' and a 'description'")
        tool = {"input" if key == "input_schema" else key: value for key, value in entry.items() if value is not None}
        service = str(tool.pop("service", "") or DEFAULT_SERVICE)
        listed = services.setdefault(service, {"tools": {}, "always_on": service == DEFAULT_SERVICE})["tools"]
        if listed.setdefault(tool.pop("id"), tool) is not tool:
            raise ConfigError(f"{name}: entry {number}: the id {entry['id']!r} is used twice")
    return {"version": 1, "services": services}
