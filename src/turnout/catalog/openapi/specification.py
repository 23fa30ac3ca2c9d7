"""An OpenAPI file, and the operations in it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from turnout.catalog.documents import read_document
from turnout.catalog.http import JSON, PLACEHOLDER, is_json
from turnout.catalog.mistakes import describe
from turnout.catalog.openapi.inputs import Inputs
from turnout.catalog.openapi.pointers import NotImportableError, follow, mapping, sequence
from turnout.catalog.openapi.prose import plain_text
from turnout.catalog.openapi.schemas import Schemas
from turnout.catalog.services import ToolConfig
from turnout.errors import ConfigError

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")


@dataclass(frozen=True)
class Operation:
    name: str
    method: str
    path: str
    node: dict[str, Any]
    path_item: dict[str, Any]

    def __str__(self) -> str:
        return f"{self.name} ({self.method} {self.path})"

    @property
    def tags(self) -> list[str]:
        tags = self.node.get("tags")
        return [tag for tag in tags if isinstance(tag, str)] if isinstance(tags, list) else []


class Specification:
    def __init__(self, path: Path, max_bytes: int) -> None:
        self.path = path
        self.document = _checked(read_document(path, max_bytes, "limits.spec_bytes"), path)
        self.warnings: list[str] = []
        self._schemas = Schemas(self.document)

    @property
    def title(self) -> str:
        info = self.document.get("info")
        return _text(info.get("title")) if isinstance(info, dict) else ""

    @cached_property
    def security_schemes(self) -> list[dict[str, Any]]:
        schemes = []
        # Credentials come from the configuration, so a broken scheme costs no operation.
        with suppress(NotImportableError):
            listed = mapping(mapping(self.document.get("components"), "components").get("securitySchemes"), "schemes")
            for node in listed.values():
                schemes.append(follow(self.document, node, "a security scheme"))
        return schemes

    def operations(self) -> list[Operation]:
        """Each with a name of its own. A stated operationId never gives way to a made-up one."""
        operations = list(self._listed())
        taken = {operation.name for operation in operations}
        seen = set()
        for index, operation in enumerate(operations):
            if not operation.name or operation.name in seen:
                route = "_".join([operation.method.lower(), *re.findall(r"\w+", operation.path)])
                name = stem = f"{operation.name}_{route}" if operation.name else route
                number = 1
                while name in taken:
                    number += 1
                    name = f"{stem}_{number}"
                if operation.name:
                    self.warnings.append(f"{operation} repeats an operationId, so it is named {name}")
                operations[index] = replace(operation, name=name)
                taken.add(name)
            seen.add(operation.name)
        return operations

    def _listed(self) -> Iterator[Operation]:
        for path, item in self.document["paths"].items():
            if path.startswith("x-"):
                continue
            try:
                item = follow(self.document, item, "the path")
                nodes = {key: mapping(node, key) for key, node in item.items() if key.lower() in _METHODS}
            except NotImportableError as error:
                self.warnings.append(f"{path} is not imported: {error}")
                continue
            for method, node in nodes.items():
                yield Operation(_text(node.get("operationId")), method.upper(), path, node, item)

    def tool(self, operation: Operation, auth_header: str | None) -> ToolConfig:
        try:
            config = ToolConfig.model_validate(self._definition(operation, auth_header))
        except ValidationError as error:
            raise NotImportableError("; ".join(describe(error, ToolConfig))) from None
        except RecursionError:
            raise NotImportableError("its schema is nested too deeply") from None
        while self._schemas.unchecked:
            self.warnings.append(f"{operation}: {self._schemas.unchecked.pop()} cannot be read, so it is not checked")
        return config

    def _definition(self, operation: Operation, auth_header: str | None) -> dict[str, Any]:
        node, item = operation.node, operation.path_item
        inputs = Inputs(self.document, self._schemas)
        parameters = sequence(item.get("parameters"), "parameters") + sequence(node.get("parameters"), "parameters")
        inputs.add_parameters(operation.path, parameters, auth_header)
        inputs.add_body(node.get("requestBody"))
        inputs.add_api_keys(self.security_schemes)
        summary = prose(node.get("summary"))
        shared = prose(item.get("summary")) or prose(item.get("description"))
        description = prose(node.get("description")) or summary or shared or f"{operation.method} {operation.path}"
        return {
            "title": summary if summary and summary != description else None,
            "description": description,
            "input": inputs.schema(),
            "http": {"method": operation.method, "path": operation.path, "accept": self._accept(node), **inputs.http()},
        }

    def _accept(self, node: dict[str, Any]) -> str:
        offered: list[str] = []
        for status, response in mapping(node.get("responses"), "responses").items():
            if status.startswith("2"):
                # A request can be built without knowing its response.
                with suppress(NotImportableError):
                    offered += mapping(follow(self.document, response, "a response").get("content"), "content")
        if JSON in offered:
            return JSON
        return next(filter(is_json, offered), None) or ", ".join(dict.fromkeys(offered)) or "*/*"

    def server(self, operation: Operation) -> str:
        """The nearest `servers` list's first address, with its variables at their defaults."""
        servers = operation.node.get("servers") or operation.path_item.get("servers") or self.document.get("servers")
        server = mapping(next(iter(sequence(servers, "servers")), None), "a server")
        variables = mapping(server.get("variables"), "a server's variables")

        def default(found: re.Match[str]) -> str:
            return _text(mapping(variables.get(found[1]), "a server's variable").get("default"))

        url = PLACEHOLDER.sub(default, _text(server.get("url")))
        return url if not url or "//" in url else "/" + url.removeprefix(".").lstrip("/")


def _text(value: Any) -> str:
    return str(value).strip() if isinstance(value, str | int | float) else ""


def prose(value: Any) -> str:
    return plain_text(_text(value)).strip()


def _checked(document: Any, path: Path) -> dict[str, Any]:
    if isinstance(document, dict) and "swagger" in document:
        raise ConfigError(f"{path}: this is a Swagger 2 file; convert it to OpenAPI 3.0 or 3.1")
    if not isinstance(document, dict) or "openapi" not in document:
        raise ConfigError(f"{path}: not an OpenAPI specification: it has no 'openapi' key")
    version = _text(document["openapi"])
    if not re.match(r"3\.[01](?!\d)", version):
        raise ConfigError(f"{path}: OpenAPI {version!r} is not supported, only 3.0 and 3.1")
    if not isinstance(document.get("paths"), dict):
        raise ConfigError(f"{path}: this OpenAPI specification has no 'paths', so there is nothing to import")
    return document
