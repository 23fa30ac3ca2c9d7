"""The `services` section of the configuration."""

from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BeforeValidator, Field, SecretStr, model_validator

from turnout.catalog.base import Name, Seconds, Section, Text, shorthand
from turnout.catalog.http import HttpConfig

Effect: TypeAlias = Literal["read", "write"]


class Example(Section):
    text: Name
    arguments: dict[str, Any] | None = None
    """The arguments that this text states. Left out, the example says nothing about them."""


class FixedValue(Section):
    value: Any = Field(repr=False)


Binding: TypeAlias = Literal["sender.id", "sender.roles", "session.id"] | FixedValue


class Dependency(Section):
    """An argument that is picked from the result of a read-only tool."""

    tool: Name
    """The tool that lists the choices."""
    items: str | None = None
    """Dotted path to the list in that tool's result. Left out, the result itself or its only list."""
    value: str = "id"
    """Dotted path, in one item, to the argument's value."""
    label: Text | None = None
    """Template that shows one item to the person."""


def _weigh_equally(value: object) -> object:
    return dict.fromkeys(map(str, value), 1.0) if isinstance(value, list) else value


class ToolConfig(Section):
    description: str = ""
    """What the tool does. Required, unless the entry adds to an imported tool."""
    title: Text | None = None
    examples: list[Annotated[Example, shorthand("text", Example)]] = []
    """Messages that should reach this tool."""
    keywords: Annotated[
        dict[str, float], BeforeValidator(_weigh_equally, json_schema_input_type=list[str] | dict[str, float])
    ] = {}
    input: dict[str, Any] = {}
    """JSON Schema of the arguments."""
    effect: Effect | None = None
    """Left out, GET and HEAD read, and all else writes."""
    confirm: bool | None = None
    """Ask the person before the call. Left out, writes do."""
    idempotent: bool = False
    """The backend honours Idempotency-Key, so a write whose result was lost may be sent again."""
    timeout: Seconds = 30
    bind: dict[str, Binding] = {}
    """Arguments from trusted context, which no message or model can set or see."""
    depends: dict[str, Annotated[Dependency, shorthand("tool", Dependency)]] = {}
    fields: list[str] | None = None
    """Dotted paths of the parts of the response to keep. Left out, all of it."""
    reply: Text | None = None
    """Template with which the local decider words the result."""
    http: HttpConfig | None = None


class BasicAuth(Section):
    username: SecretStr
    password: SecretStr


class Auth(Section):
    bearer: SecretStr | None = None
    header: Name | None = None
    value: SecretStr | None = None
    basic: BasicAuth | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        given = {name for name, value in self if value is not None}
        if given not in ({"bearer"}, {"header", "value"}, {"basic"}):
            raise ValueError("give one of {bearer: TOKEN}, {header: NAME, value: TOKEN}, {basic: {username, password}}")
        return self


class OpenApiConfig(Section):
    spec: Name
    """Path of an OpenAPI 3.0 or 3.1 file, from the configuration's folder."""
    include: list[str] | None = None
    exclude: list[str] = []


class McpConfig(Section):
    command: Annotated[list[str], Field(min_length=1)] | None = None
    env: dict[str, SecretStr] = {}
    url: Name | None = None

    @model_validator(mode="after")
    def _one_transport(self) -> Self:
        if (self.command is None) == (self.url is None):
            raise ValueError("give either command or url")
        return self


class ServiceConfig(Section):
    description: str = ""
    aliases: list[Name] = []
    """Other handles for chips and @mentions."""
    stateful: bool = False
    """Once one of its tools is called, the service stays active in that session."""
    requires: list[str] = []
    """Services that are active whenever this one is."""
    always_on: bool = False
    opt_in: bool = False
    """Reached only when asked for; never the classifier's choice."""
    base_url: str | None = None
    auth: Auth | None = None
    bind: dict[str, Binding] = {}
    """Bindings for all of the service's tools."""
    tools: dict[Name, ToolConfig] = {}
    openapi: Annotated[OpenApiConfig, shorthand("spec", OpenApiConfig)] | None = None
    mcp: McpConfig | None = None
