"""The `services` section of the configuration."""

import json
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BeforeValidator, Field, PositiveInt, SecretStr, field_validator, model_validator

from turnout.catalog.base import Name, Seconds, Section, Text, in_language, one_or_more, shorthand
from turnout.catalog.http import HttpConfig
from turnout.catalog.paths import value_at
from turnout.catalog.rules import Facts, RuleConfig

Effect: TypeAlias = Literal["read", "write"]
Scalar: TypeAlias = str | bool | int | float | None


class Example(Section):
    text: Name
    arguments: dict[str, Any] | None = None
    """The arguments that this text states. Left out, the example says nothing about them."""


_WrittenExample = Annotated[Example, shorthand("text", Example)]


class FixedValue(Section):
    value: Any = Field(repr=False)
    secret: bool | None = None
    """Whether to hide the value where a result repeats it. Left out, all but plain settings are hidden."""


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
    where: dict[Name, Annotated[list[Scalar], Field(min_length=1), one_or_more(Scalar)]] = {}
    """Only an item that has one of these values in each of these fields can be chosen."""

    def admits(self, item: Any) -> bool:
        return all(_spellings(value_at(item, field)) & _spellings(values) for field, values in self.where.items())


def _spellings(value: Any) -> set[str]:
    """Files and APIs differ in letter case, and in whether 3 and true are quoted."""
    values = value if isinstance(value, list) else [value]
    return {it.casefold() if isinstance(it, str) else json.dumps(it).removesuffix(".0") for it in values}


class Pages(Section):
    param: Name
    """The argument that asks for a page."""
    next: Name | None = None
    """Dotted path, in a result, to that argument's next value or to a link that holds it. Left out, it counts up."""
    counts: Literal["pages", "items"] = "pages"
    """What the argument counts, when there is no `next`: `items` for an offset."""


def _in_lower_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _weigh_equally(value: object) -> object:
    return dict.fromkeys(map(str, value), 1.0) if isinstance(value, list) else value


class ToolConfig(Section):
    # Pydantic would deep-copy a plain `{}` for each tool, which in a large catalog takes a second.
    description: str = ""
    """What the tool does. Required, unless the entry adds to an imported tool."""
    title: Text | None = None
    examples: Annotated[list[_WrittenExample], one_or_more(_WrittenExample)] = Field(default_factory=list)
    """Messages that should reach this tool."""
    keywords: Annotated[
        dict[str, float], BeforeValidator(_weigh_equally, json_schema_input_type=list[str] | dict[str, float])
    ] = Field(default_factory=dict)
    input: dict[str, Any] = Field(default_factory=dict)
    """JSON Schema of the arguments. It replaces an imported tool's."""
    arguments: dict[Name, dict[str, Any]] = Field(default_factory=dict)
    """Changes to single arguments, merged into their schemas."""
    effect: Annotated[Effect | None, BeforeValidator(_in_lower_case)] = None
    """Left out, GET and HEAD read, and all else writes."""
    confirm: bool | None = None
    """Ask the person before the call. Left out, writes do."""
    idempotent: bool = False
    """The backend honours Idempotency-Key, so a write whose result was lost may be sent again."""
    timeout: Seconds = 30
    bind: dict[str, Binding] = Field(default_factory=dict)
    """Arguments from trusted context, which no message or model can set or see."""
    depends: dict[str, Annotated[Dependency, shorthand("tool", Dependency)]] = Field(default_factory=dict)
    pages: Annotated[Pages, shorthand("param", Pages)] | None = None
    """How a read that answers in pages is asked for the next one."""
    fields: list[str] | None = None
    """Dotted paths of the parts of the response to keep. Left out, all of it."""
    reply: Text | None = None
    """Template with which the local decider words the result."""
    facts: Facts = Field(default_factory=dict)
    """Reads that the rules need, by name."""
    rules: list[RuleConfig] = Field(default_factory=list)
    """What the business demands of each call."""
    http: HttpConfig | None = None


class AnswerConfig(Section):
    """A fixed answer: a read tool that calls nothing."""

    examples: Annotated[list[_WrittenExample], Field(min_length=1), one_or_more(_WrittenExample)]
    """Messages that it answers."""
    reply: Text
    """It is said word for word."""
    title: Text | None = None

    @field_validator("reply")
    @classmethod
    def _says_something(cls, reply: Text) -> Text:
        if not in_language(reply, "en").strip():
            raise ValueError("is empty")
        return reply


class OAuth2(Section):
    """The client credentials grant."""

    token_url: Name = Field(repr=False)
    """A full address, or a path on the host of the service's address."""
    client_id: str
    client_secret: SecretStr
    scopes: Annotated[list[Name], one_or_more(str)] = []
    parameters: dict[Name, str] = Field(default={}, repr=False)
    """More fields for the token request, such as `audience`."""


class BasicAuth(Section):
    username: SecretStr
    password: SecretStr


class Auth(Section):
    bearer: SecretStr | None = None
    header: Name | None = None
    value: SecretStr | None = None
    basic: BasicAuth | None = None
    oauth2: OAuth2 | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        given = {name for name, value in self if value is not None}
        if given not in ({"bearer"}, {"header", "value"}, {"basic"}, {"oauth2"}):
            raise ValueError(
                "give one of {bearer: TOKEN}, {header: NAME, value: TOKEN}, {basic: {username, password}}, "
                "{oauth2: {token_url, client_id, client_secret}}"
            )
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


class BreakerConfig(Section):
    failures: PositiveInt = 5
    """After this many calls in a row met an outage, the service's calls fail at once."""
    seconds: Seconds = 30
    """Then one call is let through as a trial."""


class ServiceLimits(Section):
    """Each process counts for itself."""

    concurrency: PositiveInt | None = None
    """The most calls at once. Others wait, within their timeout."""
    per_second: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    """The most requests that start in a second, evenly spaced."""
    breaker: BreakerConfig | bool = BreakerConfig()
    """`false` switches it off."""

    @field_validator("breaker")
    @classmethod
    def _true_is_the_usual_one(cls, breaker: BreakerConfig | bool) -> BreakerConfig | bool:
        return BreakerConfig() if breaker is True else breaker


def _keys_as_text(labels: Any) -> Any:
    if not isinstance(labels, dict):
        return labels
    return {key if isinstance(key, str) else json.dumps(key, default=str): text for key, text in labels.items()}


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
    limits: ServiceLimits = ServiceLimits()
    labels: dict[Name, Annotated[dict[str, Text], BeforeValidator(_keys_as_text)]] = {}
    """How the values in results are shown, by field and value."""
    tools: dict[Name, ToolConfig] = {}
    answers: dict[Name, AnswerConfig] = {}
    """Fixed answers, by id."""
    documents: Annotated[list[Name], one_or_more(str)] = []
    """Files, folders or globs to answer from, relative to the configuration: Markdown, text, HTML and PDF."""
    openapi: Annotated[OpenApiConfig, shorthand("spec", OpenApiConfig)] | None = None
    mcp: McpConfig | None = None
