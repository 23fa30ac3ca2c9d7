"""Finds the passages of one service's documents that answer a question, or that none does."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from turnout.knowledge.passages import Passage, sentences
from turnout.language.cues import spoken
from turnout.language.detect import detect_language
from turnout.language.dialects import standardize
from turnout.language.en.routing import Routing
from turnout.language.packs import heard
from turnout.language.words import FUNCTION_WORDS, skeleton, stem, words
from turnout.routing.corpus import Corpus
from turnout.routing.encoded import Embedding, EncodedText
from turnout.routing.encoder.vectors import Vectors
from turnout.routing.scoring import best_of
from turnout.routing.semantic import SemanticIndex
from turnout.routing.tool_texts import ToolText
from turnout.routing.weights import Evidence, Mask, chance, weigh

ANSWERS = 0.5  # The fit puts the bar for quoting at this confidence.
MOST_FINDINGS = 3
_SHORTLIST = 12  # Passages that are compared token by token.
_HEADING, _TEXT = 1.0, 2.0  # A heading is shared by all the passages under it.
_HEADINGS_READ = 2  # Its own, and the one above. Those further up say little about a passage.
_STRIDE, _STRIDES = 8, 4  # Tokens. Their product is about a sentence, which is what usually holds an answer.
_SAME_SKELETON = 0.7  # Unrelated words share a skeleton now and then.
_TRANSLATED = 1.6  # With half of the pages in each language, only a confidence of 0.9 crosses over.
_PASSAGES_IN_MEMORY = 1024
_UNLABELLED, _QUESTION_WORDS = heard(Routing).unlabelled, heard(Routing).question_words
_REMEMBERED_QUESTIONS = 256  # A question is searched for when it is routed, and again when the call runs.


@dataclass(frozen=True, slots=True)
class Finding:
    passage: Passage
    confidence: float
    """The chance that it answers the question."""
    terms: frozenset[str]
    """The stems and skeletons of the passage and its headings."""


@dataclass(frozen=True, slots=True)
class Shortlist:
    formula: str
    """How its passages are compared: by "words", by words and "meaning", or "across" languages."""
    places: list[int]
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class _Words:
    """Of one passage."""

    heading: frozenset[str]
    """The stems of its own heading."""
    sentences: list[frozenset[str]]
    """The stems and skeletons of each, with those of the headings."""
    pairs: frozenset[tuple[str, str]]


class Library:
    def __init__(self, passages: Sequence[Passage], vectors: Vectors | None) -> None:
        self.passages = passages
        self._texts_at = lru_cache(_PASSAGES_IN_MEMORY)(self._read_texts)
        self.corpus = Corpus([(passage.headings, passage.text) for passage in passages], self._texts_at, vectors)
        self._words_at = lru_cache(_PASSAGES_IN_MEMORY)(self._read_words)
        self.find = lru_cache(_REMEMBERED_QUESTIONS)(self._find)
        self._in_arabic = np.array([detect_language(passage.text[:100]) == "ar" for passage in passages])

    def _find(self, question: EncodedText) -> list[Finding]:
        """Best first, however poor. Passages in another language are looked at only if the question's own fail."""
        own = self._judged(self.shortlist(question, across=False))
        if own and own[0].confidence >= ANSWERS:
            return own
        foreign = self._judged(self.shortlist(question, across=True))
        # The more of the pages are in the question's language, the likelier it is that the others only repeat them.
        bar = ANSWERS + (1 - ANSWERS) * _TRANSLATED * self._in_its_language(question).mean()
        return foreign if foreign and (not own or foreign[0].confidence >= bar) else own

    def shortlist(self, question: EncodedText, *, across: bool) -> Shortlist | None:
        semantic, embedding = self.corpus.semantic, question.embedding
        among: Mask = self._in_its_language(question) != across
        said = [word for word in words(question.text) if word not in _QUESTION_WORDS]
        if not said or not among.any() or (across and embedding is None):
            return None
        rough: Evidence = {**self.corpus.lexical.match(said), "text": 0.0}
        if semantic and embedding:
            rough["text"] = semantic.match_texts(semantic.projected(embedding.whole[None]))
        places = best_of(weigh("passage_first_score", rough), among, _SHORTLIST)
        evidence: Evidence = {name: np.broadcast_to(values, among.shape)[places] for name, values in rough.items()}
        evidence |= {"base": 1.0, "length": math.log(len(said) + 1)}
        evidence |= self._match_words(said, places)
        if semantic and embedding:
            evidence |= _match_meaning(semantic, embedding, places)
        return Shortlist("across" if across else "meaning" if embedding else "words", places, evidence)

    def _in_its_language(self, question: EncodedText) -> Mask:
        same: Mask = self._in_arabic == (detect_language(question.text) == "ar")
        return same

    def _judged(self, shortlist: Shortlist | None) -> list[Finding]:
        return [
            Finding(self.passages[place], confidence, frozenset().union(*self._words_at(place).sentences))
            for place, confidence in (judge(shortlist)[:MOST_FINDINGS] if shortlist else ())
        ]

    def _match_words(self, said: list[str], places: list[int]) -> Evidence:
        telling = [word for word in dict.fromkeys(said) if word not in FUNCTION_WORDS]
        rarities = self.corpus.lexical.rarities(telling)
        forms = [(stem(word), skeleton(word), x / sum(rarities)) for word, x in zip(telling, rarities, strict=True)]
        stems = [*map(stem, said)]
        pairs = set(pairwise(stems))

        def covered(terms: frozenset[str]) -> float:
            return sum(x * (1 if firm in terms else _SAME_SKELETON * (loose in terms)) for firm, loose, x in forms)

        read = [*map(self._words_at, places)]
        return {
            "sentence": np.array([max(map(covered, passage.sentences)) for passage in read]),
            "titled": np.array([len(one.heading.intersection(stems)) / (len(one.heading) or 1) for one in read]),
            "pairs": np.array([len(passage.pairs & pairs) / (len(pairs) or 1) for passage in read]),
        }

    def _read_texts(self, place: int) -> list[ToolText]:
        passage = self.passages[place]
        said = spoken(f"{passage.headings[-1]} {passage.text}")
        labels = [label for label, _, given in _UNLABELLED if given.search(said)]
        heading = ": ".join([*passage.headings[-_HEADINGS_READ:], *labels])
        return [
            ToolText("summary", standardize(heading), _HEADING),
            ToolText("summary", standardize(passage.text), _TEXT),
        ]

    def _read_words(self, place: int) -> _Words:
        headings, text = (given.text for given in self._texts_at(place))
        own = words(standardize(self.passages[place].headings[-1]))
        return _Words(
            heading=frozenset(stem(word) for word in own if word not in FUNCTION_WORDS),
            sentences=[terms_of(f"{headings} {sentence}") for sentence in sentences(text)],
            pairs=frozenset(pairwise(map(stem, words(text)))),
        )


