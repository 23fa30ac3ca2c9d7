"""What a message is about: by the local index, the routing model, or the application's own plug-ins."""

import asyncio
import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from turnout.catalog import Catalog, Config, Permissions, Tool
from turnout.errors import TurnoutError
from turnout.language.cues import asks_again
from turnout.routing.plugins import Classifier, Retriever
from turnout.routing.ranking import Ranking
from turnout.routing.recall import build_question, past_limits, read_answer
from turnout.routing.route import Candidate, PastTurn

if TYPE_CHECKING:
    from turnout.models.client import ModelClient

logger = logging.getLogger(__name__)

# Routing has a local answer to fall back on, so it waits less than a decider does.
TIMEOUT_SECONDS = 10.0
# In points of score, which are log-odds. A tool further behind the best is all but never the one meant.
_MOST_BEHIND = 9.0


@dataclass(frozen=True, slots=True)
class Scope:
    """What one sender's permissions leave to choose from."""

    permissions: Permissions
    choosable: Mapping[str, str]
    """The permitted services that are not `opt_in`, with their descriptions."""
    names: frozenset[str]
    toolless: frozenset[str]
    documents: Sequence[Tool]
    """The documents tools of the choosable services."""

    @classmethod
    def of(cls, catalog: Catalog, permissions: Permissions) -> "Scope":
        services = {name: catalog.services[name] for name in sorted(permissions.services)}
        choosable = {name: service.description for name, service in services.items() if not service.opt_in}
        tools = [tool for tool in catalog.tools.values() if tool.id in permissions.tools]
        toolless = frozenset(choosable.keys() - {tool.service for tool in tools})
        documents = [tool for tool in tools if tool.kind == "documents" and tool.service in choosable]
        return cls(permissions, choosable, frozenset(choosable), toolless, documents)


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    history: Sequence[PastTurn]
    scope: Scope
    ranking: Ranking
    asked_for: Collection[str]
    """Services that chips, mentions and rules have added. Their tools may be found even if they are `opt_in`."""
    named_tools: Sequence[str]
    """Those whose ids stand in the text."""


@dataclass(slots=True)
class Findings:
    services: list[tuple[str, str]] = field(default_factory=list)
    """Each with its reason."""
    tools: list[Candidate] = field(default_factory=list)
    """Named in the text, retrieved by the application or recalled by the model, best first."""
    nearest: list[str] = field(default_factory=list)
    """The services of the best-ranked tools, when none fitted well enough to be a finding."""
    classifier_failed: bool = False
    notes: list[str] = field(default_factory=list)
    model_calls: int = 0
    recall_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


