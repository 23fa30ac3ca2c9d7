"""The services and tools that an assistant has, and who may use them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeAlias

from turnout.catalog.base import Text
from turnout.catalog.config import AgentConfig, Config
from turnout.catalog.pages import Paging
from turnout.catalog.services import Binding, Dependency, Effect, Example, ServiceConfig, ToolConfig

DEFAULT_AGENT = "default"

Kind: TypeAlias = Literal["action", "answer", "documents"]
"""An action calls the application. An answer is fixed in the file, and `documents` searches a service's documents."""


@dataclass(frozen=True, eq=False)
class Tool:
    """A tool's public definition: all that a router, a decider or a model may know of it."""

    id: str
    service: str
    description: str
    input: dict[str, Any]
    """JSON Schema of the arguments, always an object with `properties`, without the bound ones."""
    title: str | None = None
    examples: tuple[Example, ...] = ()
    keywords: Mapping[str, float] = field(default_factory=dict)
    effect: Effect = "write"
    confirm: bool = True
    idempotent: bool = False
    depends: Mapping[str, Dependency] = field(default_factory=dict)
    reply: Text | None = None
    label: Text | None = None
    """The title as people see it, in each language that it was given in."""
    kind: Kind = "action"
    pages: Paging | None = None
    labels: Mapping[str, Mapping[str, Text]] = field(default_factory=dict)
    """Its service's labels for the values in results, by field and value."""


@dataclass(frozen=True)
class Target:
    """How a tool is called. It may hold secrets, so it never leaves the catalog and the toolbox."""

    config: ToolConfig
    bind: Mapping[str, Binding]
    base_url: str | None = None
    mcp_name: str | None = None
    function: Callable[..., Any] | None = None
    schema_is_imported: bool = False
    """Its schema was made by an import, which writes only valid ones, and the file does not change it."""


@dataclass(frozen=True, eq=False)
class Permissions:
    """What one sender may reach. A service is here when the sender may use it, or any of its tools."""

    services: frozenset[str]
    tools: frozenset[str]


@dataclass(frozen=True, eq=False)
class Catalog:
    config: Config
    services: Mapping[str, ServiceConfig]
    tools: Mapping[str, Tool]
    targets: Mapping[str, Target] = field(repr=False)
    warnings: tuple[str, ...] = ()
    """What could not be imported."""
    folder: Path = Path()
    """Where the configuration's relative paths start."""
    _permissions: dict[object, Permissions] = field(default_factory=dict, repr=False, init=False)

    @cached_property
    def agents(self) -> Mapping[str, AgentConfig]:
        return {DEFAULT_AGENT: AgentConfig(), **self.config.agents}

    @cached_property
    def everything(self) -> Permissions:
        return Permissions(frozenset(self.services), frozenset(self.tools))

    def permissions(self, roles: Iterable[str], agent: str = DEFAULT_AGENT) -> Permissions:
        """The same object for the same roles, so that callers can cache what they derive from it."""
        known = self.config.roles
        held = frozenset(role for role in roles if known and role in known)
        if (held, agent) not in self._permissions:
            granted = self.services if known is None else {name for role in held for name in known[role]}
            # An agent that has left the configuration reaches nothing.
            scope = self.agents[agent].services if agent in self.agents else ()
            self._permissions[held, agent] = self.granting(granted, within=scope)
        return self._permissions[held, agent]

    def granting(self, names: Iterable[str], *, within: Iterable[str] | None = None) -> Permissions:
        """Permissions for these services and single tools. A name that is both means the service."""
        granted = set(names)
        scope = set(self.services if within is None else within)
        single = granted - self.services.keys()
        tools = [t for t in self.tools.values() if t.service in scope and (t.service in granted or t.id in single)]
        services = (granted & scope & self.services.keys()) | {tool.service for tool in tools}
        return Permissions(frozenset(services), frozenset(tool.id for tool in tools))
