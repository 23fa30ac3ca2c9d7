"""Routes a message to services, and to the few tools that a decider should see."""

import asyncio
import copy
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from turnout.catalog import Catalog, Loaded, Permissions, Source, load_config
from turnout.catalog.model import LOCAL
from turnout.errors import ConfigError
from turnout.routing.candidates import choose_candidates
from turnout.routing.findings import Finder, Findings, Query, Scope
from turnout.routing.handles import Handle, Handles, without_mentions
from turnout.routing.index import ToolIndex
from turnout.routing.library import ANSWERS, MOST_FINDINGS
from turnout.routing.named_tools import ToolNames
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
_WORTH_READING = 0.2  # A model can tell whether a passage answers, so it is also shown doubtful ones.


class Router:
    """Keeps no conversation: the caller passes the history and the permissions with each message."""

    def __init__(
        self, catalog: Catalog, handles: Handles, rules: Rules, index: ToolIndex, finder: Finder, model_decides: bool
    ) -> None:
        self.catalog = catalog
        self._handles = handles
        self._rules = rules
        self._index = index
        self._finder = finder
        self._names = ToolNames(catalog.tools)
        self._model_decides = model_decides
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
        finder = Finder(catalog, model, retriever, classifier)
        main, only_routes = catalog.config.model, catalog.config.routing.model is not None
        model_decides = main.name != LOCAL if main else model is not None and not only_routes
        return cls(catalog, handles, rules, index, finder, model_decides)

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
        ranked: bool = True,
    ) -> Route:
        """`pending` names tools with unfinished work. At most one call is made to a model.

        Without `ranked`, nothing is encoded or classified: the candidates are the pending tools and one of each named
        service, with no scores. That is for a message whose ranking cannot matter, such as a tap on a button.
        """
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

        scope, found = self._scope(permissions), Findings()
        if ranked:
            ranking = await self._index.search(plain, permitted=permissions.tools, history=turns)
        else:
            ranking = self._index.unranked(permissions.tools)
        if ranked and plain.strip():
            query = Query(plain, turns, scope, ranking, frozenset(services), self._names.named_in(plain))
            found = await self._finder.find(query, use_model=use_model)
        earlier = self._steps.earlier(turns, self.resolve_handles(parent_services))
        self._steps.complete(services, named, found, earlier, pending)
        # A model may find in the documents what the router did not, by asking in other words.
        searches = [tool.id for tool in scope.documents] if self._model_decides else []
        add(services, (self.catalog.tools[tool_id].service for tool_id in searches), "documents")
        active, denied = split_by_permission(services, permissions)

        named = [name for name in named if name in active]
        limit = self.catalog.config.routing.candidates
        return Route(
            text=plain,
            services=active,
            candidates=choose_candidates(
                ranking,
                frozenset(active if ranked else ()),
                limit,
                found=found.tools,
                named=named,
                pending=pending,
                searches=searches,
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
        exact = [ranking.candidate(tool_id) for tool_id in self._names.named_in(query) if tool_id in permissions.tools]
        found = [replace(candidate, reason="named") for candidate in exact if candidate.tool.service in services]
        return choose_candidates(ranking, services, limit, found=found)

    async def search_documents(self, service: str, query: str) -> dict[str, Any]:
        """The result of a service's documents tool. Its `sources` are empty when no passage answers the query."""
        tool_id = next(tool_id for tool_id in self._index.libraries if self.catalog.tools[tool_id].service == service)
        findings = await self._index.search_documents(tool_id, query)
        most, bar = (MOST_FINDINGS, _WORTH_READING) if self._model_decides else (1, ANSWERS)
        return {"sources": [found.passage.as_source() for found in findings[:most] if found.confidence >= bar]}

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

    async def groups(self, texts: Sequence[str]) -> list[list[int]]:
        """The places of the texts that ask the same thing. Each text is in one group."""
        return await self._index.groups(texts)

    async def closest(self, text: str, others: Sequence[str], limit: int) -> list[int]:
        """The places of those most like the text, best first. `others` are the catalog's: their vectors are stored."""
        return await self._index.closest(text, others, limit)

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
