"""Routes a message to services, and to the few tools that a decider should see."""

import asyncio
import copy
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import aclosing, asynccontextmanager
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from turnout.catalog import Catalog, Loaded, Permissions, Source, load_config
from turnout.errors import ConfigError
from turnout.routing.candidates import choose_candidates
from turnout.routing.findings import Finder, Findings, Query, Scope
from turnout.routing.handles import Handle, Handles, without_mentions
from turnout.routing.index import ToolIndex
from turnout.routing.plugins import Classifier, Retriever
from turnout.routing.route import Candidate, PastTurn, Route
from turnout.routing.rules import Rules
from turnout.routing.services import Reasons, ServiceSteps, add, split_by_permission

if TYPE_CHECKING:
    from turnout.models.client import ModelClient

Permitted: TypeAlias = Permissions | Iterable[str] | None
"""Names of services or single tools; None permits everything."""
History: TypeAlias = Iterable[PastTurn | Mapping[str, Any]]

_REMEMBERED_PERMISSIONS = 128  # Far more sets of roles than a deployment has; bounds what per-message lists can cost.


class Router:
    """Keeps no conversation: the caller passes the history and the permissions with each message."""

    def __init__(self, catalog: Catalog, handles: Handles, rules: Rules, index: ToolIndex, finder: Finder) -> None:
        self.catalog = catalog
        self._handles = handles
        self._rules = rules
        self._index = index
        self._finder = finder
        self._steps = ServiceSteps(catalog)
        self._granting = lru_cache(_REMEMBERED_PERMISSIONS)(catalog.granting)
        self._scope = lru_cache(_REMEMBERED_PERMISSIONS)(partial(Scope.of, catalog))

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        config: Source,
        *,
        model: object | None = None,
        retriever: Retriever | None = None,
        classifier: Classifier | None = None,
    ) -> AsyncIterator[Self]:
        """A router for a configuration's path or mapping. `model` is a Pydantic AI model."""
        from turnout.models.client import open_models

        catalog = await load_catalog(config)
        async with open_models(catalog.config, model) as models:
            router = await cls.build(catalog, model=models.routing, retriever=retriever, classifier=classifier)
            async with aclosing(router):
                yield router

    @classmethod
    async def build(
        cls,
        catalog: Catalog,
        *,
        model: "ModelClient | None" = None,
        retriever: Retriever | None = None,
        classifier: Classifier | None = None,
    ) -> Self:
        handles, rules = Handles(catalog.services), Rules(catalog.config.routing.rules)
        index = await ToolIndex.build(catalog)
        return cls(catalog, handles, rules, index, Finder(catalog, model, retriever, classifier))

    async def aclose(self) -> None:
        await self._index.aclose()

    async def route(
        self,
        text: str,
        *,
        chips: Iterable[str] = (),
        history: History = (),
        parent_services: Iterable[str] = (),
        permitted: Permitted = None,
        pending: Iterable[str] = (),
        use_model: bool = True,
    ) -> Route:
        """`pending` names tools with unfinished work. At most one call is made to a model."""
        permissions = self._permissions(permitted)
        turns = [_past_turn(turn) for turn in history]
        pending = [tool_id for tool_id in _names(pending) if tool_id in permissions.tools]
        mentions = self._handles.mentions(text)
        plain = without_mentions(text, mentions)

        services: Reasons = {}
        notes: list[str] = []
        add(services, self.resolve_handles(chips), "chip")
        add(services, (mention.service for mention in mentions), "mention")
        named = list(services)
        for name, reason in self._rules.apply(text, notes):
            add(services, [name], reason)

        ranking = await self._index.search(plain, permitted=permissions.tools, history=turns)
        query = Query(plain, turns, self._scope(permissions), ranking, frozenset(services))
        found = await self._finder.find(query, use_model=use_model) if plain.strip() else Findings()
        earlier = self._steps.earlier(turns, self.resolve_handles(parent_services))
        self._steps.complete(services, named, found, earlier, pending)
        active, denied = split_by_permission(services, permissions)

        named = [name for name in named if name in active]
        limit = self.catalog.config.routing.candidates
        return Route(
            text=plain,
            services=active,
            candidates=choose_candidates(
                ranking, frozenset(active), limit, found=found.tools, named=named, pending=pending
            ),
            named=named,
            denied=denied,
            notes=notes + found.notes,
            model_calls=found.model_calls,
            recall_calls=found.recall_calls,
            input_tokens=found.input_tokens,
            output_tokens=found.output_tokens,
            no_tool=ranking.no_tool,
        )

    async def route_services(
        self,
        text: str,
        *,
        chips: Iterable[str] = (),
        history: History = (),
        parent_services: Iterable[str] = (),
        permitted: Permitted = None,
    ) -> list[str]:
        """The names of the active services. `route` also says why each is there."""
        route = await self.route(
            text, chips=chips, history=history, parent_services=parent_services, permitted=permitted
        )
        return list(route.services)

    async def rank(self, text: str, tools: Iterable[str]) -> list[Candidate]:
        """These tools, best first, by the local index alone."""
        known = frozenset(tool_id for tool_id in _names(tools) if tool_id in self.catalog.tools)
        ranking = await self._index.search(text, permitted=known)
        return list(ranking.best(len(known))) if known else []

    async def search(
        self, query: str, *, permitted: Permitted = None, named: Iterable[str] = (), limit: int = 8
    ) -> list[Candidate]:
        """The permitted tools that best fit the query, by the local index. An `opt_in` service must be in `named`."""
        permissions = self._permissions(permitted)
        services = self._scope(permissions).names | frozenset(_names(named))
        ranking = await self._index.search(query, permitted=permissions.tools)
        return choose_candidates(ranking, services, limit, found=(), named=(), pending=())

    def mentioned_services(self, text: str) -> list[str]:
        return list(dict.fromkeys(mention.service for mention in self._handles.mentions(text)))

    def resolve_handles(self, handles: Iterable[str]) -> list[str]:
        """The services that these names and aliases stand for. An invalid one is ignored."""
        return self._handles.resolve(_names(handles))

    def strip_mentions(self, text: str) -> str:
        return without_mentions(text, self._handles.mentions(text))

    def complete(self, prefix: str, permitted: Permitted = None) -> list[Handle]:
        """Handles that complete a typed `@prefix`: one for each permitted service that has any."""
        return self._handles.complete(prefix, self._permissions(permitted).services)

    def lookalikes(self) -> list[tuple[str, str]]:
        """Pairs of tools that are too alike to tell apart."""
        return self._index.lookalikes()

    def _permissions(self, permitted: Permitted) -> Permissions:
        if permitted is None:
            return self.catalog.everything
        return permitted if isinstance(permitted, Permissions) else self._granting(frozenset(_names(permitted)))


