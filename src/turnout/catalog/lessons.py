"""The file that `routing.lessons` names: more examples for tools, and more messages that no tool serves."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationError

from turnout.catalog.base import Name, Section, shorthand
from turnout.catalog.catalog import Catalog
from turnout.catalog.documents import read_document
from turnout.catalog.mistakes import describe, suggest
from turnout.catalog.services import Example
from turnout.errors import ConfigError


def _as_list(value: Any) -> Any:
    """One message may stand alone, and a dash with nothing after it is no message."""
    listed = value if isinstance(value, list) else [value]
    return [item for item in listed if item is not None and str(item).strip()]


class Lessons(Section):
    examples: dict[
        Name, Annotated[list[Annotated[Example, shorthand("text", Example)]], BeforeValidator(_as_list)]
    ] = {}
    """By the id of a tool or of a fixed answer."""
    no_tool: Annotated[list[Name], BeforeValidator(_as_list)] = []


def lessons_path(catalog: Catalog) -> Path | None:
    name = catalog.config.routing.lessons
    return catalog.folder / name if name else None


def read_lessons(path: Path, max_bytes: int) -> Lessons:
    """A file that is not there yet holds none."""
    if not path.exists():
        return Lessons()
    try:
        return Lessons.model_validate(read_document(path, max_bytes, "limits.spec_bytes"))
    except ValidationError as error:
        raise ConfigError("\n".join(f"{path}: {line}" for line in describe(error, Lessons))) from None


def with_lessons(catalog: Catalog) -> Catalog:
    path = lessons_path(catalog)
    if path is None:
        return catalog
    lessons = read_lessons(path, catalog.config.limits.spec_bytes)
    for tool_id in lessons.examples:
        if tool_id not in catalog.tools:
            raise ConfigError(f"{path}: examples.{tool_id}: there is no such tool{suggest(tool_id, catalog.tools)}")
    missing = () if path.exists() else (f"routing.lessons: {path} does not exist yet, so it adds nothing",)
    return replace(taught(catalog, lessons), warnings=(*catalog.warnings, *missing))


def taught(catalog: Catalog, lessons: Lessons) -> Catalog:
    """The catalog as if these messages were written in the configuration."""
    config, tools = catalog.config, dict(catalog.tools)
    for tool_id, examples in lessons.examples.items():
        known = {example.text for example in tools[tool_id].examples}
        new = {example.text: example for example in examples if example.text not in known}
        tools[tool_id] = replace(tools[tool_id], examples=(*tools[tool_id].examples, *new.values()))
    no_tool = list(dict.fromkeys([*config.routing.no_tool, *lessons.no_tool]))
    config = config.model_copy(update={"routing": config.routing.model_copy(update={"no_tool": no_tool})})
    return replace(catalog, config=config, tools=tools)
