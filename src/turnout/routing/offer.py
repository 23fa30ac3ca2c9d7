"""The tools that a model is offered: whole services, kept from one message to the next.

A task takes many calls, and its later messages ("my id is 4471") resemble none of its tools. Tools keep their places
and new ones join at the end, because a provider's prompt cache holds only as long as the request's beginning does.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from turnout.catalog import Catalog, Permissions
from turnout.routing.route import Route
from turnout.routing.router import Router

MAX_OFFER = 24  # Models choose less well among more, and every tool is paid for in every request.
FOUND = 5  # Tools that one search adds: enough for a vague query, and few enough to search again.
QUERY_CHARS = 1_000  # More than any description of one tool.
_LEADING = 3  # Candidates that the message itself earns a place for, whatever else is going on.
_GUESSES = {"classifier", "nearest", "follow-up", "recalled", "retrieved"}


@dataclass(frozen=True, slots=True)
class Progress:
    """Where a conversation stands."""

    offered: Sequence[str] = ()
    """The last offer."""
    pending: Sequence[str] = ()
    """Tools with unfinished work."""
    called: Sequence[str] = ()
    """Tools that were called, the latest first."""
    just_called: bool = False
    """The last turn made a call."""


def offers_whole_services(catalog: Catalog) -> bool:
    """A configuration that sets `routing.candidates` has asked for just so many."""
    return "candidates" not in catalog.config.routing.model_fields_set


@lru_cache(maxsize=64)
def is_offered_whole(catalog: Catalog, permissions: Permissions) -> bool:
    """Whether every message gets the same offer, so that ranking could change nothing."""
    services = [catalog.services[name] for name in permissions.services]
    lone = len(catalog.services) == 1
    always = all(service.always_on or (lone and not service.opt_in) for service in services)
    return always and len(permissions.tools) <= MAX_OFFER and not catalog.config.routing.no_tool


@lru_cache(maxsize=64)
def whole_offer(catalog: Catalog, permissions: Permissions) -> tuple[str, ...]:
    offer = _Filling(catalog, permissions)
    offer.add(permissions.tools)
    return offer.in_order(())


def next_offer(catalog: Catalog, permissions: Permissions, route: Route, progress: Progress) -> tuple[str, ...]:
    """Fills the offer in order of need. A service joins whole if it fits, and otherwise by its likeliest tools."""
    offer = _Filling(catalog, permissions)
    begun = offer.services_of([*progress.pending, *progress.called[:1]])
    # Mere guesses are paid for in every request, and empty the provider's cache each time that they change. So once a
    # task has all of its tools, in a catalog that is too large to offer whole, guesses are left to `find_tools`.
    is_large = len(permissions.tools) > MAX_OFFER
    under_way = is_large and any(map(offer.can_be_whole, begun))
    rivals = takewhile(lambda each: not (under_way and each.tool.service in begun), route.candidates)
    sure = [each.tool.id for each in rivals if each.confidence >= catalog.config.routing.min_confidence]
    sure += [each.tool.id for each in route.candidates if each.reason not in ("ranked", "pending", "documents")]

    offer.add([*progress.pending, *(each.tool.id for each in route.candidates if each.tool.kind == "documents")])
    offer.add(sure[:_LEADING])
    offer.add_services(begun)
    offer.add_services(name for name, reasons in route.services.items() if not _GUESSES.issuperset(reasons))
    offer.add_services(offer.services_of([*sure[:1], *progress.called]))
    offer.add([*progress.called, *(sure if under_way else ())])
    if under_way and progress.just_called:
        return offer.in_order(progress.offered)  # The model has seen the rest of the last offer, and chosen these.
    idle = [name for name in progress.offered if name not in offer.chosen]
    earlier = [*route.services, *offer.services_of(idle)]
    offer.add_services(name for name in earlier if offer.was_whole(name, progress.offered))
    same_subject = is_large and any(offer.was_whole(name, progress.offered) for name in offer.services_of(sure[:1]))
    if not (under_way or same_subject):
        ranked = [each.tool.id for each in route.candidates]
        offer.add(sure)
        offer.add_services([*offer.services_of(ranked), *route.services])
        offer.add(ranked)
    offer.add(reversed(idle))
    return offer.in_order(progress.offered)


def can_find_more(catalog: Catalog, permissions: Permissions, offer: Collection[str], named: Collection[str]) -> bool:
    services = _tools_by_service(catalog, permissions)
    searched = (name for name in services if name in named or not catalog.services[name].opt_in)
    return any(tool_id not in offer for name in searched for tool_id in services[name])


async def find_tools(
    router: Router, query: str, permissions: Permissions, offer: Collection[str], named: Collection[str]
) -> list[str]:
    """The best few for the query, best first, and then the rest of the best one's service if the offer has room."""
    best = await router.search(query[:QUERY_CHARS], permitted=permissions, named=named, limit=FOUND)
    found = [each.tool.id for each in best]
    if not found:
        return []
    service = _tools_by_service(router.catalog, permissions)[router.catalog.tools[found[0]].service]
    return list(dict.fromkeys([*found, *service])) if len({*offer, *found, *service}) <= MAX_OFFER else found


class _Filling:
    def __init__(self, catalog: Catalog, permissions: Permissions) -> None:
        self.chosen: set[str] = set()
        self._tools, self._permitted = catalog.tools, permissions.tools
        self._services = _tools_by_service(catalog, permissions)

    def services_of(self, tool_ids: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(self._tools[name].service for name in tool_ids if name in self._permitted))

    def in_order(self, earlier: Sequence[str]) -> tuple[str, ...]:
        """Small services and single tools go last, since they are the likeliest to be dropped again."""

        def place(name: str) -> tuple[int, str, str]:
            service = self._tools[name].service
            return -len(self._services[service]) if self.can_be_whole(service) else 0, service, name

        kept = (name for name in earlier if name in self.chosen)
        return (*kept, *sorted(self.chosen.difference(earlier), key=place))

    def can_be_whole(self, service: str) -> bool:
        return len(self._services[service]) <= MAX_OFFER

    def was_whole(self, service: str, offered: Collection[str]) -> bool:
        return all(name in offered for name in self._services.get(service, ()))

    def add(self, tool_ids: Iterable[str]) -> None:
        for name in tool_ids:
            if name in self._permitted and len(self.chosen) < MAX_OFFER:
                self.chosen.add(name)

    def add_services(self, names: Iterable[str]) -> None:
        for tool_ids in (self._services.get(name, ()) for name in names):
            if len(tool_ids) <= MAX_OFFER and len(self.chosen.union(tool_ids)) <= MAX_OFFER:
                self.chosen.update(tool_ids)


@lru_cache(maxsize=64)
def _tools_by_service(catalog: Catalog, permissions: Permissions) -> Mapping[str, Sequence[str]]:
    services: dict[str, list[str]] = {}
    for tool_id in sorted(permissions.tools):
        services.setdefault(catalog.tools[tool_id].service, []).append(tool_id)
    return services