def labels_asked(question: str) -> list[str]:
    """A question such as "where are you?" asks for an address. The passage that gives one gets the same label."""
    said = spoken(question)
    return [label for label, asked, _ in _UNLABELLED if asked.search(said)]


def judge(shortlist: Shortlist) -> list[tuple[int, float]]:
    """Each place with its confidence, best first."""
    score = weigh(f"passage_{shortlist.formula}_score", shortlist.evidence)
    confidence = chance(f"passage_{shortlist.formula}_confidence", with_share(shortlist))
    return [(shortlist.places[at], confidence.item(at)) for at in np.argsort(-score, kind="stable")]


def with_share(shortlist: Shortlist) -> Evidence:
    """Adds how far each passage stands out. The first rival is imagined, or a lone passage would answer anything."""
    score = weigh(f"passage_{shortlist.formula}_score", shortlist.evidence)
    rival = weigh(f"passage_{shortlist.formula}_rival", shortlist.evidence)
    return shortlist.evidence | {"share": np.exp(score - np.logaddexp.reduce([rival, *score]))}


def terms_of(text: str) -> frozenset[str]:
    """The stems and skeletons of its words."""
    return frozenset(term for word in words(text) for term in (stem(word), skeleton(word)) if term)


def _match_meaning(semantic: SemanticIndex, question: Embedding, places: list[int]) -> Evidence:
    cosines, starts = semantic.match_tokens(question, places)
    details = [*map(semantic.detail, places)]
    importance = semantic.rarity(question.ids)
    importance[[0, -1]] = 0  # The marks of a text's start and end.
    importance /= importance.sum() or 1
    telling = np.maximum.reduceat(cosines * np.concatenate([detail.rarity for detail in details]), starts, axis=1)
    nearby = []
    for own in np.split(cosines, starts[1:], axis=1):
        strides = np.maximum.reduceat(own, np.arange(0, own.shape[1], _STRIDE), axis=1)
        windows = strides.copy()
        for shift in range(1, _STRIDES):
            np.maximum(windows[:, :-shift], strides[:, shift:], out=windows[:, :-shift])
        nearby.append((importance @ windows).max())
    return {
        "heading": np.array([detail.texts[0] for detail in details]) @ question.whole,
        "peak": np.sort(telling, axis=0)[-2:].mean(axis=0),  # Its two best matches of a rare token.
        "nearby": np.array(nearby),  # How well one stretch of the passage matches all of the question.
    }
