"""The two stages of routing that an application may supply."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from turnout.routing.route import PastTurn


class Retriever(Protocol):
    async def retrieve(self, text: str, permitted: frozenset[str], limit: int) -> Mapping[str, float]:
        """Ids of permitted tools that fit the text, each with a confidence from 0 to 1. They lead the candidates."""
        ...


class Classifier(Protocol):
    async def classify(self, text: str, services: Mapping[str, str], history: Sequence[PastTurn]) -> Iterable[str]:
        """Which of these services, given by name with their descriptions, the text needs. It may be none."""
        ...
