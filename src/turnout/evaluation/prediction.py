"""What Turnout would do first with a message. Nothing is called."""

import asyncio
import copy
import logging
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from turnout.catalog import Catalog, Permissions, Tool
from turnout.catalog.mistakes import suggest
from turnout.catalog.sensitive import without_secrets
from turnout.deciders.factory import build_decider
from turnout.deciders.protocol import Context, Decider, Decision
from turnout.errors import Code, ModelError, RequestError
from turnout.evaluation.cases import Case
from turnout.language.detect import detect_language
from turnout.models.client import open_models
from turnout.records import Call, Message, Step, Turn
from turnout.routing.route import Route
from turnout.routing.router import Router, load_catalog, with_local_finder

__all__ = ["Prediction", "Predictor", "load_catalog", "open_predictor"]

logger = logging.getLogger(__name__)

AT_ONCE_LOCALLY = 32  # Fills the encoder's batches.
_AT_ONCE_WITH_A_MODEL = 4  # Stays under a provider's first rate limit.


@dataclass(frozen=True, slots=True)
class Prediction:
    route: Route
    tool: str | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    options: Sequence[str] = ()
    """The tools between which the person would be asked to choose. `tool` is the first."""
    error: str | None = None
    model_calls: int = 0
    seconds: float = 0.0

    @property
    def lookups(self) -> dict[str, str]:
        """For each argument of the tool that is picked from another tool's result, that tool. It is called first."""
        chosen = next((found.tool for found in self.route.candidates if found.tool.id == self.tool), None)
        return {name: dependency.tool for name, dependency in chosen.depends.items()} if chosen else {}

    def summary(self) -> dict[str, Any]:
        return {
            "services": list(self.route.services),
            "candidates": [candidate.tool.id for candidate in self.route.candidates],
            "tool": self.tool,
            "arguments": self.arguments,
            "lookups": self.lookups,
        }


class Predictor:
    def __init__(self, router: Router, decider: Decider, permissions: Permissions, *, uses_model: bool) -> None:
        self._uses_model = uses_model
        self._catalog = router.catalog
        self._router = router
        self._decider = decider
        self._permissions = permissions
        self._tools = self._tools_of(permissions)

    def retuned(self, catalog: Catalog) -> "Predictor":
        """A local predictor for the same tools with another `min_confidence`. It shares this one's index."""
        other = copy.copy(self)
        other._router = with_local_finder(self._router, catalog)
        other._decider = build_decider(catalog, None, lookups=False)
        return other

    async def predict_all(
        self, cases: Sequence[Case], advance: Callable[[], object] = lambda: None, *, timed: bool = False
    ) -> list[Prediction]:
        """`timed` takes local cases one by one, so that none's time includes waiting for another."""
        predictions: dict[int, Prediction] = {}
        waiting = enumerate(cases)

        async def work() -> None:
            for number, case in waiting:
                predictions[number] = await self.predict(case)
                advance()

        locally = 1 if timed else AT_ONCE_LOCALLY
        workers = _AT_ONCE_WITH_A_MODEL if self._uses_model else locally
        await asyncio.gather(*(work() for _ in range(workers)))
        return [predictions[number] for number in range(len(cases))]

    async def predict(self, case: Case) -> Prediction:
        started = time.perf_counter()
        permissions = self._permissions_for(case)
        route = await self._router.route(
            case.message,
            chips=case.chips,
            history=[turn.model_dump() for turn in case.history],
            parent_services=case.parent_services,
            permitted=permissions,
        )
        try:
            context = self._context(case, route, permissions)
            prediction = _read_decision(route, await self._decider.decide(context), context.tools)
        except ModelError as error:
            prediction = Prediction(route, error=f"{error.code}: {error.message}", model_calls=route.model_calls + 1)
        except Exception as error:
            # As in a conversation, a fault costs one message its answer, and the rest go on.
            logger.exception("The decider failed on case %r", case.id)
            cause = f"{Code.TURN_FAILED}: {type(error).__name__}"
            prediction = Prediction(route, error=cause, model_calls=route.model_calls)
        return replace(prediction, seconds=time.perf_counter() - started)

    def _permissions_for(self, case: Case) -> Permissions:
        services, tools = self._permissions.services, self._permissions.tools
        if case.permitted is None and case.candidates is None:
            return self._permissions
        if case.permitted is not None:
            granted = self._catalog.granting(case.permitted)
            services, tools = services & granted.services, tools & granted.tools
        if case.candidates is not None:
            tools = tools.intersection(case.candidates)
            services = frozenset(self._catalog.tools[tool_id].service for tool_id in tools)
        return Permissions(services, tools)

    def _tools_of(self, permissions: Permissions) -> dict[str, Tool]:
        return {tool_id: self._catalog.tools[tool_id] for tool_id in sorted(permissions.tools)}

    def _context(self, case: Case, route: Route, permissions: Permissions) -> Context:
        config, agent = self._catalog.config, self._catalog.agents["default"]
        now = self._now(case)
        offered = [candidate.tool.id for candidate in route.candidates]
        instructions = [agent.instructions, *(turn.text for turn in case.history if turn.role == "system")]
        return Context(
            entries=[Message(route.text, now)],
            candidates=route.candidates,
            rank=lambda text: self._router.rank(text, offered),
            language=detect_language(route.text) or config.language,
            history=_turns(case, now, permissions),
            tools=self._tools if permissions is self._permissions else self._tools_of(permissions),
            named=route.named,
            instructions="\n\n".join(filter(None, instructions)),
            max_batch=agent.max_batch,
        )

    def _now(self, case: Case) -> datetime:
        """In the configured zone or, where none is configured, at the case's own offset."""
        config = self._catalog.config
        zone = ZoneInfo(config.timezone)
        if case.now is None:
            return datetime.now(zone)
        if case.now.tzinfo is None:
            return case.now.replace(tzinfo=zone)
        return case.now.astimezone(zone) if "timezone" in config.model_fields_set else case.now


