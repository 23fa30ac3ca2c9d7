"""Ranks a catalog's tools for a message."""

import asyncio
import logging
import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Self

import numpy as np

from turnout.catalog import Catalog
from turnout.catalog.routing import RoutingConfig
from turnout.clock import give_way
from turnout.errors import Code, ConfigError, needs_extra
from turnout.routing.encoder.batching import BatchEncoder
from turnout.routing.encoder.cache import Cache
from turnout.routing.history import RecentHistory, Topic, names_nothing
from turnout.routing.lookalikes import find_lookalikes
from turnout.routing.ranking import Layout, Ranking
from turnout.routing.route import PastTurn
from turnout.routing.scoring import EncodedText, Mask, Scorer, Scores, best_of, scores_of
from turnout.routing.semantic import SemanticIndex
from turnout.routing.tool_texts import example, gist, summary, texts_of

if TYPE_CHECKING:
    from turnout.routing.encoder.inference import Encoder

logger = logging.getLogger(__name__)

# Up to these sizes, ranking by words takes a few milliseconds at most, and is not worth a thread.
_QUICK_TOOLS, _QUICK_CHARS = 2000, 1000
# Each text comes back as history in its session's next turns, so this many serve some hundreds of sessions at once.
_REMEMBERED_TEXTS = 2048
_REMEMBERED_SCORES = 5_000_000  # Texts times tools; 60 MB at most.


class ToolIndex:
    def __init__(self, catalog: Catalog, encoder: "Encoder | None") -> None:
        self._config = catalog.config.routing
        self._layout = layout = Layout(catalog)
        documents = [texts_of(tool) for tool in layout.tools]
        documents += [[summary(name, catalog.services[name].description)] for name in layout.bare_services]
        documents += [[example(text)] for text in self._config.no_tool]
        self._cache = self._reader = semantic = None
        if encoder is not None:
            self._cache = Cache(encoder.folder.with_suffix(".vectors"))
            self._reader = BatchEncoder(encoder)
            semantic = SemanticIndex(documents, encoder, self._cache)
        self._scorer = Scorer(documents, semantic)
        remembered = min(_REMEMBERED_TEXTS, _REMEMBERED_SCORES // max(len(documents), 1))
        self._scores_alone = lru_cache(remembered)(self._score_alone)
        self._read_words = lru_cache(_REMEMBERED_TEXTS)(lambda text: EncodedText(gist(text), None))

    @classmethod
    async def build(cls, catalog: Catalog) -> Self:
        return await asyncio.to_thread(lambda: cls(catalog, _encoder_for(catalog.config.routing)))

    async def search(
        self, text: str, *, permitted: frozenset[str] | None = None, history: Sequence[PastTurn] = ()
    ) -> Ranking:
        context = RecentHistory.of(history)
        texts = [text, *context.texts]
        rank = partial(self._rank, permitted, context)
        if self._reader is not None:
            return await self._reader.read(texts, rank)
        if len(self._layout.tools) > _QUICK_TOOLS or sum(map(len, texts)) > _QUICK_CHARS:
            return await asyncio.to_thread(lambda: rank([*map(self._read_words, texts)]))
        readings = [*map(self._read_words, texts)]
        await give_way()
        ranking = rank(readings)
        await give_way()
        return ranking

    def lookalikes(self) -> list[tuple[str, str]]:
        """Pairs of tools that are too alike to tell apart."""
        return find_lookalikes(self._layout.tools)

    async def aclose(self) -> None:
        if self._reader is not None and self._cache is not None:
            await self._reader.aclose()
            await asyncio.to_thread(self._cache.close)

    def _rank(self, permitted: frozenset[str] | None, context: RecentHistory, readings: list[EncodedText]) -> Ranking:
        message, *earlier = readings
        allowed = self._layout.of_tools(permitted)
        called = self._layout.places.get(context.called or "")
        if earlier or called is not None:
            past = [self._scores_alone(reading, permitted) for reading in earlier]
            topic = Topic.of(past, list(context.texts.values()), called, self._layout.services, allowed)
            if message.tokens is None:  # Only the encoder has a shortlist that history could change.
                own = self._scores_alone(message, permitted)
            else:
                own = scores_of(self._scorer.evidence(message, allowed, favour=topic.pull / 2), allowed)
            scores = topic.applied_to(own, allowed, context.is_continued_by(message.text))
        else:
            scores = self._scores_alone(message, permitted)
        no_tool = self._config.no_tool and self._is_refused(self._scores_alone(message, permitted), allowed)
        if no_tool:
            scores = Scores(scores.score, np.zeros_like(scores.confidence), np.zeros_like(scores.lexical))
        crowded = np.count_nonzero(allowed) > self._config.candidates
        leaders = self._scorer.leaders(message, allowed) if crowded else []
        # Such a message resembles some description only by chance, and must leave the earlier services in place.
        bar = math.inf if names_nothing(message.text) else self._config.min_confidence
        return Ranking(self._layout, scores, allowed, leaders, service_confidence=bar, no_tool=bool(no_tool))

    def _is_refused(self, own: Scores, allowed: Mask) -> bool:
        (best,) = best_of(own.score, allowed, 1)
        return bool(best >= self._layout.refusals.start and own.confidence[best] >= self._config.min_confidence)

    def _score_alone(self, reading: EncodedText, permitted: frozenset[str] | None) -> Scores:
        allowed = self._layout.of_tools(permitted)
        return scores_of(self._scorer.evidence(reading, allowed), allowed)


def _encoder_for(routing: RoutingConfig) -> "Encoder | None":
    if routing.encoder is None or routing.encoder.lower() == "none":
        return None
    try:
        with needs_extra("encoder", "Routing by meaning (routing.encoder)"):
            from turnout.routing.encoder.inference import load_encoder

            return load_encoder(routing.encoder)
    except ConfigError as error:
        if error.code != Code.EXTRA_MISSING or "encoder" in routing.model_fields_set:
            raise
        logger.warning("%s. Until then, messages are routed by their words alone.", error.message)
        return None
