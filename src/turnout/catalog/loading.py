"""From a file or a mapping to a checked `Config`."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from pydantic import ValidationError

from turnout.catalog.config import Config, Limits
from turnout.catalog.documents import read_document
from turnout.catalog.mistakes import describe
from turnout.errors import ConfigError

DEFAULT_SERVICE = "default"
_VARIABLE = re.compile(r"\$(\$?)\{([A-Za-z_][A-Za-z0-9_]*)(?::-([^}]*))?\}")
_MAX_VALUES = 5_000_000  # Room for 20,000 large tools; stops YAML aliases that multiply without end.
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
        data = _from_tool_list(raw, name)
    elif isinstance(raw, Mapping):
        data = _expand(raw, name, for_calls)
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


def _expand(document: Mapping[str, Any], name: str, for_calls: bool) -> Any:
    budget = _MAX_VALUES

    def substitute(found: re.Match[str], path: tuple[str, ...]) -> str:
        escaped, variable, default = found.groups()
        if escaped:
            return found[0][1:]
        if (value := os.environ.get(variable, default)) is not None:
            return value
        if not for_calls and (path[0] in _ONLY_FOR_SERVING or (path[0] == "services" and _ONLY_FOR_CALLS & {*path})):
            return found[0]
        raise ConfigError(f"{name}: {'.'.join(path)}: the environment variable {variable} is not set")

    def walk(value: Any, path: tuple[str, ...]) -> Any:
        nonlocal budget
        budget -= 1
        if budget < 0 or len(path) > 100:
            raise ConfigError(f"{name}: {path[0]}: too large or too deeply nested once its aliases are followed")
        if isinstance(value, str):
            return _VARIABLE.sub(lambda found: substitute(found, path), value) if "${" in value else value
        if isinstance(value, Mapping):
            return {key: walk(item, (*path, str(key))) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [walk(item, (*path, str(index))) for index, item in enumerate(value)]
        return value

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