def with_local_finder(router: Router, catalog: Catalog) -> Router:
    """A router on the same index that classifies by `catalog`'s thresholds, with no model. It needs no closing."""
    other = copy.copy(router)
    other._finder = Finder(catalog, None, None, None)
    return other


async def load_catalog(
    source: Source, *, for_calls: bool = False, functions: Iterable[Callable[..., Any]] = ()
) -> Catalog:
    """With the tools that a runtime would have. MCP servers run only until they have listed theirs."""
    from turnout.tools.toolbox import open_toolbox

    loaded = await asyncio.to_thread(load_config, source, for_calls=for_calls)
    check_routing(loaded)
    async with open_toolbox(loaded, functions=functions, for_calls=False) as toolbox:
        return toolbox.catalog


def check_routing(loaded: Loaded) -> None:
    """Refuses a shared handle or a bad rule at once and by the file's name, before anything slow is loaded."""
    try:
        Handles(loaded.config.services)
        Rules(loaded.config.routing.rules)
    except ConfigError as error:
        raise ConfigError(f"{loaded.name}: {error.message}") from error


def _names(names: Iterable[str]) -> Iterable[str]:
    """One name given alone is that name, not its letters."""
    return [names] if isinstance(names, str) else names


def _past_turn(turn: PastTurn | Mapping[str, Any]) -> PastTurn:
    if isinstance(turn, PastTurn):
        return turn
    services = tuple(_names(turn.get("services") or ()))
    return PastTurn(turn.get("role", "user"), turn.get("text") or "", turn.get("tool"), services)
