"""Ranks a catalog's tools for a message."""

import asyncio
import logging
import math
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Self, TypeVar

import numpy as np

from turnout.catalog import Catalog
from turnout.catalog.routing import RoutingConfig
from turnout.clock import give_way
from turnout.errors import Code, ConfigError, needs_extra
from turnout.knowledge.files import read_passages
from turnout.language.arabizi import in_arabic
from turnout.language.dialects import standardize
from turnout.language.sounds import Spellings
from turnout.routing.answering import Rival, claim_of
from turnout.routing.corpus import Corpus
from turnout.routing.encoded import EncodedText
from turnout.routing.encoder.batching import BatchEncoder
from turnout.routing.encoder.cache import Cache
from turnout.routing.encoder.vectors import Vectors
from turnout.routing.history import RecentHistory, Topic, names_nothing
from turnout.routing.layout import Layout
from turnout.routing.library import Finding, Library, labels_asked
from turnout.routing.likeness import grouped, likeness
from turnout.routing.lookalikes import find_lookalikes
from turnout.routing.ranking import Ranking
from turnout.routing.route import PastTurn
from turnout.routing.scoring import Scorer, Scores, best_of, scores_of
from turnout.routing.tool_texts import edges, gist
from turnout.routing.weights import Mask

if TYPE_CHECKING:
    from turnout.routing.encoder.inference import Encoder

logger = logging.getLogger(__name__)
T = TypeVar("T")

# Up to these sizes, ranking takes a few milliseconds at most. In a thread, it would spend as long again on handing
# the interpreter's lock back and forth.
_QUICK_TOOLS, _QUICK_CHARS = 2000, 1000
# Each text comes back as history in its session's next turns, so this many serve some hundreds of sessions at once.
_REMEMBERED_TEXTS = 2048
_REMEMBERED_SCORES = 5_000_000  # Texts times tools; 60 MB at most.
_REMEMBERED_QUESTIONS = 256


