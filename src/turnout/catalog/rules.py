"""A tool's `facts` and `rules` in the configuration."""

import json
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from turnout.catalog.base import Name, Section, Text, shorthand


def _as_source(value: Any) -> Any:
    """YAML has already read `5`, `true` and `[args.id]` as values, which are expressions too."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(str(key))}: {_as_source(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_source, value))}]"
    return value if isinstance(value, str) else json.dumps(value, default=str)


Source = Annotated[str, Field(min_length=1), BeforeValidator(_as_source, json_schema_input_type=Any)]


class FactConfig(Section):
    """A read that the application makes for a tool's rules."""

    tool: Name
    arguments: dict[str, Source] = {}
    """An expression for each argument. It may use earlier facts."""


class RuleConfig(Section):
    require: Source | None = None
    """An expression that must be true, or the call is refused."""
    reason: Text | None = None
    """What the person is told when `require` refuses the call."""
    when: Source | None = None
    """An expression that says whether the rule applies. Left out, it always does."""
    approval: Name | None = None
    """The role that must approve the call."""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.require is None) == (self.approval is None):
            raise ValueError("give either {require: EXPRESSION, reason: TEXT} or {when: EXPRESSION, approval: ROLE}")
        return self


Facts = dict[Name, Annotated[FactConfig, shorthand("tool", FactConfig)]]