class Finder:
    def __init__(
        self, catalog: Catalog, model: "ModelClient | None", retriever: Retriever | None, classifier: Classifier | None
    ) -> None:
        self._catalog = catalog
        self._config = catalog.config.routing
        self._model = model
        self._retriever = retriever
        self._classifier = classifier

    async def find(self, query: Query, *, use_model: bool) -> Findings:
        found = Findings()
        for tool_id in query.named_tools:
            self._add_tool(tool_id, "named", None, query, found)
        if self._retriever:
            await self._retrieve(self._retriever, query, found)
        classified = None
        if self._classifier and query.scope.choosable:
            classified = await self._ask_classifier(self._classifier, query, found)
        if self._model and use_model:
            answer = await self._ask_model(self._model, query, found)
            classified = classified if answer is None else answer
        if classified is None:
            self._classify_locally(query, found)
        else:
            offered = [name for name in dict.fromkeys(classified) if name in query.scope.choosable]
            found.services += [(name, "classifier") for name in offered]
            if ignored := len(set(classified)) - len(offered):
                found.notes.append(f"the classifier named {ignored} service(s) that it was not offered")
        return found

    def _classify_locally(self, query: Query, found: Findings) -> None:
        scope, ranking = query.scope, query.ranking
        best = ranking.best(self._config.candidates, services=scope.names)
        floor = max(0.0, best[0].score - _MOST_BEHIND) if best else 0.0
        services = list(dict.fromkeys(candidate.tool.service for candidate in best if candidate.score > floor))
        if asks_again(query.text):
            found.nearest = services  # "Try again" names no subject, whatever it happens to resemble.
            return
        if any(candidate.confidence >= self._config.min_confidence for candidate in best):
            found.services += [(name, "classifier") for name in services]
        else:
            found.nearest = services
        if scope.toolless:
            found.services += [(name, "classifier") for name in ranking.services(scope.toolless)]

    async def _retrieve(self, retriever: Retriever, query: Query, found: Findings) -> None:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                answer = await retriever.retrieve(query.text, query.scope.permissions.tools, self._config.candidates)
            confidences = {tool_id: min(1.0, max(0.0, float(value))) for tool_id, value in answer.items()}
        except Exception as error:
            _note_failure("the retriever", error, found)
            return
        for tool_id in sorted(confidences, key=lambda tool_id: -confidences[tool_id]):
            self._add_tool(tool_id, "retrieved", confidences[tool_id], query, found)

    async def _ask_classifier(self, classifier: Classifier, query: Query, found: Findings) -> list[str] | None:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                answer = await classifier.classify(query.text, dict(query.scope.choosable), query.history)
            return [str(name) for name in answer]
        except Exception as error:
            _note_failure("the classifier", error, found)
            found.classifier_failed = True
            return None

    async def _ask_model(self, model: "ModelClient", query: Query, found: Findings) -> list[str] | None:
        """Classifies and recalls in one call. Gives the services, or None if the model did not classify."""
        weak = query.ranking.best_lexical < self._config.lexical.min_score
        services = query.scope.choosable if self._model_classifies(weak) else {}
        tool_ids = (
            self._recallable(query, found) if weak and self._config.recall.enabled and not query.ranking.no_tool else []
        )
        if not services and not tool_ids:
            return None
        tools = [self._catalog.tools[tool_id] for tool_id in tool_ids]
        question = build_question(query.text, query.history, services, tools, self._config.candidates)
        found.model_calls, found.recall_calls = 1, int(bool(tools))
        try:
            timeout = _model_timeout(self._catalog.config)
            answer = await model.ask_json(question.instructions, question.prompt, question.schema, timeout=timeout)
            found.input_tokens, found.output_tokens = answer.input_tokens, answer.output_tokens
            named_services, named_tools = read_answer(answer.value, question)
        except Exception as error:
            _note_failure("the routing model", error, found)
            found.classifier_failed |= bool(services)
            return None
        for tool_id in named_tools:
            self._add_tool(tool_id, "recalled", None, query, found)
        return named_services if services else None

    def _model_classifies(self, weak: bool) -> bool:
        if self._classifier or self._config.classifier == "local":
            return False
        return self._config.classifier == "model" or (weak and len(self._catalog.services) > 1)

    def _recallable(self, query: Query, found: Findings) -> list[str]:
        permitted = query.scope.permissions.tools
        if reason := past_limits(permitted, self._catalog.tools, self._config.recall):
            found.notes.append(f"recall was skipped: {reason}")
            return []
        return sorted(tool_id for tool_id in permitted if self._may_find(tool_id, query))

    def _may_find(self, tool_id: str, query: Query) -> bool:
        if tool_id not in query.scope.permissions.tools:
            return False
        service = self._catalog.tools[tool_id].service
        return service in query.scope.choosable or service in query.asked_for

    def _add_tool(self, tool_id: str, reason: str, confidence: float | None, query: Query, found: Findings) -> None:
        full = len(found.tools) == self._config.candidates
        refused = query.ranking.no_tool and reason != "named"
        if (
            full
            or refused
            or not self._may_find(tool_id, query)
            or any(other.tool.id == tool_id for other in found.tools)
        ):
            return
        candidate = query.ranking.candidate(tool_id)
        if confidence is None:
            # Recall exists for what the index misses, so the index's doubt must not veto it.
            confidence = max(candidate.confidence, self._config.min_confidence)
        found.tools.append(replace(candidate, confidence=confidence, reason=reason))
        found.services.append((candidate.tool.service, reason))


def _model_timeout(config: Config) -> float:
    own = config.routing.model
    if own and "timeout" in own.model_fields_set:
        return own.timeout
    return min(config.model.timeout, TIMEOUT_SECONDS) if config.model else TIMEOUT_SECONDS


def _note_failure(who: str, error: Exception, found: Findings) -> None:
    # Only Turnout's own messages are known to hold no credential.
    cause = error.message if isinstance(error, TurnoutError) else type(error).__name__
    found.notes.append(f"{who} failed: {cause}")
    logger.warning("Routing goes on, though %s failed: %s", who, cause)