@asynccontextmanager
async def open_predictor(
    catalog: Catalog, roles: Sequence[str] = (), plugin: Mapping[str, Any] | None = None
) -> AsyncIterator[Predictor]:
    """With no roles, everything is permitted. `plugin` holds arguments of `Runtime.open`."""
    given = plugin or {}
    stages = {name: given.get(name) for name in ("retriever", "classifier")}
    _check_roles(catalog, roles)
    permissions = catalog.permissions(roles) if roles else catalog.everything
    async with (
        open_models(catalog.config, given.get("model")) as models,
        aclosing(await Router.build(catalog, model=models.routing, **stages)) as router,
    ):
        decider = build_decider(catalog, models.main, decider=given.get("decider"), lookups=False)
        yield Predictor(router, decider, permissions, uses_model=bool(models.main or models.routing))


def _check_roles(catalog: Catalog, roles: Sequence[str]) -> None:
    known = catalog.config.roles or {}
    for role in roles:
        if role not in known:
            raise RequestError(f"--role: the configuration has no role {role!r}{suggest(role, known)}")


def _read_decision(route: Route, decision: Decision, permitted: Mapping[str, Tool]) -> Prediction:
    offered = {candidate.tool.id: candidate.tool for candidate in route.candidates}
    offered |= {tool_id: permitted[tool_id] for tool_id in decision.also_offered if tool_id in permitted}
    nothing = Prediction(route, model_calls=route.model_calls + decision.model_calls)
    if decision.calls:
        call = decision.calls[0]
        if call.tool not in offered:
            return replace(nothing, error=f"TOOL_NOT_OFFERED: the decider chose {call.tool!r}")
        return replace(nothing, tool=call.tool, arguments=without_secrets(call.arguments, offered[call.tool].input))
    options = [option.id for option in decision.options if option.id in offered]
    return replace(nothing, tool=options[0], options=options) if options else nothing


def _turns(case: Case, now: datetime, permissions: Permissions) -> list[Turn]:
    turns: list[Turn] = []
    for number, earlier in enumerate(case.history):
        if earlier.role == "system":
            continue
        if earlier.role == "user" or not turns or turns[-1].reply is not None:
            turns.append(Turn([]))
        entries, reply = list(turns[-1].entries), None
        if earlier.role == "user":
            entries.append(Message(earlier.text or "", now))
        else:
            reply = earlier.text
        if earlier.tool in permissions.tools:
            entries.append(Step([Call(earlier.tool, id=f"earlier-{number}", outcome="ok")]))
        turns[-1] = Turn(entries, reply)
    return turns
