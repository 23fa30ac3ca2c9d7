"""The set of active services, from what was asked for and found to what is permitted."""

from collections.abc import Iterable, Sequence

from turnout.catalog import Catalog, Permissions
from turnout.routing.findings import Findings
from turnout.routing.route import PastTurn

Reasons = dict[str, list[str]]


def add(services: Reasons, names: Iterable[str], reason: str) -> None:
    for name in names:
        reasons = services.setdefault(name, [])
        if reason not in reasons:
            reasons.append(reason)


class ServiceSteps:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._always_on = [name for name, service in catalog.services.items() if service.always_on]
        lone = len(catalog.services) == 1
        self._lone = [name for name, service in catalog.services.items() if lone and not service.opt_in]

    def earlier(self, history: Sequence[PastTurn], inherited: Sequence[str]) -> Sequence[str]:
        """The services whose tools the session has called or, before any call, those that it inherited."""
        called: dict[str, None] = {}
        for turn in history:
            if turn.tool and turn.tool in self._catalog.tools:
                called[self._catalog.tools[turn.tool].service] = None
            called.update(dict.fromkeys(name for name in turn.services if name in self._catalog.services))
        return list(called) or inherited

    def complete(
        self, services: Reasons, named: Sequence[str], found: Findings, earlier: Sequence[str], pending: Sequence[str]
    ) -> None:
        """Adds to the chips, mentions and rules in `services` all that follows them, short of permissions."""
        fallback = self._catalog.config.routing.fallback
        for name, reason in found.services:
            add(services, [name], reason)
        says_nothing_new = services.keys() <= set(named)
        if found.classifier_failed and fallback:
            add(services, [fallback], "fallback")
        add(services, (name for name in earlier if self._catalog.services[name].stateful), "stateful")
        if says_nothing_new:
            add(services, (name for name in earlier if not self._catalog.services[name].stateful), "follow-up")
        add(services, (self._catalog.tools[tool_id].service for tool_id in pending), "pending")
        if not services and fallback:
            add(services, [fallback], "fallback")
        if not services and not self._lone:
            add(services, found.nearest, "nearest")
        self._add_required(services)
        add(services, self._always_on, "always on")
        add(services, self._lone, "only service")

    def _add_required(self, services: Reasons) -> None:
        unvisited = list(services)
        while unvisited:
            name = unvisited.pop()
            for required in self._catalog.services[name].requires:
                if required not in services:
                    unvisited.append(required)
                    services[required] = [f"required by {name}"]


def split_by_permission(services: Reasons, permissions: Permissions) -> tuple[Reasons, Reasons]:
    """The active services, and the denied ones. One that is on for everybody was not asked for, so is not denied."""
    active, denied = {}, {}
    for name, reasons in services.items():
        if name in permissions.services:
            active[name] = reasons
        elif reasons[0] not in ("always on", "only service"):
            denied[name] = reasons
    return active, denied
