"""Ranks a catalog's tools for a message."""

import asyncio
import math
from collections import Counter
from collections.abc import Collection, Sequence

from turnout.catalog import Catalog, Tool
from turnout.language.words import spell_out, stems
from turnout.routing.route import Candidate, PastTurn


class Ranking:
    def __init__(self, candidates: dict[str, Candidate], permitted: Collection[str], services: dict[str, float]):
        self._candidates = candidates
        self._ranked = sorted((c for c in candidates.values() if c.tool.id in permitted), key=lambda c: -c.score)
        self._services = services
        self.best_lexical = max((candidate.lexical for candidate in self._ranked), default=0.0)

    def best(self, limit: int, *, services: Collection[str] | None = None) -> list[Candidate]:
        return [c for c in self._ranked if services is None or c.tool.service in services][:limit]

    def candidate(self, tool_id: str) -> Candidate:
        return self._candidates[tool_id]

    def services(self, among: Collection[str]) -> list[str]:
        return [name for name in among if self._services.get(name, 0) > 0.2]


class ToolIndex:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._texts = {tool.id: [set(stems(text)) for text in _texts(tool)] for tool in catalog.tools.values()}
        self._counts = Counter(word for texts in self._texts.values() for word in set().union(*texts))

    @classmethod
    async def build(cls, catalog: Catalog) -> "ToolIndex":
        return await asyncio.to_thread(cls, catalog)

    async def search(
        self, text: str, *, permitted: frozenset[str] | None = None, history: Sequence[PastTurn] = ()
    ) -> Ranking:
        said = set(stems(text))
        candidates = {}
        for tool in self._catalog.tools.values():
            score = max(self._cosine(said, other) for other in self._texts[tool.id])
            candidates[tool.id] = Candidate(tool, score, math.sqrt(score), score)
        services = {n: self._cosine(said, set(stems(s.description))) for n, s in self._catalog.services.items()}
        return Ranking(candidates, self._catalog.tools if permitted is None else permitted, services)

    def lookalikes(self) -> list[tuple[str, str]]:
        return []

    async def aclose(self) -> None:
        pass

    def _cosine(self, one: set[str], other: set[str]) -> float:
        def weight(words: set[str]) -> float:
            return sum(1 / (1 + self._counts[word]) for word in words)

        return min(1.0, weight(one & other) / (math.sqrt(weight(one) * weight(other)) or 1))


def _texts(tool: Tool) -> list[str]:
    return [spell_out(tool.id), tool.description, *tool.keywords, *(example.text for example in tool.examples)]