class ToolIndex:
    def __init__(self, catalog: Catalog, encoder: "Encoder | None") -> None:
        self._config = catalog.config.routing
        self.layout = layout = Layout(catalog)
        passages = {tool.id: read_passages(catalog, tool.service) for tool in layout.tools if tool.kind == "documents"}
        self._vectors = Vectors(encoder, Cache(encoder.folder.with_suffix(".vectors"))) if encoder else None
        self._reader = BatchEncoder(encoder, self._gist) if encoder else None
        self.libraries = {tool_id: Library(found, self._vectors) for tool_id, found in passages.items()}
        self._corpus = Corpus(layout.sources(), layout.texts_at, self._vectors)
        self.scorer = Scorer(self._corpus, layout)
        self._is_quick = self._corpus.size <= _QUICK_TOOLS
        if semantic := self._corpus.semantic:  # Whatever reads the cache or encodes must stay off the event loop.
            self._is_quick &= not self.libraries and semantic.hold_all()
        remembered = min(_REMEMBERED_TEXTS, _REMEMBERED_SCORES // max(self._corpus.size, 1))
        self._scores_alone = lru_cache(remembered)(self._score_alone)
        self._read_words = lru_cache(_REMEMBERED_TEXTS)(lambda text: EncodedText(self._gist(text)))
        self.question = lru_cache(_REMEMBERED_QUESTIONS)(self._read_question)

    @classmethod
    async def build(cls, catalog: Catalog) -> Self:
        return await asyncio.to_thread(lambda: cls(catalog, encoder_for(catalog.config.routing)))

    async def search(
        self, text: str, *, permitted: frozenset[str] | None = None, history: Sequence[PastTurn] = ()
    ) -> Ranking:
        context = RecentHistory.of(history)
        return await self.read([text, *context.texts], partial(self._rank, text, permitted, context))

    def unranked(self, permitted: frozenset[str]) -> Ranking:
        nothing = np.zeros(self._corpus.size, np.float32)
        return Ranking(self.layout, Scores(nothing, nothing, nothing), self.layout.of_tools(permitted))

    async def search_documents(self, tool_id: str, text: str) -> list[Finding]:
        return await self.read([text], lambda read: self.libraries[tool_id].find(self.question(text, *read)))

    async def read(self, texts: Sequence[str], use: Callable[[list[EncodedText]], T]) -> T:
        """What `use` makes of these texts, without holding up the event loop."""
        if not self._is_quick or sum(map(len, texts)) > _QUICK_CHARS:
            if self._reader:
                return await self._reader.read(texts, use)
            return await asyncio.to_thread(lambda: use([*map(self._read_words, texts)]))
        readings = await self._reader.read(texts, list) if self._reader else [*map(self._read_words, texts)]
        await give_way()
        made = use(readings)
        await give_way()
        return made

    async def groups(self, texts: Sequence[str]) -> list[list[int]]:
        def group(readings: list[EncodedText]) -> list[list[int]]:
            gists = [reading.text for reading in readings]
            wholes = np.array([reading.embedding.whole for reading in readings if reading.embedding])
            return grouped(gists, likeness(gists, gists, wholes @ wholes.T if self._vectors else None))

        return await self.read(texts, group) if texts else []

    async def closest(self, text: str, examples: Sequence[str], limit: int) -> list[int]:
        def compare(message: EncodedText) -> list[int]:
            gists, cosines = [*map(gist, examples)], None
            if self._vectors and message.embedding:
                cosines = np.array([self._vectors.whole(one)[0] for one in gists]) @ message.embedding.whole
            (alike,) = likeness([message.text], gists, cosines)
            return best_of(alike, alike > 0, limit)

        return await asyncio.to_thread(compare, *await self.read([text], list)) if examples else []

    def lookalikes(self) -> list[tuple[str, str]]:
        """Pairs of tools that are too alike to tell apart."""
        return find_lookalikes(tool for tool in self.layout.tools if tool.kind != "documents")

    async def aclose(self) -> None:
        if self._reader is not None and self._vectors is not None:
            await self._reader.aclose()
            await asyncio.to_thread(self._vectors.close)

    def topic(
        self, context: RecentHistory, earlier: Sequence[EncodedText], permitted: frozenset[str] | None
    ) -> Topic | None:
        layout = self.layout
        called = layout.places.get(context.called or "")
        if not earlier and called is None:
            return None
        past = [self._scores_alone(reading, permitted) for reading in earlier]
        return Topic.of(past, list(context.texts.values()), called, layout.services, layout.rivals(permitted))

    def _rank(
        self, text: str, permitted: frozenset[str] | None, context: RecentHistory, readings: list[EncodedText]
    ) -> Ranking:
        message, *earlier = readings
        layout, allowed = self.layout, self.layout.rivals(permitted)
        continued = context.is_continued_by(message.text)
        if topic := self.topic(context, earlier, permitted):
            if message.embedding is None:  # Only the encoder has a shortlist that history could change.
                own = self._scores_alone(message, permitted)
            else:
                own = scores_of(self.scorer.evidence(message, allowed, favour=topic.pull / 2), allowed)
            scores = topic.applied_to(own, allowed, continued)
        else:
            scores = self._scores_alone(message, permitted)
        no_tool = bool(self._config.no_tool) and self._is_refused(self._scores_alone(message, permitted), allowed)
        if no_tool:
            scores = Scores(scores.score, np.zeros_like(scores.confidence), np.zeros_like(scores.lexical))
        if libraries := {key: one for key, one in self.libraries.items() if permitted is None or key in permitted}:
            rival = self._rival(scores, allowed)
            claim = None if no_tool or continued else claim_of(libraries, self.question(text, message), rival)
            scores = scores.without(layout.documents)
            if claim:
                scores = scores.led_by(layout.places[claim.tool_id], max(claim.confidence, self._config.min_confidence))
        crowded = np.count_nonzero(allowed) > self._config.candidates
        leaders = self.scorer.leaders(message, allowed) if crowded else []
        # Such a message resembles some description only by chance, and must leave the earlier services in place.
        bar = math.inf if names_nothing(message.text) else self._config.min_confidence
        return Ranking(layout, scores, layout.of_tools(permitted), leaders, service_confidence=bar, no_tool=no_tool)

    def _is_refused(self, own: Scores, allowed: Mask) -> bool:
        (best,) = best_of(own.score, allowed, 1)
        return bool(best >= self.layout.refusals.start and own.confidence[best] >= self._config.min_confidence)

    def _rival(self, scores: Scores, allowed: Mask) -> Rival | None:
        tools = self.layout.tools
        best = best_of(scores.score[: len(tools)], allowed[: len(tools)], 1)
        rivals = (Rival(tools[place], scores.confidence.item(place)) for place in best)
        return next((rival for rival in rivals if rival.confidence >= self._config.min_confidence), None)

    def _score_alone(self, reading: EncodedText, permitted: frozenset[str] | None) -> Scores:
        allowed = self.layout.rivals(permitted)
        return scores_of(self.scorer.evidence(reading, allowed), allowed)

    def _read_question(self, text: str, message: EncodedText) -> EncodedText:
        """With its dates and times, which do tell one passage from another."""
        whole = standardize(in_arabic(edges(text), self._spellings)).strip()
        whole = " ".join([whole, *labels_asked(whole)])
        if whole == message.text:
            return message
        return self._reader.encode([whole])[0] if self._reader else EncodedText(whole)

    def _gist(self, text: str) -> str:
        return gist(in_arabic(edges(text), self._spellings))

    @cached_property
    def _spellings(self) -> Spellings:
        """Arabizi is read by the sound of the catalog's own words."""
        corpora = [self._corpus, *(library.corpus for library in self.libraries.values())]
        return Spellings(" ".join(corpus.lexical.vocabulary()) for corpus in corpora)


def encoder_for(routing: RoutingConfig) -> "Encoder | None":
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
