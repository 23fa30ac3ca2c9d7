"""One message's scores, read as candidates."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from turnout.routing.layout import Layout
from turnout.routing.route import Candidate
from turnout.routing.scoring import Scores, best_of, highest
from turnout.routing.weights import Mask

_CLOSE_SERVICE = 2.0  # In points of score: a service this near to the best one may be meant as well.


class Ranking:
    def __init__(
        self,
        layout: Layout,
        scores: Scores,
        allowed: Mask,
        leaders: Sequence[int] = (),
        *,
        service_confidence: float = math.inf,
        no_tool: bool = False,
    ) -> None:
        self.no_tool = no_tool
        self._layout = layout
        self._scores = scores
        self._leaders = leaders
        self._service_confidence = service_confidence
        self._permitted = allowed.copy()
        self._permitted[len(layout.tools) :] = False
        self._best: dict[tuple[int, frozenset[str] | None], list[Candidate]] = {}

    @property
    def best_lexical(self) -> float:
        return highest(self._scores.lexical, self._permitted)

    def best(self, limit: int, *, services: Collection[str] | None = None) -> Sequence[Candidate]:
        """Best first. Where one request's tools would fill the list, another request's take the last places."""
        key = (limit, None if services is None else frozenset(services))
        if key not in self._best:
            self._best[key] = self._find_best(*key)
        return self._best[key]

    def _find_best(self, limit: int, services: frozenset[str] | None) -> list[Candidate]:
        among = self._permitted if services is None else self._permitted & self._layout.of_services(services)
        ranked = best_of(self._scores.score, among, limit)
        leaders = [place for place in self._leaders if among[place] and place not in ranked[:1]][: limit // 2]
        kept = list(dict.fromkeys([*ranked[:1], *leaders, *ranked]))[:limit]
        return sorted(map(self._candidate, kept), key=lambda candidate: -candidate.score)

    def candidate(self, tool_id: str) -> Candidate:
        return self._candidate(self._layout.places[tool_id])

    def services(self, among: Collection[str]) -> list[str]:
        """Of these services without tools, those whose description fits the message, best first."""
        # A description often lists several subjects, and one shared word is reason enough to offer the service.
        score, confidence = self._scores.score, np.maximum(self._scores.confidence, self._scores.lexical)
        places = self._layout.bare_services
        fitting = {
            name: float(score[places[name]])
            for name in among
            if name in places and confidence[places[name]] >= self._service_confidence
        }
        ordered = sorted(fitting, key=lambda name: (-fitting[name], name))
        return [name for name in ordered if fitting[ordered[0]] - fitting[name] <= _CLOSE_SERVICE]

    def _candidate(self, place: int) -> Candidate:
        scores = self._scores
        values = (scores.score.item(place), scores.confidence.item(place), scores.lexical.item(place))
        return Candidate(self._layout.tools[place], *values)
